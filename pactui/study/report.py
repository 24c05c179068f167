"""How far a learner has come."""

from collections import Counter
from typing import NamedTuple

from pactui.activities.activity import OUTCOMES
from pactui.course.catalogue import Course
from pactui.progress.store import Store


class LessonProgress(NamedTuple):
    id: str
    title: str
    steps: int
    done: int
    alone: int
    hints: int
    solution: int


def course_progress(course: Course, store: Store) -> list[LessonProgress]:
    report = []
    for lesson in course:
        outcomes = store.outcomes(lesson.id)
        counts = Counter(outcomes[s.task.id] for s in lesson.steps if s.task.id in outcomes)
        by_outcome = [counts[outcome] for outcome in OUTCOMES]
        report.append(
            LessonProgress(
                lesson.id, lesson.front.title, len(lesson.steps), counts.total(), *by_outcome
            )
        )
    return report
