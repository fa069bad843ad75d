"""One student's results, and their forms: text, HTML and Gradescope's JSON."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from fourfold.display.terminal import printable

Outcome = Literal["passed", "failed", "error", "time-out", "crashed", "built-in", "missing", "skipped"]
TEXT_WIDTH = 100


@dataclass(frozen=True)
class Mark:
    """How one check went."""

    title: str
    score: float
    points: float
    outcome: Outcome
    hint: str = ""
    hidden: bool = False


@dataclass(frozen=True, repr=False)
class Grade:
    """One student's marks. A notebook shows them as a table."""

    lab: str
    marks: Sequence[Mark]
    file: str = ""  # the one that was graded

    @property
    def score(self) -> float:
        return round(sum(mark.score for mark in self.marks), 2)

    @property
    def points(self) -> float:
        return round(sum(mark.points for mark in self.marks), 2)

    @property
    def full(self) -> bool:
        """Whether every check passed."""
        return all(mark.outcome == "passed" for mark in self.marks)

    @property
    def first_fault(self) -> Mark | None:
        return next((mark for mark in self.marks if mark.outcome != "passed"), None)

    @property
    def heading(self) -> str:
        return f"Lab {self.lab}{self.file and f', {self.file}'}: {self.score:g} of {self.points:g} points"

    def _rows(self) -> list[tuple[str, str, str, str]]:
        """Outcome, score, title and hint. A hint is given once."""
        rows, given = list[tuple[str, str, str, str]](), set[str]()
        for mark in self.marks:
            hint = "As above." if mark.hint and mark.hint in given else mark.hint
            rows.append((mark.outcome, f"{mark.score:g}/{mark.points:g}", mark.title, hint))
            given.add(mark.hint)
        return rows

    def __repr__(self) -> str:
        lines = [self.heading]
        for outcome, score, title, hint in self._rows():
            lines.append(f"  {outcome:<8} {score:>6}  {title}")
            lines += textwrap.wrap(hint, TEXT_WIDTH, initial_indent=" " * 21, subsequent_indent=" " * 21)
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        cell = '<td style="text-align: left; vertical-align: top; padding: 0.3em 0.6em">'
        rows = "".join(
            f"<tr>{cell}{outcome}</td>{cell}{score}</td>{cell}<b>{escape(title)}</b><br>{escape(hint)}</td></tr>"
            for outcome, score, title, hint in self._rows()
        )
        return f"<div><p><b>{escape(self.heading)}</b></p><table>{rows}</table></div>"

    def for_gradescope(self) -> dict[str, Any]:
        """What Gradescope reads from results.json."""
        tests = [
            {
                "name": mark.title,
                "score": mark.score,
                "max_score": mark.points,
                "status": "passed" if mark.outcome == "passed" else "failed",
                "output": mark.hint,
                "visibility": "after_published" if mark.hidden else "visible",
            }
            for mark in self.marks
        ]
        return {
            "score": self.score,
            "output": f"Graded {self.file or 'no file'}.",  # the total would give hidden marks away
            "output_format": "text",
            "test_output_format": "text",
            "tests": tests,
        }
