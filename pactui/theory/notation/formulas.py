"""Boolean formulas: `x1 & !x3 | maj(x2, x4, x5) ^ x6`."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from pactui.theory.arrays import Array
from pactui.theory.errors import InputError, quoted
from pactui.theory.notation.grammar import pop_operands, to_postfix

GRAMMAR = r"""
?start: any
?any: parity | any ("|" | "||" | "∨" | "or") parity -> either
?parity: all | parity ("^" | "⊕" | "xor") all -> differ
?all: factor | all ("&" | "&&" | "∧" | "and") factor -> both
?factor: ("!" | "¬" | "~" | "not") factor -> negate
       | "(" any ")"
       | "maj" "(" any ("," any)* ")" -> majority
       | /x_?[0-9]{1,6}/ -> variable
       | /[01]|true|false/ -> constant
%ignore /\s+/
"""
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")

GATES: dict[str, Callable[..., Any]] = {
    "either": operator.or_,
    "differ": operator.xor,
    "both": operator.and_,
    "negate": operator.invert,
    "majority": lambda *votes: 2 * sum(vote.astype(np.int16) for vote in votes) > len(votes),
}


def _index(word: str) -> int:
    return int(word.lstrip("x_"))


class Formula:
    """A formula over x1, x2, …; `variables` lists the indices that it mentions."""

    def __init__(self, text: str) -> None:
        self._program = to_postfix(GRAMMAR, text.lower().translate(SUBSCRIPTS), "x1 & !x3")
        self.variables = sorted({_index(i.word) for i in self._program if i.rule == "variable"})
        if 0 in self.variables:
            raise InputError(f"Variables start at x1, but {quoted(text)} has x0.")
        if any(i.rule == "majority" and i.arity % 2 == 0 for i in self._program):
            raise InputError("maj needs an odd number of inputs, so that there is no tie.")

    def __call__(self, values: Mapping[int, Array]) -> Array:
        """Evaluate on Boolean arrays, one for each variable; they broadcast together."""
        stack: list[Any] = []
        for rule, word, arity in self._program:
            if rule == "variable":
                stack.append(values[_index(word)])
            elif rule == "constant":
                stack.append(np.bool_(word in ("1", "true")))
            else:
                stack.append(GATES[rule](*pop_operands(stack, arity)))
        return np.asarray(stack[0])

    def truth_table(self) -> Array:
        """One axis of length 2 for each of `variables`."""
        axes = np.ix_(*[[0, 1]] * len(self.variables))
        return self({v: axis == 1 for v, axis in zip(self.variables, axes, strict=True)})

    def over(self, variables: Sequence[int]) -> Array:
        """The flat truth table on these variables, which include its own. The first is lowest."""
        axes = dict(zip(variables, np.ix_(*[[0, 1]] * len(variables))[::-1], strict=True))
        values = self({v: axes[v] == 1 for v in self.variables})
        return np.broadcast_to(values, (2,) * len(variables)).ravel()

    def is_plain_xor(self) -> bool:
        return all(step.rule in ("variable", "differ") for step in self._program)

    def literals(self) -> list[int] | None:
        """For a plain AND of literals, their signed indices. It may be too long to tabulate."""
        found: list[int] = []
        previous = ""
        for rule, word, _ in self._program:
            if rule == "variable":
                found.append(_index(word))
            elif rule == "negate" and previous == "variable":
                found[-1] *= -1
            elif rule != "both":
                return None
            previous = rule
        return found
