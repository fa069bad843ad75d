"""Jinja templates, which escape every value that they are given."""

import base64
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from fourfold.display.text import cell_text, counted, row_texts


def render_page(template: str, **values: Any) -> str:
    """One of the files in templates/, filled in."""
    return str(_environment().get_template(template).render(**values))


def render_exhibits(exhibits: Iterable[object]) -> str:
    """Exhibits as a piece of HTML, styled by templates/page.css."""
    return render_page("exhibits.html", exhibits=exhibits)


def _image_address(svg: str | bytes) -> str:
    """An SVG as the address of an image. Shown that way, it can run no script."""
    return (
        "data:image/svg+xml;base64,"
        + base64.b64encode(svg.encode() if isinstance(svg, str) else svg).decode()
    )


def _drawing_size(svg: str) -> list[float]:
    """The width and height that an SVG states in pixels, if it does."""
    patterns = (rf"""<svg[^>]*\s{name}=["'](\d+\.?\d*)(px)?["']""" for name in ("width", "height"))
    found = [re.search(pattern, svg) for pattern in patterns]
    return [float(match[1]) for match in found if match]


def _with_subscripts(heading: str) -> Any:
    """The textbook's w_i and t_i, as it prints them."""
    from markupsafe import Markup, escape

    return Markup(re.sub(r"\b([wt])_i\b", r"\1<sub>i</sub>", str(escape(heading))))


def _largest(table: Any) -> float:
    """The size of a table's largest number, which gets the darkest shade."""
    return (
        max((abs(cell) for row in table.rows for cell in row if isinstance(cell, int | float)), default=0)
        or 1
    )


@cache
def _environment() -> Any:
    import jinja2

    loader = jinja2.PackageLoader("fourfold.display")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "cell": cell_text,
        "cells": row_texts,
        "counted": counted,
        "size": _drawing_size,
        "image": _image_address,
        "largest": _largest,
        "subscripts": _with_subscripts,
        "kind": lambda exhibit: type(exhibit).__name__,
    }
    return environment
