"""The array convention.

Points have shape (..., m, width) and labels (..., m). The leading axis, if there is one, counts
trials, so the same code serves one sample and a batch of thousands.
"""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.random import Generator

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
# A string, so that numpy.random is imported only when something is drawn.
Rng: TypeAlias = "Generator"


def generator(*seeds: int) -> Rng:
    """An independent stream for each tuple of seeds."""
    return np.random.Generator(
        np.random.SFC64(np.random.SeedSequence(seeds[0], spawn_key=seeds[1:]))
    )
