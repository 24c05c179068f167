from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pactui.theory.arrays import generator
from pactui.theory.concepts.conjunctions import Conjunction, Conjunctions, elimination
from pactui.theory.distributions import Bits, pack, unpack
from pactui.theory.errors import InputError
from pactui.theory.learners.brute_force import VersionSpace
from pactui.theory.notation.formulas import Formula
from pactui.theory.problems import Problem

N = 4
CUBE = np.array(list(product([False, True], repeat=N)))
literal_sets = st.sets(st.integers(-N, N).filter(bool), max_size=5)


def holds(literals, bits):
    return all(bits[abs(i) - 1] == (i > 0) for i in literals)


def test_operators_bind_in_the_stated_order():
    formula = Formula("x1 & !x3 | maj(x2, x4, x5) ^ x6")
    words = Formula("X1 and not x3 or maj(x2,x4,x5) xor x6")
    signs = Formula("x₁ ∧ ¬x₃ ∨ maj(x2,x4,x5) ⊕ x6")
    for a, b, c, d, e, f in product([0, 1], repeat=6):
        expected = (a and not c) or ((b + d + e >= 2) != f)
        assert {g.truth_table()[a, b, c, d, e, f] for g in (formula, words, signs)} == {expected}


@pytest.mark.parametrize(
    "text",
    ["x1 & !x3", "!x3 & x1", "not (x3 or not x1)", "x1 & !x3 & (x2 | !x2)", "!!x1 & !x3 & 1"],
)
def test_a_guess_is_read_by_its_meaning(text):
    assert Conjunctions(N).read(text).literals() == [1, -3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x1 | x2", "not a conjunction"),
        ("!(x1 & x2)", "not a conjunction"),
        ("x1 &", "ends too soon"),
        ("x1 x2", "goes wrong at"),
        ("x5", "no x5"),
        ("x0", "start at x1"),
        ("maj(x1, x2)", "odd number"),
    ],
)
def test_a_bad_formula_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Conjunctions(N).read(text)


@given(literal_sets, literal_sets, st.sampled_from([1 / 2, 7 / 8, 1 / 8]))
def test_error_equals_a_sum_over_the_cube(f, h, bias):
    expected = sum(
        bias ** bits.sum() * (1 - bias) ** (N - bits.sum())
        for bits in CUBE
        if holds(f, bits) != holds(h, bits)
    )
    error = Conjunctions(N).error(Conjunction.of(h, N), Conjunction.of(f, N), Bits(N, bias))
    assert error == pytest.approx(expected, abs=1e-12)


@given(literal_sets, st.lists(st.integers(0, 2**N - 1), max_size=8))
def test_elimination_and_brute_force_agree_with_the_definition(target, rows):
    bits = CUBE[rows]
    y = np.array([holds(target, row) for row in bits], bool)
    h = elimination(pack(bits), y, Conjunctions(N).empty())
    every = [i for i in range(-N, N + 1) if i]
    assert set(h.literals()) == {i for i in every if all(holds([i], row) for row in bits[y])}
    assert (h(pack(bits)) == y).all()
    space = VersionSpace(Problem(Conjunctions(N), Conjunction.of(target, N), Bits(N, 0.5)))
    alive = space.update(pack(bits), y, space.everyone)
    choices = product(*[([], [i], [-i]) for i in range(1, N + 1)])
    candidates = [[1, -1], *([i for part in choice for i in part] for choice in choices)]
    consistent = [c for c in candidates if [holds(c, row) for row in bits] == y.tolist()]
    assert np.bitwise_count(alive).sum() == len(consistent)


def test_there_are_three_to_the_n_plus_one_functions():
    everything = Conjunctions(N).members
    tables = np.array([everything(point) for point in pack(CUBE).astype(np.uint16)]).T
    assert len(tables) == len({tuple(table) for table in tables}) == 3**N + 1


@pytest.mark.parametrize("bias", [1 / 2, 7 / 8, 1 / 8])
def test_bits_have_their_bias_past_one_word(bias):
    bits = unpack(Bits(70, bias).draw(generator(0), 100, 200), 128).reshape(-1, 128)
    assert np.allclose(bits[:, :70].mean(axis=0), bias, atol=0.015)
    assert not bits[:, 70:].any()
