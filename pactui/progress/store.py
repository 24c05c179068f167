"""Reading and writing one learner's progress. States are JSON, opaque to this module."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pactui.activities.activity import OUTCOMES, Outcome
from pactui.progress.database import connect, default_path, explain


class Store:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()
        self._connection = connect(self.path)

    def close(self) -> None:
        self._connection.close()

    def _run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise explain(self.path, error) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other copies of the tutor kept waiting."""
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        finally:
            self._connection.rollback()

    def seed(self) -> int:
        return int(self._run("SELECT seed FROM profile")[0][0])

    def places(self) -> dict[str, str]:
        """The step last open in each lesson, the most recent lesson first."""
        return dict(self._run("SELECT lesson, step FROM places ORDER BY visit DESC"))

    def save_place(self, lesson: str, step: str) -> None:
        visit = "(SELECT coalesce(max(visit), 0) + 1 FROM places)"
        self._run(f"REPLACE INTO places VALUES (?, ?, {visit})", lesson, step)

    def lab(self, lesson: str, lab: str, kind: str) -> str | None:
        rows = self._run(
            "SELECT state FROM labs WHERE (lesson, lab, kind) = (?, ?, ?)", lesson, lab, kind
        )
        return str(rows[0][0]) if rows else None

    def save_lab(self, lesson: str, lab: str, kind: str, state: str) -> None:
        self._run("REPLACE INTO labs VALUES (?, ?, ?, ?)", lesson, lab, kind, state)

    def latest_attempt(self, lesson: str, step: str) -> tuple[int, str] | None:
        rows = self._run(
            "SELECT number, state FROM attempts WHERE (lesson, step) = (?, ?) "
            "ORDER BY number DESC LIMIT 1",
            lesson, step,
        )  # fmt: skip
        return (rows[0][0], rows[0][1]) if rows else None

    def save_attempt(
        self, lesson: str, step: str, number: int, state: str, outcome: Outcome | None
    ) -> None:
        self._run(
            "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (lesson, step, number) "
            "DO UPDATE SET state = excluded.state, outcome = excluded.outcome, "
            "finished = coalesce(finished, excluded.finished)",
            lesson, step, number, state, outcome, outcome and time.time(),
        )  # fmt: skip

    def log_move(
        self, lesson: str, step: str, attempt: int, move: str, verdict: str | None
    ) -> None:
        self._run(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
            lesson,
            step,
            attempt,
            move,
            verdict,
            time.time(),
        )

    def outcomes(self, lesson: str) -> dict[str, Outcome]:
        """The best outcome so far of each step that is done."""
        rows = self._run(
            "SELECT DISTINCT step, outcome FROM attempts WHERE lesson = ? AND outcome NOT NULL",
            lesson,
        )
        return dict(sorted(rows, key=lambda row: -OUTCOMES.index(row[1])))
