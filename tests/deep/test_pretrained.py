"""Features from pretrained models: the real ones on a few items, and small ones that the tests make."""

import json
import shutil
import sys

import numpy as np
import pytest

import fourfold as ff
from fourfold_deep import hub
from fourfold_deep.pretrained import embedding

deep, slow = pytest.mark.deep, pytest.mark.slow
ANIMALS = ["dog", "cat", "horse", "rabbit", "goat", "tiger", "mouse", "sheep", "wolf", "zebra", "cow", "fox"]
VEHICLES = ["car", "bus", "truck", "train", "van", "taxi", "tram", "bicycle", "boat", "jeep", "plane", "ship"]


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path / "cache"))


@pytest.fixture
def sentences(tmp_path):
    """Each has a word that no other has, so a bag of words can only guess."""
    kinds = {"animal": ANIMALS, "vehicle": VEHICLES}
    lines = [f"I saw a {word} today,{kind}" for kind, words in kinds.items() for word in words]
    (tmp_path / "seen.csv").write_text("\n".join(["text,label", *lines]))
    return {"task": {"use": "classify-text", "train": str(tmp_path / "seen.csv"), "test_fraction": 0.4}}


@deep
@slow
def test_it_knows_words_that_training_never_had(sentences, every_command, tmp_path, monkeypatch):
    embedded, real = [], embedding._input
    monkeypatch.setattr(embedding, "_input", lambda item, *rest: embedded.append(item) or real(item, *rest))
    for seed in range(3):
        assert ff.run("topics-pretrained", seed=seed, set=sentences).scores["accuracy"].value >= 0.9
    noisy = [
        ff.run("topics-pretrained", seed=seed, set=sentences | {"task.label_noise": 1}) for seed in range(8)
    ]
    assert np.mean([run.scores["accuracy"].value for run in noisy]) < 0.65
    assert "text " in every_command("topics-pretrained", sentences, {"passes": 1})
    assert len(embedded) == len(set(embedded)) == 24
    assert ff.open_agent(tmp_path / "resumed").predict(["a lion", "a lorry"]) == ["animal", "vehicle"]


@deep
@slow
def test_an_embedding_depends_on_no_other_item_and_no_number_of_threads(monkeypatch, tmp_path):
    model = hub.find_model("sentence-transformers/all-MiniLM-L6-v2", None)
    together = embedding.embed([*ANIMALS, "a much longer text " * 200, ""], "text", model, 128, threads=3)
    monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path / "another"))
    assert (embedding.embed(ANIMALS[5:7], "text", model, 128, threads=1) == together[5:7]).all()


@deep
@slow
def test_whisper_without_padding_is_its_own_forward_pass_on_30_seconds():
    import torch

    encoder = hub.load_network(hub.find_model("openai/whisper-tiny", None)).get_encoder()
    spectrum = torch.randn(1, 80, 3000, generator=torch.Generator().manual_seed(0))
    assert torch.allclose(embedding._whisper(encoder, spectrum), encoder(spectrum)[0], atol=1e-4)


@deep
@slow
def test_it_knows_digits_in_a_new_voice(shared, tmp_path, every_command):
    (few := tmp_path / "few").mkdir()
    for file in shared("spoken-digits").glob("recordings/[136]_*_[01].wav"):
        shutil.copyfile(file, few / file.name)
    assert "sound " in every_command("spoken-digits-pretrained", {"task.train": few}, {"passes": 1})
    runs = [ff.run("spoken-digits-pretrained", seed=seed, set={"task.train": few}) for seed in range(4)]
    assert np.mean([run.scores["accuracy"].value for run in runs]) >= 0.8
    assert ff.open_agent(tmp_path / "resumed").predict(few / "6_theo_0.wav") == ["6"]


def mixed_table(folder, rows, shift=0):
    """Each of four columns gives one bit of the number to predict. Some cells are empty."""
    import soundfile
    from PIL import Image

    (folder / "files").mkdir(parents=True)
    for bit in (0, 1):
        Image.new("RGB", (20, 20), ("red", "blue")[bit]).save(folder / f"files/{bit ^ shift}.png")
        soundfile.write(folder / f"files/{bit ^ shift}.wav", np.sin(np.arange(3000) * (0.2, 1.5)[bit]), 8000)
    lines = ["size,note,photo,call,total"]
    for row in rows:
        size, text, image, sound = (row >> place & 1 for place in range(4))
        note = f"we all saw a {(ANIMALS, VEHICLES)[text][row % 12]} at {row} o'clock"
        lines.append(f"{size},{note},files/{image ^ shift}.png,files\\{sound ^ shift}.wav,{row % 16}")
    (folder / "table.csv").write_text("\n".join(lines))
    return folder / "table.csv"


MIXED = {"hypothesis": {"use": "sklearn", "estimator": "Ridge", "features": "pretrained"}}


