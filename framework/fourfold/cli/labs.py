"""The commands that hand out and grade labs."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fourfold import labs
from fourfold.display.terminal import remark, say
from fourfold.labs import gradebook
from fourfold.labs.exports import Student
from fourfold.labs.grader import Grader
from fourfold.labs.lab import HANDOUT, Lab, find_lab, installed_labs
from fourfold.labs.results import Grade
from fourfold.labs.submissions import Submission, likeliest_lab, read_class
from fourfold.support import ownership
from fourfold.support.errors import InputError
from fourfold.support.files import write_text
from fourfold.support.threads import usual_workers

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
        bool, Option("--all", help="DIR is a Canvas, Blackboard or Moodle export, or has an entry a student.")
    ] = False,
    csv: Annotated[
        Path | None,
        Option(metavar="FILE", dir_okay=False, help="With --all: write the marks, and feedback beside them."),
    ] = None,
    due: Annotated[
        datetime | None,
        Option(
            metavar="TIME",
            formats=["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M:%S"],
            help='With a Blackboard export: work after this, such as "2026-10-01 17:00", is late.',
        ),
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
    if (csv or due) and not whole_class:
        raise InputError(f"{'--csv' if csv else '--due'} is for a class", "Add --all.")
    if gradescope and whole_class:
        raise InputError("--gradescope is for one student", "With --all, use --csv.")
    registry = context.obj
    if whole_class:
        teachers = [path for path in (hidden, csv, csv and gradebook.feedback_folder(csv)) if path]
        students = read_class(work, leave_out=teachers)
        if due:
            students = _mark_late(students, due)
        submissions = [Submission(student.files) for student in students]
        chosen = (
            find_lab(lab, registry) if lab else likeliest_lab(submissions, installed_labs(registry), work)
        )
        grader = Grader(chosen, registry, hidden, seed, seconds)
        if csv:
            gradebook.check_writable(csv, ownership.GRADEBOOK)
            for file in gradebook.feedback_files(students, csv):
                gradebook.check_writable(file, ownership.LAB_FEEDBACK)
        grades = _grade_class(grader, students, submissions, jobs)
        if csv:
            gradebook.write_gradebook(students, grades, csv)
            remark(f"The marks are in {csv}, and the feedback is in {gradebook.feedback_folder(csv)}.")
        return
    if gradescope:
        gradebook.check_writable(gradescope, ownership.GRADESCOPE)
    result = labs.grade(work, lab=lab, hidden=hidden, seed=seed, seconds=seconds, plugins=registry)
    say(result)
    if gradescope:
        write_text(gradescope, json.dumps(result.for_gradescope(), indent=2) + "\n")
    raise typer.Exit(0 if result.full else 1)


def _mark_late(students: list[Student], due: datetime) -> list[Student]:
    if not any(student.submitted for student in students):
        raise InputError("only a Blackboard export says when work was handed in", "Leave out --due.")
    return [one._replace(late=one.submitted > str(due)) if one.submitted else one for one in students]


def _grade_class(
    grader: Grader, students: list[Student], submissions: list[Submission], jobs: int | None
) -> list[Grade]:
    """Grade several students at once, and print a line for each, in order."""
    remark(f"Students to grade on the lab '{grader.lab.name}': {len(students):,}.")
    grades, pool = [], ThreadPoolExecutor(jobs or usual_workers())
    try:
        for student, result in zip(students, pool.map(grader.grade, submissions), strict=True):
            grades.append(result)
            outcome = result.first_fault.outcome if result.first_fault else "passed"
            late = "  late" if student.late else ""
            say(f"{result.score:>5g}/{result.points:g}  {outcome:<8}  {student.label}{late}")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return grades
