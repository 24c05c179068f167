"""`pactui spectrum`: the Fourier coefficients of a formula."""

from typing import Any

import click
import numpy as np

from pactui.cli.options import format_option, seed_option, some_seed
from pactui.cli.output import print_data, print_lines, text_width
from pactui.theory import fourier
from pactui.theory.arrays import Array, generator
from pactui.theory.concepts.cube import Formulas
from pactui.theory.distributions import WORD
from pactui.theory.errors import InputError
from pactui.theory.notation.formulas import Formula
from pactui.theory.notation.numbers import read_share, read_whole
from pactui.theory.oracles import MembershipOracle

MOST_LISTED = 2**20
MOST_PLOTTED = 24


@click.command()
@click.argument("text", metavar="FORMULA")
@click.option(
    "--n", "n_text", metavar="N", help="How many variables.  [default: the last one named]"
)
@click.option("--heavy", metavar="TAU", help="Find those of size TAU or more, by Goldreich–Levin.")
@click.option(
    "--delta", metavar="D", default="0.05", show_default=True, help="Its chance of failure."
)
@format_option
@seed_option
def spectrum(
    text: str, n_text: str | None, heavy: str | None, delta: str, form: str, seed: int | None
) -> None:
    """Show the Fourier coefficients of a formula, such as 'maj(x1, x2, x3)'.

    Bit 0 is +1 and bit 1 is −1, for the inputs and the output.
    """
    formula, risk = Formula(text), read_share("--delta", delta)
    n = read_whole("--n", n_text or str(max(formula.variables, default=1)), 1, 10**6)
    if formula.variables and formula.variables[-1] > n:
        raise InputError(f"There is no x{formula.variables[-1]}: --n is {n}.")
    result: dict[str, Any] = {"n": n}
    if heavy is None:
        fourier.refuse_if_exponential(
            n, "Try --heavy 0.3: Goldreich–Levin finds just the large ones."
        )
        sets, values = fourier.sparse_spectrum(formula)
        summary = f"{len(sets):,} of the {2**n:,} coefficients are not 0."
    else:
        if n > WORD:
            raise InputError(f"--heavy takes up to {WORD} variables, not {n:,}.")
        tau = 1.0 if heavy == "1" else read_share("--heavy", heavy, 1e-6)
        search, oracle = fourier.Search.plan(n, tau, risk), MembershipOracle(Formulas(n).read(text))
        seed = some_seed(seed, form)
        sets, values = search.run(oracle, generator(seed))
        result |= {"queries": oracle.queries, "margin": search.margin, "seed": seed}
        summary = (
            f"Goldreich–Levin found {len(sets)} with {oracle.queries:,} queries (seed {seed}). "
            f"The values are estimates, to ±{search.margin:.3g}."
        )
    if form == "text":
        click.echo(summary)
        _plot(sets, values, fourier.weight_by_degree(sets, values))
        return
    if len(sets) > MOST_LISTED:
        raise InputError(f"{summary} The most that can be listed is {MOST_LISTED:,}. Use --heavy.")
    order = np.lexsort((sets, np.bitwise_count(sets)))
    found = zip(
        map(fourier.variables_of, sets[order].tolist()), values[order].tolist(), strict=True
    )
    rows = [{"set": variables, "value": value} for variables, value in found]
    table = (row | {"set": " ".join(map(str, row["set"]))} for row in rows)
    print_data(form, result | {"coefficients": rows}, table, ("set", "value"))


def _plot(sets: Array, values: Array, weights: Array) -> None:
    from pactui.activities.labs.spectra import coefficient_rows, degree_rows
    from pactui.ui.boards.tiles import lay_out

    largest = np.argsort(-abs(values), kind="stable")[:MOST_PLOTTED]
    heading = "By coefficient" + f" (the largest {MOST_PLOTTED})" * (len(sets) > MOST_PLOTTED)
    for title, rows in (
        (heading, coefficient_rows(sets[largest], values[largest])),
        ("Weight by degree", degree_rows(weights)),
    ):
        print_lines([[], [(title, "")], *lay_out(rows, text_width())[0]])
