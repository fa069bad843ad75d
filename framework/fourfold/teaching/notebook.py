"""Runs, hypotheses, scores and exhibits draw themselves in notebooks."""

from typing import get_args

from fourfold.exhibits import Exhibit, Table
from fourfold.hypothesis import Hypothesis
from fourfold.measure import Score
from fourfold.runs.run import Run
from fourfold.scenario.wire import LearnedAgent
from fourfold.teaching.pages import render_exhibits
from fourfold.teaching.report import curve_plots, score_table

# A notebook runs no script of ours, so a replay is a strip of its frames.
STYLE = """<style>
.fourfold figure { margin: 0 0 1em; overflow-x: auto; }
.fourfold figcaption { font-weight: bold; }
.fourfold .plot img { width: 100%; max-width: 40em; }
.fourfold th, .fourfold td { padding: .1em .7em; text-align: left; }
.fourfold .number { text-align: right; }
.fourfold .replay { white-space: nowrap; }
.fourfold .frame { display: inline-block !important; margin-right: 1em; vertical-align: top; }
.fourfold .replay input { display: none; }
</style>"""
Shown = LearnedAgent | Hypothesis | Score | Exhibit


def to_html(thing: Shown) -> str | None:
    """What `_repr_html_` returns. With None, a notebook shows the thing as text."""
    exhibits = _exhibits(thing)
    return f'{STYLE}<div class="fourfold">{render_exhibits(exhibits)}</div>' if exhibits else None


def attach() -> None:
    """Give each of those classes its `_repr_html_`. They lie below the drawing code, and cannot import it."""
    for cls in get_args(Shown):
        cls._repr_html_ = to_html


def _exhibits(thing: Shown) -> list[Exhibit]:
    match thing:
        case Run() if thing.scores:
            return [score_table(thing.scores, thing.before), *curve_plots(thing), *thing.exhibits()]
        case Run():
            return thing.exhibits()
        case LearnedAgent():  # it may have been opened without its data
            return _exhibits(thing.hypothesis)
        case Hypothesis():
            return list(thing.exhibits(None, thing.read_only())) if "context" in vars(thing) else []
        case Score():
            return [Table("", ("value, with its 95% interval", "n"), [(str(thing), thing.n)])]
    return [thing]
