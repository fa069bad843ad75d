"""Spoken words: generated ones, whose classes are rising and falling tones, and the shipped corpus."""

import hashlib
import http.server
import shutil
import sys
import threading

import numpy as np
import pytest

import fourfold as ff
from fourfold_data import CorpusFile, read_sound
from fourfold_data.corpora import downloads

soundfile = pytest.importorskip("soundfile")
SPEAKERS = {"anna": 300, "bo": 340, "chen": 380, "dev": 420}  # each one's pitch


def word(label, pitch, seed, rate=8000):
    rng = np.random.default_rng(seed)
    pitches = pitch * np.linspace(*{"up": (1, 3), "down": (3, 1)}[label], int(rng.uniform(0.3, 0.4) * rate))
    return 0.5 * np.sin(2 * np.pi * np.cumsum(pitches) / rate) + rng.normal(0, 0.002, len(pitches))


def record(folder, pattern="{label}/{speaker}_{take}.wav"):
    takes = [(label, speaker, take) for label in ("up", "down") for speaker in SPEAKERS for take in range(3)]
    for number, (label, speaker, take) in enumerate(takes):
        path = folder / pattern.format(label=label, speaker=speaker, take=take, number=number)
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, word(label, SPEAKERS[speaker], number), 8000)
    return folder


def speakers(files):
    return {name for name in SPEAKERS for file in files if name in file.name}


@pytest.mark.parametrize(
    "pattern",
    [
        "{label}/{speaker}_{take}.wav",
        "{label}/{speaker}{take}.WAV",
        "{label}/{speaker} - {label} ({take}).flac",
        "{label}/{speaker}/{take}.wav",
        "{label}/{speaker}_nohash_{take}.wav",
        "{label}_{speaker}_{take}.wav",
    ],
)
def test_it_is_tested_on_a_speaker_whom_it_has_not_heard(pattern, tmp_path):
    record(tmp_path, pattern)
    for seed, more in enumerate([{}, {"task.validation": 0.3}, {"task.folds": 3, "task.fold": 1}]):
        run = ff.run("spoken-digits", seed=seed, set={"task.train": tmp_path, **more})
        heard, tested = speakers(run.task.items), speakers(run.task.test_items)
        assert len(tested) == 1 and not heard & tested and len(heard) == (2 if more else 3)
        assert run.scores["accuracy"].value == 1


def test_it_says_so_when_the_names_show_no_speakers(cli, tmp_path):
    record(tmp_path / "words", "{label}/recording{number}.wav")
    status, _, err = cli("run", "spoken-digits", "--set", "task.train=words")
    assert status == 0 and "names show no speakers" in err


def test_a_named_speaker_is_held_out(tmp_path):
    run = ff.run("spoken-digits", set={"task.train": record(tmp_path), "task.speaker": "Chen"})
    assert speakers(run.task.test_items) == {"chen"} and run.task.test_sampling == "fixed"
    with pytest.raises(ff.InputError, match="Did you mean 'chen'"):
        ff.run("spoken-digits", set={"task.train": tmp_path, "task.speaker": "chan"})


def test_a_saved_agent_knows_a_word_however_it_was_recorded(cli, tmp_path):
    assert (
        cli("run", "spoken-digits", "--set", f"task.train={record(tmp_path / 'w')}", "--out", "r").status == 0
    )
    assert " in slice " in cli("explain", "spoken-digits", "--set", "task.train=w").out
    shutil.rmtree(tmp_path / "w")
    (new := tmp_path / "new").mkdir()
    quiet = np.pad(word("up", 360, 99, 44100) / 20, (30000, 9000))
    soundfile.write(new / "a.wav", np.column_stack([quiet, quiet]), 44100, "PCM_24")
    soundfile.write(new / "b.flac", word("down", 360, 98, 16000), 16000)
    (new / "list.txt").write_text("b.flac\na.wav\n")
    assert cli("predict", "r", new).out.split() == ["up", "down"]
    assert cli("predict", "r", new / "a.wav").out.split() == ["up"]
    assert cli("predict", "r", new / "list.txt").out.split() == ["down", "up"]
    assert ff.open_agent("r").predict([new / "b.flac", "new/a.wav"]) == ["down", "up"]
    assert "no such file" in cli("predict", "r", stdin="c.wav").err


def test_a_damaged_file_is_read_or_refused_by_name(tmp_path):
    soundfile.write(path := tmp_path / "word.wav", word("up", 300, 0)[:400], 8000, "FLOAT")
    whole, rng, refused = path.read_bytes(), np.random.default_rng(0), 0
    for _ in range(200):
        damaged = bytearray(whole[: rng.integers(1, 2 * len(whole))])
        damaged[rng.integers(min(80, len(damaged)))] = rng.integers(256)
        path.write_bytes(damaged)
        try:
            assert np.abs(read_sound(path, 8000)).max() <= 1
        except ff.InputError as error:
            refused += error.file == path
    assert 0 < refused < 200


def test_a_recording_over_the_limit_is_refused(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(700), 1)
    with pytest.raises(ff.InputError, match="limit of 600 seconds"):
        read_sound(tmp_path / "long.wav", 8000)


def test_the_missing_extra_is_named(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "kaldi_native_fbank", None)
    status, _, err = cli("run", "spoken-digits", "--set", f"task.train={record(tmp_path / 'words')}")
    assert status == 2 and 'pip install ".[sound]"' in err


def test_a_corpus_of_many_files_is_downloaded_with_one_remark(monkeypatch, tmp_path, capsys):
    class Echo(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(self.path[1:].encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Echo) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url, names = f"http://127.0.0.1:{server.server_port}", list("abcdefghijkl")
        files = [CorpusFile("many", n, hashlib.sha256(n.encode()).hexdigest(), f"{url}/{n}") for n in names]
        monkeypatch.setattr(downloads, "corpus_files", lambda: files)
        monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert [path.read_text() for path in downloads.fetch_all("many")] == names
        server.shutdown()
    assert capsys.readouterr().err.count("Downloading") == 1


def test_averaged_over_the_six_speakers_it_reaches_three_quarters(corpora):
    names = ("george", "jackson", "lucas", "nicolas", "theo", "yweweler")
    scores = [ff.run("spoken-digits", set={"task.speaker": name}).scores["accuracy"] for name in names]
    assert [score.n for score in scores] == [100] * 6
    assert np.mean([score.value for score in scores]) >= 0.75
