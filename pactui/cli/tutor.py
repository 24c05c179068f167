"""Starting the tutor."""

import sys
from contextlib import closing

import click

from pactui.cli.options import seed_option
from pactui.theory.errors import InputError


def start(lesson: str | None, seed: int | None) -> None:
    from pactui.course.catalogue import Course
    from pactui.progress.store import Store
    from pactui.study.session import Session

    course = Course()
    lesson = course[lesson].id if lesson is not None else None
    with closing(Store()) as store:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise InputError("The tutor needs a terminal. Run it without a pipe or a redirection.")
        from pactui.ui.app import Tutor

        # Experiments run in a thread. By default it could hold up each step of a key for 5 ms.
        sys.setswitchinterval(0.0001)
        tutor = Tutor(Session(course, store, lesson, seed))
        tutor.run()
    sys.exit(tutor.return_code)


@click.command("open")
@click.argument("lesson")
@seed_option
def open_lesson(lesson: str, seed: int | None) -> None:
    """Open a lesson. Nothing is locked."""
    start(lesson, seed)
