"""The one loop, for every kind of learning."""

from collections.abc import Iterator

from fourfold.model.agent import Agent
from fourfold.model.experience import Clock, Experience
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.immutable import Message
from fourfold.model.messages import Lesson


def loop(
    agent: Agent, hypothesis: Hypothesis, experience: Experience, clock: Clock, lesson: Lesson
) -> Iterator[Message]:
    """Learn from experience, yielding each role's message as it is made."""
    while count := experience.next_batch(clock):
        view = hypothesis.read_only()

        problems = agent.problem_generator.propose(count, view, lesson)  # what to try next
        if len(problems) == 0:
            return
        yield problems

        trace = agent.performance_element.perform(problems, view)  # what happened
        yield trace

        feedback = agent.critic.assess(trace, view)  # what it should have been
        yield feedback

        lesson = agent.learning_element.learn(feedback, hypothesis)  # what changed
        clock.tick(trace.episodes, trace.steps)
        yield lesson
