"""Settings that the learner can turn."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from pactui.theory.errors import look_up
from pactui.theory.notation.numbers import read_share, read_whole

Setting = int | float | str


class Knob(Struct, frozen=True):
    """Arrows step through `stops`; a typed value may be anything that `read` accepts."""

    label: str
    default: Setting
    stops: Sequence[Any]
    read: Callable[[str], Setting]

    def beside(self, value: Setting, direction: int) -> Setting:
        """The next stop up or down. Names wrap round; numbers stop at the ends."""
        stops = list(self.stops)
        if isinstance(value, str):
            return str(
                stops[(stops.index(value) + direction) % len(stops) if value in stops else 0]
            )
        beyond: list[float] = [s for s in stops[::direction] if (s - value) * direction > 0]
        return beyond[0] if beyond else value


def named(label: str, what: str, names: Sequence[str]) -> Knob:
    return Knob(label, names[0], names, lambda text: look_up(what, text, {n: n for n in names}))


def whole(label: str, default: int, stops: Sequence[int]) -> Knob:
    return Knob(label, default, stops, lambda text: read_whole(label, text, stops[0], stops[-1]))


def share(label: str, default: float, stops: Sequence[float]) -> Knob:
    return Knob(label, default, stops, lambda text: read_share(label, text, stops[0]))


EPSILON = share("ε", 0.1, [i / 100 for i in (*range(1, 26), 30, 35, 40, 50, 60, 80)])
DELTA = share("δ", 0.05, (0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5))
SAMPLES = whole(
    "m",
    50,
    (
        1,
        2,
        5,
        *range(10, 40, 5),
        *range(40, 101, 10),
        125,
        150,
        176,
        200,
        300,
        500,
        1000,
        2000,
        5000,
    ),
)
SPELLINGS = {
    "ε": "epsilon",
    "eps": "epsilon",
    "δ": "delta",
    "d": "distribution",
    "γ": "epsilon",
    "gamma": "epsilon",
    "τ": "tau",
    "world": "oracle",
}
