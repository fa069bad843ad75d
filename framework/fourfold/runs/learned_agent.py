"""A scenario's task and hypothesis, each set up with its own random stream and view of the task."""

import copy
import dataclasses
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from fourfold.components.blame import blamed
from fourfold.components.component import Component, Context, State
from fourfold.components.options import Audience
from fourfold.components.wiring import walk, wire
from fourfold.display.exhibits import Exhibit
from fourfold.display.notebook import Displayable
from fourfold.display.terminal import remark
from fourfold.model.experience import Clock
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.measure import Measure, Score, TrainingMeasure
from fourfold.model.protocols import AnswersInTable, AnswersItems, AnswersQuestions, Relearns
from fourfold.model.roles import LearningElement, PerformanceElement
from fourfold.model.task import Classification, History, Task
from fourfold.runs.further_learning import FurtherLearning
from fourfold.runs.saved_agent import PART_STATES, agent_file, save_agent
from fourfold.scenario.build import describe
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import InputError, Outdated
from fourfold.support.files import Source
from fourfold.support.threads import usual_workers

C = TypeVar("C", bound=Component)


class LearnedAgent(Displayable):
    """A scenario's task and hypothesis, set up: enough to answer, to be measured and to learn on."""

    def __init__(
        self,
        scenario: Scenario,
        *,
        threads: int | None = None,
        folder: Path | None = None,
        saved: Mapping[str, State] | None = None,
        clock: Clock | None = None,
        with_data: bool = True,
        history: History | None = None,
    ) -> None:
        """`saved` holds components' states by key. Without data, the task relies on its saved state."""
        self.scenario = scenario = scenario.replace()  # new components, so that scenarios can be reused
        self.clock, self.saved = clock or Clock(), saved
        self.task = scenario.task
        self._further: FurtherLearning | None = None
        self.recall_history: Callable[[], History] | None = None  # for an agent that was saved without one
        threads = threads or usual_workers()
        self.context = Context(self.task, scenario.seed, (), self.clock, threads, folder, scenario.registry)
        self._examiners: dict[str, _Examiner] = {}
        self._exhibits: tuple[int, list[Exhibit]] | None = None  # the exhibits, and the cycle that they show
        self._with_data = with_data
        self.task.training_history = history or History()
        self._wire_task(with_data)
        try:
            self.wire(self.hypothesis, "hypothesis", sees="critic")  # features may be fitted to the labels,
        except Outdated as outdated:
            self._relearn(outdated)
        for _, part in walk(self.hypothesis):  # but must not pass them on
            part.context = dataclasses.replace(part.context, task=part.context.task.view("all"))

    @property
    def hypothesis(self) -> Hypothesis:
        """What the agent has learned, from every example that it has been given."""
        if self._further:
            self._further.catch_up()
        return self.scenario.hypothesis

    @property
    def gives_probabilities(self) -> bool:
        """Whether the softmax of the hypothesis's values is each class's probability."""
        is_taught = self.scenario.agent.learning_element.teaches_probabilities
        return isinstance(self.task, Classification) and (is_taught or self.hypothesis.gives_probabilities)

    def wire(self, component: C, *key: str, sees: Audience = "all") -> C:
        """Set a component up at its key in the scenario."""
        context = dataclasses.replace(self.context, task=self.task.view(sees), key=key)
        if isinstance(component, LearningElement):
            context = dataclasses.replace(context, hypothesis=self.hypothesis)
        with self.scenario.placing_errors():
            return wire(component, context, self.saved)

    def _wire_task(self, with_data: bool) -> None:
        with self.scenario.placing_errors():
            wire(
                self.task, dataclasses.replace(self.context, key=("task",)), None if with_data else self.saved
            )
            if not with_data:
                return
            with blamed(self.task, "loading its data"):
                if self.saved is not None and not self.task.needs_training_data():
                    self.task.restore(self.saved["task"])
                self.task.load()
            if self.saved is not None and describe(self.task.state()) != describe(self.saved.get("task", {})):
                cause = "its data no longer has the columns or outputs that the agent learned"
                raise InputError(cause, "Use the data that the agent was trained on.", key="task")

    def _relearn(self, outdated: Outdated) -> None:
        """Learn the hypothesis again from the examples that the learning element kept, if there are any."""
        states = self._saved_part_states()
        learner, key = self.scenario.agent.learning_element.replace(), ("agent", "learning_element")
        if not isinstance(learner, Relearns) or ".".join(key) not in states:
            raise outdated
        context = dataclasses.replace(self.context, task=self.task.view("all"), key=key)
        wire(learner, dataclasses.replace(context, hypothesis=self.hypothesis), states)
        with blamed(learner, "learning again"):
            examples = learner.relearn(self.hypothesis)
        if not examples:
            raise outdated
        remark(
            f"Note: {outdated.cause}. It was fitted again to the {examples:,} examples "
            "in the run's checkpoint, so its answers may differ."
        )

    def _saved_part_states(self) -> dict[str, State]:
        saved: Mapping[str, Any] = self.saved or {}
        return dict(saved[PART_STATES]() if PART_STATES in saved else saved)

    def part_states(self) -> dict[str, State]:
        """The states of the agent's four parts, as its learning left them."""
        return self._further.states() if self._further else self._saved_part_states()

    def spare_performer(self, *key: str) -> PerformanceElement:
        """A new performance element, which can be used without disturbing the agent's own."""
        return self.wire(self.scenario.agent.performance_element.replace(), *key, "performer")

    def answers(self, source: Source) -> Iterator[str]:
        """The agent's answers to a user's questions, each as soon as it is known."""
        performer = self.spare_performer("predict")
        if not isinstance(performer, AnswersQuestions):
            raise InputError(
                f"{performer} does not answer questions", "Use `fourfold evaluate` to see it work."
            )
        with blamed(performer, "answering"):
            yield from performer.answer(source, self.hypothesis.read_only())

    def answer_table(self, source: Source) -> dict[str, Any]:
        """The columns of a user's questions, followed by the answers and any probabilities."""
        performer = self._answerer
        if not isinstance(performer, AnswersInTable):
            raise InputError(f"{performer} does not answer with a table", "Leave out --csv.")
        with blamed(performer, "answering"):
            view, has_chances = self.hypothesis.read_only(), self.gives_probabilities
            columns, answers, chances = performer.answer_table(source, view, has_chances)
        own = {"fourfold_answer": answers} | ({"fourfold_probability": chances} if has_chances else {})
        return {name: cells for name, cells in columns.items() if not name.startswith("fourfold_")} | own

    def predict(self, questions: Any) -> list[str]:
        """An answer for each item of a list, array, Series or data frame; or those for a text or a `Path`.

        Where a task's questions are text, a list may also hold that text's lines.
        """
        if isinstance(questions, Path | str):
            return list(
                self.answers(Source(questions) if isinstance(questions, Path) else Source(content=questions))
            )
        questions = list(questions) if isinstance(questions, Iterator) else questions
        if isinstance(questions, list | tuple) and not questions:
            return []
        if performer := self._item_answerer:
            with blamed(self._answerer, "answering"):
                if (answers := performer.answer_items(questions, self.hypothesis.read_only())) is not None:
                    return answers
        if not isinstance(questions, list | tuple) and np.ndim(questions) > 1:
            questions = np.asarray(questions)  # a data frame would give its columns' names
        return self.predict("\n".join(map(str, questions)))

    @cached_property
    def _answerer(self) -> PerformanceElement:
        return self.spare_performer("predict")

    @cached_property
    def _item_answerer(self) -> AnswersItems | None:
        return self._answerer if isinstance(self._answerer, AnswersItems) else None

    def learn(self, items: Any, labels: Any) -> None:
        """Learn from more items, given as to `predict`, through the agent's critic and learning element.

        They are learned in batches of `experience.batch`. Any use of the agent ends a batch early.
        """
        if not self._further:
            self._complete_history()
            context = dataclasses.replace(self.context, hypothesis=self.hypothesis)
            self._further = FurtherLearning(
                self.scenario.agent, self.scenario.experience, context, self.part_states
            )
        self._further.add(items, labels)

    def save(self, folder: str | Path) -> None:
        """Store the agent as it is now, for `open_agent`, `predict`, `evaluate` and `start_from`."""
        self._complete_history()
        save_agent(Path(folder), self.scenario, self.file_content(), self.part_states(), self.clock)

    def file_content(self) -> bytes:
        """The bytes of agent.npz."""
        return agent_file(self.scenario, self.states("task", "hypothesis"), self.clock)

    def _complete_history(self) -> None:
        if self.recall_history:
            self.task.training_history, self.recall_history = self.recall_history(), None

    def _update_history(self) -> None:
        """After `learn`, the task must know what has been learned, and the measures see its new test set."""
        if self._further:
            self._further.catch_up()
            if self._further.note_trained():
                examiners = self._examiners.items()
                self._examiners = {n: one for n, one in examiners if isinstance(one.measure, TrainingMeasure)}

    def measure(self, name: str) -> Score:
        """Apply one of the scenario's measures to the hypothesis as it is now."""
        if not self._with_data and type(self.task).load is not Task.load:
            raise InputError("this agent was opened without its data", "Open it with with_data=True.")
        self._update_history()
        measure, performer = self._examiner(name).afresh()
        with self.scenario.placing_errors(), blamed(measure, f"measuring '{name}'"):
            return measure.measure(performer, self.hypothesis.read_only())

    def evaluate(self) -> dict[str, Score]:
        """Apply every measure, except those of the training itself."""
        names = [name for name, one in self.scenario.measures.items() if not isinstance(one, TrainingMeasure)]
        if left_out := [name for name in self.scenario.measures if name not in names]:
            remark(f"Left out, since they measure training and not the agent: {', '.join(left_out)}.")
        return {name: self.measure(name) for name in names}

    def _examiner(self, name: str) -> "_Examiner":
        if name not in self._examiners:
            measure = self.wire(self.scenario.measures[name], "measures", name, sees="measures")
            self._examiners[name] = _Examiner(measure, self.spare_performer("measures", name))
        return self._examiners[name]

    def set_up_measures(self) -> None:
        """Set every measure up now, so that a faulty one is refused before any work is done."""
        for name in self.scenario.measures:
            self._examiner(name)

    def states(self, *tops: str) -> dict[str, State]:
        """The state of every component under these top-level keys and, with the task, its history."""
        self._update_history()
        states, history = (
            {key: part.state() for key, part in self._components(*tops)},
            self.task.training_history,
        )
        if "task" in tops and history.seen:
            states["history"] = {"seen": history.seen, "complete": history.complete}
        return states

    def _components(self, *tops: str) -> list[tuple[str, Component]]:
        return [
            (".".join(part.context.key), part) for key, part in self.scenario.components() if key[0] in tops
        ]

    def exhibits(self) -> list[Exhibit]:
        """What the components that are set up have to show."""
        self._update_history()
        if self._exhibits is None or self._exhibits[0] != self.clock.cycles:
            self._exhibits = self.clock.cycles, self._gather_exhibits()
        return self._exhibits[1]

    def _shown(self) -> list[Exhibit]:
        return self.hypothesis._shown()  # it may have been opened without its data

    def _gather_exhibits(self) -> list[Exhibit]:
        performer, found = self.spare_performer("report"), list[Exhibit]()
        parts = sorted((part for _, part in self.scenario.components()), key=lambda part: part is self.task)
        for part in (part for part in parts if "context" in vars(part)):
            with blamed(part, "the report"):
                found += part.exhibits(performer, self.hypothesis.read_only())
        return found


class _Examiner:
    """A measure with a performance element of its own. Every measurement starts from the same state."""

    def __init__(self, measure: Measure, performer: PerformanceElement) -> None:
        self.measure, self.performer = measure, performer
        self.streams = [
            (part.rng, part.rng.bit_generator.state) for top in (measure, performer) for _, part in walk(top)
        ]
        self.states = [(part, copy.deepcopy(part.state())) for _, part in walk(performer)]

    def afresh(self) -> tuple[Measure, PerformanceElement]:
        for rng, position in self.streams:
            rng.bit_generator.state = position
        for part, state in self.states:
            part.restore(copy.deepcopy(state))
        return self.measure, self.performer
