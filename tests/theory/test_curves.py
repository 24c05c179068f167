"""Curves from real trials, against closed forms and the theorems."""

import numpy as np
import pytest
from scipy import stats

from pactui.theory import bounds
from pactui.theory.concepts.boxes import Interval, Rectangles, Thresholds
from pactui.theory.concepts.conjunctions import Conjunctions
from pactui.theory.experiments import Results, least_enough
from pactui.theory.learners.table import make_learner
from pactui.theory.notation.numbers import ceil
from pactui.theory.problems import Problem, Tuning

SQUARE = "0.25..0.75 x 0.25..0.75"


def asks(name, concepts):
    return make_learner(
        name, Problem(concepts, None, concepts.distribution("uniform")), Tuning()
    ).enough


def run(concepts, target, name, sizes, trials, distribution="uniform", epsilon=0.1, delta=0.05):
    problem = Problem(concepts, concepts.read(target), concepts.distribution(distribution))
    learner = make_learner(name, problem, Tuning(epsilon, delta))
    return problem.curve(learner, sizes or [learner.enough], trials, seed=5).finish()


def test_tightest_fit_mean_error_matches_its_closed_form():
    sizes, expected = [10, 50, 176], []
    for m in sizes:
        k = np.arange(1, m + 1)
        expected.append(0.25 * (1 - stats.binom.pmf(k, m, 0.25) @ ((k - 1) / (k + 1)) ** 2))
    assert expected == pytest.approx([0.20434, 0.07185, 0.02208], abs=5e-6)
    measured = run(Rectangles(), SQUARE, "tightest-fit", sizes, 100_000).mean()
    assert measured == pytest.approx(expected, rel=0.005)


def test_tightest_fit_first_meets_its_promise_at_71():
    sizes = [50, 68, 69, 70, 71, 72, 73]
    rates = run(Rectangles(), SQUARE, "tightest-fit", sizes, 400_000).share_above(0.1)
    assert rates[0] == pytest.approx(0.1897, abs=0.002)
    assert least_enough(sizes, rates, 0.05) == 71


def test_elimination_mean_error_matches_its_closed_form():
    sizes, expected = [10, 40], []
    for m in sizes:
        k = np.arange(1, m + 1)
        expected.append((1 - stats.binom.pmf(k, m, 1 / 8) @ (1 - 2.0**-k) ** 17) / 8)
    assert expected == pytest.approx([0.12229, 0.06087], abs=5e-6)
    measured = run(Conjunctions(20), "x1 & !x7 & x20", "elimination", sizes, 100_000).mean()
    assert measured == pytest.approx(expected, rel=0.008)


def test_threshold_fails_at_exactly_the_rate_of_missing_one_strip():
    rate = run(Thresholds(), "0.4", "tightest-fit", [20], 100_000).share_above(0.1)
    assert rate == pytest.approx([0.9**20], abs=0.004)


@pytest.mark.parametrize(
    ("concepts", "target", "learner", "distribution"),
    [
        *[
            (Rectangles(), "0.1..0.8 x 0.2..0.9", "tightest-fit", d)
            for d in Rectangles.distributions
        ],
        (Interval(), "0.2..0.7", "tightest-fit", "bell"),
        (Thresholds(), "x >= 0.3", "tightest-fit", "clusters"),
        (Conjunctions(20), "x1 & x2", "elimination", "uniform"),
        (Conjunctions(100), "x1 & x99", "elimination", "mostly-ones"),
        (Conjunctions(20), "x2 & x5 & x7", "two-stage", "uniform"),
    ],
)
def test_the_prescribed_sample_is_enough_and_a_tiny_one_is_not(
    concepts, target, learner, distribution
):
    enough = asks(learner, concepts)
    few, plenty = run(concepts, target, learner, [4, enough], 4000, distribution).share_above(0.1)
    assert plenty <= 0.05 < few


def test_two_stage_outputs_zero_for_a_rare_target():
    results = run(Conjunctions(10), "x1 & x2 & x3 & x4 & x5 & x6", "two-stage", None, 200)
    assert (results.values == 1 / 64).all()


def test_two_stage_keeps_a_needless_variable_at_the_stated_rate():
    # k = ⌈log₂(3·4/0.9) + 1⌉ = 5, and three variables each survive with chance 2^(1−5).
    results = run(Conjunctions(4), "x1", "two-stage", [300], 50_000, delta=0.9)
    assert results.share_above(0) == pytest.approx([1 - (15 / 16) ** 3], abs=0.006)


def test_two_stage_asks_for_fewer_examples_than_elimination_only_past_345_variables():
    wins = [
        asks("two-stage", Conjunctions(n)) < asks("elimination", Conjunctions(n))
        for n in (345, 346)
    ]
    assert wins == [False, True]


def test_two_stage_fails_off_the_uniform_distribution():
    results = run(Conjunctions(20), "x2 & x5 & x7", "two-stage", None, 500, "mostly-ones")
    assert results.share_above(0.1)[0] > 0.5


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        (bounds.strips(0.1, 0.05), 176),
        (bounds.occam(0.1, 0.05, 973), 99),
        (bounds.occam(0.1, 0.05, 3**20 + 1), 250),
        (bounds.coefficient(0.1, 0.05), 738),
        (bounds.coefficient(0.1, 0.05, 2**20), 3511),
        (bounds.hoeffding(0.1, 0.05), 185),
        (bounds.agnostic(0.1, 0.05, 100), 1659),
        (bounds.vc(0.1, 0.05, 4), 2461),
    ],
)
def test_bounds(samples, expected):
    assert ceil(samples) == expected


@pytest.mark.parametrize("bias", [0.1, 0.5])
def test_hoeffding_band_holds_for_the_exact_binomial(bias):
    heads = np.arange(201)
    outside = abs(heads / 200 - bias) > bounds.hoeffding_radius(200, 0.05)
    assert 0 < stats.binom.pmf(heads[outside], 200, bias).sum() <= 0.05


def test_an_error_of_exactly_epsilon_is_no_failure():
    results = Results(np.array([[0.1] * 19 + [0.2]], np.float32))
    assert results.share_above(0.1) == [0.05]
    assert results.quantile(0.05) == pytest.approx([0.1])
    assert results.quantile(0.049) == pytest.approx([0.2])
