"""`pactui curve`: a learner's error against the number of samples, from real trials."""

import re
import secrets
import shutil
import sys

import click

from pactui.cli.options import format_option, make_class, seed_option
from pactui.cli.output import print_data, print_table
from pactui.theory.arrays import generator
from pactui.theory.concepts.base import Learnable
from pactui.theory.concepts.table import CLASSES
from pactui.theory.errors import InputError, quoted
from pactui.theory.experiments import Experiment, Problem, Results, spread_sizes
from pactui.theory.learners import LEARNERS, Learner, learners_for, make_learner
from pactui.theory.notation.numbers import evaluate, read_share, read_whole
from pactui.theory.oracles import Flaws

MOST_SAMPLES = 10_000_000
MOST_SIZES = 1000
LEARNABLE = [name for name, kind in CLASSES.items() if issubclass(kind, Learnable)]


def _sizes(text: str | None, learner: Learner) -> list[int]:
    if text is None:
        top = min(2 * learner.enough, 100_000)
        enough = min(learner.enough, top)
        return sorted([enough, *(m for m in spread_sizes(top, 16, 2) if abs(m / enough - 1) > 0.1)])
    words = [word for word in re.split(r"[,;\s]+", text) if word]
    if not 1 <= len(words) <= MOST_SIZES:
        raise InputError(f"--samples takes 1 to {MOST_SIZES:,} sizes, like 10,50,176.")
    for word in words:
        if re.fullmatch(r"0\d\d", word):
            raise InputError(f"--samples has {quoted(word)}. Commas part the sizes: write 1000.")
    return [read_whole("Each of --samples", word, 0, MOST_SAMPLES) for word in words]


def _noise(text: str) -> float:
    rate = 0 if text == "0" else evaluate(text)
    if not 0 <= rate <= 0.5:
        raise InputError(f"--noise is the chance of a wrong label, 0 to 0.5, not {quoted(text)}.")
    return float(rate)


def _finish(experiment: Experiment) -> Results:
    experiment.advance()
    if sys.stderr.isatty() and experiment.trials > 20 * experiment.done:
        with click.progressbar(length=experiment.trials, label="Trials", file=sys.stderr) as bar:
            while not experiment.finished:
                experiment.advance()
                bar.update(experiment.done - bar.pos)
    return experiment.finish()


@click.command(epilog=f"Classes: {', '.join(LEARNABLE)}. Learners: {', '.join(LEARNERS)}.")
@click.argument("class_name", metavar="CLASS")
@click.option(
    "--target", metavar="T", help="Such as '0.2..0.7 x 0.3..0.8'.  [default: from the seed]"
)
@click.option("--n", metavar="N", help="How many variables, for conjunctions.  [default: 20]")
@click.option("--learner", "learner_name", metavar="L", help="[default: the class's usual one]")
@click.option("--distribution", metavar="D", default="uniform", show_default=True)
@click.option("--noise", metavar="P", default="0", help="The chance that a label is flipped.")
@click.option("--samples", metavar="M,M,…", help="Sample sizes.  [default: up to twice the bound]")
@click.option("--trials", metavar="K", default="2000", show_default=True)
@click.option("--epsilon", metavar="E", default="0.1", show_default=True)
@click.option("--delta", metavar="D", default="0.05", show_default=True)
@format_option
@seed_option
def curve(
    class_name: str,
    target: str | None,
    n: str | None,
    learner_name: str | None,
    samples: str | None,
    form: str,
    seed: int | None,
    **texts: str,
) -> None:
    """Measure a learner's error against the number of samples."""
    concepts = make_class(class_name, n=n)
    if not isinstance(concepts, Learnable):
        raise InputError(f"No learner runs on {concepts.name}. Use {', '.join(LEARNABLE)}.")
    epsilon, delta = (read_share(f"--{name}", texts[name]) for name in ("epsilon", "delta"))
    trials, noise = read_whole("--trials", texts["trials"], 1, 10_000_000), _noise(texts["noise"])
    learner_name = learner_name or learners_for(concepts)[0]
    learner = make_learner(learner_name, concepts, epsilon, delta)
    asked, chosen = _sizes(samples, learner), seed is None
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    f = concepts.random_target(generator(seed)) if target is None else concepts.read(target)
    problem = Problem(concepts, f, concepts.distribution(texts["distribution"]), Flaws(noise))
    sizes = sorted(set(asked))
    results = _finish(problem.curve(learner, sizes, trials, seed))
    covered = not noise and (texts["distribution"].lower() == "uniform" or not learner.uniform_only)
    figures = zip(
        results.mean(), results.quantile(delta), results.share_above(epsilon), strict=True
    )
    measured = {
        m: {
            "samples": m,
            "mean_error": float(f"{mean:.7g}"),
            "quantile_error": float(f"{quantile:.7g}"),
            "failure_rate": float(failed),
            "bound": min(learner.promise(m), 1.0) if m else 1.0,
        }
        for m, (mean, quantile, failed) in zip(sizes, figures, strict=True)
    }
    points = [measured[m] | ({} if covered else {"bound": None}) for m in asked]
    run = {
        "class": concepts.name,
        "target": str(f),
        "learner": learner_name,
        "distribution": texts["distribution"],
        "noise": noise,
        "trials": trials,
        "epsilon": epsilon,
        "delta": delta,
        "seed": seed,
    }
    if form != "text":
        if form == "csv" and chosen:
            click.echo(f"seed {seed}", err=True)
        print_data(form, run | {"points": points}, points)
        return
    click.echo(
        ", ".join(f"{name} {value}" for name, value in run.items() if name != "noise" or noise)
    )
    if len(sizes) > 1:
        _plot(results, sizes, learner, epsilon, delta)
    header = ("m", "mean error", f"{1 - delta:.6g} quantile", "share > ε", "bound on quantile")
    print_table(header, [[_figure(value) for value in point.values()] for point in points])
    caveat = "" if covered else ", but its assumptions do not hold in this run"
    click.echo(
        f"\nFor ε = {epsilon:g} and δ = {delta:g} the theorem asks m = {learner.enough:,}{caveat}."
    )


def _figure(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else "-" if value is None else str(value)


def _plot(
    results: Results, sizes: list[int], learner: Learner, epsilon: float, delta: float
) -> None:
    from pactui.activities.labs.curves import learning_chart
    from pactui.ui.plots import draw_chart, legend

    positive = bool(results.quantile(delta).min() > 0)
    title = f"{results.trials:,} trials"
    chart = learning_chart(title, results, sizes, learner.promise, epsilon, delta, positive)
    lines = draw_chart(chart, min(shutil.get_terminal_size().columns, 100), 18)
    key = [(f"{text}  ", role) for entry in legend(chart) for text, role in entry]
    click.echo(
        "\n".join("".join(text for text, _ in line).rstrip() for line in [[], *lines, key, []])
    )
