"""Conjunctions of literals over n bits. Points and sets of variables are packed into words."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pactui.theory.arrays import Array, Rng
from pactui.theory.concepts.base import EMPTY_WORDS, Learnable
from pactui.theory.distributions import BIT_BIASES, WORD, Bits, pack, unpack
from pactui.theory.errors import InputError, look_up, quoted
from pactui.theory.notation.formulas import Formula

MOST_TABULATED = 20


def literal_name(literal: int) -> str:
    return f"{'¬' * (literal < 0)}x{abs(literal)}"


class Conjunction(NamedTuple):
    """The variables in `ones` must be 1 and those in `zeros` 0. One in both makes it constant 0."""

    ones: Array
    zeros: Array

    @classmethod
    def of(cls, literals: Iterable[int], n: int) -> "Conjunction":
        """From signed indices: 3 is x3 and −3 is ¬x3."""
        bits = np.zeros((2, n), bool)
        for literal in literals:
            bits[int(literal < 0), abs(literal) - 1] = True
        return cls(*pack(bits))

    def __call__(self, x: Array) -> Array:
        wrong = (x ^ self.ones) & (self.ones | self.zeros)
        return np.asarray((np.bitwise_or.reduce(wrong, axis=-1) == 0) & ~self.is_empty())

    def __str__(self) -> str:
        if self.is_empty():
            return "0"
        return " ∧ ".join(map(literal_name, self.literals())) or "1"

    def literals(self) -> list[int]:
        ones, zeros = (np.flatnonzero(unpack(words, WORD * len(words))) + 1 for words in self)
        return sorted([*ones.tolist(), *(-zeros).tolist()], key=abs)

    def is_empty(self) -> Array:
        return np.asarray((self.ones & self.zeros).any(axis=-1))

    def mass(self, distribution: Bits) -> Array:
        ones, zeros = (np.bitwise_count(words).sum(axis=-1) for words in self)
        bias = distribution.bias
        return np.where(self.is_empty(), 0, bias**ones * (1 - bias) ** zeros)


def elimination(x: Array, y: Array, h: Conjunction) -> Conjunction:
    """Strike from h every literal that a positive example makes false."""
    positive = np.negative(y[..., None], dtype=np.uint64)  # all ones, or all zeros
    ones = x & positive
    return Conjunction(
        h.ones & ~np.bitwise_or.reduce(ones ^ positive, axis=-2),
        h.zeros & ~np.bitwise_or.reduce(ones, axis=-2),
    )


class Conjunctions(Learnable):
    name = noun = "conjunction"
    example = "x1 & !x3"
    distributions = tuple(BIT_BIASES)
    sizes = {"n": 10_000}

    def __init__(self, n: int = 20) -> None:
        self.n = n
        self.width = -(-n // WORD)
        self.size = 3**n + 1

    def empty(self) -> Conjunction:
        """All 2n literals: the constant 0, from which elimination starts."""
        return Conjunction(*pack(np.ones((2, self.n), bool)))

    def read(self, text: str) -> Conjunction:
        """By meaning: any formula that equals a conjunction will do."""
        if text.strip().lower() in EMPTY_WORDS:
            return self.empty()
        formula = Formula(text)
        if formula.variables and formula.variables[-1] > self.n:
            raise InputError(f"There is no x{formula.variables[-1]}: n is {self.n}.")
        literals = formula.literals()
        if literals is None:
            if len(formula.variables) > MOST_TABULATED:
                raise InputError(f"Past {MOST_TABULATED} variables, write a plain AND of literals.")
            table = formula.truth_table()
            if not table.any():
                return self.empty()
            literals = [
                sign * variable
                for axis, variable in enumerate(formula.variables)
                for sign, other in ((1, 0), (-1, 1))
                if not table.take(other, axis).any()
            ]
            if table.sum() != 2 ** (len(formula.variables) - len(literals)):
                raise InputError(
                    f"{quoted(text)} is not a conjunction. Join literals with &: {self.example}."
                )
        return Conjunction.of(literals, self.n)

    def distribution(self, name: str) -> Bits:
        return Bits(self.n, look_up("distribution", name, BIT_BIASES))

    def random_target(self, rng: Rng, literals: tuple[int, int] = (2, 4)) -> Conjunction:
        """Few literals, or a positive example would hardly ever come."""
        count = min(self.n, int(rng.integers(literals[0], literals[1] + 1)))
        variables = rng.choice(self.n, count, replace=False) + 1
        return Conjunction.of((variables * rng.choice([-1, 1], count)).tolist(), self.n)

    def error(self, h: Conjunction, f: Conjunction, distribution: Bits) -> Array:
        both = Conjunction(h.ones | f.ones, h.zeros | f.zeros).mass(distribution)
        return np.asarray((h.mass(distribution) - both) + (f.mass(distribution) - both))
