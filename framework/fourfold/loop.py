"""The one loop, for every kind of learning."""

from collections.abc import Iterator

from fourfold.agent import Agent
from fourfold.experience import Clock, Experience
from fourfold.hypothesis import Hypothesis
from fourfold.messages import Lesson, Message


def loop(
    agent: Agent, hypothesis: Hypothesis, experience: Experience, clock: Clock, lesson: Lesson
) -> Iterator[Message]:
    """Learn from experience, yielding each role's message as it is made."""
    while count := experience.next_batch(clock):
        view = hypothesis.read_only()

        problems = agent.problem_generator.propose(count, view, lesson)  # what to try next
        if not problems:
            return
        yield problems

        trace = agent.performance_element.perform(problems, view)  # what happened
        yield trace

        feedback = agent.critic.assess(trace, view)  # what it should have been
        yield feedback

        lesson = agent.learning_element.learn(feedback, hypothesis)  # what changed
        clock.tick(trace.episodes, trace.steps)
        yield lesson
