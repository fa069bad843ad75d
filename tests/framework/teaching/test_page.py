"""The page, in headless Chromium."""

import re

import pytest

import fourfold as ff
from fourfold.experiments import compare
from fourfold.teaching.explanation import explain

pytestmark = pytest.mark.slow

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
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

    def record(self):
        return self.text("#record").split()

    def episodes(self):
        return int(self.text("#status").split()[-2].replace(",", ""))


@pytest.fixture
def visit(browser, server):
    """Open a scenario. No page may throw, open a dialog, or ask any other server for anything."""
    context, faults = browser.new_context(viewport=PROJECTOR), []
    context.set_default_timeout(120_000)
    context.on("request", lambda sent: server.address in sent.url or faults.append(sent.url))

    def open_tab(scenario, size=PROJECTOR):
        page = context.new_page()
        page.set_viewport_size(size)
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
    late = tab.page.text_content("#live .weights")

    tab.view("change")
    tab.choose(f'[id="field-agent.{role}"]', part)
    with tab.page.expect_download() as download:
        tab.click("#download")
    assert f"use: {part}" in (text := download.value.path().read_text("utf-8")) or f"{role}: {part}" in text
    tab.click("#beside")
    first, second = tab.page.locator(".compare .weights").all_text_contents()
    assert first == late != second and part in tab.page.text_content(f".part-{role}")
    tab.click("#reset")
    assert tab.episodes() == 0 and not tab.text("#alert")


def test_checkers_is_played_by_clicking_against_the_early_and_the_late_agent(visit):
    tab = visit("checkers-lms")
    tab.click("#run")
    tab.view("play")
    tab.click("#square-11", "#square-15")
    assert tab.text("#record").split()[0] == "11-15" and len(tab.text("#record").split()) == 2
    assert tab.text(".candidates tr").split()[:2] == ["move", "value"] and "bp: " in tab.text(".candidates")
    assert set(tab.text(".candidates .chosen").split()[1:]) != {"0.00"}
    tab.click("#take-back")
    tab.choose("#stage", "0")
    tab.click("#square-9", "#square-13")
    assert set(tab.text(".candidates .chosen").split()[1:]) == {"0.00"}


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


def is_in_view(page, selector):
    """Whether an element can be seen without scrolling sideways or, on a projector, down."""
    box, size = page.locator(selector).first.bounding_box(), page.viewport_size
    low_enough = size == PHONE or box["y"] + box["height"] <= size["height"]
    return low_enough and box["x"] + box["width"] <= size["width"]


def cut_off(page):
    """The classes of whatever is wider than its box."""
    return page.eval_on_selector_all(
        "html, #view, figure, .weights .name",
        "nodes => nodes.filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.className)",
    )


def test_keys_step_after_a_menu_or_a_number_box_is_used(visit):
    tab = visit("short.yaml")
    tab.page.focus("#scenario")
    tab.choose("#scenario", "grid-4x3")
    for control, key, message in zip(
        ("#scenario", "#scenario", "#pace", "#which"), ["s", "PageDown"] * 2, ROLES, strict=True
    ):
        tab.page.focus(control)
        tab.press(key)
        assert tab.text("nav [aria-current=true]") == message
    tab.page.focus("#which")
    tab.press("c")
    assert tab.episodes() == 2 * 128
    assert [tab.page.input_value(menu) for menu in ("#scenario", "#pace")] == ["grid-4x3", "0"]


@pytest.mark.parametrize("size", [PROJECTOR, PHONE])
def test_a_long_sentence_and_long_weight_names_can_be_read(visit, size):
    tab = visit("long.yaml", size)
    for _ in ROLES:
        tab.click("#step")
        scales = tab.page.locator("#view img:visible").evaluate_all(
            "all => all.map(one => one.width / one.naturalWidth)"
        )
        assert all(scale * 16 >= 11.9 for scale in scales) and not cut_off(tab.page)  # its font is 16 px
    tab.view("feedback")
    assert tab.page.is_visible("#view img") and is_in_view(tab.page, "#view table")


@pytest.mark.parametrize("scenario", ["short.yaml", "grid-4x3"])
def test_the_main_numbers_need_no_scrolling(visit, scenario):
    tab = visit(scenario)
    tab.click("#cycle")
    for message in ("feedback", "lesson"):
        tab.view(message)
        assert is_in_view(tab.page, "#view table") and not cut_off(tab.page)


def test_weights_are_shown_with_their_meanings(visit):
    tab = visit("short.yaml")
    tab.click("#cycle")
    for place in ("#live", "#view"):
        assert "kings of the other player" in tab.text(place) and "player to move" in tab.text(place)


def is_advice(route):
    return route.request.post_data_json["advise"]


def test_play_can_be_reopened_while_the_agent_thinks(visit):
    tab, held = visit("short.yaml"), []
    tab.view("play")
    tab.page.route("**/play", lambda route: held.append(route) if is_advice(route) else route.continue_())
    tab.page.click("#move-0")
    while not held:
        tab.page.wait_for_timeout(20)
    for view in ("overview", "play"):
        tab.page.click(f"nav [data-view={view}]")
    tab.page.wait_for_selector(".moves h2:has-text('thinking')")
    held[0].continue_()
    tab.settle()
    assert len(held) == 1 and len(tab.record()) == 2 and tab.text(".moves h2") == "Your move:"


@pytest.mark.parametrize("failing", [1, 2, 3])  # the person's move, the agent's choice, the agent's move
def test_a_failed_request_does_not_spoil_the_contest(visit, failing):
    tab, numbers = visit("short.yaml"), iter(range(1, 99))
    tab.view("play")
    tab.page.route("**/play", lambda route: route.abort() if next(numbers) == failing else route.continue_())
    tab.click("#move-0")
    assert "does not answer" in tab.text("#alert")
    tab.click("#move-0" if failing == 1 else "#ask-again")
    assert len(tab.record()) == 2 and tab.text(".moves h2") == "Your move:" and not tab.text("#alert")


