"""What the language scenarios learn, and what each part may see."""

import random
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

import fourfold
from fourfold import InputError, Lesson, Run, Scenario
from fourfold_language import Bracket, Sentence, Templates
from fourfold_language.arrays import COMBINE, MOVES, SHIFT, STOP
from fourfold_language.drawing import draw_sentence
from fourfold_language.parsing.kernels import brackets_of
from fourfold_language.parsing.oracle import oracle_actions
from fourfold_language.scoring import f1
from fourfold_language.senses.clustering import adjusted_rand
from fourfold_language.templates.defaults import PARSING, TAGGING
from fourfold_language.templates.syntax import template_meaning

EXAMPLE = "last week IBM bought Lotus"
TREE = "(ROOT (S (NP (DT the) (NN saw)) (VP (VBD saw) (NP (DT a) (JJ green) (NN dog))) (. .)))"
MEASURE = {"pos-tagging": "accuracy", "parsing": "f1"}


def score(run):
    return next(iter(run.scores.values())).value


def sense_files(shared, word):
    return [f"task.{part}={shared(f'senseval-{word}/{part}.tsv.gz')}" for part in ("train", "test")]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("scenario", "chance"), [("pos-tagging", 0.4), ("parsing", 0.75)])
def test_it_learns_a_small_language_but_not_from_shuffled_labels(treebank, scenario, chance, seed):
    """Trees shuffled among sentences of one length still show that these all begin NP VP."""
    quick = [*treebank, f"measures.{MEASURE[scenario]}.points=0"]
    assert score(fourfold.run(scenario, seed=seed, set=quick)) > 0.99
    assert score(fourfold.run(scenario, seed=seed, set=[*quick, "task.label_noise=1"])) < chance


@pytest.mark.parametrize("scenario", MEASURE)
def test_test_labels_threads_and_a_break_leave_the_weights_the_same(treebank, tmp_path, scenario):
    settings = [*treebank, "experience.passes=2"]
    whole = fourfold.run(scenario, set=settings, threads=1)
    other = tmp_path / "other.mrg"
    other.write_text(whole.task.test.read_text("utf-8").replace("(JJ", "(NN").replace("(PP", "(VP"), "utf-8")
    changed = Scenario.load(scenario, set=[*settings, f"task.test={other}"])
    first = Run(changed, threads=2)
    next(message for message in first.messages() if isinstance(message, Lesson) and first.clock.cycles == 7)
    resumed = Run(changed, checkpoint=first.checkpoint()).train()
    assert np.array_equal(resumed.hypothesis.weights, whole.hypothesis.weights)
    assert score(resumed) < score(whole)


def test_the_performance_element_and_features_hold_no_answers(parser):
    run, _ = parser
    for task in (run.agent.performance_element.task, run.hypothesis.features.context.task):
        with pytest.raises(AttributeError, match="only the critic"):
            task.gold()
        assert all(isinstance(word, str) for words in task.items for word in words)


def test_the_critic_gives_one_example_a_decision_and_replays_show_each(treebank):
    run = Run(Scenario.load("parsing", set=treebank))
    messages = run.messages()
    _, trace, feedback = next(messages), next(messages), next(messages)
    assert len(feedback) == trace.steps + len(trace.actions)
    assert feedback.allowed[np.arange(len(feedback)), feedback.output].all()
    frames = run.task.replay(trace, 0)
    assert len(frames) == trace.starts[1] + trace.action_starts[1]
    assert frames[-1].title == "stop"


def random_tree(rng, start, end):
    inner = []
    if end - start > 1:
        cuts = [
            start,
            *sorted(rng.sample(range(start + 1, end), rng.randint(1, min(2, end - start - 1)))),
            end,
        ]
        inner = [b for i in range(len(cuts) - 1) for b in random_tree(rng, cuts[i], cuts[i + 1])]
    return inner + [(MOVES + rng.randrange(2), start, end) for _ in range(rng.randrange(2))]


def finishes(depth, left):
    """Every way to end a parse by shifts and combines."""
    if depth == 1 and not left:
        yield [STOP]
    yield from ([SHIFT, *rest] for rest in (finishes(depth + 1, left - 1) if left else ()))
    yield from ([COMBINE, *rest] for rest in (finishes(depth - 1, left) if depth > 1 else ()))


def spans_of(moves):
    """The span on top of the stack before each move."""
    stack, here = [0], 1
    for move in moves:
        yield stack[-1], here
        stack, here = ([*stack, here], here + 1) if move == SHIFT else (stack[:-1], here)


