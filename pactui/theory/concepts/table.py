"""The table of concept classes."""

from collections.abc import Callable

from pactui.theory.concepts.base import ConceptClass, Geometric
from pactui.theory.concepts.boxes import Interval, Rectangles, Thresholds
from pactui.theory.concepts.conjunctions import Conjunctions
from pactui.theory.concepts.convex import ConvexSets
from pactui.theory.concepts.discs import Discs
from pactui.theory.concepts.halfplanes import HalfPlanes
from pactui.theory.concepts.intervals import Intervals

CLASSES: dict[str, type[ConceptClass]] = {
    kind.name: kind
    for kind in (
        Thresholds, Interval, Intervals, Rectangles, HalfPlanes, Discs, ConvexSets, Conjunctions
    )
}  # fmt: skip

GEOMETRIC: dict[str, Callable[[], Geometric]] = {
    name: kind for name, kind in CLASSES.items() if issubclass(kind, Geometric)
}