@pytest.mark.parametrize("size", [PROJECTOR, PHONE])
def test_values_are_in_view_and_their_parts_add_up(visit, size):
    tab = visit("short.yaml", size)
    tab.click("#run")
    tab.view("play")
    tab.click("#square-11", "#square-15")
    assert is_in_view(tab.page, ".candidates .chosen th.number") and tab.record()[1] in tab.text("#last-move")
    for row in tab.page.locator(".candidates tr:has(td.number)").all():
        parts = [float(text) for text in row.locator("td").all_inner_texts() if text]
        assert sum(parts) == pytest.approx(float(row.locator("th").last.inner_text()), abs=1e-9)


def test_tic_tac_toe_is_clicked_and_a_win_is_explained(visit):
    tab = visit("tic-tac-toe")
    tab.click("#run")
    tab.view("play")
    while tab.page.is_visible("#move-0"):  # always the first free square, which loses
        tab.click(".position .open >> nth=0")
    assert "wins" in tab.text(".moves h2")
    assert re.search(r"100.00\s+It ends the game", tab.text(".candidates .chosen"))


def test_a_board_game_is_clicked(visit):
    tab = visit("othello")
    tab.view("play")
    tab.click("#square-d3")
    assert tab.record()[0] == "d3" and len(tab.record()) == 2


def test_pig_rolls_the_die_for_the_person(visit):
    tab = visit("pig")
    tab.view("play")
    tab.click("#move-0")
    assert tab.record()[0] == "roll" and tab.record()[1] in "123456"
    tab.click("#hint")


def test_turns_need_not_alternate(visit):
    tab = visit("scripted.yaml")
    tab.view("play")
    tab.click("#move-0")
    assert tab.record() == ["m0"] and tab.text("#notice") == "There is only one move."
    tab.click("#move-0")
    assert len(tab.record()) == 5 and tab.text(".candidates .chosen").split() == ["m4", "0.00", "0.00"]
    tab.click("#take-back")
    assert tab.record() == ["m0"]
    tab.click("#move-0", "#move-0")
    assert tab.text(".moves h2") == "North wins"


def test_a_hint_goes_when_the_agent_is_another(visit):
    tab = visit("short.yaml")
    tab.view("play")
    for change_agent in (lambda: tab.click("#cycle"), lambda: tab.choose("#stage", "0")):
        tab.click("#hint")
        assert tab.page.is_visible(".candidates")
        change_agent()
        assert not tab.page.is_visible(".candidates")


def test_during_a_run_learned_keeps_up_and_an_old_score_says_its_age(visit):
    tab = visit("rarely.yaml")
    tab.view("learned")
    assert "after 0 episodes" in tab.text("#view h2")
    tab.choose("#pace", "15")
    tab.page.click("#run")
    tab.page.wait_for_selector("#view h2:not(:has-text('after 0 '))")
    assert tab.text("#run") == "Pause" and re.search(r"rare \S+ before training", tab.text("#live"))


def test_a_critic_that_does_not_fit_destroys_no_run(visit):
    tab = visit("short.yaml")
    tab.click("#run")
    weights = tab.text("#live .weights")
    tab.view("change")
    tab.choose('[id="field-agent.critic"]', "fails-in-setup")
    tab.click("#instead")
    assert "does not suit" in tab.text("#alert") and tab.text("#live .weights") == weights
    tab.click("#undo-change")
    assert tab.page.input_value('[id="field-agent.critic"]') == "successor" and not tab.text("#alert")
    tab.choose('[id="field-agent.critic"]', "fails-in-training")
    tab.click("#instead", "#cycle")
    assert "cannot read" in tab.text("#alert")
    tab.click("#go-back")
    assert tab.text("#live .weights") == weights and "Finished" in tab.text("#status")
    tab.click("#reset", "#cycle")
    assert tab.episodes() == 64 and not tab.text("#alert")


def test_a_part_that_is_swapped_back_has_its_options(visit):
    tab = visit("short.yaml")
    tab.view("change")
    tab.change("agent.problem_generator.explore", "0.25")
    swaps = {"agent.problem_generator": "random-openings", "agent.learning_element": "lms"}
    for key in swaps:
        tab.choose(f'[id="field-{key}"]', "none")
    for key, name in swaps.items():
        tab.choose(f'[id="field-{key}"]', name)
    assert tab.text(".command") == "fourfold run short.yaml --set agent.problem_generator.explore=0.25"


def test_a_broken_file_is_mended_in_the_form(visit):
    tab = visit("broken.yaml")
    assert "broken.yaml, line 2" in tab.text("#alert")
    tab.change("agent.learning_element.rate", "0.0001")
    tab.click("#beside")
    assert tab.episodes() == 128 and not tab.text("#alert")


def test_reports_define_their_names_and_fit_a_phone(browser, tmp_path):
    for episodes in (1, 2):
        ff.run("checkers-lms", set={"experience.episodes": episodes}, out=tmp_path / str(episodes))
    compare(tmp_path / "1", tmp_path / "2", out=tmp_path / "both", rounds=1)
    page = browser.new_page(viewport=PHONE)
    for folder in ("both", "1"):
        page.set_content((tmp_path / folder / "report.html").read_text("utf-8"))
        text = page.inner_text("body")
        assert all(words in text for words in ("Wins plus half", "Counts pieces", "Mitchell's six counts"))
        assert not cut_off(page)
    assert "kings of the other player" in text and "1 episode " in text and "1 episodes" not in text
    assert not page.locator("img[alt^='Learning curve'], img[alt*='over time']").count()
