"""Spectra against the definition, and the Fourier learners against their theorems."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import hadamard

from pactui.theory import bounds, fourier
from pactui.theory.arrays import generator
from pactui.theory.concepts.cube import Formulas
from pactui.theory.errors import InputError
from pactui.theory.learners.table import make_learner
from pactui.theory.notation.formulas import Formula
from pactui.theory.notation.numbers import ceil
from pactui.theory.oracles import MembershipOracle
from pactui.theory.problems import Problem, Tuning

N = 6
TREE = "x1 & (x2 & x3 | !x2 & x4) | !x1 & x5"
# Each is a formula's text, with the same function written in Python.
formulas = st.recursive(
    st.integers(1, N).map(lambda i: (f"x{i}", lambda x: x[i - 1])),
    lambda inner: st.one_of(
        inner.map(lambda a: (f"!({a[0]})", lambda x: 1 - a[1](x))),
        st.tuples(inner, inner).map(
            lambda p: (f"({p[0][0]} & {p[1][0]})", lambda x: p[0][1](x) * p[1][1](x))
        ),
        st.tuples(inner, inner).map(
            lambda p: (f"({p[0][0]} ^ {p[1][0]})", lambda x: p[0][1](x) != p[1][1](x))
        ),
        st.tuples(inner, inner, inner).map(
            lambda p: (f"maj({','.join(a[0] for a in p)})", lambda x: sum(a[1](x) for a in p) > 1)
        ),
    ),
    max_leaves=10,
)


def problem_of(text, n):
    concepts = Formulas(n)
    return Problem(concepts, concepts.read(text), concepts.distribution("uniform"))


@given(formulas)
def test_spectra_equal_the_definition_and_parseval_holds(formula):
    text, function = formula
    cube = list(product([0, 1], repeat=N))
    signs = np.array([(-1) ** function(x) for x in cube])
    expected = {
        sum(bit << i for i, bit in enumerate(chosen)): np.mean(
            signs * (-1) ** (np.array(cube) @ chosen)
        )
        for chosen in cube
    }
    dense = fourier.spectrum(Formulas(N).read(text).bits)
    assert dict(enumerate(dense.tolist())) == expected
    sets, values = fourier.sparse_spectrum(Formula(text))
    assert dict(zip(sets.tolist(), values, strict=True)) == {s: v for s, v in expected.items() if v}
    assert (values**2).sum() == 1


@pytest.mark.parametrize("n", [0, 1, 5, 7, 11])
def test_the_transform_is_the_hadamard_matrix(n):
    values = generator(n).integers(-9, 9, (3, 2**n))
    assert np.array_equal(fourier.transform(values), values @ hadamard(2**n))


def test_majority_of_three():
    sets, values = fourier.sparse_spectrum(Formula("maj(x1, x2, x3)"))
    assert (sets.tolist(), values.tolist()) == ([1, 2, 4, 7], [0.5, 0.5, 0.5, -0.5])


@pytest.mark.parametrize("size", [1, 2**N])
def test_the_prescribed_sample_estimates_one_or_all_coefficients_and_a_small_one_does_not(size):
    problem, rates = problem_of(TREE, N), []
    for m in (30, ceil(bounds.coefficient(0.1, 0.05, size))):
        estimates = (
            fourier.transform(fourier.tally(*problem.oracle(generator(m)).draw(500, m), N)) / m
        )
        off = abs(estimates - fourier.spectrum(problem.target.bits))[:, :size]
        rates.append((off.max(axis=1) > 0.1).mean())
    assert rates[1] <= 0.05 < rates[0]


def test_low_degree_is_the_sign_of_the_estimated_terms():
    problem = problem_of(TREE, N)
    (x,), (y,) = problem.oracle(generator(0)).draw(1, 41)
    characters, low = hadamard(2**N), [s for s in range(2**N) if s.bit_count() <= 2]
    sums = (1 - 2 * y.astype(int)) @ characters[x[:, 0]][:, low]
    h = make_learner("low-degree", problem, Tuning(degree=2)).fit(x, y)
    assert np.array_equal(h.bits, characters[:, low] @ sums < 0)


@pytest.mark.parametrize(
    "text", [TREE, "maj(x1,x2,x3,x4,x5)", "x1 ^ x2 ^ x3 ^ x4", "x1 & x2 | x3 & x4"]
)
@pytest.mark.parametrize("degree", [0, 1, 3])
def test_low_degree_mean_error_is_under_its_bound(text, degree):
    problem, sizes = problem_of(text, N), [20, 100, 1000]
    learner = make_learner("low-degree", problem, Tuning(degree=degree))
    assert (
        problem.curve(learner, sizes, 200, 0).finish().mean() <= list(map(learner.promise, sizes))
    ).all()


@pytest.mark.parametrize(("name", "trials"), [("low-degree", 100), ("kushilevitz-mansour", 20)])
def test_the_prescribed_budget_learns_a_tree_and_a_small_one_does_not(name, trials):
    problem = problem_of(TREE, 5)
    learner = make_learner(name, problem, Tuning(degree=3, tau=0.25))
    assert not learner.shortfall
    few, enough = problem.curve(learner, [15, learner.enough], trials, 0).finish().share_above(0.1)
    assert enough <= 0.05 < few


def test_a_bucket_weighs_its_squared_coefficients():
    target = Formulas(N).read(TREE)
    exact = (fourier.spectrum(target.bits) ** 2).reshape(-1, 8).sum(axis=0)
    prefixes, oracle = np.arange(8, dtype=np.uint64), MembershipOracle(target)
    assert fourier.bucket_weights(oracle, N, 3, prefixes, 200_000, generator(0)) == pytest.approx(
        exact, abs=0.008
    )
    assert oracle.queries == 400_000


def test_goldreich_levin_at_32_variables_finds_the_heavy_and_nothing_light():
    # Six coefficients of 3/8, just above τ = 0.3, and ten of 1/8, just below τ/2.
    text = "maj(x3, x11, x17, x25, x32) ^ x1 ^ x20"
    sets, values = fourier.sparse_spectrum(Formula(text))
    exact = dict(zip(sets.tolist(), values, strict=True))
    heavy, search = {s for s in exact if abs(exact[s]) >= 0.3}, fourier.Search.plan(32, 0.3, 0.05)

    def succeeds(search, seed):
        oracle = MembershipOracle(Formulas(32).read(text))
        found, estimates = search.run(oracle, generator(seed))
        assert oracle.queries <= search.queries
        close = all(
            abs(e - exact.get(s, 0)) <= search.margin
            for s, e in zip(found.tolist(), estimates, strict=True)
        )
        return close and set(found.tolist()) == heavy

    assert len(heavy) == 6
    assert sum(succeeds(search, seed) for seed in range(20)) >= 19
    assert sum(succeeds(search.within(3000), seed) for seed in range(20)) < 19


def test_goldreich_levin_prunes_everything_when_nothing_is_heavy():
    bent = " ^ ".join(f"x{i} & x{i + 1}" for i in range(1, 32, 2))
    search, oracle = fourier.Search.plan(32, 0.3, 0.05), MembershipOracle(Formulas(32).read(bent))
    assert len(search.run(oracle, generator(0))[0]) == 0
    assert oracle.queries < search.queries / 4


def test_a_tiny_tau_is_refused_with_its_count():
    with pytest.raises(InputError, match=r"needs [\d,]+ queries.*Raise τ"):
        fourier.Search.plan(32, 0.01, 0.05)
