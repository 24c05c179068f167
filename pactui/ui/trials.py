"""Filling in an experiment's plot while keys keep working."""

import asyncio
import time
from collections.abc import Callable

from pactui.theory.experiments import Experiment

HEAD_START = 0.012  # seconds in which the key that asked for the trials can paint
FRAME = 0.06  # seconds between pictures


def _advance(experiment: Experiment) -> None:
    """Double the trials, or do what a frame allows. Doubling lets the eye see the plot settle."""
    aim, deadline = 2 * experiment.done, time.monotonic() + FRAME
    experiment.advance()
    while experiment.done < aim and not experiment.finished and time.monotonic() < deadline:
        experiment.advance()


async def fill_in(experiment: Experiment, show: Callable[[], None]) -> None:
    await asyncio.sleep(HEAD_START)
    while True:
        due = time.monotonic() + FRAME
        await asyncio.to_thread(_advance, experiment)
        show()
        if experiment.finished:
            return
        await asyncio.sleep(due - time.monotonic())
