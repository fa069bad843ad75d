"""Fixtures for the language tests: the cached corpora, and a small made-up language."""

import random

import pytest

import fourfold
from fourfold_data import corpus_files

LEXICON = {
    "DT": ["the", "a"],
    "JJ": ["old", "small", "green"],
    "NN": ["dog", "park", "walk", "café", "saw"],
    "VBD": ["saw", "liked", "found"],
    "IN": ["in", "near"],
}


def made_up_tree(rng):
    def word(tag):
        return f"({tag} {rng.choice(LEXICON[tag])})"

    def noun_phrase():
        return f"(NP {word('DT')} {' '.join(word('JJ') for _ in range(rng.randrange(3)))} {word('NN')})"

    places = " ".join(f"(PP {word('IN')} {noun_phrase()})" for _ in range(rng.randrange(3)))
    return f"( (S {noun_phrase()} (VP {word('VBD')} {noun_phrase()} {places}) (. .)))"


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    """Options that name a training file and a test file of made-up trees."""
    folder, rng = tmp_path_factory.mktemp("trees é"), random.Random(0)
    for name, count in (("train", 300), ("test", 100)):
        text = "\n".join(made_up_tree(rng) for _ in range(count))
        (folder / f"{name}.mrg").write_text(text, encoding="utf-8")
    return [f"task.{name}={folder / name}.mrg" for name in ("train", "test")]


@pytest.fixture(scope="session")
def parser(treebank, tmp_path_factory):
    """A run on the made-up trees, with its folder."""
    folder = tmp_path_factory.mktemp("runs") / "parser"
    return fourfold.run("parsing", set=treebank, out=folder), folder


@pytest.fixture
def corpus():
    """Skip the test unless a corpus is in the cache."""

    def need(name):
        if not all(entry.path.exists() for entry in corpus_files() if entry.corpus == name):
            pytest.skip(f"the corpus {name} is not in the cache: run `fourfold prepare`")

    return need
