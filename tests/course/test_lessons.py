"""The built-in lessons meet the course's standard, and the checker catches those that do not."""

from pathlib import Path

import pytest

from pactui.activities.specs import ChoiceTask, GoalTask, NumberTask
from pactui.course.catalogue import Course
from pactui.course.checker import check_lesson
from pactui.theory.errors import InputError

IDS = Course().ids


@pytest.mark.parametrize("name", IDS)
def test_a_lesson_has_the_standard_shape(course, name):
    steps = course[name].steps
    checks = [step.task for step in steps if isinstance(step.task, NumberTask | ChoiceTask)]
    assert 8 <= len(steps) <= 20
    assert isinstance(steps[0].task, GoalTask)
    assert max(len(step.text.split()) for step in steps) <= 90
    assert len(checks) >= 3
    assert sum(bool(check.numbers) for check in checks) >= 2
    assert all(len(check.hints) >= 2 for check in checks)
    assert any(isinstance(check, NumberTask) and check.slips for check in checks)
    assert "Read on" in steps[-1].text
    assert course[name].front.terms


@pytest.mark.parametrize("name", IDS)
def test_a_lesson_passes_the_checker(course, name):
    assert check_lesson(course[name], range(1000, 1002)) == []


LESSON = """+++
format = 1
id = "own"
title = "Own"
[labs.box]
kind = "rectangle"
+++

## Double it

What is twice {a}?

```toml
id = "double"
kind = "number"
lab = "box"
numbers = { a = [3, 4] }
answer = "2 a"
hints = ["Add it to itself."]
solution = "It is {answer}."
slips = [{ answer = "a^2", reply = "That is its square." }]
```
"""


def faults(folder, old="", new=""):
    (folder / "01-own.md").write_text(LESSON.replace(old, new), "utf-8")
    return check_lesson(Course(folder)["own"], range(4))


def test_a_step_may_open_with_a_formula(course):
    assert course["proper"].steps[-1].text.startswith("    proper")


def test_a_sound_lesson_has_no_faults(tmp_path):
    assert faults(tmp_path) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("twice {a}", "twice {b}", "has no value"),
        ("twice {a}", "twice {mass}", "has no value"),
        ('"2 a"', '"2 b"', "no value here"),
        ('"a^2"', '"a + a"', "never gets its reply"),
        ('hints = ["Add it to itself."]', "", "needs `hints`"),
        ('lab = "box"', 'lab = "box"\nshow = "curv"', "Did you mean curve"),
        ('lab = "box"', 'lab = "box"\nsetup = ["draw 0"]', "whole number"),
    ],
)
def test_the_checker_finds_a_fault(tmp_path, old, new, message):
    (fault,) = faults(tmp_path, old, new)
    assert (fault.line, fault.step) == (13, "double")
    assert message in fault.message


@pytest.mark.parametrize(
    ("target", "replacement", "message"),
    [
        ("graders.NumberGrader.matches", lambda *_: True, "a wrong answer passes"),
        ("graders.NumberGrader.matches", lambda *_: False, "its own solution does not pass"),
        ("activity.Activity.done", True, "it starts solved"),
    ],
)
def test_the_checker_finds_a_broken_grader(tmp_path, monkeypatch, target, replacement, message):
    monkeypatch.setattr(f"pactui.activities.{target}", replacement)
    assert message in faults(tmp_path)[0].message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('answer = "2 a"', "answer = 2 a", r"own.md:18: "),
        ("hints", "hits", r"own.md:13: .*unknown field `hits`"),
        ('lab = "box"', 'lab = "bax"', "Did you mean box"),
        ("format = 1", "format = 2", "format"),
        ('id = "own"', 'id = "other"', "must match the file's name"),
        ("```toml", "```", "one ```toml block"),
        ("+++\nformat", "format", "starts with TOML"),
    ],
)
def test_a_malformed_file_is_reported_by_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        faults(tmp_path, old, new)


def test_the_lesson_in_the_docs_works(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "lesson-files.md").read_text("utf-8")
    (tmp_path / "01-boxes.md").write_text(page.split("````")[1].removeprefix("markdown\n"), "utf-8")
    assert check_lesson(Course(tmp_path)["boxes"], range(3)) == []
