"""What a watched cycle shows, and what it keeps."""

import re
from pathlib import Path

import pytest

import fourfold as ff
from fourfold.teaching.explanation import Stepper, explain


@pytest.mark.parametrize("scenario", ["checkers-lms", "grid-4x3"])
def test_an_examples_target_is_shown_once(scenario):
    stepper = Stepper(scenario, set={"measures": {}})
    stepper.skip(2)
    section = stepper.cycle().sections[2]
    target = stepper.watched.feedback.target[section.which - 1]
    tables = [one for one in section.exhibits if isinstance(one, ff.Table)]
    assert sum(any(target in row for row in table.rows) for table in tables) == 1


def test_a_cycle_shows_the_same_after_the_run_has_moved_on():
    stepper = Stepper("grid-4x3")
    stepper.skip(1)
    for _ in range(3):
        feedback = stepper.step().sections
    lesson = stepper.step().sections
    stepper.skip(3)
    later = [stepper.watched.section(message) for message in ("feedback", "lesson")]
    assert later == [*feedback, *lesson] == explain("grid-4x3", 2).sections[2:]


class Counting(ff.Features):
    """Features whose state changes as the agent learns."""

    names, saves = ("one",), ("calls",)

    def setup(self, task):
        self.calls = []

    def extract(self, item):
        return [1.0]


class ChangesFeatures(ff.LearningElement):
    """It changes its features in every other cycle, and whenever it explains."""

    def learn(self, feedback, hypothesis):
        hypothesis.features.calls += ["learn"] * (self.clock.cycles % 2)
        return ff.Lesson()

    def explain(self, feedback, example, hypothesis):
        yield ff.Picture(" ".join(hypothesis.features.calls))
        hypothesis.features.calls.append("explain")


def test_features_that_change_are_explained_as_they_were():
    changes = {"hypothesis.features": Counting, "agent.learning_element": ChangesFeatures, "measures": {}}
    stepper = Stepper("grid-4x3", set=changes)
    seen = [stepper.cycle().sections[-1].exhibits[0].text for _ in range(5)]
    assert seen == ["", "", "learn", "learn", "learn learn"]
    assert stepper.run.hypothesis.features.calls == ["learn", "learn"]


def test_the_views_know_no_game():
    for folder in ("teaching", "display"):
        for file in Path(ff.__file__).with_name(folder).rglob("*.*"):
            if file.suffix in (".py", ".js", ".css", ".html", ".jinja"):
                assert not re.search(r"(?i)\b(game|ply\b|plies|board|checkers)", file.read_text("utf-8")), (
                    file
                )
