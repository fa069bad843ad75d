"""How soon the page shows a step: alone, and while another tab runs a million games of checkers.

Run by hand: python tests/benchmarks/bench_page.py. Times are wall time in Chromium, from the click to the
frame that shows the step. The peer of a watched run is the same run unwatched.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from pydantic_core import to_json

import fourfold
from fourfold.plugins.registry import Registry
from fourfold.server.app import Ask, Classroom
from fourfold.server.library import Library

SCENARIOS = ("checkers-lms", "grid-4x3", "spam")
ROLES = ("problems", "trace", "feedback", "lesson")
CYCLES = 12
SECONDS = 10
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


def browser_seconds(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(process["cpuTime"] for process in processes)


def time_steps(browser, address, when):
    for scenario in SCENARIOS:
        page = visit(browser, address, scenario)
        started = browser_seconds(browser)
        times = np.array([[page.evaluate(TIMED_CLICK, "#step") for _ in ROLES] for _ in range(CYCLES)])
        each = 1000 * (browser_seconds(browser) - started) / times.size
        print(f"{scenario}, {when}: {summary(times)}; Chromium's CPU time {each:.0f} a step")
        page.close()


def time_the_server(folder):
    room = Classroom(Library(Registry(), Path(folder)), threads=1)
    for scenario in SCENARIOS:
        run, times = room.open(Ask(scenario=scenario))["id"], []
        for message in ROLES * CYCLES:
            started = time.process_time()
            to_json([room.step(Ask(run=run)), room.inspect(Ask(run=run, message=message))])
            times.append(1000 * (time.process_time() - started))
        print(f"{scenario}, the server's CPU time: {summary(np.reshape(times, (CYCLES, -1)))}")


def summary(times):
    medians = ", ".join(f"{role} {ms:.0f}" for role, ms in zip(ROLES, np.median(times, 0), strict=True))
    return f"median ms {medians}; slowest {times.max():.0f}"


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


def main():
    command = [sys.executable, "-m", "fourfold", "serve", "--port", "0", "--threads", "1"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        time_the_server(folder)
        server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            flags = ["--no-sandbox", "--disable-gpu", "--disable-quic", "--disable-background-networking"]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            time_steps(browser, address, "alone")
            busy = a_million_games(browser, address)
            time.sleep(SECONDS)
            games = int(busy.inner_text("#status").split()[-2].replace(",", ""))
            time_steps(browser, address, "beside a million games")
            print(f"Pause takes {busy.evaluate(TIMED_CLICK, '#run'):.0f} ms, at {busy.inner_text('#status')}")
        finally:
            server.terminate()
            server.wait()
    run = fourfold.Run(fourfold.Scenario.load("checkers-lms", set=["experience.episodes=1000000"]), threads=1)
    messages = run.messages()
    next(messages)
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        next(messages)
    print(f"A watched run has {games / run.clock.episodes:.2f} of an unwatched run's speed")


if __name__ == "__main__":
    main()
