"""The theorems' bounds. Sample sizes are returned unrounded."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pactui.theory.notation.numbers import Number, ln


def strips(epsilon: float, delta: float, sides: int = 4) -> float:
    """Tightest fit, with one strip for each side that can move."""
    return sides / epsilon * math.log(sides / delta)


def occam(epsilon: float, delta: float, size: Number) -> float:
    return (ln(size) - math.log(delta)) / epsilon


def hoeffding(epsilon: float, delta: float, size: Number = 1) -> float:
    return (ln(size) + math.log(2 / delta)) / (2 * epsilon**2)


def hoeffding_radius(m: float, delta: float) -> float:
    """The mean of m flips is this close to the bias, with probability at least 1 − δ."""
    return math.sqrt(hoeffding(1, delta) / m)


def agnostic(epsilon: float, delta: float, size: Number) -> float:
    return hoeffding(epsilon / 2, delta, size)


def coefficient(gamma: float, delta: float, size: Number = 1) -> float:
    # Values of ±1 span twice the range of a coin's 0 and 1.
    return hoeffding(gamma / 2, delta, size)


def vc(epsilon: float, delta: float, dimension: int) -> float:
    return (4 * math.log2(2 / delta) + 8 * dimension * math.log2(13 / epsilon)) / epsilon


def sauer(m: int, dimension: float) -> int:
    """C(m, 0) + … + C(m, d): the most labellings that VC dimension d can give m points."""
    return sum(math.comb(m, i) for i in range(int(min(m, dimension)) + 1))


class Bound(NamedTuple):
    samples: Callable[..., float]
    formula: str
    needs: tuple[str, ...]
    optional: tuple[str, ...] = ()


BOUNDS = {
    "rectangle": Bound(strips, "(4/ε) ln(4/δ)", ("epsilon",)),
    "occam": Bound(occam, "(ln size + ln(1/δ))/ε", ("epsilon", "size")),
    "hoeffding": Bound(hoeffding, "ln(2·size/δ)/(2ε²)", ("epsilon",), ("size",)),
    "agnostic": Bound(agnostic, "2 ln(2·size/δ)/ε²", ("epsilon",), ("size",)),
    "coefficient": Bound(coefficient, "(2/γ²) ln(2·size/δ)", ("gamma",), ("size",)),
    "vc": Bound(vc, "(4 log₂(2/δ) + 8d log₂(13/ε))/ε", ("epsilon", "dimension")),
}
