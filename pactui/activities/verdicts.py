"""What the tutor says after a move."""

from typing import Literal

from msgspec import Struct


class Reply(Struct, frozen=True):
    """Only "wrong" costs an attempt: "unreadable" input does not, and a "note" is not graded."""

    kind: Literal["right", "wrong", "note", "unreadable"]
    text: str = ""


RIGHT = Reply("right")


def wrong(text: str) -> Reply:
    return Reply("wrong", text)


def note(text: str) -> Reply:
    return Reply("note", text)
