"""The language scenarios beside their peers, in CPU seconds on one thread, imports and compiling excluded.

python tests/benchmarks/bench_language.py [tagging] [parsing] [senses]       (tagging needs python-crfsuite)
"""

import argparse
import tempfile
import time
from pathlib import Path

import nltk
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import fourfold
from fourfold_data import fetch
from fourfold_language import PosTagging, Sentence
from fourfold_language.measures import f1
from fourfold_language.template_syntax import shape
from fourfold_language.trees import read_trees, write_tree


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def ours(name, seed=0, settings=()):
    """Read, featurise, train, and test before and after."""
    scenario = fourfold.Scenario.load(name, set=list(settings))
    quiet = [f"measures.{measure}.points=0" for measure in scenario.measures]
    return timed(lambda: fourfold.run(scenario, seed=seed, set=quiet, threads=1))


def crf_features(words):
    """The word, its affixes and shape, and the words within 2 with their shapes."""
    low, shapes = ["", "", *map(str.lower, words), "", ""], ["", "", *map(shape, words), "", ""]
    return [
        ["bias"]
        + [f"p{n}={low[i][:n]}" for n in range(1, 5)]
        + [f"s{n}={low[i][-n:]}" for n in range(1, 6)]
        + [f"w{k}={low[i + k]}" for k in range(-2, 3)]
        + [f"h{k}={shapes[i + k]}" for k in range(-2, 3)]
        for i in range(2, len(words) + 2)
    ]


def crfsuite():
    import pycrfsuite

    files = (fetch("ud-english-ewt", f"en_ewt-ud-{part}.conllu") for part in ("train", "test"))
    train, test = (PosTagging().read(file).labels for file in files)
    trainer, tagger = pycrfsuite.Trainer(params={"max_iterations": 100}, verbose=False), pycrfsuite.Tagger()
    for words, tags, _ in train:
        trainer.append(crf_features(words), tags)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(model := str(Path(folder, "model")))
        with tagger.open(model):
            answers = [tag for words, _, _ in test for tag in tagger.tag(crf_features(words))]
    return np.mean(np.array(answers) == [tag for _, tags, _ in test for tag in tags])


def tagging(_):
    ours("pos-tagging", settings=["task.limit=50"])
    run, seconds = ours("pos-tagging")
    accuracy, theirs = timed(crfsuite)
    print(
        f"EWT: ours {run.scores['accuracy'].value:.4f} in {seconds:.1f} s, CRFsuite {accuracy:.4f}", end=" "
    )
    print(f"in {theirs:.1f} s: {theirs / seconds:.1f} times as fast")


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
        return sentence._replace(brackets=())
    tree.un_chomsky_normal_form()
    return read_trees(tree.pformat(margin=10**6), "NLTK")[0]


def parsing(options):
    ours("parsing", settings=["task.limit=50"])
    run, seconds = ours("parsing")
    print(
        "MASC:", *(f"{name} {score.value:.4f}" for name, score in run.scores.items()), f"in {seconds:.1f} s"
    )
    short = [sentence for sentence in run.task.test_labels if 3 <= len(sentence.words) <= 8]
    short, performer = short[: options.sentences], run.spare_performer()
    questions = [sentence._replace(brackets=()) for sentence in short]
    answers, seconds = timed(lambda: list(performer.analyse(questions, run.hypothesis)))
    print(
        f"{len(short)} sentences of 3-8 words: ours {f1(answers, short).value:.4f} in {seconds:.4f} s",
        flush=True,
    )
    parser = pcfg(run.task.labels)
    answers, theirs = timed(lambda: [pcfg_parse(parser, question) for question in questions])
    print(f"NLTK {f1(answers, short).value:.4f} in {theirs:.1f} s: {theirs / seconds:,.0f} times as fast")


def svc_terms(use):
    words, at = ["", "", *use.split(), "", ""], use.position + 2
    pairs = [f"<{words[at - 2]} {words[at - 1]}", f">{words[at + 1]} {words[at + 2]}"]
    return words[2:-2] + [f"{k}={words[at + k]}" for k in range(-2, 3)] + pairs


def linear_svc(task):
    model = make_pipeline(TfidfVectorizer(analyzer=svc_terms), LinearSVC()).fit(task.items, task.labels)
    return model.score(task.test_items, task.test_labels)


def senses(_):
    for word in ("interest", "serve", "line", "hard"):
        runs = [ours("word-senses", seed, [f"task.word={word}"])[0] for seed in range(5)]
        accuracy = np.mean([run.scores["accuracy"].value for run in runs])
        theirs = np.mean([linear_svc(run.task) for run in runs])
        settings = [f"task.word={word}", f"task.clusters={len(runs[0].task.outputs)}"]
        runs = [ours("word-senses-unsupervised", seed, settings)[0] for seed in range(5)]
        rand = np.mean([run.scores["adjusted_rand"].value for run in runs])
        print(f"{word}: ours {accuracy:.4f}, LinearSVC {theirs:.4f}; clusters' adjusted Rand {rand:.3f}")


if __name__ == "__main__":
    benchmarks = {work.__name__: work for work in (tagging, parsing, senses)}
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("names", nargs="*", default=list(benchmarks))
    command.add_argument("--sentences", type=int, default=100, help="how many to give NLTK's parser")
    options = command.parse_args()
    for name in options.names:
        benchmarks[name](options)
