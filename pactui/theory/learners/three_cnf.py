"""3-term DNF: the hard search for a proper hypothesis, and the easy way round it."""

from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np

from pactui.theory.arrays import Array
from pactui.theory.concepts.conjunctions import Conjunction, Conjunctions, elimination, three_ways
from pactui.theory.concepts.cube import Table
from pactui.theory.distributions import pack
from pactui.theory.learners.consistent import by_occam
from pactui.theory.problems import Learner, Problem, Tuning


@cache
def falsifiers(n: int) -> Conjunction:
    """For each clause of one to three literals, the conjunction that makes it false."""
    masks = [
        (
            sum(1 << v for v, bit in zip(variables, bits, strict=True) if bit),
            sum(1 << v for v in variables),
        )
        for size in (1, 2, 3)
        for variables in combinations(range(n), size)
        for bits in product((0, 1), repeat=size)
    ]
    ones, both = np.array(masks, np.uint64).T[..., None]
    return Conjunction(ones, both ^ ones)


def broken_by(x: Array, n: int) -> Array:
    """The clauses that each point makes false, packed into words."""
    return pack(falsifiers(n)(x[..., None, :]))


@cache
def _broken_at(n: int) -> Array:
    return broken_by(np.arange(2**n, dtype=np.uint64)[:, None], n)


def three_cnf(problem: Problem, tuning: Tuning) -> Learner:
    """Elimination, with clauses in place of literals. Its state is the clauses still standing."""
    concepts: Any = problem.concepts
    clauses = len(falsifiers(concepts.n).ones)
    start = pack(np.ones(clauses, bool))

    def update(x: Array, y: Array, standing: Array) -> Array:
        broken = _broken_at(concepts.n)[x[..., 0].astype(np.intp)]
        broken &= np.negative(y[..., None], dtype=np.uint64)
        return np.asarray(standing & ~np.bitwise_or.reduce(broken, axis=-2))

    def hypothesis(standing: Array) -> Table:
        false = np.zeros((*standing.shape[:-1], concepts.points), np.uint64)
        for word, broken in enumerate(_broken_at(concepts.n).T):
            false |= standing[..., word, None] & broken
        return Table(false == 0)

    truth = concepts.table(problem.target)
    fits = np.array_equal(hypothesis(update(concepts.domain(), truth, start)).bits, truth)
    return by_occam(2**clauses, tuning)._replace(
        caveat="" if fits else "f is not a 3-CNF",
        start=start,
        update=update,
        hypothesis=hypothesis,
        per_example=len(start),
        per_output=2 * len(start) * concepts.points,
    )


def tightest_term(positives: Array, n: int) -> Conjunction:
    return elimination(positives, np.ones(len(positives), bool), Conjunctions(n).empty())


def find_three_terms(positives: Array, negatives: Array, n: int) -> tuple[list[int] | None, int]:
    """Which term takes each positive in a consistent 3-term DNF, and how many ways were tried.

    It tries every way to part the positives in three, and gives each part its tightest term.
    """
    count = len(positives)
    subsets = (np.arange(2**count)[:, None] >> np.arange(count) & 1).astype(bool)
    terms = elimination(positives[None], subsets, Conjunctions(n).empty())
    clean = np.ones(len(subsets), bool)
    for negative in negatives:
        clean &= ~terms(negative)
    first, second = three_ways(count)
    works = clean[first] & clean[second] & clean[(2**count - 1) ^ first ^ second]
    if not works.any():
        return None, len(works)
    way = int(works.argmax())
    return [int(first[way] >> i & 1) + 2 * int(second[way] >> i & 1) for i in range(count)], way + 1


def sample_of_graph(n: int, edges: list[tuple[int, int]]) -> tuple[Array, Array]:
    """Positives and negatives that a 3-term DNF fits exactly when the graph is 3-colourable."""
    full = 2**n - 1
    positives = [full ^ 1 << vertex for vertex in range(n)]
    negatives = [full ^ 1 << a ^ 1 << b for a, b in edges]
    return np.array(positives, np.uint64)[:, None], np.array(negatives, np.uint64).reshape(-1, 1)
