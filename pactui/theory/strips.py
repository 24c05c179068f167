"""The four strips of the rectangle proof."""

from typing import NamedTuple

import numpy as np

from pactui.theory.arrays import Array
from pactui.theory.concepts.boxes import Box
from pactui.theory.distributions import Grid

# The axis that each strip grows along, and whether it starts from the high end.
SIDES = {"left": (0, False), "right": (0, True), "bottom": (1, False), "top": (1, True)}


class Strip(NamedTuple):
    side: str
    box: Box

    def missed_by(self, h: Box) -> Array:
        """A tightest fit reaches into the strip exactly when an example fell in it."""
        axis, from_high = SIDES[self.side]
        if from_high:
            return np.asarray(h.high[..., axis] < self.box.low[axis])
        return np.asarray(h.low[..., axis] > self.box.high[axis])


def four_strips(f: Box, distribution: Grid, epsilon: float) -> list[Strip]:
    """The thinnest strip of mass ε/4 inside each side of f. None if f has mass at most ε."""
    if distribution.mass(*f) <= epsilon:
        return []
    strips = []
    for side, (axis, from_high) in SIDES.items():
        # Mass is linear in the inner edge's place between the grid's lines.
        lines = np.clip(np.linspace(0, 1, distribution.cells + 1), f.low[axis], f.high[axis])
        edges = lines[::-1] if from_high else lines
        low, high = (np.tile(corner, (len(edges), 1)) for corner in f)
        moving = low if from_high else high
        moving[:, axis] = edges
        masses = distribution.mass(low, high)
        i = int(np.argmax(masses >= epsilon / 4))
        moving[i, axis] = np.interp(epsilon / 4, masses[i - 1 : i + 1], edges[i - 1 : i + 1])
        strips.append(Strip(side, Box(low[i], high[i])))
    return strips
