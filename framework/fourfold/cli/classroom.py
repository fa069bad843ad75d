"""The commands that show the four parts at work."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from fourfold.cli.parameters import ChangeTexts, ScenarioName, Seed, Threads
from fourfold.display.terminal import say
from fourfold.support.errors import require
from fourfold.teaching import explanation

PORT = 8044


def explain(
    context: typer.Context,
    scenario: ScenarioName,
    cycle: Annotated[int, Option(min=1, metavar="N", help="Which cycle of the loop.")] = 1,
    episode: Annotated[int | None, Option(min=1, metavar="N", help="Which of its episodes to show.")] = None,
    example: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Which training example; by default the first that was a surprise."),
    ] = None,
    every_step: Annotated[bool, Option("--every-step", help="Show all of a long episode.")] = False,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write one self-contained web page, instead of printing.")
    ] = None,
    seed: Seed = None,
    changes: ChangeTexts = None,
    threads: Threads = None,
) -> None:
    """Walk through one cycle of the loop, with the real objects and numbers."""
    if out:
        explanation.check_page_file(out.expanduser())  # before the run, which may be long
    explained = explanation.explain(
        scenario,
        cycle,
        episode=episode,
        example=example,
        seed=seed,
        set=changes or (),
        threads=threads,
        plugins=context.obj,
    )
    if out:
        explained.save(out)
        say(f"Wrote {out}")
    else:
        explained.show(every_step)


def serve(
    context: typer.Context,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = PORT,
    browser: Annotated[bool, Option(help="Open the page in a browser, when run from a terminal.")] = True,
    threads: Threads = None,
) -> None:
    """Watch the four parts work, on a web page for this computer alone."""
    for module in ("starlette", "uvicorn"):
        require(module, extra="serve")
    from fourfold.teaching.server.listening import listen

    listen(context.obj, Path.cwd(), port, browser=browser, threads=threads)
