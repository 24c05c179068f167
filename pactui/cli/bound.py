"""`pactui bound`: the sample size that a theorem asks for."""

import click

from pactui.cli.options import format_option, seed_option
from pactui.cli.output import print_data
from pactui.theory.bounds import BOUNDS
from pactui.theory.errors import InputError, look_up, quoted
from pactui.theory.notation.numbers import Number, ceil, evaluate, read_share, read_whole, show

SYMBOLS = {"epsilon": "ε", "delta": "δ", "gamma": "γ", "size": "size", "dimension": "d"}


def _read(option: str, text: str) -> Number:
    if option == "dimension":
        return read_whole("--dimension", text, 1, 10**15)
    if option != "size":
        return read_share(f"--{option}", text)
    size = evaluate(text)
    if size < 1 or size % 1:
        raise InputError(f"--size counts things: a whole number from 1 up, not {quoted(text)}.")
    return size


@click.command(epilog="\b\n" + "\n".join(f"{n:<12} m ≥ {b.formula}" for n, b in BOUNDS.items()))
@click.argument("name")
@click.option("--epsilon", metavar="E", help="The error allowed.")
@click.option(
    "--delta", metavar="D", default="0.05", show_default=True, help="The chance of failure."
)
@click.option("--gamma", metavar="G", help="The margin on a Fourier coefficient.")
@click.option("--size", metavar="S", help="How many hypotheses or estimates, such as 3^20+1.")
@click.option("--dimension", metavar="D", help="The VC dimension.")
@format_option
@seed_option
def bound(name: str, form: str, seed: int | None, **options: str | None) -> None:
    """Work out the sample size that a theorem asks for."""
    theorem = look_up("bound", name, BOUNDS)
    given = {option: text for option, text in options.items() if text is not None}
    takes = (*theorem.needs, "delta", *theorem.optional)
    for option in given:
        if option not in takes:
            raise InputError(f"The {name} bound takes --{', --'.join(takes)}, not --{option}.")
    for option in theorem.needs:
        if option not in given:
            raise InputError(f"The {name} bound needs --{option}.")
    values = {option: _read(option, given[option]) for option in takes if option in given}
    result = {"value": ceil(theorem.samples(**values)), "formula": theorem.formula}
    if form != "text":
        print_data(form, result, [result])
        return
    settings = ", ".join(
        f"{SYMBOLS[option]} = {show(value, 6)}" for option, value in values.items()
    )
    click.echo(f"m = {result['value']}\nfrom m ≥ {theorem.formula}, with {settings}")
