"""Learners, each written once as an update over a leading axis of trials, with its guarantee."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from pactui.theory import bounds
from pactui.theory.arrays import Array
from pactui.theory.concepts.base import Learnable
from pactui.theory.concepts.boxes import Boxes
from pactui.theory.concepts.conjunctions import Conjunction, Conjunctions, elimination
from pactui.theory.errors import InputError, look_up
from pactui.theory.notation.numbers import ceil


class Learner(NamedTuple):
    """From `start`, `update(x, y, state)` takes in examples; `hypothesis(state)` is the output.

    `promise(m)` is the error that the theorem allows with probability 1 − δ, and `enough` the
    sample size from which that is at most ε.
    """

    start: Any
    update: Callable[[Array, Array, Any], Any]
    promise: Callable[[float], float]
    enough: int
    hypothesis: Callable[[Any], Any] = lambda state: state
    uniform_only: bool = False
    tuned: bool = False  # whether its output depends on ε and δ

    def fit(self, x: Array, y: Array) -> Any:
        return self.hypothesis(self.update(x, y, self.start))


def _tightest_fit(boxes: Boxes, epsilon: float, delta: float) -> Learner:
    cost = bounds.strips(1, delta, boxes.sides)
    return Learner(boxes.empty(), boxes.fit, lambda m: cost / m, ceil(cost / epsilon))


def _elimination(conjunctions: Conjunctions, epsilon: float, delta: float) -> Learner:
    cost = bounds.occam(1, delta, conjunctions.size)
    return Learner(conjunctions.empty(), elimination, lambda m: cost / m, ceil(cost / epsilon))


class TwoStage(NamedTuple):
    seen: int
    hits: Any  # positives among stage one's examples
    positives: Any
    kept: Conjunction


def _two_stage(conjunctions: Conjunctions, epsilon: float, delta: float) -> Learner:
    """Output 0 if positives look rare; otherwise keep what the first k positives agree on.

    Three things can go wrong, and each gets δ/3. The union bound needs no independence, so both
    stages read the same stream of examples.
    """
    share = delta / 3
    stage_one = ceil(bounds.hoeffding(epsilon / 4, share))
    k = ceil(math.log2(conjunctions.n / share) + 1)
    # With Pr[f = 1] ≥ ε/4, Chernoff's bound says that this many draws hold k positives.
    enough = max(stage_one, ceil(8 / epsilon * max(k, -4 * math.log(share))))
    zero = conjunctions.empty()

    def update(x: Array, y: Array, state: TwoStage) -> TwoStage:
        kept = state.kept
        if np.min(state.positives) < k:
            rank = np.asarray(state.positives)[..., None] + y.cumsum(axis=-1)
            kept = elimination(x, y & (rank <= k), kept)
        hits = state.hits + y[..., : max(stage_one - state.seen, 0)].sum(axis=-1)
        return TwoStage(state.seen + y.shape[-1], hits, state.positives + y.sum(axis=-1), kept)

    def hypothesis(state: TwoStage) -> Conjunction:
        rare = np.asarray(state.hits < epsilon / 2 * min(state.seen, stage_one))[..., None]
        return Conjunction(*(np.where(rare, a, b) for a, b in zip(zero, state.kept, strict=True)))

    def promise(m: float) -> float:
        return epsilon if m >= enough else math.inf

    start = TwoStage(0, 0, 0, zero)
    return Learner(start, update, promise, enough, hypothesis, uniform_only=True, tuned=True)


# The first learner that suits a class is its default.
LEARNERS: dict[str, tuple[type[Learnable], Callable[[Any, float, float], Learner]]] = {
    "tightest-fit": (Boxes, _tightest_fit),
    "elimination": (Conjunctions, _elimination),
    "two-stage": (Conjunctions, _two_stage),
}


def learners_for(concepts: Learnable) -> list[str]:
    return [name for name, (kind, _) in LEARNERS.items() if isinstance(concepts, kind)]


def make_learner(name: str, concepts: Learnable, epsilon: float, delta: float) -> Learner:
    kind, build = look_up("learner", name, LEARNERS)
    if not isinstance(concepts, kind):
        suitable = " or ".join(learners_for(concepts))
        raise InputError(f"{name} does not learn the class {concepts.name}. Use {suitable}.")
    return build(concepts, epsilon, delta)


def every_conjunction(n: int) -> Conjunction:
    """All 3ⁿ + 1 of them, as one batch, for n up to 16."""
    ones = zeros = np.zeros(1, np.uint16)
    for bit in (1 << i for i in range(n)):
        ones = np.concatenate([ones, ones | bit, ones])
        zeros = np.concatenate([zeros, zeros, zeros | bit])
    return Conjunction(*(np.append(words, np.uint16(1))[:, None] for words in (ones, zeros)))


def brute_force(x: Array, y: Array, n: int) -> Iterator[Conjunction]:
    """The conjunctions still consistent: at the start, and after each example of one sample."""
    alive = every_conjunction(n)
    yield alive
    for point, label in zip(x.astype(np.uint16), y, strict=True):
        agree = alive(point) == label
        alive = Conjunction(alive.ones[agree], alive.zeros[agree])
        yield alive
