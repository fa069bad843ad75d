"""The language-model agent: with a real model, on a real server, and against a stand-in that fails."""

import http.server
import json
import os
import socket
import subprocess
import sys
import threading
import time

import pytest
import requests

import fourfold as ff
from fourfold_deep.language import server as client
from fourfold_deep.language.prompt import class_named

KEY = "sk-test/0123456789-secret"
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMALL = {
    "task": {"use": "classify-text", "test_fraction": 0.03},
    "agent.performance_element": {"use": "ask-model", "server": True, "timeout": 20},
    "experience.episodes": 20,
}
OPTIONS = [f"--set={key}={json.dumps(value)}" for key, value in SMALL.items()]


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("FOURFOLD_MODEL_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("FOURFOLD_MODEL_URL", raising=False)
    monkeypatch.setattr(client, "PAUSES", (0, 0))


class StandIn(http.server.BaseHTTPRequestHandler):
    """Repeats the prompt's last example, unless its server's `faults` has one for this call's number."""

    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        fault = self.server.faults.get(len(self.server.heard))
        self.server.heard.append((json.dumps(messages), self.headers["Authorization"], self.path))
        words = messages[-2]["content"] if len(messages) > 1 else f"I do not know, {KEY}."
        body = {"choices": [{"message": {"content": words}}]}
        if fault == "hang up":
            return
        if fault == "stall":
            self.server.closing.wait(5)
            return
        if isinstance(fault, int):
            body = {"error": f"about the key {KEY}"}
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Retry-After", "0.25" if fault == 429 else "0")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        while fault == "trickle" and not self.server.closing.wait(0.01):
            self.wfile.write(b" ")
        self.wfile.write(b"<html>" if fault == "a page" else json.dumps(body).replace("/", "\\/").encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def stand_in(monkeypatch):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.heard, server.faults, server.closing = [], {}, threading.Event()
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("FOURFOLD_MODEL_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        yield server
        server.closing.set()
        server.shutdown()


def assert_key_is_nowhere(folder, *outcomes):
    texts = [(outcome.out + outcome.err).encode() for outcome in outcomes]
    texts += [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    assert len(texts) > 3 and not any(b"0123456789-secret" in text for text in texts)


def test_every_command_works_and_no_prompt_is_sent_twice(stand_in, every_command, cli, tmp_path):
    page = every_command("language-agent", SMALL, {"episodes": 10})
    assert "prompt for this question, before" in page and "prompt for this question, after" in page
    prompts, keys, paths = zip(*stand_in.heard, strict=True)
    assert len(set(prompts)) == len(prompts)
    assert set(keys) == {f"Bearer {KEY}"} and set(paths) == {"/v1/chat/completions"}
    run = ff.run("language-agent", set=SMALL)
    score = run.scores["accuracy"]
    assert run.before["accuracy"].value == 0 and score.value == score.details["copying"] > 0.5
    assert run.agent.performance_element.calls.made == 0 and len(stand_in.heard) == len(prompts)
    question, words = next(iter(run.hypothesis.corrections.items()))
    answered = cli("predict", "unbroken", stdin=question)
    assert f"The answer is {answered.out.strip()}." == words
    assert ff.open_agent("unbroken").predict([question]) == answered.out.split()
    cli("predict", "unbroken", "--csv", "answers.csv", stdin=question)
    assert (tmp_path / "answers.csv").read_text("utf-8").endswith(f",{answered.out}")
    assert_key_is_nowhere(tmp_path, answered, cli("explain", "language-agent", *OPTIONS))


@pytest.mark.parametrize("fault", [500, 429, "hang up", "stall", "trickle"])
def test_it_tries_again_after_a_failure_that_may_pass(fault, stand_in, capsys):
    stand_in.faults = {0: fault}
    calls = client.Calls(5)
    assert client.ask_server({"messages": [{}]}, 1, calls) == "I do not know, [key]."
    assert calls.made == 2 and f"again in {0.25 if fault == 429 else 0} s" in capsys.readouterr().err


@pytest.mark.parametrize("fault", [503, 401, 400, 307, "a page"])
def test_when_the_server_stays_down_nothing_is_lost(fault, stand_in, cli, tmp_path, monkeypatch):
    stand_in.faults = dict.fromkeys(range(30, 99), fault)
    failed = cli("--debug", "run", "language-agent", *OPTIONS, "--out", "run")
    assert failed.status == 1 and "fourfold resume" in " ".join(failed.err.split())
    assert len(stand_in.heard) == 30 + (3 if fault == 503 else 1)
    answered, stand_in.heard, stand_in.faults = {heard[0] for heard in stand_in.heard[:30]}, [], {}
    resumed = cli("resume", "run")
    assert resumed.status == 0 and answered.isdisjoint(heard[0] for heard in stand_in.heard)
    assert_key_is_nowhere(tmp_path, failed, resumed)
    monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path / "another"))
    ff.run("language-agent", set=SMALL, out="unbroken")
    assert (tmp_path / "run/agent.npz").read_bytes() == (tmp_path / "unbroken/agent.npz").read_bytes()


def test_the_cap_counts_the_measures_calls_and_the_failed_ones(stand_in, cli):
    stand_in.faults = {3: 500}
    capped = cli("run", "language-agent", *OPTIONS, "--set=agent.performance_element.max_calls=25", "--out=r")
    assert capped.status == 1 and "25 calls" in capped.err and len(stand_in.heard) == 25
    assert any(cli("resume", "r").status == 0 for _ in range(4))


def test_only_the_environment_says_where_questions_go(cli, monkeypatch):
    assert "FOURFOLD_MODEL_URL" in cli("run", "language-agent", *OPTIONS).err
    assert "unknown key" in cli("run", "language-agent", "--set=agent.performance_element.url=here").err
    monkeypatch.setenv("FOURFOLD_MODEL_KEY", f"{KEY}\n{KEY}")
    with pytest.raises(ff.Unavailable) as refused:
        client._key()
    assert KEY not in str(refused.value)


def test_without_a_server_the_missing_extra_is_named_and_nothing_is_sent(stand_in, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    status, _, err = cli("run", "language-agent", "--set=task=classify-text")
    assert status == 2 and 'pip install ".[deep]"' in err and not stand_in.heard


@pytest.mark.parametrize(
    ("reply", "number"),
    [("**Oil**, not trade", 0), ("oil trade", 2), ("Not a guess: the answer is trade.", 1), ("boiling", -1)],
)
def test_a_reply_means_the_first_class_that_it_names(reply, number):
    assert class_named(reply, ["oil", "trade", "oil trade", "a"]) == number


@pytest.fixture
def invented(tmp_path):
    """Classes that only corrections can teach. Their names begin with the same token."""
    things = {"box one": ["apple", "ripe apple", "green apple"], "box two": ["car", "fast car", "old car"]}
    for name, forms in ("train", ("a", "my")), ("test", ("her",)):
        rows = [f"{form} {thing},{box}" for box in things for thing in things[box] for form in forms]
        (tmp_path / f"{name}.csv").write_text("\n".join(["text,label", *rows]))
    task = {"use": "classify-text", "train": str(tmp_path / "train.csv"), "test": str(tmp_path / "test.csv")}
    return {"task": task, "experience": {"episodes": 8, "batch": 1}}


@pytest.mark.deep
@pytest.mark.slow
def test_a_local_model_learns_from_its_corrections(invented):
    run = ff.run("language-agent", set=invented, threads=2)
    assert run.scores["accuracy"].value >= run.before["accuracy"].value + 0.3


@pytest.fixture
def real_server(monkeypatch, tmp_path):
    pytest.importorskip("fastapi", reason="it needs transformers[serving]")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", MODEL, "--dtype=float32"]
    command += ["--device=cpu", "--host=127.0.0.1", f"--port={port}"]
    with (
        (log := tmp_path / "server.log").open("w") as file,
        subprocess.Popen(
            command, stdout=file, stderr=file, env=os.environ | {"OMP_NUM_THREADS": "1"}
        ) as server,
    ):
        try:
            for _ in range(3000):
                assert server.poll() is None, log.read_text()
                if f"127.0.0.1:{port}" in log.read_text():  # it is listening
                    break
                time.sleep(0.2)
            requests.get(f"http://127.0.0.1:{port}/health", timeout=60).raise_for_status()
            monkeypatch.setenv("FOURFOLD_MODEL_URL", f"http://127.0.0.1:{port}/v1")
            yield
        finally:
            server.kill()


@pytest.mark.deep
@pytest.mark.slow
def test_it_learns_through_a_real_server(real_server, invented):
    asking = {"agent.performance_element": {"use": "ask-model", "server": True, "max_tokens": 8}}
    run = ff.run("language-agent", set=invented | asking)
    assert run.scores["accuracy"].value >= run.before["accuracy"].value + 0.3
    assert run.agent.performance_element.calls.made == 20