@deep
@slow
def test_a_table_mixes_numbers_text_and_files_that_are_found_from_its_own_folder(cli, tmp_path):
    task = {"use": "regress-mixed-table", "train": str(mixed_table(tmp_path / "a", range(64)))}
    run = ff.run("regress-table", set=MIXED | {"task": task}, out=tmp_path / "run")
    assert run.hypothesis.features.kinds == {"note": "text", "photo": "image", "call": "sound"}
    assert "photo = files/" in run.task.describe(run.task.items[0])
    shutil.rmtree(tmp_path / "a")
    asked, agent = mixed_table(tmp_path / "b", range(64, 80), shift=1), ff.open_agent(tmp_path / "run")
    assert np.array(agent.predict(asked), float) == pytest.approx(range(16), abs=0.9)
    cli("predict", "run", asked, "--csv", "answers.csv")
    assert "files/1.png" in (tmp_path / "answers.csv").read_text("utf-8")
    asked.write_text("size,note,photo,call\n1,,,\n")
    assert 5 < float(*agent.predict(asked)) < 11


@pytest.mark.parametrize("way", ["../private.png", "{folder}/private.png", "link.png"])
def test_a_table_reads_no_file_outside_its_folder(way, cli, tmp_path):
    (tmp_path / "private.png").write_bytes(b"private")
    (tmp_path / "theirs").mkdir()
    if way == "link.png":
        (tmp_path / "theirs" / way).symlink_to(tmp_path / "private.png")
    rows = "".join(f"{way.format(folder=tmp_path)},{label}\n" for label in "abab")
    (tmp_path / "theirs" / "table.csv").write_text(f"photo,label\n{rows}")
    status, _, err = cli("run", "classify-mixed-table", "--set", "task.train=theirs/table.csv")
    assert status == 2 and "outside the table's folder" in " ".join(err.split())


def test_a_table_of_files_needs_both_its_task_and_its_features(cli, tmp_path):
    assert "PretrainedFeatures" in cli("validate", "regress-table", "--set=task=regress-mixed-table").err
    (tmp_path / "t.csv").write_text("photo,label\n" + "".join(f"{n}.png,{'ab'[n % 2]}\n" for n in range(8)))
    plain = cli("run", "classify-table", "--set=task.train=t.csv", "--set=hypothesis.features=pretrained")
    assert plain.status == 2 and "classify-mixed-table" in plain.err


def test_an_image_is_read_upright_and_a_damaged_one_is_refused(tmp_path):
    from PIL import Image

    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was on its side
    Image.new("RGB", (8, 4)).save(tmp_path / "a.jpg", exif=exif)
    assert embedding._read_image(tmp_path / "a.jpg").size == (4, 8)
    Image.new("RGBA", (4, 4), (0, 0, 0, 0)).save(tmp_path / "b.png")
    assert embedding._read_image(tmp_path / "b.png").getpixel((0, 0)) == (255, 255, 255)
    Image.new("RGB", (4, 4)).save(tmp_path / "c.png", "EPS")
    with pytest.raises(ff.InputError, match=r"c\.png: this cannot be read as an image"):
        embedding._read_image(tmp_path / "c.png")


@pytest.fixture
def own_model(tmp_path, sentences):
    """A tiny model's folder, and a function that changes its settings and runs with it."""
    import transformers

    folder, words = tmp_path / "models" / "tiny", ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *ANIMALS]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    transformers.BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(folder)
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")

    def run(out=None, **settings):
        config = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(config | settings))
        features = {"use": "pretrained", "text": "tiny", "models": str(folder.parent)}
        return ff.run("topics-pretrained", set=sentences | {"hypothesis.features": features}, out=out)

    yield folder, run
    assert not (tmp_path / "ran").exists()


@deep
def test_a_models_own_code_is_never_run(own_model):
    with pytest.raises(ff.InputError, match="cannot be used here"):
        own_model[1](model_type="own", auto_map={"AutoConfig": "own.Config", "AutoModel": "own.Model"})


@deep
def test_settings_cannot_bring_in_a_pickle_or_other_code(own_model, monkeypatch):
    folder, run = own_model
    (folder / "adapter_model.bin").write_bytes(b"not to be opened")
    monkeypatch.setattr("torch.load", None)
    settings = {"transformers_weights": "adapter_model.bin", "attn_implementation": "no such code"}
    assert run(auto_map={"AutoModel": "own.Model"}, **settings).hypothesis.features.width == 9


@deep
def test_weights_that_are_pickled_or_incomplete_are_refused(own_model):
    folder, run = own_model
    with pytest.raises(ff.InputError, match="lacks weights"):
        run(num_hidden_layers=2)
    hub.find_model.cache_clear()
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(ff.InputError, match=r"no model\.safetensors"):
        run()


@deep
def test_a_saved_agent_refuses_a_model_that_has_changed(own_model, tmp_path):
    folder, run = own_model
    run(out=tmp_path / "run")
    hub.find_model.cache_clear()
    (folder / "config.json").write_text((folder / "config.json").read_text().replace("gelu", "relu"))
    with pytest.raises(ff.InputError, match="has changed since the agent learned"):
        ff.open_agent(tmp_path / "run").predict("a dog")


@pytest.mark.parametrize(
    "changes",
    [
        ["hypothesis.features=pretrained"],
        ["hypothesis={use: torch-mlp, features: bag-of-words}", "agent.learning_element=torch-adam"],
    ],
)
def test_the_missing_extra_is_named(changes, cli, monkeypatch):
    hub.find_model.cache_clear()
    monkeypatch.setitem(sys.modules, "torch", None)
    status, _, err = cli("run", "classify-text", *(f"--set={change}" for change in changes))
    assert status == 2 and 'pip install ".[deep]"' in err
