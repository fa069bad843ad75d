"""Downloading, from a server on this machine."""

import hashlib
import http.server
import threading

import pytest
import requests

from fourfold.plugins.registry import Registry
from fourfold_data import CorpusFile
from fourfold_data.corpora import downloads as corpora

CONTENT = b"ham\thello\n"


@pytest.fixture
def served(monkeypatch, tmp_path):
    """The only corpus is one file on a loopback server, which sends what is last in the list."""
    replies = [CONTENT]

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(replies[-1])

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/sms"
        entry = CorpusFile("sms-spam", "sms", hashlib.sha256(CONTENT).hexdigest(), url)
        monkeypatch.setattr(corpora, "corpus_files", lambda: [entry])
        monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield entry, replies
        server.shutdown()


def test_a_corpus_is_downloaded_once_and_again_if_damaged(served, capsys):
    entry, _ = served
    prepare = Registry().manager.hook.fourfold_prepare
    prepare()
    assert "Downloading" in capsys.readouterr().err and entry.path.read_bytes() == CONTENT
    prepare()
    assert capsys.readouterr().err == ""
    entry.path.write_bytes(b"damaged")
    assert corpora.fetch("sms-spam").read_bytes() == CONTENT


def test_wrong_bytes_are_not_kept(cli, served):
    entry, replies = served
    replies.append(b"a hotel's login page")
    outcome = cli("run", "spam")
    assert outcome.status == 2 and "checksum" in outcome.err and not entry.path.exists()


def test_prepare_says_which_scenarios_are_ready(cli, served):
    served[1].append(b"a hotel's login page")
    outcome = cli("prepare", "spam", "classify-text")
    failed, *_, ready = outcome.out.splitlines()
    assert outcome.status == 1 and ready == "ready    classify-text"
    assert failed.startswith("FAILED   spam") and "checksum" in failed


def test_offline_the_message_says_what_to_put_where(cli, served, monkeypatch):
    def refuse(*_, **__):
        raise requests.ConnectionError

    monkeypatch.setattr(requests, "get", refuse)
    outcome = cli("run", "spam")
    assert outcome.status == 2 and served[0].url in outcome.err and str(served[0].path) in outcome.err
