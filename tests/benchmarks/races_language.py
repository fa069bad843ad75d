"""Tagging against CRFsuite, parsing against NLTK's PCFG, and word senses against scikit-learn's SVM."""

import json
import random
import tempfile
from functools import partial
from pathlib import Path

import harness
import nltk
from harness import Race, timed

import fourfold
from fourfold_data import fetch
from fourfold_language import Sentence, WordSenses
from fourfold_language.corpora import read_senseval
from fourfold_language.formats.trees import read_trees, write_tree
from fourfold_language.scoring import f1

SAME_TEST_ITEMS = "task.score_seen=true"  # the peers score test items that are also training items
SHORT_SENTENCES = 15  # NLTK takes over a second for each

# Features: the word, its affixes and shape, and the words within 2 with their shapes.
CRFSUITE = r"""
import functools, itertools, sys, time
import pycrfsuite

def read(path):
    for block in open(path, encoding="utf-8").read().strip().split("\n\n"):
        rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdecimal()]
        yield [row[1] for row in rows], [row[3] for row in rows]

@functools.cache
def shape(word):
    kinds = ("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return "".join(kind for kind, _ in itertools.groupby(kinds))

def features(words):
    low, shapes = ["", "", *map(str.lower, words), "", ""], ["", "", *map(shape, words), "", ""]
    return [
        ["bias"]
        + [f"p{n}={low[i][:n]}" for n in range(1, 5)]
        + [f"s{n}={low[i][-n:]}" for n in range(1, 6)]
        + [f"w{k}={low[i + k]}" for k in range(-2, 3)]
        + [f"h{k}={shapes[i + k]}" for k in range(-2, 3)]
        for i in range(2, len(words) + 2)
    ]

started, (model, test, *train) = time.perf_counter(), sys.argv[1:]
if train:
    trainer = pycrfsuite.Trainer(params={"max_iterations": 100}, verbose=False)
    for words, tags in read(*train):
        trainer.append(features(words), tags)
    trainer.train(model)
tagger = pycrfsuite.Tagger()
tagger.open(model)
right = [a == b for words, tags in read(test) for a, b in zip(tagger.tag(features(words)), tags)]
print(sum(right) / len(right), time.perf_counter() - started)
"""

# Features: the bag of words, the words within 2 by their places, and the pair on each side.
SVM = r"""
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

def terms(use):
    words, at = ["", "", *use[2].split(), "", ""], int(use[1]) + 2
    pairs = [f"<{words[at - 2]} {words[at - 1]}", f">{words[at + 1]} {words[at + 2]}"]
    return words[2:-2] + [f"{k}={words[at + k]}" for k in range(-2, 3)] + pairs

def read(path):
    with open(path, encoding="utf-8") as file:
        uses = [line.split("\t") for line in file]
    return uses, [use[0] for use in uses]

def accuracy(train, test):
    return make_pipeline(TfidfVectorizer(analyzer=terms), LinearSVC()).fit(*read(train)).score(*read(test))

if __name__ == "__main__":
    import sys
    print(accuracy(*sys.argv[1:]))
"""


def learn(scenario, *settings):
    """Read, train, and test before and after, with no learning curve."""
    quiet = [f"measures.{name}.points=0" for name in fourfold.Scenario.load(scenario).measures]
    return fourfold.run(scenario, set=[*settings, *quiet], threads=1)


def command(scenario, *more):
    """The seconds that the whole command takes, and its accuracy."""
    seconds, _, output = harness.fourfold("run", scenario, "--threads", 1, "--json", *more)
    return seconds, json.loads(output)["measures"]["accuracy"]["value"]


def right(ours, theirs):
    return f"{ours:.1%} and {theirs:.1%} right"


def tagging(folder):
    train, test = (fetch("ud-english-ewt", f"en_ewt-ud-{part}.conllu") for part in ("train", "test"))
    model, tagger = folder / "crf", folder / "tagger"
    script = harness.python("-c", CRFSUITE, model, test, train)
    accuracy, theirs = map(float, script.output.split())
    learn("pos-tagging", "task.limit=50")
    ours, run = timed(lambda: learn("pos-tagging"), repeats=1)
    outcome = right(run.scores["accuracy"].value, accuracy)
    yield Race("Learn to tag English EWT", "CRFsuite, 100 L-BFGS steps", ours, theirs, outcome)
    ours, _ = command("pos-tagging", "--out", tagger)
    yield Race("`fourfold run pos-tagging`", "a CRFsuite script", ours, script.seconds, outcome)

    for copies in (1, 10):
        questions = folder / "questions.conllu"
        questions.write_bytes(copies * test.read_bytes())
        script = harness.python("-c", CRFSUITE, model, questions)
        ours, _ = timed(lambda path=questions: run.predict(path))
        words = f"{copies * sum(map(len, run.task.test_items)):,} words of CoNLL-U"
        yield Race(f"Tag {words}", "CRFsuite", ours, float(script.output.split()[1]), outcome)
        ours = harness.fourfold("predict", tagger, questions).seconds
        yield Race(f"`fourfold predict` on {words}", "a CRFsuite script", ours, script.seconds, outcome)


