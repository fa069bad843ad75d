"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ScenarioName = Annotated[str, Argument(metavar="SCENARIO", help="A YAML file, or a shipped scenario's name.")]
RunPath = Annotated[Path, Argument(metavar="RUN", help="A folder that `fourfold run` wrote.")]
ChangeTexts = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change the scenario at a dotted key. Repeatable."),
]
Seed = Annotated[int | None, Option(min=0, metavar="N", help="Use this seed instead of the scenario's.")]
Threads = Annotated[
    int | None,
    Option(
        min=1, max=256, metavar="N", help="By default, one for each core, up to 8. Results stay the same."
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
