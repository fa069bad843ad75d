"""The page, in headless Chromium."""

import pytest

import fourfold as ff
from fourfold.teaching.explanation import explain

pytestmark = pytest.mark.slow

ROLES = {
    "problems": "problem_generator",
    "trace": "performance_element",
    "feedback": "critic",
    "lesson": "learning_element",
}


class Tab:
    """A page whose every action waits until the page has finished with it."""

    def __init__(self, page):
        self.page, self.text = page, page.inner_text

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def click(self, *selectors):
        for selector in selectors:
            self.page.click(selector)
            self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def view(self, name):
        self.click(f"nav [data-view={name}]")

    def choose(self, selector, value):
        self.page.select_option(selector, value)
        self.settle()

    def change(self, key, value):
        self.page.fill(f'[id="field-{key}"]', value)
        self.press("Tab")

    def episodes(self):
        return int(self.text("#status").split()[-2].replace(",", ""))


@pytest.fixture
def visit(browser, server):
    """Open a scenario. No page may throw, open a dialog, or ask any other server for anything."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []
    context.set_default_timeout(120_000)
    context.on("request", lambda sent: server.address in sent.url or faults.append(sent.url))

    def open_tab(scenario):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(f"{server.address}#{scenario}")
        tab = Tab(page)
        tab.settle()
        assert page.input_value("#scenario") == scenario
        tab.choose("#pace", "0")
        return tab

    yield open_tab
    context.close()
    assert not faults


@pytest.mark.parametrize(
    ("scenario", "role", "part"),
    [
        ("checkers-lms", "critic", "lambda-return"),
        ("grid-4x3", "critic", "sarsa"),
        ("messages.yaml", "learning_element", "perceptron"),
        ("connect-four", "critic", "successor"),
    ],
)
def test_step_run_swap_a_part_and_download(visit, scenario, role, part):
    tab = visit(scenario)
    for message, lit in ROLES.items():
        tab.click("#step")
        assert tab.page.get_attribute(".part.lit", "class").split()[1] == f"part-{lit}"
        assert tab.text("nav [aria-current=true]") == message and tab.page.is_visible("#view figure")
    assert "← w" in tab.text("#view")
    tab.click(".message-trace text", "#view summary")
    assert "Performance element" in tab.text("#view h2") and "steps" in tab.text("#view details")
    if tab.page.is_visible(".replay input"):
        start = tab.text(".frame:not([hidden])")
        tab.page.focus(".replay input")
        tab.press("ArrowRight")
        assert tab.text(".frame:not([hidden])") not in ("", start)

    early = tab.text("#live .weights")
    tab.click("#run")
    assert "Finished" in tab.text("#status") and tab.text("#live .weights") != early
    late = tab.text("#live .weights")

    tab.view("change")
    tab.choose(f'[id="field-agent.{role}"]', part)
    with tab.page.expect_download() as download:
        tab.click("#download")
    assert f"use: {part}" in (text := download.value.path().read_text("utf-8")) or f"{role}: {part}" in text
    tab.click("#beside")
    first, second = tab.page.locator(".compare .weights").all_inner_texts()
    assert first == late != second and part in tab.page.text_content(f".part-{role}")
    tab.click("#reset")
    assert tab.episodes() == 0 and not tab.text("#alert")


def test_checkers_is_played_by_clicking_against_the_early_and_the_late_agent(visit):
    tab = visit("checkers-lms")
    tab.click("#run")
    tab.view("play")
    tab.click("#square-11", "#square-15")
    assert tab.text("#record").split()[0] == "11-15" and len(tab.text("#record").split()) == 2
    assert tab.text(".candidates tr").split()[:3] == ["move", "bias", "bp"]
    assert set(tab.text(".candidates .chosen").split()[1:]) != {"0"}
    tab.click("#take-back")
    tab.choose("#stage", "0")
    tab.click("#square-9", "#square-13")
    assert {cell.lstrip("-") for cell in tab.text(".candidates .chosen").split()[1:]} == {"0"}


def test_the_outside_plugins_game_is_played_to_its_end(visit):
    tab = visit("connect-four")
    tab.view("play")
    tab.choose("#side", "1")
    assert len(tab.text("#record").split()) == 1
    while tab.page.is_visible("#move-0"):
        tab.click("#move-0")
    assert any(word in tab.text(".moves h2") for word in ("wins", "draw"))


@pytest.mark.parametrize("pace", ["roles", "15"])
def test_a_slow_run_moves_the_weights_until_it_is_paused(visit, pace):
    tab = visit("grid-4x3")
    tab.choose("#pace", pace)
    tab.page.click("#run")
    tab.page.wait_for_selector("#live .weights")
    tab.click("#run")
    assert 0 < tab.episodes() < 20_000 and tab.text("#run") == "Run"


def test_the_keyboard_is_enough(visit):
    tab = visit("checkers-lms")
    tab.press("s")
    tab.press("PageDown")
    assert tab.text("nav [aria-current=true]") == "trace"
    tab.press("c")
    assert tab.episodes() == 64
    for wanted in ("Inspect the critic", "Play", "Square 11", "Square 16"):
        for _ in range(60):
            tab.page.keyboard.press("Tab")
            if (
                tab.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")
                == wanted
            ):
                break
        tab.press("Enter")
    assert tab.text("#record").startswith("11-16")


def test_a_million_games_can_be_paused_while_another_tab_steps(visit):
    busy, other = visit("checkers-lms"), visit("grid-4x3")
    busy.view("change")
    busy.change("experience.episodes", "1000000")
    busy.click("#instead")
    busy.page.click("#run")
    busy.page.wait_for_selector("#status:has-text(',')")
    other.click("#cycle", "#cycle")
    assert other.episodes() == 2 * 128 and busy.text("#run") == "Pause"
    busy.click("#run")
    paused = busy.episodes()
    busy.click("#cycle")
    assert paused + 64 == busy.episodes() < 1_000_000


def test_a_bad_option_and_a_failed_run_leave_the_page_alive(visit):
    tab = visit("checkers-lms")
    tab.view("change")
    tab.change("agent.learning_element.rate", "fast")
    assert "'fast' is not allowed" in tab.text(".fault") and tab.page.is_disabled("#instead")
    tab.change("agent.learning_element.rate", "0.1")
    tab.click("#instead", "#run")
    assert "the weights ran away" in tab.text("#alert") and "Failed" in tab.text("#status")
    tab.choose("#scenario", "grid-4x3")
    tab.click("#cycle")
    assert tab.episodes() == 128 and not tab.text("#alert")


def test_markup_is_shown_as_text(visit, markup):
    tab = visit("messages.yaml")
    for message in (None, *ROLES):
        if message:
            tab.click("#step")
        assert ("<i>spam</i>" if message == "lesson" else markup) in tab.text("#view")
        assert not tab.page.locator("img[src=x], #view i").count()
    assert "<i>spam</i>" in tab.text("#live")


def test_a_report_replays_with_no_server(browser, tmp_path):
    ff.run("grid-4x3", set={"experience.episodes": 500}, out=tmp_path / "run")
    page = browser.new_page()
    page.set_content((tmp_path / "run" / "report.html").read_text("utf-8"))
    page.press(".replay input", "ArrowRight")
    assert page.inner_text(".frame:not([hidden])").startswith("step 1")


def test_a_notebooks_explanation_needs_no_server_and_no_script(browser):
    explanation, page = explain("grid-4x3"), browser.new_page(java_script_enabled=False)
    page.set_content(explanation._repr_html_())
    assert page.locator(".frame img:visible").count() == len(explanation.sections[1].exhibits[0].frames)
    assert "× error" in page.inner_text("body")
