"""A folder of scenarios, a server that is started in it, and a browser."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

OUTSIDE_PLUGIN = Path(__file__).parents[3] / "docs" / "connect-four"
MARKUP = "<img src=x onerror=alert(1)><b>[bold]loud[/bold]</b>\x1b[2J"
QUIET = ["--no-sandbox", "--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="session")
def markup():
    """Text that a page, a terminal or rich would obey, were it not escaped."""
    return MARKUP


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    """A teacher's folder, in which `messages.yaml` is the spam scenario on messages full of markup."""
    folder = tmp_path_factory.mktemp("school") / "room"
    folder.mkdir()
    lines = ["label\ttext"]
    for number in range(40):
        lines += [f"<i>spam</i>\twin a free prize {number} {MARKUP}", f"ham\tlunch at {number} {MARKUP}"]
    (folder / "messages.tsv").write_text("\n".join(lines), encoding="utf-8")
    (folder / "messages.yaml").write_text(
        f"extends: spam\ndescription: {json.dumps(MARKUP)}\ntask: {{train: messages.tsv}}\n"
        "experience: {passes: 4, batch: 10}\n",
        encoding="utf-8",
    )
    sentence = " ".join(f"word{number}/{'NOUN' if number % 2 else 'VERB'}" for number in range(36))
    lines = [f"start{number}/NOUN {sentence}" for number in range(30)]
    (folder / "long.txt").write_text("\n".join(lines), encoding="utf-8")
    scenarios = {
        "long": "extends: pos-tagging\ntask: {train: long.txt}",
        "short": "extends: checkers-lms\nexperience: {episodes: 128}",
        "broken": "extends: short.yaml\nagent: {learning_element: {rate: fast}}",
        "scripted": "extends: tic-tac-toe\nagent: {performance_element: plays-by-script}",
        "rarely": "extends: grid-4x3\nmeasures: {rare: {use: return, points: 0}}",
    }
    for name, text in scenarios.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    return folder


class Server:
    def __init__(self, address):
        self.address, self.port, self.root = address, urlsplit(address).port, urlsplit(address).path[:-1]

    def request(self, method, path, body=None, root=None, **headers):
        path = (self.root if root is None else root) + path
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        try:
            connection.request(method, path, body, {"Content-Type": "application/json", **headers})
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers
        finally:
            connection.close()

    def ask(self, name, **fields):
        return json.loads(self.request("POST", f"/api/{name}", json.dumps(fields))[1])


@pytest.fixture(scope="session")
def server(room, tmp_path_factory):
    """`fourfold serve`, with the tutorial's plugin announced as an installer would announce it."""
    pytest.importorskip("uvicorn")
    site = tmp_path_factory.mktemp("site")
    record = site / "fourfold_connect_four-0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: fourfold-connect-four\nVersion: 0\n", encoding="utf-8")
    (record / "entry_points.txt").write_text("[fourfold]\nconnect-four = connect_four\n", encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), str(OUTSIDE_PLUGIN)])}
    command = [sys.executable, "-m", "fourfold", "serve", "--port", "0", "--threads", "1"]
    command += ["--plugin", str(Path(__file__).with_name("awkward_parts.py"))]
    with subprocess.Popen(command, cwd=room, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(re.search(r"http\S+", process.stdout.readline())[0])
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET)
