"""Opening the progress database: its schema, its migrations, and the files it must not touch."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from platformdirs import user_data_path

from pactui.theory.errors import InputError

APPLICATION_ID = int.from_bytes(b"PACt")

# Entry i takes a database from version i to i + 1. Never edit a released entry; add one.
MIGRATIONS = [
    """
    CREATE TABLE profile (seed INTEGER NOT NULL);
    INSERT INTO profile VALUES (abs(random() % 9000) + 1000);
    CREATE TABLE places (
        lesson TEXT PRIMARY KEY, step TEXT NOT NULL, visit INTEGER NOT NULL
    );
    CREATE TABLE labs (
        lesson TEXT, lab TEXT, kind TEXT, state TEXT NOT NULL,
        PRIMARY KEY (lesson, lab, kind)
    );
    CREATE TABLE attempts (
        lesson TEXT, step TEXT, number INTEGER, state TEXT NOT NULL,
        outcome TEXT CHECK (outcome IN ('alone', 'hints', 'solution')), finished REAL,
        PRIMARY KEY (lesson, step, number)
    );
    CREATE TABLE moves (
        lesson TEXT NOT NULL, step TEXT NOT NULL, attempt INTEGER NOT NULL,
        move TEXT NOT NULL, verdict TEXT, made REAL NOT NULL
    );
    """
]


class StorageError(InputError):
    """Progress cannot be read or written."""


def default_path() -> Path:
    home = os.environ.get("PACTUI_HOME") or user_data_path("pactui", appauthor=False)
    return Path(home).expanduser() / "progress.db"


def damaged(path: Path, cause: object) -> StorageError:
    return StorageError(
        f"Your progress file {path} is damaged ({cause}). It has not been changed.\n"
        "Restore it from a backup, or move it aside to start afresh."
    )


def explain(path: Path, error: sqlite3.Error | OSError) -> StorageError:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return damaged(path, error)
    cause = error.strerror if isinstance(error, OSError) else error
    return StorageError(
        f"Cannot save to {path}: {cause}. Check that the disk has room and the folder is writable, "
        "or name another folder in PACTUI_HOME."
    )


def _inspect(path: Path) -> None:
    """Read-only, so that a file that we refuse stays exactly as it was."""
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as connection:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise damaged(path, "it is not a pactui database")
        if version > len(MIGRATIONS):
            raise StorageError(
                f"Your progress file {path} was written by a newer pactui. It has not been "
                "changed.\nUpgrade pactui, or name another folder in PACTUI_HOME."
            )
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(path, verdict.splitlines()[-1])


def _migrate(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # another copy may be doing the same
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            for statement in script.split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def connect(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists():
            _inspect(path)
        connection = sqlite3.connect(path, isolation_level=None)
        # With a write-ahead log, a commit survives the process being killed without a disk sync.
        connection.execute("PRAGMA synchronous = NORMAL")
        # A checkpoint does sync, and holds up a key, so it comes every 16 MB and not every 4.
        connection.execute("PRAGMA wal_autocheckpoint = 4000")
        _use_write_ahead_log(connection)
        _migrate(connection)
    except (sqlite3.Error, OSError) as error:
        raise explain(path, error) from None
    return connection


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # SQLite does not wait for this lock. Whoever holds it is making the same lasting change.
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