@pytest.mark.parametrize("seed", range(30))
def test_after_any_mistakes_the_oracle_is_as_good_as_exhaustive_search(seed):
    rng, words = random.Random(seed), 6
    gold = random_tree(rng, 0, words)
    arrays = np.array([0, words]), np.zeros((words, 1), np.int32), np.array([0, len(gold)])
    arrays += (np.array(gold, np.int64).reshape(-1, 3),)
    own = np.ascontiguousarray(oracle_actions(0, *arrays, np.zeros(0, np.int64))[0][:, 0])
    assert list(map(tuple, brackets_of(0, own)[1].tolist())) == gold

    parses, wanted = list(finishes(1, words - 1)), {(start, end) for _, start, end in gold}
    moves = rng.choice(parses)
    with_labels = []  # the same moves, with each gold label given
    for move, span in zip(moves, spans_of(moves), strict=True):
        with_labels += [*(label for label, *where in gold if tuple(where) == span), move]
    advice = oracle_actions(0, *arrays, np.array(with_labels))[0].tolist()
    on_moves = [pair for pair, action in zip(advice, with_labels, strict=True) if action < MOVES]

    def best(prefix):
        return max(len(wanted & set(spans_of(p))) for p in parses if p[: len(prefix)] == prefix)

    for step, pair in enumerate(on_moves):
        assert all(best([*moves[:step], move]) == best(moves[:step]) for move in pair if move >= 0)


def test_predict_takes_text_trees_and_conllu(parser, cli):
    run, folder = parser
    conllu = "".join(
        f"{n}\t{word}\t_\t_\t_\t_\t_\t_\t_\t_\n"
        for n, word in enumerate(["the", "saw", "saw", "a", "green", "dog", "."], 1)
    )
    for question in ("\nthe saw saw a green dog.\n", TREE.replace("(VP", "(PP"), conllu):
        assert cli("predict", folder, stdin=question).out == TREE + "\n"
    assert cli("predict", folder, stdin="")[:2] == (0, "")
    assert len(run.predict("the dog saw a park\n(the dog (a saw)) saw a small old park")) == 2
    assert "(NN green)" in run.predict(TREE.replace("JJ", "NN"))[0]
    assert fourfold.open_agent(folder).predict(run.task.test) == run.predict(run.task.test)


def test_the_tagger_fills_in_conllu_and_ignores_the_tags_there(treebank, cli):
    fourfold.run("pos-tagging", set=treebank, out="tagger")
    question = "# id = 1\n1\tthe\tx\tNN\t_\t_\t2\tdet\t_\t_\n2\tsaw\t_\t_\t_\t_\t0\troot\t_\tA=b\n\n"
    answer = question.replace("NN", "DT").replace("saw\t_\t_", "saw\t_\tNN")
    assert cli("predict", "tagger", stdin=question).out == answer
    assert (
        cli("predict", "tagger", stdin="the saw saw a dog.").out == "the/DT saw/NN saw/VBD a/DT dog/NN ./.\n"
    )


def test_a_very_long_sentence_gets_a_tree(parser):
    (tree,) = parser[0].predict("the dog saw a park " * 2000)
    assert tree.count("(") == tree.count(")") > 10_000


def test_the_report_shows_baseline_confusions_features_and_trees(parser):
    report = (parser[1] / "report.html").read_text(encoding="utf-8")
    for part in ("right-branching", "Confusions of brackets", "most telling", "parsed rightly"):
        assert part in report


def test_words_stay_text_in_a_drawing():
    svg = draw_sentence(Sentence(["<b>&\0"], ["<i>"], [Bracket("</svg>", 0, 1)])).svg
    assert Counter(ElementTree.fromstring(svg).itertext()) == Counter(["<b>& ", "<i>", "</svg>"])


def test_f1_counts_each_labelled_bracket_once():
    gold, answer = ([Bracket(label, 0, 1) for label in labels] for labels in ("AAB", "AC"))
    assert f1([Sentence("a", "X", answer)], [Sentence("a", "X", gold)]).value == pytest.approx(
        2 * 1 / (3 + 2)
    )


def test_check_needs_no_corpus(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path / "cache"))
    assert cli("check", "language").status == 0
    assert not list(tmp_path.glob("cache/*"))


def test_a_misspelt_template_is_named():
    with pytest.raises(InputError, match=r"tagging.1: there is no 'sufix2\[0\]'. Did you mean 'suffix2'"):
        Templates(tagging=["bias", "sufix2[0]"])


def test_adjusted_rand_agrees_with_scikit_learn():
    a, noise = np.random.default_rng(0).integers(4, size=(2, 200))
    b = a + (noise == 0)
    assert adjusted_rand(contingency_matrix(a, b)) == pytest.approx(adjusted_rand_score(a, b))


@pytest.mark.parametrize(("word", "linear_svc"), [("interest", 0.925), ("serve", 0.918)])
def test_word_senses_match_a_linear_svc(shared, word, linear_svc):
    runs = [fourfold.run("word-senses", seed=seed, set=sense_files(shared, word)) for seed in range(5)]
    assert np.mean(list(map(score, runs))) > linear_svc - 0.005


