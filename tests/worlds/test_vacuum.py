import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import fourfold as ff
from fourfold.display.diagram import agent_diagram
from fourfold_worlds import ModelBased

AGENTS = ["vacuum-reflex", "vacuum-model", "vacuum-goal", "vacuum-utility", "vacuum-learning"]


def score(agent, world, seed=0):
    task = ff.Scenario.load(world).task
    return ff.run(agent, seed=seed, set={"task": task, "measures.return.points": 0}).scores["return"]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize("rank", range(1, 5), ids=AGENTS[1:])
def test_each_agent_beats_the_simpler_ones_in_its_own_world(rank, seed):
    own = score(AGENTS[rank], AGENTS[rank], seed)
    assert own.n == 100
    for simpler in AGENTS[:rank]:
        assert own.low > score(simpler, AGENTS[rank], seed).high


def test_the_learner_finds_each_floors_chance_of_dirt():
    run = ff.run("vacuum-learning", set=["measures.return=null"])
    assert run.hypothesis.weights[:, 0] == pytest.approx([0.8, 0.2, 0.05], abs=0.07)


def test_the_goal_based_agent_cleans_every_house_and_then_rests():
    run = ff.Run(ff.Scenario.load("vacuum-goal", set=["task.max_steps=400"]))
    performer = run.agent.performance_element
    for seed in range(10):
        trace = performer.perform(ff.Problems(seeds=np.array([seed])), run.hypothesis)
        assert not performer.architecture.plain.environment.dirty
        assert run.task.actions[trace.action[-1]] == "wait"


def test_a_drawn_house_is_played_as_drawn():
    rules = ["If dirty, then suck.", "if open right and not carpet right then right"]
    changes = {"task.map": "S*.*~*\n######", "agent.performance_element.rules": rules}
    run = ff.run("vacuum-reflex", set=changes | {"measures.return.episodes": 2})
    assert run.scores["return"].value == 2 * 10 - 5
    assert run.predict("dirty\nclean, wall up\nClean wood, carpet right") == ["suck", "right", "wait"]
    assert run.exhibits()[-1].frames[-1].text == ". . . @ ~ *\n# # # # # #"


@pytest.mark.parametrize("changes", [{"width": 1, "height": 1, "obstacles": 0.9}, {"obstacles": 0.9}])
def test_the_smallest_houses_work(changes):
    run = ff.run("vacuum-goal", set={"task": changes | {"dirt": 1}, "measures.return.episodes": 5})
    assert run.scores["return"].value >= 9


def test_reinforcement_learning_works_in_the_vacuum_world_too():
    task = {"use": "vacuum", "values": "actions", "discount": 0.5, "max_steps": 30}
    changes = {"task": task, "measures.value": None, "measures.return": {"episodes": 30, "points": 0}}
    run = ff.run("grid-4x3", set=changes | {"experience": {"episodes": 600, "batch": 16}})
    assert run.scores["return"].low > run.before["return"].high
    assert run.predict("dirty") == ["suck"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("if dusty then suck", "unknown condition 'dusty'"),
        ("if dirty then sukc", "Did you mean 'suck'"),
        ("dirty -> suck", "this is not a rule"),
        ("if dirty and then suck", "is missing"),
        ("if unvisited X then X", "needs memory"),
    ],
)
def test_a_malformed_rule_is_reported_with_its_line(cli, tmp_path, rule, cause):
    text = "extends: vacuum-reflex\nagent:\n  performance_element:\n    rules:\n    - otherwise up\n"
    (tmp_path / "mine.yaml").write_text(f"{text}    - {rule}")
    status, _, err = cli("validate", "mine.yaml")
    assert status == 2
    assert "line 6:" in err
    assert cause in " ".join(err.split())


def test_any_words_make_a_rule_or_a_message():
    words = ["if", "then", "and", "or", "not", "otherwise", "dirty", "open", "X", "up", "suck", ",", "?"]
    chance, accepted = random.Random(0), 0
    for _ in range(2000):
        rule = " ".join([chance.choice(["if", "otherwise"]), *chance.choices(words, k=chance.randrange(5))])
        try:
            accepted += all(case.actions for case in ModelBased(rules=[rule]).parsed[0])
        except ff.InputError as error:
            assert error.key == ("rules", 0)
    assert 0 < accepted < 1000


def test_each_agent_has_its_own_diagram_with_every_role_and_message_marked():
    marks = ["Condition-action", "How the world evolves", "Goal", "Utility", "dirt-found"]
    for rank, name in enumerate(AGENTS):
        diagram = agent_diagram(ff.Scenario.load(name))
        ElementTree.fromstring(diagram)
        assert [mark in diagram for mark in marks[rank:]] == [True] + [False] * (4 - rank)
        assert set(re.findall(r"(?:part|message)-(\w+)", diagram)) >= {
            *("problem_generator", "performance_element", "critic", "learning_element", "task"),
            *("problems", "trace", "feedback", "lesson"),
        }


def test_a_reflex_agents_explanation_shows_its_percept_and_the_rule_that_fired():
    changes = {"task.map": "S*", "task.max_steps": 2, "measures.return": None}
    frames = ff.explain("vacuum-reflex", set=changes).sections[1].exhibits[0].frames
    assert "clean tile, wall up, tile right" in frames[1].title and "if open X then X" in frames[1].title
    assert frames[0].text.startswith("@ *\n@ agent   * dirt")
    assert "dirty tile" in frames[2].title and "if dirty then suck" in frames[2].title


@pytest.mark.parametrize(("scenario", "why"), [("vacuum-goal", "length 1"), ("vacuum-utility", "utility")])
def test_an_agent_that_plans_says_why_it_moved(scenario, why):
    changes = {"task.map": "S*", "task.max_steps": 2}
    frames = ff.explain(scenario, set=changes).sections[1].exhibits[0].frames
    assert why in frames[1].title and "clean" in frames[2].title.partition("”")[2]
