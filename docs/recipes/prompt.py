"""A hypothesis made of text: a prompt, to which the agent adds each mistake that it is corrected on."""

import re
from collections.abc import Iterator

import numpy as np

import fourfold as ff

UNITS = {"pairs": 2, "dozen": 12, "score": 20, "gross": 144, "reams": 500}


def complete(prompt: str, question: str) -> str:
    """Stands in for a language model: it can convert a unit only if the prompt shows how."""
    count, unit = question.split()
    shown = re.search(rf"(\d+) {re.escape(unit)} make (\d+)", prompt)
    return str(int(count) * int(shown[2]) // int(shown[1])) if shown else "I do not know"


class Quiz(ff.Task):
    """Say how many things there are in "3 dozen"."""

    def question(self, seed: int) -> str:
        rng = np.random.default_rng(seed)
        return f"{rng.integers(2, 10)} {rng.choice(list(UNITS))}"


def right_answer(question: str) -> str:
    count, unit = question.split()
    return str(int(count) * UNITS[unit])


class Prompt(ff.Hypothesis):
    """The text that the model reads before each question."""

    saves = ("text",)

    def setup(self, task: Quiz) -> None:
        self.text = "Answer with a number."

    def exhibits(self, performer: ff.PerformanceElement, hypothesis: ff.Hypothesis) -> list[ff.Exhibit]:
        return [ff.Picture(self.text, title="The prompt")]


class Replies(ff.Trace):
    questions: list[str]
    answers: list[str]


class Reply(ff.PerformanceElement):
    """Puts each question to the model, after the prompt."""

    def setup(self, task: Quiz) -> None:
        self.task = task

    def perform(self, problems: ff.Problems, hypothesis: Prompt) -> Replies:
        questions = [self.task.question(seed) for seed in problems.seeds]
        answers = [complete(hypothesis.text, question) for question in questions]
        return Replies(episodes=len(problems), steps=len(problems), questions=questions, answers=answers)

    def answer(self, source: ff.Source, hypothesis: Prompt) -> Iterator[str]:
        return (complete(hypothesis.text, question) for _, question in source.lines())


class Corrections(ff.Critique):
    """For each question that was answered wrongly, what is right, in words."""

    words: list[str]


class Teacher(ff.Critic):
    """Corrects each wrong answer."""

    score_meaning = "the fraction of the answers that were right"

    def assess(self, trace: Replies, hypothesis: Prompt) -> Corrections:
        wrong = [
            q for q, answer in zip(trace.questions, trace.answers, strict=True) if answer != right_answer(q)
        ]
        words = [f"{question} make {right_answer(question)}." for question in wrong]
        return Corrections(item=wrong, words=words, score=1 - len(wrong) / trace.episodes)


class KeepCorrections(ff.LearningElement):
    """Adds each correction to the prompt."""

    change_meaning = "the number of lines that it added"

    def learn(self, feedback: Corrections, hypothesis: Prompt) -> ff.Lesson:
        hypothesis.text = "\n".join([hypothesis.text, *feedback.words])
        return ff.Lesson.of(feedback, errors=1, change=len(feedback))


class RightAnswers(ff.Measure):
    """The fraction of 50 new questions that are answered rightly."""

    def measure(self, performer: Reply, hypothesis: Prompt) -> ff.Score:
        replies = performer.perform(ff.Problems(seeds=self.seeds(50)), hypothesis)
        right = np.equal(replies.answers, [right_answer(question) for question in replies.questions])
        return ff.Score.of_fraction(right.mean(), len(right))
