"""How soon the page shows a step: alone, and while another tab runs a million games of checkers.

Times are wall time in Chromium, from the click to the frame that shows the step.
"""

import re
import shutil
import subprocess
import sys
import tempfile

import numpy as np
from harness import LEFT, RIGHT, figure
from playwright.sync_api import sync_playwright

SCENARIOS = ("checkers-lms", "grid-4x3", "spam")
ROLES = ("problems", "trace", "feedback", "lesson")
CYCLES = 12
COLUMNS = {"Scenario": LEFT} | dict.fromkeys((*map(str.capitalize, ROLES), "Slowest"), RIGHT)
TIMED_CLICK = """async (button) => {
  const started = performance.now();
  document.querySelector(button).click();
  await new Promise((done) => new MutationObserver(() => document.body.ariaBusy === "false" && done())
    .observe(document.body, {attributes: true}));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""


def settle(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=300_000)


def visit(browser, address, scenario):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{address}#{scenario}")
    settle(page)
    return page


def time_steps(browser, address, scenario):
    page = visit(browser, address, scenario)
    times = np.array([[page.evaluate(TIMED_CLICK, "#step") for _ in ROLES] for _ in range(CYCLES)])
    page.close()
    return [*map(figure, np.median(times, axis=0)), figure(times.max())]


def a_million_games(browser, address):
    page = visit(browser, address, "checkers-lms")
    page.click("nav [data-view=change]")
    page.fill('[id="field-experience.episodes"]', "1000000")
    page.keyboard.press("Tab")
    settle(page)
    page.click("#instead")
    settle(page)
    page.select_option("#pace", "0")
    page.click("#run")
    return page


def rows(wanted):
    command = [sys.executable, "-m", "fourfold", "serve", "--port", "0", "--threads", "1"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            for name in filter(wanted, SCENARIOS):
                yield [f"`{name}`", *time_steps(browser, address, name)]
            a_million_games(browser, address)
            for name in filter(wanted, SCENARIOS):
                yield [f"`{name}`, beside a million games", *time_steps(browser, address, name)]
        finally:
            server.terminate()
            server.wait()
