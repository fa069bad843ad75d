"""How runs, hypotheses, scores and exhibits draw themselves in notebooks."""

from collections.abc import Sequence

from fourfold.display.pages import render_exhibits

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


class Displayable:
    """Something that a notebook draws as exhibits."""

    def _shown(self) -> Sequence[object]:
        """The exhibits. An exhibit shows itself."""
        return [self]

    def _repr_html_(self) -> str | None:
        """With None, a notebook shows the object as text."""
        shown = self._shown()
        return f'{STYLE}<div class="fourfold">{render_exhibits(shown)}</div>' if shown else None
