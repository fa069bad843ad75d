"""Stepping through a run, and explaining a cycle: in a terminal, in a notebook, and for the web page."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from fourfold.display.diagram import agent_diagram
from fourfold.display.exhibits import Exhibit, Picture, Replay
from fourfold.display.pages import render_page
from fourfold.display.report import render_overview
from fourfold.display.terminal import say, show
from fourfold.display.text import counted
from fourfold.model.immutable import Message
from fourfold.model.messages import Critique, Lesson
from fourfold.plugins.registry import Plugins
from fourfold.runs.run import Run
from fourfold.scenario.merge import Changes
from fourfold.scenario.scenario import Scenario, ScenarioLike
from fourfold.support.errors import InputError
from fourfold.support.files import make_folder, write_text
from fourfold.support.ownership import PAGE, check_replaceable
from fourfold.teaching.cycle import MESSAGE_NAMES, Cycle, Section

END_FRAMES = 2  # a terminal shows this many pictures at each end of a long episode,
END_TITLES = 4  # and the titles of this many more


@dataclass(frozen=True, repr=False)
class Explanation:
    """Some of a cycle's messages, explained. A notebook shows it, `show` prints it and `save` writes it."""

    title: str
    sections: Sequence[Section]
    run: Run

    def show(self, every_step: bool = False) -> None:
        """Print it. The middle of a long episode is left out, unless `every_step` is asked for."""
        say(self.title)
        for section in self.sections:
            heading = f"{MESSAGE_NAMES.index(section.message) + 1}. {section.title} → {section.message}"
            say(f"\n{heading}\n{'=' * len(heading)}\n{section.summary}")
            if section.choice:
                say(section.choice)
            for exhibit in section.exhibits:
                for part in _printed(exhibit, every_step):
                    say()
                    show(part)

    def save(self, file: str | Path) -> None:
        """Write it as one web page, which needs no other file and no network."""
        check_page_file(file := Path(file).expanduser())
        diagram, overview = agent_diagram(self.run.scenario), render_overview(self.run)
        page = render_page("explanation_page.html", explanation=self, diagram=diagram, overview=overview)
        make_folder(file.parent)
        write_text(file, page)

    def _repr_html_(self) -> str:
        return render_page("explanation.html", explanation=self)

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"{one.title}. {one.summary}" for one in self.sections)])


class Stepper:
    """A run that waits after each role. Watching it changes nothing that it learns."""

    def __init__(
        self,
        scenario: ScenarioLike,
        *,
        seed: int | None = None,
        set: Changes = (),
        threads: int | None = None,
        plugins: Plugins = (),
        measure_first: bool = True,
    ) -> None:
        self.run = Run(Scenario.load(scenario, seed=seed, set=set, plugins=plugins), threads=threads)
        self.watched: Cycle | None = None  # the latest cycle that was kept
        self.between_cycles, self._learns_next = True, False
        self._messages = self.run.messages(measure_first)
        self._next = next(self._messages, None)  # so that the first measures are taken now
        self.finished = self._next is None

    def step(self) -> Explanation:
        """Let the next role work, and explain its message."""
        if not self.advance():
            return Explanation("The run is over.", (), self.run)
        assert self.watched
        return self._explanation([self.watched.section(MESSAGE_NAMES[len(self.watched.messages) - 1])])

    def cycle(self, *, episode: int | None = None, example: int | None = None) -> Explanation:
        """Go on to the end of a cycle, and explain all four messages."""
        if not self.finish_cycle():
            return Explanation("The run is over.", (), self.run)
        assert self.watched
        cycle = self.watched
        if episode is None and len(cycle.feedback) == len(cycle.problems) == cycle.trace.steps:
            episode = example or cycle.first_surprise  # each episode is one example: follow it throughout
        chosen = zip(MESSAGE_NAMES, (episode, episode, example, example), strict=True)
        return self._explanation([cycle.section(message, which) for message, which in chosen])

    def skip(self, cycles: int) -> None:
        """Finish this many cycles unwatched, at full speed."""
        for _ in range(cycles):
            if not self.finish_cycle(watch=False):
                return

    def finish_cycle(self, watch: bool = True) -> bool:
        """Go on to the next lesson. False if the run was over."""
        while self.advance(watch):
            if self.between_cycles:
                return True
        return False

    def advance(self, watch: bool = True) -> bool:
        """Let the next role work, and keep its message if its cycle is watched. False if the run was over."""
        if self.watched and self._learns_next:
            self.watched.keep_hypothesis()
        message = self._take()
        self._learns_next = isinstance(message, Critique)
        if message is None:
            return False
        if self.between_cycles and watch:
            self.watched = Cycle(self.run, self.watched)
        self.between_cycles = isinstance(message, Lesson)
        if self.watched and self.watched.number == self.run.clock.cycles + (not self.between_cycles):
            self.watched.messages.append(message)
        if self.between_cycles and not self.run.experience.next_batch(self.run.clock):
            self._take()  # the last measures
        return True

    def _take(self) -> Message | None:
        self.finished = True  # and it stays so if a role fails
        message, self._next = next(self._messages, None) if self._next is None else self._next, None
        self.finished = message is None
        return message

    def _explanation(self, sections: Sequence[Section]) -> Explanation:
        assert self.watched
        past = counted(self.watched.earlier_episodes, "episode")
        title = f"{self.run.scenario.name}, cycle {self.watched.number:,}, after {past}"
        return Explanation(title, sections, self.run)


def explain(
    scenario: ScenarioLike,
    cycle: int = 1,
    *,
    episode: int | None = None,
    example: int | None = None,
    seed: int | None = None,
    set: Changes = (),
    threads: int | None = None,
    plugins: Plugins = (),
) -> Explanation:
    """Run a scenario up to a cycle, and walk through that cycle with its real objects and numbers.

    Cycles, episodes and examples count from 1. The default example is the first that surprised the agent.
    """
    if cycle < 1:
        raise InputError(f"there is no cycle {cycle}", "Cycles count from 1.")
    stepper = Stepper(scenario, seed=seed, set=set, threads=threads, plugins=plugins, measure_first=False)
    stepper.skip(cycle - 1)
    explanation = stepper.cycle(episode=episode, example=example)
    if not explanation.sections:
        cause = f"the run ends after {counted(stepper.run.clock.cycles, 'cycle')}"
        raise InputError(cause, "Give an earlier cycle, or more experience.")
    return explanation


def check_page_file(file: Path) -> None:
    """Insist that a page can be written here, and that nobody's work would be lost."""
    if file.exists() and not file.is_file():
        raise InputError("this is not a file", "Give a name for the page, such as cycle.html", file=file)
    check_replaceable(file, PAGE)


def _printed(exhibit: Exhibit, every_step: bool) -> Iterator[Exhibit]:
    """An exhibit as a terminal shows it: a replay becomes its frames, or those at its ends."""
    if not isinstance(exhibit, Replay):
        yield exhibit
        return
    frames = list(exhibit.frames)
    if len(frames) > 2 * END_FRAMES + 1 and not every_step:
        titles = [frame.title or "…" for frame in frames[END_FRAMES:-END_FRAMES]]
        if (hidden := len(titles) - 2 * END_TITLES) > 1:
            titles[END_TITLES:-END_TITLES] = [f"… {hidden:,} more …"]
        frames[END_FRAMES:-END_FRAMES] = [Picture("\n".join(titles))]
    for frame in frames:
        yield frame if frame.title or len(frames) > 1 else dataclasses.replace(frame, title=exhibit.title)
