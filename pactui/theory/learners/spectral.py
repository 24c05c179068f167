"""Learners that estimate some Fourier coefficients, and output the sign of their sum."""

import math
from typing import Any

import numpy as np

from pactui.theory import bounds, fourier
from pactui.theory.arrays import Array, Rng
from pactui.theory.concepts.cube import Table
from pactui.theory.distributions import unless_uniform
from pactui.theory.errors import InputError
from pactui.theory.notation.numbers import ceil
from pactui.theory.oracles import MembershipOracle
from pactui.theory.problems import Learner, Problem, Tuning


def sign_of(coefficients: Array) -> Table:
    return Table(fourier.transform(coefficients) < 0)


def low_degree(problem: Problem, tuning: Tuning) -> Learner:
    """The target's spectrum is used only to state the guarantee."""
    concepts: Any = problem.concepts
    n, epsilon, count = concepts.n, tuning.epsilon, bounds.sauer(concepts.n, tuning.degree)
    low = fourier.degrees(n) <= tuning.degree
    exact = fourier.spectrum(concepts.table(problem.target))
    above = float((exact.astype(float) ** 2 * ~low).sum(axis=-1).mean())
    return Learner(
        lambda m: above + count / m,
        ceil(bounds.coefficient(math.sqrt(epsilon / (2 * count)), tuning.delta, count)),
        np.zeros(concepts.points, np.float32),
        lambda x, y, sums: sums + fourier.tally(x, y, n),
        lambda sums: sign_of(fourier.transform(sums) * low),  # dividing by m changes no sign
        on_average=True,
        caveat=unless_uniform(problem.distribution),
        shortfall=""
        if above <= epsilon / 2
        else f"weight {above:.3g} lies above degree {tuning.degree}",
        per_example=2,
        per_output=16 * concepts.points,
    )


def kushilevitz_mansour(problem: Problem, tuning: Tuning) -> Learner:
    concepts: Any = problem.concepts
    if problem.flaws.noise:
        raise InputError("kushilevitz-mansour asks for true labels. Drop the noise.")
    full = fourier.Search.plan(concepts.n, tuning.tau, tuning.delta)
    exact = fourier.spectrum(concepts.table(problem.target)).astype(float)
    # It may miss any coefficient below τ, and each one that it finds is off by its margin at most.
    light = float((exact[abs(exact) < tuning.tau] ** 2).sum())
    allowed = light + int((abs(exact) >= tuning.tau / 2).sum()) * full.margin**2

    def spend(budget: int, rng: Rng, trials: int) -> Table:
        found = np.zeros((trials, concepts.points), np.float32)
        for coefficients in found:
            sets, values = full.within(budget).run(MembershipOracle(problem.target), rng)
            coefficients[sets] = values
        return sign_of(found)

    return Learner(
        lambda m: allowed if m >= full.queries else math.inf,
        full.queries,
        spend=spend,
        caveat=unless_uniform(problem.distribution),
        shortfall="" if allowed <= tuning.epsilon else f"weight {light:.3g} lies below τ",
        tuned=True,
        per_example=8,
        per_output=16 * concepts.points + 50_000 * concepts.n,
    )
