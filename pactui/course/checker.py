"""Proof by play that a lesson works.

Over many seeds, every activity must start unsolved, fail on a wrong answer, and pass on its own
solution: when the steps are taken in order, and when the learner jumps straight to one.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pactui.activities.activity import Activity, new_attempt
from pactui.activities.graders import NumberGrader
from pactui.activities.labs.base import Lab
from pactui.activities.specs import ChoiceTask, NumberTask, Reading, Step
from pactui.activities.values import UNKNOWN
from pactui.course.lesson import Lesson
from pactui.theory.errors import InputError, look_up

Labs = dict[str, Lab[Any, Any]]


class Fault(NamedTuple):
    path: str
    line: int
    step: str
    message: str


def _open(lesson: Lesson, step: Step, labs: Labs, seed: int) -> Activity:
    name = step.task.lab
    if name and name not in labs:
        kind, spec = lesson.lab_parts(name)
        labs[name] = kind(spec, seed)
    activity = Activity(step, new_attempt(step, seed), labs[name] if name else None)
    activity.arrive()
    return activity


def _play(activity: Activity, moves: Iterator[str]) -> None:
    for move in moves:
        reply = activity.play(move)
        if reply and reply.kind == "unreadable":
            raise InputError(f"the move `{move}` was refused: {reply.text}")
        if activity.done:
            return


def _check_texts(activity: Activity, texts: list[str]) -> None:
    for text in texts:
        if UNKNOWN in activity.values().fill(text):
            raise InputError(f"a {{name}} has no value in: {' '.join(text.split())[:60]}…")


def _check_solution(activity: Activity) -> None:
    task = activity.task
    options = task.options if isinstance(task, ChoiceTask) else []
    _check_texts(activity, [activity.step.text, *task.hints, *(o.text + o.reply for o in options)])
    for plot in {task.show, task.plot} - {"board", ""}:
        look_up("plot", plot, activity.plots())
    for knob in task.knobs:
        look_up("knob", knob, activity.lab.knobs if activity.lab else {})
    if isinstance(task, Reading):
        return
    if not (task.hints and task.solution):
        raise InputError("it needs `hints` and a `solution`.")
    if activity.done:
        raise InputError("it starts solved.")
    _play(activity, activity.solution_moves())
    if not activity.done or activity.attempt.mistakes:
        raise InputError("its own solution does not pass.")
    _check_texts(activity, [task.solution, task.then])


def _check_wrong_answer(activity: Activity) -> set[str]:
    """Also returns the slips that got their own reply."""
    answered = set()
    if isinstance(activity.task, NumberTask) and isinstance(activity.grader, NumberGrader):
        values = activity.values()
        for slip in activity.task.slips:
            _check_texts(activity, [slip.reply])
            if activity.grader.judge(str(values.evaluate(slip.answer))).text == values.fill(
                slip.reply
            ):
                answered.add(slip.answer)
    _play(activity, activity.wrong_moves())
    if activity.done and not isinstance(activity.task, Reading):
        raise InputError("a wrong answer passes.")
    return answered


def check_lesson(lesson: Lesson, seeds: range) -> list[Fault]:
    faults: dict[str, Fault] = {}
    answered: dict[str, set[str]] = {step.task.id: set() for step in lesson.steps}

    def blame(step: Step, message: str) -> None:
        faults.setdefault(step.task.id, Fault(str(lesson.path), step.line, step.task.id, message))

    for seed in seeds:
        in_order: Labs = {}
        for step in lesson.steps:
            try:
                _check_solution(_open(lesson, step, in_order, seed))
                alone: Labs = {}
                _check_solution(_open(lesson, step, {}, seed))
                answered[step.task.id] |= _check_wrong_answer(_open(lesson, step, alone, seed))
                _check_solution(_open(lesson, step, alone, seed))  # after the wrong moves
            except (ValueError, LookupError) as error:
                blame(step, f"with seed {seed}, {error}")
    for step in lesson.steps:
        for slip in step.task.slips if isinstance(step.task, NumberTask) else []:
            if slip.answer not in answered[step.task.id]:
                blame(
                    step, f"the slip `{slip.answer}` never gets its reply: another answer hides it."
                )
    return list(faults.values())
