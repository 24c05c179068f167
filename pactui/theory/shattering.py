"""Which labellings a class can give a set of points, decided exactly."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from pactui.theory.arrays import Array, Rng
from pactui.theory.concepts.base import Concept, Geometric, scaled_to_whole
from pactui.theory.errors import InputError
from pactui.theory.notation.coordinates import Point


def labels_of(labelling: int, m: int) -> list[bool]:
    return [bool(labelling >> i & 1) for i in range(m)]


class Census(NamedTuple):
    """How many labellings the class reaches, and one that it does not."""

    labellings: int
    impossible: list[bool] | None


def census(concepts: Geometric, points: Sequence[Point]) -> Census:
    distinct = list(dict.fromkeys(points))
    if len(distinct) > concepts.most_points:
        raise InputError(
            f"{len(distinct):,} different points are too many: for the class {concepts.name} the "
            f"limit is {concepts.most_points:,}. Use fewer."
        )
    reached = concepts.labellings(scaled_to_whole(distinct)[0])
    missing = next(labelling for labelling in count() if labelling not in reached)
    if missing < 1 << len(distinct):
        label = dict(zip(distinct, labels_of(missing, len(distinct)), strict=True))
        return Census(len(reached), [label[point] for point in points])
    if len(distinct) == len(points):
        return Census(len(reached), None)
    repeat = next(i for i, point in enumerate(points) if point in points[:i])
    return Census(len(reached), labels_of(1 << repeat, len(points)))


def witness(concepts: Geometric, points: Sequence[Point], labels: Sequence[bool]) -> Concept | None:
    """A concept that gives the points these labels, if the class has one."""
    positives = sorted({p for p, label in zip(points, labels, strict=True) if label})
    negatives = sorted({p for p, label in zip(points, labels, strict=True) if not label})
    if not positives:
        return concepts.empty()
    return None if set(positives) & set(negatives) else concepts.separate(positives, negatives)


def obstacle(concepts: Geometric, points: Sequence[Point], labels: Sequence[bool]) -> list[int]:
    """For a labelling with no witness: points that already have none, with not one to spare."""
    for i, point in enumerate(points):
        first = points.index(point)
        if labels[first] != labels[i]:
            return [first, i]
    kept = list(range(len(points)))
    for index in range(len(points)):
        rest = [i for i in kept if i != index]
        if witness(concepts, [points[i] for i in rest], [labels[i] for i in rest]) is None:
            kept = rest
    return kept


def listed(names: Sequence[str], joiner: str) -> str:
    *first, last = names
    return f"{', '.join(first)} {joiner} {last}" if first else last


def reason(
    concepts: Geometric, points: Sequence[Point], labels: Sequence[bool], names: Sequence[str]
) -> str:
    """Why a labelling has no witness."""
    blamed = obstacle(concepts, points, labels)
    plus, minus = ([names[i] for i in blamed if labels[i] == sign] for sign in (True, False))
    because = concepts.why_not(len(plus), len(minus))
    if points[blamed[0]] == points[blamed[1]]:
        because = "they are the same point"
    return f"Holding {listed(plus, 'and')} means holding {listed(minus, 'or')}: {because}."


def shares_reached(concepts: Geometric, most: int, rng: Rng, trials: int) -> Array:
    """The share of labellings reached on the first 1, 2, …, `most` uniformly random points."""
    shares = np.empty((most, trials))
    for trial, drawn in enumerate(rng.integers(2**40, size=(trials, most, concepts.dimension))):
        reached = concepts.labellings(list(map(tuple, drawn.tolist())))
        for m in range(most, 0, -1):
            shares[m - 1, trial] = len(reached) / 2**m
            reached = {labelling & ~(1 << m - 1) for labelling in reached}
    return shares
