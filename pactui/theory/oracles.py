"""Oracles: they hide the target, hand out labels, and count what was asked."""

from typing import NamedTuple

import numpy as np

from pactui.theory.arrays import Array, Rng
from pactui.theory.concepts.base import Concept
from pactui.theory.distributions import Distribution


class Flaws(NamedTuple):
    """Ways to break the PAC model's assumptions. The default breaks none."""

    noise: float = 0.0  # the chance that a label is flipped
    repeat: float = 0.0  # the chance that a draw is the previous point again
    supply: Distribution | None = None  # where examples come from, if not from D


FAIR = Flaws()


class ExampleOracle:
    def __init__(
        self,
        target: Concept,
        distribution: Distribution,
        rng: Rng,
        flaws: Flaws = FAIR,
        previous: Array | None = None,
    ) -> None:
        self.drawn = 0
        self._target = target
        self._supply = flaws.supply or distribution
        self._rng = rng
        self._flaws = flaws
        self._previous = previous

    def draw(self, trials: int, m: int) -> tuple[Array, Array]:
        """The next m examples of each trial."""
        x = self._supply.draw(self._rng, trials, m)
        if self._flaws.repeat:
            x = self._with_repeats(x)
        y = self._target(x)
        if self._flaws.noise:
            y ^= self._flaws.noise > self._rng.random((m, trials), np.float32).T
        self.drawn += m
        return x, y

    def _with_repeats(self, x: Array) -> Array:
        trials, m, width = x.shape
        fresh = self._rng.random((m, trials), np.float32) >= self._flaws.repeat
        latest = np.maximum.accumulate(fresh * np.arange(1, m + 1, dtype=np.int32)[:, None])
        before = x[:, :1] if self._previous is None else self._previous
        pool = np.concatenate([before.T, x.T], axis=1).reshape(width, -1)
        x = np.asarray(pool.take(latest * trials + np.arange(trials), axis=1).T)
        self._previous = x[:, -1:]
        return x


class MembershipOracle:
    """Labels any point that it is asked about."""

    def __init__(self, target: Concept) -> None:
        self.queries = 0
        self._target = target

    def ask(self, x: Array) -> Array:
        self.queries += x[..., 0].size
        return self._target(x)
