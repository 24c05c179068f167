"""Running the `pactui` command, and reporting bad input."""

import sys

from pactui.cli.tutor import start
from pactui.theory.errors import InputError


def run(arguments: list[str]) -> None:
    try:
        if arguments:
            from pactui.cli.commands import dispatch

            dispatch(arguments)
        else:  # the usual case need not wait 10 ms for click to load
            start(None, None)
    except InputError as error:
        print(f"pactui: {error}", file=sys.stderr)
        sys.exit(2)
