"""Learners that keep one hypothesis consistent with all that they have seen."""

from typing import Any

import numpy as np

from pactui.theory import bounds
from pactui.theory.arrays import Array
from pactui.theory.concepts import conjunctions
from pactui.theory.concepts.cube import Parity, Table
from pactui.theory.notation.numbers import Number, ceil
from pactui.theory.problems import Learner, Problem, Tuning

LABEL = np.uint64(63)  # the bit of an equation that holds its right-hand side


def _falling(cost: float, tuning: Tuning) -> Learner:
    return Learner(lambda m: cost / m, ceil(cost / tuning.epsilon))


def by_occam(size: Number, tuning: Tuning) -> Learner:
    """The guarantee of any consistent learner whose hypotheses come from a class of this size."""
    return _falling(bounds.occam(1, tuning.delta, size), tuning)


def tightest_fit(problem: Problem, tuning: Tuning) -> Learner:
    boxes: Any = problem.concepts
    guarantee = _falling(bounds.strips(1, tuning.delta, boxes.sides), tuning)
    return guarantee._replace(start=boxes.empty(), update=boxes.fit)


def elimination(problem: Problem, tuning: Tuning) -> Learner:
    concepts: Any = problem.concepts
    every = conjunctions.Conjunctions(concepts.n)
    return by_occam(every.size, tuning)._replace(
        start=every.empty(), update=conjunctions.elimination
    )


def gauss(problem: Problem, tuning: Tuning) -> Learner:
    """Each example is a linear equation mod 2. Row i of the basis has bit i as its lowest."""
    concepts: Any = problem.concepts
    n = concepts.n

    def update(x: Array, y: Array, basis: Array) -> Array:
        basis = np.broadcast_to(basis, (*y.shape[:-1], n)).copy()
        for equation in np.moveaxis(x[..., 0] | y.astype(np.uint64) << LABEL, -1, 0):
            if basis.all():
                break
            for i in range(n):
                leads = equation >> np.uint64(i) & np.uint64(1)
                basis[..., i] = np.where(basis[..., i], basis[..., i], equation * leads)
                equation = equation ^ basis[..., i] * leads
        return basis

    def solve(basis: Array) -> Parity:
        """Variables that no equation has fixed yet are left out."""
        known = np.full(basis.shape[:-1], np.uint64(1) << LABEL)
        for i in range(n - 1, -1, -1):
            known |= (np.bitwise_count(basis[..., i] & known) & 1).astype(np.uint64) << np.uint64(i)
        return Parity((known ^ np.uint64(1) << LABEL)[..., None])

    start = np.zeros(n, np.uint64)
    return by_occam(2**n, tuning)._replace(start=start, update=update, hypothesis=solve)


def memorise(problem: Problem, tuning: Tuning) -> Learner:
    """Repeat the labels seen, and say 0 everywhere else."""
    concepts: Any = problem.concepts
    points = 2**concepts.n

    def update(x: Array, y: Array, h: Table) -> Table:
        bits = np.broadcast_to(h.bits, (*y.shape[:-1], points)).copy()
        np.put_along_axis(bits, x[..., 0].astype(np.intp), y, axis=-1)
        return Table(bits)

    # The class of all truth tables has 2^points members.
    guarantee = _falling(points * np.log(2) - np.log(tuning.delta), tuning)
    start = Table(np.zeros(points, bool))
    return guarantee._replace(start=start, update=update, per_output=8 * points)
