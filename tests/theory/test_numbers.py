import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pactui.theory.errors import InputError
from pactui.theory.notation.numbers import evaluate, read_share, show


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("ceil(40 ln 80)", 176),
        ("⌈40·ln(80)⌉", 176),
        ("4/0.1 ln(4/0.05)", 40 * math.log(80)),
        ("ceil(30 * 0.1)", 3),
        ("ceil(ln 125 / ln 5)", 3),
        (" 1 / 3 ", 1 / 3),
        ("5%", 0.05),
        ("1e-3", 0.001),
        ("0,25", 0.25),
        ("1,000,000", 10**6),
        ("−2^2", -4),
        ("2^3^2", 512),
        ("2**-1", 0.5),
        ("(1 − 0.1)²", 0.81),
        ("ln(80)^2", math.log(80) ** 2),
        ("ln 2^3", math.log(8)),
        ("log₂ 8 + log2(4) + LOG10(100)", 7),
        ("4e^(-2)", 4 / math.e**2),
        ("C(5,2) - 3 - 2", 5),
        ("8/4/2", 1),
        ("ln(3^5000)", 5000 * math.log(3)),
    ],
)
def test_reads_what_people_type(text, value):
    assert evaluate(text) == pytest.approx(value, rel=1e-12)


def test_big_whole_numbers_stay_exact():
    assert evaluate("3^100 + 1") == 3**100 + 1


def test_variables_come_from_the_caller():
    assert evaluate("2^n / ε", {"n": Fraction(3), "epsilon": Fraction(1, 2)}.get) == 16


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("log 80", "Which base"),
        ("log20", "Which base"),
        ("1,000", "1000 or as 1.000"),
        ("2*1,000", "ambiguous"),
        ("1 000", "goes wrong at"),
        ("(1 + 2", "brackets"),
        ("1 +", "ends too soon"),
        ("1/0", "divides by zero"),
        ("ln 0", "no value"),
        ("(-8)^0.5", "no value"),
        ("9^9^9", "too large"),
        ("1e999999", "too large"),
        ("exp(700) * exp(700)", "too large"),
        ("sqrt(1, 2) + max(1, 2)", "wrong number"),
        ("answer", "no value here"),
        ("__import__('os')", "Cannot read"),
        ("", "Type a number"),
        ("1" + "+1" * 6000, "too long"),
    ],
)
def test_bad_input_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(text)


def test_depth_does_not_exhaust_the_stack():
    assert evaluate("(" * 3000 + "-" * 3000 + "2" + ")" * 3000) == 2


@pytest.mark.parametrize("text", ["0", "1", "1.5", "-0.1", "1 - 1e-30"])
def test_a_share_lies_strictly_inside(text):
    with pytest.raises(InputError, match="strictly between 0 and 1"):
        read_share("ε", text)


@given(
    st.lists(
        st.sampled_from([*"0129.+-*/^()%, e²", "ln", "ceil", "C(", "sqrt", "exp"]), max_size=12
    )
)
def test_any_text_gives_a_finite_value_or_an_input_error(pieces):
    with suppress(InputError):
        Fraction(evaluate("".join(pieces)))


def test_a_shown_number_looks_whole_only_if_it_is():
    shown = [show(value) for value in (11, 10.9658, 175.281, 3744.96, 0.99996, 0.25, 2**-20)]
    assert shown == ["11", "10.97", "175.3", "3744.96", "0.99996", "0.25", "9.54e-7"]


@given(st.floats(1e-30, 1e30))
def test_shown_numbers_read_back(value):
    assert evaluate(show(value)) == pytest.approx(value, rel=0.006)