def small_treebanks(folder, sentences=1500):
    """About 25,000 words of EWT: a random sample, and its last sentences, which are of fewer genres."""
    train, test = (fetch("ud-english-ewt", f"en_ewt-ud-{part}.conllu") for part in ("train", "test"))
    every, sample = train.read_text("utf-8").strip().split("\n\n"), folder / "sample.conllu"
    for name, some in ("random", random.Random(1).sample(every, sentences)), ("last", every[-sentences:]):
        sample.write_text("\n\n".join(some) + "\n\n", encoding="utf-8")
        accuracy, theirs = map(
            float, harness.python("-c", CRFSUITE, folder / "crf", test, sample).output.split()
        )
        files = f"task.train={sample}", f"task.test={test}", SAME_TEST_ITEMS
        ours, run = timed(partial(learn, "pos-tagging", *files), repeats=2)
        work, outcome = f"Learn to tag from {sentences:,} {name} sentences", run.scores["accuracy"].value
        yield Race(work, "CRFsuite, 100 L-BFGS steps", ours, theirs, right(outcome, accuracy))


def pcfg(training):
    """NLTK's Viterbi parser for the treebank's grammar, with the tags as its words."""
    rules = []
    for _, tags, brackets in training:
        tree = nltk.Tree.fromstring(write_tree(Sentence(tags, tags, brackets)))
        tree.chomsky_normal_form(horzMarkov=2)
        rules += tree.productions()
    return nltk.ViterbiParser(nltk.induce_pcfg(nltk.Nonterminal("ROOT"), rules), max_time=None)


def pcfg_parse(parser, sentence):
    tags = [{"(": "-LRB-", ")": "-RRB-"}.get(tag, tag) for tag in sentence.tags]
    try:
        tree = nltk.Tree.convert(next(parser.parse(tags)))
    except (ValueError, StopIteration):  # a tag that it never met, or no parse
        return sentence
    tree.un_chomsky_normal_form()
    return read_trees(tree.pformat(margin=10**6), "NLTK")[0]


def parsing(count=SHORT_SENTENCES):
    run = learn("parsing")
    gold = [sentence for sentence in run.task.test_labels if 3 <= len(sentence.words) <= 8][:count]
    questions = [Sentence(words, tags) for words, tags, _ in gold]
    performer, parser = run.spare_performer(), pcfg(run.task.labels)
    ours, trees = timed(lambda: list(performer.analyse(questions, run.hypothesis)))
    theirs, their_trees = timed(lambda: [pcfg_parse(parser, question) for question in questions], repeats=1)
    outcome = f"F1 {f1(trees, gold).value:.3f} and {f1(their_trees, gold).value:.3f}"
    work = f"Parse {count} MASC sentences of 3-8 words, with gold tags"
    yield Race(work, "NLTK's Viterbi PCFG", ours, theirs, outcome)


def senses(folder):
    exec(SVM, svm := {"__name__": "svm"})
    uses = read_senseval(fetch("senseval"), WordSenses().word)
    lines = [f"{sense}\t{use.position}\t{use}\n" for use, sense in uses]
    training = [line for number, line in enumerate(lines) if number % 4]
    train, test = folder / "train.tsv", folder / "test.tsv"
    test.write_text("".join(lines[::4]), encoding="utf-8")
    files = f"task.train={train}", f"task.test={test}", SAME_TEST_ITEMS
    for copies in (10, 1):
        train.write_text("".join(copies * training), encoding="utf-8")
        ours, run = timed(lambda: learn("word-senses", *files))
        theirs, accuracy = timed(lambda: svm["accuracy"](train, test))
        outcome = right(run.scores["accuracy"].value, accuracy)
        work = f'Learn the senses of "interest" from {copies * len(training):,} uses'
        yield Race(work, "TF-IDF and LinearSVC", ours, theirs, outcome)
    ours, _ = command("word-senses", *(word for setting in files for word in ("--set", setting)))
    theirs = harness.python("-c", SVM, train, test).seconds
    yield Race("`fourfold run word-senses`", "a scikit-learn script", ours, theirs, outcome)


def races():
    with tempfile.TemporaryDirectory() as folder:
        yield from tagging(Path(folder))
        yield from small_treebanks(Path(folder))
        yield from parsing()
        yield from senses(Path(folder))
