"""Brute force against elimination on the same samples, as n grows."""

import numpy as np

from pactui.activities.labs import knobs
from pactui.activities.labs.base import Lab, LabSpec, LabState, Plot
from pactui.activities.labs.curves import progress
from pactui.activities.pictures import Chart, Series
from pactui.theory.arrays import Array, Rng
from pactui.theory.concepts.base import taken
from pactui.theory.concepts.conjunctions import Conjunctions, elimination
from pactui.theory.experiments import Experiment
from pactui.theory.oracles import ExampleOracle

SIZES = range(2, 14)
EXAMPLES = 100
RACES = 5


def work(n: int, rng: Rng) -> tuple[int, int]:
    """Tests of one candidate against one example: conjunctions for one, literals for the other."""
    concepts = Conjunctions(n)
    oracle = ExampleOracle(
        concepts.random_target(rng, (2, 3)), concepts.distribution("uniform"), rng
    )
    (x,), (y,) = oracle.draw(1, EXAMPLES)
    slow, alive = 0, concepts.members
    for point, label in zip(x.astype(alive.ones.dtype), y, strict=True):
        slow += len(alive.ones)
        alive = taken(alive, alive(point) == label)
    fast, h = 0, concepts.empty()
    for positive in x[y]:
        fast += int(np.bitwise_count(h).sum())
        h = elimination(positive[None], np.ones(1, bool), h)
    return slow, fast


class RaceLab(Lab[LabSpec, LabState]):
    spec_type, state_type = LabSpec, LabState
    all_knobs = {"n": knobs.whole("n", 4, SIZES)}
    usual_knobs = ("n",)
    has_board = False
    legend = "Both learners really run, on the same 100 examples, and their tests are counted."

    def sizes(self) -> list[int]:
        return list(range(SIZES[0], self.setting("n") + 1))

    def races(self) -> Experiment:
        sizes = self.sizes()

        def run(rng: Rng, _: int) -> Array:
            return np.array([work(n, rng) for n in sizes]).reshape(-1, 1)

        inputs = (self.state.round, sizes[-1])
        return self.remembered(
            "race", inputs, lambda s: Experiment(run, 2 * len(sizes), RACES, s, 1)
        )

    def chart(self) -> Chart:
        experiment, sizes = self.races(), self.sizes()
        series, caption = [], ""
        if experiment.done:
            slow, fast = experiment.so_far().mean().reshape(-1, 2).T.tolist()
            series = [
                Series("brute force", "quantile", sizes, slow),
                Series("elimination", "mean", sizes, fast),
            ]
            caption = f"At n = {sizes[-1]}: {slow[-1]:,.0f} tests against {fast[-1]:,.0f}."
        return Chart(
            x_label="variables n",
            y_label="tests",
            source=progress(experiment),
            series=series,
            x_range=(SIZES[0], SIZES[-1]),
            y_range=(10, 3e7),
            log_y=True,
            caption=caption,
        )

    def plots(self) -> dict[str, Plot]:
        return {"race": Plot("Race", self.chart, self.races)}
