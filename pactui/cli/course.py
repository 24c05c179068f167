"""Commands about the course as a whole."""

import sys
from contextlib import closing
from pathlib import Path

import click

from pactui.cli.options import format_option, seed_option
from pactui.cli.output import print_data, print_table
from pactui.course.catalogue import Course
from pactui.progress.store import Store
from pactui.study.report import course_progress


@click.command("list")
@format_option
@seed_option
def list_lessons(form: str, seed: int | None) -> None:
    """List the lessons, with your progress."""
    with closing(Store()) as store:
        lessons = course_progress(Course(), store)
    if form != "text":
        rows = [lesson._asdict() for lesson in lessons]
        print_data(form, rows, rows)
        return
    header = ("lesson", "title", "done", "alone", "with hints", "solution viewed")
    table = [(p.id, p.title, f"{p.done}/{p.steps}", p.alone, p.hints, p.solution) for p in lessons]
    print_table(header, table, left=2)


@click.command()
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--seeds",
    type=click.IntRange(1, 10_000),
    default=20,
    show_default=True,
    help="How many seeds to try.",
)
@format_option
@seed_option
def check(folder: Path | None, seeds: int, form: str, seed: int | None) -> None:
    """Play every step of every lesson, rightly and wrongly.

    Each activity must start unsolved, pass on its own solution and fail on a wrong answer.
    Without FOLDER, it checks the built-in course. Faults give exit status 1.
    """
    from pactui.course.checker import check_lesson

    tried, rows = range(seed or 0, (seed or 0) + seeds), []
    for lesson in Course(folder):
        faults = [
            f"{f.path}:{f.line}: step {f.step}: {f.message}" for f in check_lesson(lesson, tried)
        ]
        rows.append({"id": lesson.id, "steps": len(lesson.steps), "seeds": seeds, "faults": faults})
        if form == "text":
            passed = (
                f"{lesson.id}: {len(lesson.steps)} steps pass on seeds {tried[0]} to {tried[-1]}"
            )
            click.echo("\n".join(faults) or passed)
    if form != "text":
        print_data(form, rows, [row | {"faults": "; ".join(row["faults"])} for row in rows])  # type: ignore[arg-type]
    sys.exit(1 if any(row["faults"] for row in rows) else 0)
