"""Turning a box of coarse cells into the rectangle that the learner meant."""

import math
from collections.abc import Sequence

import numpy as np

from pactui.theory.arrays import Array
from pactui.theory.concepts.boxes import Box
from pactui.theory.notation.coordinates import Point


def cell_of(places: Array, cells: tuple[int, int]) -> Array:
    scaled = np.asarray(places, float) * cells
    return np.asarray(np.minimum(np.maximum(scaled, 0), (cells[0] - 1, cells[1] - 1)), int)


def snapped_box(corners: Sequence[Point], cells: tuple[int, int], x: Array, y: Array) -> Box:
    """The box over these corners' cells. It holds every positive that it seems to hold.

    Where a negative shares the edge's row or column with a positive and lies beyond it, no cell
    could part them, so the edge goes between the two.
    """
    first, last = np.sort(cell_of(np.array(corners), cells), axis=0)
    at = cell_of(x, cells)
    held = ((at >= first) & (at <= last)).all(axis=1)

    def edge(axis: int, cell: int, outward: int) -> float:
        border = (cell + (outward > 0)) / cells[axis]
        # Three decimals, just inside the cell, unless an example lies closer to its border.
        rounded = (
            border if border in (0, 1) else outward * math.ceil(outward * border * 1000 - 1) / 1000
        )
        along, in_band = outward * x[:, axis], held & (at[:, axis] == cell)
        reach = along[in_band].max(initial=outward * rounded)
        if (in_band & y).any():
            outermost = along[in_band & y].max()
            beyond = along[in_band & ~y & (along > outermost)]
            if len(beyond):
                reach = (outermost + beyond.min()) / 2
        return float(outward * reach)

    low = [edge(axis, first[axis], -1) for axis in (0, 1)]
    return Box(np.array(low), np.array([edge(axis, last[axis], 1) for axis in (0, 1)]))
