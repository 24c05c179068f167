"""Coordinates, read exactly: 0.1 is one tenth, so points that look collinear are."""

import re
from collections.abc import Iterable
from fractions import Fraction

from pactui.theory.errors import InputError, quoted

Point = tuple[Fraction, ...]
NUMBER = (
    r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:e[-+]?\d{1,2})?|[-+]?\d{1,40}/0*[1-9]\d{0,40}"
)


def read_coordinate(text: str) -> Fraction:
    word = text.strip().lower().replace("−", "-")
    if not re.fullmatch(NUMBER, word):
        raise InputError(f"{quoted(text.strip())} is not a coordinate. Write one like 0.25 or 1/4.")
    return Fraction(word)


def read_point(text: str, dimension: int) -> Point:
    words = re.findall(r"[^\s,;()]+", text)
    if len(words) != dimension:
        example = "one number, like 0.4" if dimension == 1 else "two numbers, like 0.4 0.6"
        raise InputError(f"A point here is {example}.")
    return tuple(map(read_coordinate, words))


def read_board_point(text: str, dimension: int) -> Point:
    point = read_point(text, dimension)
    if not all(0 <= c <= 1 for c in point):
        raise InputError("That is off the board: coordinates run from 0 to 1.")
    return point


def read_range(text: str) -> tuple[Fraction, Fraction]:
    ends = text.split("..")
    if len(ends) != 2:
        raise InputError(f"{quoted(text.strip())} is not a range. Write one like 0.2..0.7.")
    low, high = map(read_coordinate, ends)
    if low > high:
        raise InputError(f"The range {quoted(text.strip())} runs backwards. Put the low end first.")
    return low, high


def write(value: Fraction | float) -> str:
    """Text that `read_coordinate` turns back into the same number."""
    decimal = repr(float(value)).removesuffix(".0")
    exact = not isinstance(value, Fraction) or Fraction(decimal) == value
    return decimal if exact else str(value)


def write_point(point: Iterable[Fraction | float]) -> str:
    return " ".join(map(write, point))
