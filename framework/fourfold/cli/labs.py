"""The commands that hand out and grade labs."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fourfold import labs
from fourfold.errors import InputError
from fourfold.files import make_folder, write_bytes, write_text
from fourfold.labs.grades import as_spreadsheet
from fourfold.labs.grading import Grader
from fourfold.labs.lab import HANDOUT, Lab, find_lab, installed_labs
from fourfold.labs.marking import feedback_folder, mark_class, write_feedback
from fourfold.labs.submissions import Submission, likeliest_lab, read_class
from fourfold.terminal import remark, say

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Hand out labs, and grade them.")


@app.command("list")
def list_labs(context: typer.Context) -> None:
    """List the installed labs."""
    offers = context.obj.labs
    width = max((len(offer.name) for offer in offers), default=0)
    for offer in offers:
        try:
            say(f"{offer.name:<{width}}  {Lab(offer.thing).title}")
        except InputError as error:
            remark(f"The lab '{offer.name}' is broken: {error}")


@app.command()
def start(
    context: typer.Context,
    name: Annotated[str, Argument(metavar="NAME", help="One of `fourfold lab list`.")],
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to work.")],
) -> None:
    """Put a lab's handout, starter file and scenario in a folder."""
    handout = labs.start(name, folder, plugins=context.obj)
    say(f"Read {folder / HANDOUT}, edit {handout.file}, and then: fourfold lab grade {folder}")


@app.command()
def grade(
    context: typer.Context,
    work: Annotated[
        Path, Argument(metavar="DIR", help="A folder, zip or file; with --all, the whole class's.")
    ],
    whole_class: Annotated[
        bool, Option("--all", help="DIR has a folder, zip or file for each student.")
    ] = False,
    csv: Annotated[
        Path | None,
        Option(metavar="FILE", dir_okay=False, help="With --all: write the marks, and feedback beside them."),
    ] = None,
    gradescope: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="Write Gradescope's results.json.")
    ] = None,
    lab: Annotated[
        str | None, Option(metavar="NAME", help="By default, the one that the work answers.")
    ] = None,
    hidden: Annotated[Path | None, Option(metavar="DIR", help="A folder of more checks.")] = None,
    seed: Annotated[int, Option(min=0, metavar="N", help="The seed of every check.")] = 0,
    seconds: Annotated[
        float | None, Option(min=0.1, max=3600, metavar="S", help="Use this time limit for every check.")
    ] = None,
    jobs: Annotated[
        int | None,
        Option(min=1, max=256, metavar="N", help="Students at once: by default, one a core, up to 8."),
    ] = None,
) -> None:
    """Grade work, which runs its code with your rights. For one student, exit with 0 only on full marks."""
    if csv and not whole_class:
        raise InputError("--csv is for a class", "Add --all.")
    if gradescope and whole_class:
        raise InputError("--gradescope is for one student", "With --all, use --csv.")
    registry = context.obj
    if whole_class:
        teachers = [path for path in (hidden, csv, csv and feedback_folder(csv)) if path]
        students = read_class(work, leave_out=teachers)
        chosen = (
            find_lab(lab, registry)
            if lab
            else likeliest_lab(students.values(), installed_labs(registry), work)
        )
        _grade_class(Grader(chosen, registry, hidden, seed, seconds), students, csv, jobs)
        return
    result = labs.grade(work, lab=lab, hidden=hidden, seed=seed, seconds=seconds, plugins=registry)
    say(result)
    if gradescope:
        make_folder(gradescope.parent)
        write_text(gradescope, json.dumps(result.for_gradescope(), indent=2) + "\n")
    raise typer.Exit(0 if result.full else 1)


def _grade_class(grader: Grader, students: dict[str, Submission], csv: Path | None, jobs: int | None) -> None:
    if csv:  # what cannot be written is refused before the work
        make_folder(feedback_folder(csv))
        if csv.is_file():
            write_bytes(csv, csv.read_bytes())
    remark(f"Grading {len(students):,} students on the lab '{grader.lab.name}'.")
    grades = {}
    for student, result in mark_class(grader, students, jobs):
        grades[student], fault = result, result.first_fault
        say(f"{result.score:>5g}/{result.points:g}  {fault.outcome if fault else 'passed':<8}  {student}")
    if csv:
        write_feedback(grades, feedback_folder(csv))
        write_text(csv, as_spreadsheet(grades))
        remark(f"The marks are in {csv}, and each student's feedback is in {feedback_folder(csv)}.")
