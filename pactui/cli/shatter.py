"""`pactui shatter`: which labellings a class can give the points in a file."""

from pathlib import Path

import click

from pactui.cli.options import format_option, make_class, seed_option
from pactui.cli.output import print_data
from pactui.theory import shattering
from pactui.theory.concepts.base import Geometric
from pactui.theory.concepts.table import GEOMETRIC
from pactui.theory.errors import InputError
from pactui.theory.notation.tables import read_points

MOST_EXPLAINED = 25  # finding the points to blame takes a pass over the labellings for each


@click.command(epilog=f"Classes: {', '.join(GEOMETRIC)}.")
@click.argument("class_name", metavar="CLASS")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--k", metavar="K", help="How many intervals, for the class intervals.  [default: 2]")
@format_option
@seed_option
def shatter(class_name: str, file: Path, k: str | None, form: str, seed: int | None) -> None:
    """Count the labellings that a class can give some points.

    FILE is a CSV table with a header and one column for each coordinate.
    """
    concepts = make_class(class_name, k=k)
    if not isinstance(concepts, Geometric):
        raise InputError(f"shatter takes points on a line or a plane. Use {', '.join(GEOMETRIC)}.")
    points = read_points(file, concepts.dimension)
    point_set = shattering.PointSet(concepts, points)
    reached, labels = point_set.labellings, point_set.impossible()
    bits = None if labels is None else list(map(int, labels))
    result = {
        "points": len(points),
        "labellings": reached,
        "shattered": bits is None,
        "impossible": bits,
    }
    written = " ".join(map(str, bits or ()))
    if form != "text":
        print_data(form, result, [result | {"impossible": written}])
        return
    total = f"{2 ** len(points):,}" if len(points) <= 30 else f"2^{len(points)}"
    verdict = "shattered" if labels is None else "not shattered"
    click.echo(f"{len(points):,} points, {reached:,} of {total} labellings: {verdict}.")
    if labels is not None:
        click.echo(f"No {concepts.noun} gives the labels {written}")
        if len(points) <= MOST_EXPLAINED:
            names = [f"point {i + 1}" for i in range(len(points))]
            click.echo(point_set.reason(labels, names))
