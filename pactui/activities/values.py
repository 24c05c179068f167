"""The named values that a step's text can quote as `{name}`, or as a percentage as `{name%}`."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pactui.activities.labs.base import Fact, Lab
from pactui.activities.pictures import percent
from pactui.theory.errors import InputError
from pactui.theory.notation.numbers import Number, evaluate, show

PLACEHOLDER = re.compile(r"\{([a-z_]+\d*)(%?)\}")
UNKNOWN = "(?)"


def as_number(value: Fact | Number | None) -> Number | None:
    if isinstance(value, str) or value is None:
        return None
    return Fraction(str(value))  # 0.1 in a lesson means a tenth


class Values:
    """Looked up in order: fixed values, then formulas, then the lab as it now is."""

    def __init__(
        self, fixed: Mapping[str, Fact], formulas: Mapping[str, str], lab: Lab[Any, Any] | None
    ) -> None:
        self._fixed, self._formulas, self._lab = fixed, formulas, lab

    def get(self, name: str) -> Fact | Number | None:
        if name in self._fixed:
            return self._fixed[name]
        if name in self._formulas:
            others = {other: text for other, text in self._formulas.items() if other != name}
            return Values(self._fixed, others, self._lab).evaluate(self._formulas[name])
        return self._lab.fact(name) if self._lab else None

    def evaluate(self, expression: str) -> Number:
        return evaluate(expression, lambda name: as_number(self.get(name)))

    def _known(self, name: str) -> Fact | None:
        try:
            value = self.get(name)
        except InputError:
            return None
        if isinstance(value, Fraction):
            return int(value) if value.denominator == 1 and abs(value) < 2**63 else float(value)
        return value

    def fill(self, text: str) -> str:
        def written(match: re.Match[str]) -> str:
            value = self._known(match[1])
            if value is None or isinstance(value, str):
                return value or UNKNOWN
            return percent(value) if match[2] else show(value)

        return PLACEHOLDER.sub(written, text)

    def quoted_in(self, text: str) -> dict[str, Fact]:
        names = {name for name, _ in PLACEHOLDER.findall(text)}
        return {name: value for name in sorted(names) if (value := self._known(name)) is not None}