def test_word_senses_as_shipped(corpus, cli):
    corpus("senseval")
    run = fourfold.run("word-senses", out="senses")
    assert score(run) > 0.89
    questions = "Banks raised *interest* rates.\n4\tshe showed a keen interest in music\n"
    assert cli("predict", "senses", stdin=questions).out == "interest_6\ninterest_1\n"
    assert "line 1" in cli("predict", "senses", stdin="no stars").err
    assert score(fourfold.run("word-senses", set=["task.label_noise=1"])) < 0.56


def test_clustering_finds_senses_without_labels(corpus):
    corpus("senseval")
    runs = [fourfold.run("word-senses-unsupervised", seed=seed) for seed in range(3)]
    assert min(map(score, runs)) > 0.14
    assert "labels" not in vars(runs[0].task)
    assert runs[0].predict("the *interest* rate")[0].startswith("cluster ")


def test_an_explanation_of_clustering_has_no_right_answer(corpus, cli):
    corpus("senseval")
    status, out, _ = cli("explain", "word-senses-unsupervised", "--cycle", "2")
    assert status == 0 and "it was put in" in out and "target" not in out and "right answer" not in out


@pytest.mark.slow
def test_the_tagger_on_ewt(corpus):
    corpus("ud-english-ewt")
    assert score(fourfold.run("pos-tagging")) >= 0.951


@pytest.mark.slow
def test_penn_tags_from_raw_text(corpus):
    corpus("ud-english-ewt")
    run = fourfold.run("pos-tagging-penn")
    assert score(run) > 0.94
    assert run.predict(EXAMPLE) == ["last/JJ week/NN IBM/NNP bought/VBD Lotus/NNP"]


@pytest.mark.slow
def test_the_parser_on_masc(corpus):
    corpus("masc-trees")
    run = fourfold.run("parsing")
    assert (len(run.task.items), len(run.task.test_items)) == (4763, 598)
    assert run.scores["f1"].value >= 0.82
    assert run.scores["f1_predicted_tags"].value > 0.77
    tree = "(ROOT (S (NP (JJ last) (NN week)) (NP (NNP IBM)) (VP (VBD bought) (NP (NNP Lotus)))))"
    assert run.predict(EXAMPLE) == [tree]


def explained(scenario, treebank, **which):
    """The exhibits of the critic's section, and its summary."""
    section = fourfold.explain(scenario, set=treebank, **which).sections[2]
    return section.exhibits, section.summary


@pytest.mark.parametrize("scenario", MEASURE)
def test_an_explanation_marks_the_word_and_says_what_features_mean(treebank, scenario):
    (picture, decision, *_, features), summary = explained(scenario, treebank, example=20)
    word, _, right = (value for _, value in decision.rows)
    assert picture.text.count("*") == 2 and f"*{word}*/" in picture.text
    assert picture.svg.count("<rect") == 2  # the background, and the highlight
    assert f"({right} {word})" in Path(treebank[0].partition("=")[2]).read_text("utf-8")
    assert "punishes" in decision.note
    assert (f"word[0]={word}", 1, "this word") in features.rows
    assert "how well the episodes went" not in summary


def test_an_explanation_of_parsing_opens_on_an_action_and_shows_only_legal_rivals(treebank):
    (picture, gold, decision, example, _), _ = explained("parsing", treebank)
    stack, next_word, _, right = (value for _, value in decision.rows)
    assert (stack, right) == (f"[{picture.text.split('*')[1]}]", "shift")
    assert f" {next_word})" in gold.text
    assert all(name == "shift" or name.startswith("label ") for name, *_ in example.rows)


def test_the_stacks_of_a_trace_agree_with_the_brackets_that_it_built(parser):
    run, _ = parser
    problems = fourfold.Problems(seeds=np.arange(5), starts=np.arange(5))
    trace = run.spare_performer().perform(problems, run.hypothesis)
    for episode in range(5):
        tree = trace.analysis(episode, run.task.items[episode], run.task.outputs).brackets
        tops = {built: spans[-1] for spans, built in trace.stacks(episode)}  # the last before each label
        assert [range(start, end) for _, start, end in tree] == [tops[i] for i in range(len(tree))]


def test_every_default_template_has_a_meaning_in_words():
    assert not any("[" in template_meaning(template, False) for template in TAGGING + PARSING)
    assert template_meaning("tag[-1] suffix2[0]", True) == (
        "tag of the word 1 before; last 2 letters of this word"
    )
    assert template_meaning("first[s1] word[s0-1]", False) == (
        "first child of the second span; the word 1 before the top span's first word"
    )
