"""Unions of at most k intervals on the line."""

import re
from bisect import bisect
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

import numpy as np

from pactui.theory.arrays import Array
from pactui.theory.bounds import sauer
from pactui.theory.concepts.base import CLEARANCE, Geometric, WholePoint, exact, prefix_masks
from pactui.theory.concepts.boxes import Box
from pactui.theory.errors import InputError
from pactui.theory.notation.coordinates import Point, read_range

MOST_LABELLINGS = 2**20


class Union(NamedTuple):
    pieces: list[Box]

    @classmethod
    def of(cls, ranges: Sequence[tuple[Fraction, Fraction]]) -> "Union":
        return cls([Box(exact([low]), exact([high])) for low, high in ranges])

    def __call__(self, x: Array) -> Array:
        return np.asarray(np.any([piece(x) for piece in self.pieces], axis=0))

    def __str__(self) -> str:
        return ", ".join(map(str, self.pieces))


class Intervals(Geometric):
    name = "intervals"
    example = "0.1..0.3, 0.6..0.8"
    dimension = 1
    sizes = {"k": 100}

    def __init__(self, k: int = 2) -> None:
        self.k = k
        self.noun = f"union of {k} interval{'s' * (k > 1)}"
        self.vc_dimension = 2 * k
        self.most_points = bisect(range(1, 1001), MOST_LABELLINGS, key=lambda m: sauer(m, 2 * k))

    def read_shape(self, text: str) -> Union:
        pieces = re.split(r"[,;|∪]|\bor\b", text)
        if len(pieces) > self.k:
            raise InputError(f"That is {len(pieces)} intervals; the class allows {self.k}.")
        return Union.of([read_range(piece) for piece in pieces])

    def labellings(self, points: Sequence[WholePoint]) -> set[int]:
        cuts = prefix_masks(points)
        # Each labelling is made once, from its cuts in order: (mask so far, last cut used).
        level, found = [(0, -1)], {0}
        for _ in range(self.k):
            level = [
                (mask | cuts[start] ^ cuts[end], end)
                for mask, last in level
                for start, end in combinations(range(last + 1, len(cuts)), 2)
            ]
            found.update(mask for mask, _ in level)
        return found

    def separate(self, positives: Sequence[Point], negatives: Sequence[Point]) -> Union:
        line = sorted([*positives, *negatives])
        room = min([CLEARANCE, *((b - a) * Fraction(2, 5) for (a,), (b,) in pairwise(line))])
        runs = [list(run) for positive, run in groupby(line, positives.__contains__) if positive]
        return Union.of([(run[0][0] - room, run[-1][0] + room) for run in runs])

    def why_not(self, positives: int, negatives: int) -> str:
        return f"the labels alternate, which takes {positives} intervals"

    def handles(self) -> list[Point]:
        ends = 2 * self.k
        return [(round(Fraction(i + 1, ends + 1), 1),) for i in range(ends)]

    def through(self, handles: Sequence[Point]) -> Union:
        ends = sorted(x for (x,) in handles)
        return Union.of(list(zip(ends[::2], ends[1::2], strict=True)))
