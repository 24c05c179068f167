"""The loop for conjunctions, on a table of bits."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from pactui.activities.labs import knobs
from pactui.activities.labs.base import LabSpec
from pactui.activities.labs.loop import LoopLab, LoopState, Numbers
from pactui.activities.labs.loop_goals import Consistent
from pactui.activities.pictures import BitRow, BitTable, Line, figure
from pactui.activities.verdicts import RIGHT, Reply, wrong
from pactui.theory.arrays import Array, Rng
from pactui.theory.concepts.conjunctions import Conjunction, Conjunctions, elimination, literal_name
from pactui.theory.distributions import pack, unpack
from pactui.theory.errors import InputError
from pactui.theory.experiments import Problem

MOST_ROWS = 60


class ConjunctionSpec(LabSpec, kw_only=True):
    literals: tuple[int, int] = (2, 4)  # how many the target has
    target: list[int] = []  # or the target itself, as signed indices


class Eliminate(Consistent):
    """`eliminate N`: keep exactly the literals that no positive example contradicts."""

    def survivors(self) -> Conjunction:
        concepts: Any = self.lab.problem(None).concepts
        return elimination(*self.lab.sample(), concepts.empty())

    def grade(self) -> Reply:
        yours, due = set(self.lab.guess().literals()), set(self.survivors().literals())
        if yours - due:
            literal = min(yours - due, key=abs)
            bit = f"x{abs(literal)} = {int(literal < 0)}"
            return wrong(f"A + row has {bit}, so {literal_name(literal)} cannot be in the target.")
        if due - yours:
            literal = literal_name(min(due - yours, key=abs))
            return wrong(f"{literal} is true in every + row, so keep it. Only + rows strike out.")
        return RIGHT

    def solve(self) -> Iterator[str]:
        yield from self.prepare()
        yield f"guess {self.survivors()}"

    def fumble(self) -> Iterator[str]:
        yield from self.prepare()
        yield f"guess {' & '.join(map(literal_name, self.survivors().literals()[1:])) or 1}"


class ConjunctionLab(LoopLab[ConjunctionSpec, LoopState]):
    spec_type, state_type = ConjunctionSpec, LoopState
    usage = {
        "draw 10": "the oracle draws examples",
        "fill 50": "it draws until there are that many",
        "pick 01101001": "ask for one point's label",
        "guess x1 & !x3": "any formula that equals a conjunction",
        "reveal": "show the truth and the errors",
    }
    all_knobs = LoopLab.all_knobs | {
        "n": knobs.whole("n", 8, (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40, 64)),
        "distribution": knobs.named("D", "distribution", Conjunctions.distributions),
        "learner": knobs.named("learner", "learner", ("elimination", "two-stage")),
    }
    usual_knobs = ("n", "m", "epsilon", "delta", "distribution")
    goals = LoopLab.goals | {"eliminate": Eliminate}
    readout_rows = 3
    legend = (
        "Each row is an example, with its label on the left: + or − if drawn, ⊕ or ⊖ if picked. "
        "Positive rows come first, and PgDn scrolls. Above them are the literals that your guess "
        "keeps, with · for those struck out; ✗ marks a row that it gets wrong. After the reveal "
        "the algorithm's literals and the truth's stand there too."
    )
    dtype = np.uint64
    log_errors = False  # errors reach exactly 0

    def concepts(self) -> Conjunctions:
        return Conjunctions(self.setting("n"))

    def problem(self, target: Any) -> Problem:
        concepts = self.concepts()
        return Problem(concepts, target, concepts.distribution(self.setting("distribution")))

    def broken_assumption(self) -> str:
        skewed = self.setting("distribution") != "uniform"
        return "D is not uniform" if skewed and self.learner().uniform_only else ""

    def choose_target(self, rng: Rng) -> Conjunction:
        n = self.setting("n")
        if self.spec.target:
            return Conjunction.of([i for i in self.spec.target if abs(i) <= n], n)
        return self.concepts().random_target(rng, self.spec.literals)

    def encode(self, concept: Conjunction) -> Numbers:
        return list(concept.literals())

    def decode(self, numbers: Numbers) -> Conjunction:
        return Conjunction.of(map(int, numbers), self.setting("n"))

    def read_point(self, text: str) -> Array:
        bits, n = re.sub(r"[\s,]", "", text), self.setting("n")
        if not re.fullmatch(f"[01]{{{n}}}", bits):
            raise InputError(f"A point here is {n} bits, like {self.some_point()}.")
        return pack(np.array([bit == "1" for bit in bits]))

    def some_point(self) -> str:
        return ("01" * 32)[: self.setting("n")]

    def learner_name(self) -> str:
        return str(self.setting("learner"))

    def after_setting(self, name: str) -> str:
        return self.do_again("") if name == "n" else super().after_setting(name)

    def board(self) -> BitTable:
        (x, y), n, wrongly = self.sample(), self.setting("n"), self.misjudged()
        newest_first = np.arange(len(y))[::-1]
        # The few rows that matter come first: a pick just made, the guess's mistakes, positives.
        rank = 4 - 2 * wrongly[newest_first] - y[newest_first]
        if self.state.picked[-1:] == [len(y) - 1]:
            rank[0] = 0
        order = newest_first[np.argsort(rank, kind="stable")].tolist()
        if len(order) > MOST_ROWS:  # so that some negatives can always be scrolled to
            order = order[: MOST_ROWS - 10] + order[-10:]
        picked, others = set(self.state.picked), []
        if self.state.revealed:
            others = [("algo", "algorithm", self.algorithm()), ("truth", "truth", self.target())]
        return BitTable(
            n=n,
            rows=[
                BitRow(bits, bool(y[i]), i in picked, bool(wrongly[i]))
                for i, bits in zip(order, unpack(x[order], n).tolist(), strict=True)
            ],
            total=len(y),
            kept=frozenset(map(int, self.state.guesses[-1].concept))
            if self.state.guesses
            else None,
            others=[(name, role, frozenset(h.literals())) for name, role, h in others],
        )

    def readout(self) -> list[Line]:
        tally = [*self.tally(), (f" · {self.fact_positives():,} positive", "dim")]
        if not self.state.revealed:
            return [tally]
        players = [("You", "you", self.guess())] * bool(self.state.guesses)
        players.append((f"Algo ({self.learner_name()})", "algorithm", self.algorithm()))
        errors = [[(f"{name:<20}error {figure(self.error(h))}", role)] for name, role, h in players]
        return [*errors, tally]

    def fact_target(self) -> str | None:
        return str(self.target()) if self.state.revealed else None

    def fact_literals(self) -> int | None:
        return len(self.state.target) if self.state.revealed else None
