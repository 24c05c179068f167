"""`pactui curve`: a learner's error against the number of samples, from real trials."""

import re
import sys
from functools import partial
from typing import Any

import click

from pactui.cli.options import format_option, make_class, seed_option, some_seed
from pactui.cli.output import print_data, print_lines, print_table, text_width
from pactui.theory.arrays import generator
from pactui.theory.concepts.base import Learnable
from pactui.theory.concepts.table import CLASSES
from pactui.theory.errors import InputError, quoted
from pactui.theory.experiments import Experiment, Results, spread_sizes
from pactui.theory.learners.confidence import repeat_and_validate
from pactui.theory.learners.table import LEARNERS, make_learner
from pactui.theory.notation.numbers import evaluate, read_share, read_whole
from pactui.theory.oracles import Flaws
from pactui.theory.problems import Learner, Problem, Tuning

MOST_SAMPLES = 100_000_000
MOST_SIZES = 1000
USUAL_TRIALS = 2000
USUAL_WORK = 1_000_000_000  # a few seconds
LEARNABLE = [name for name, kind in CLASSES.items() if issubclass(kind, Learnable)]
OPTION_OWNERS = {"degree": "low-degree", "tau": "kushilevitz-mansour", "survivor": "brute-force"}


def _sizes(text: str | None, learner: Learner) -> list[int]:
    if text is None:
        top = min(2 * learner.enough, MOST_SAMPLES if learner.spend else 100_000)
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


def _tuning(learner: str, given: dict[str, Any], seed: int) -> Tuning:
    for option, owner in OPTION_OWNERS.items():
        if given[option] is not None and learner != owner:
            raise InputError(f"--{option} is for --learner {owner}, not {learner}.")
    usual = Tuning()
    return Tuning(
        read_share("--epsilon", given["epsilon"]),
        read_share("--delta", given["delta"]),
        read_whole("--degree", given["degree"] or str(usual.degree), 0, 64),
        read_share("--tau", given["tau"] or str(usual.tau), 1e-6),
        given["survivor"] == "worst",
        seed,
    )


def _finish(experiment: Experiment) -> Results:
    experiment.advance()
    if sys.stderr.isatty() and experiment.trials > 20 * experiment.done:
        with click.progressbar(length=experiment.trials, label="Trials", file=sys.stderr) as bar:
            while not experiment.finished:
                experiment.advance()
                bar.update(experiment.done - bar.pos)
    return experiment.finish()


@click.command(epilog=f"Classes: {', '.join(LEARNABLE)}.\n\nLearners: {', '.join(LEARNERS)}.")
@click.argument("class_name", metavar="CLASS")
@click.option(
    "--target", metavar="T", help="Such as '0.2..0.7 x 0.3..0.8'.  [default: by the seed]"
)
@click.option("--n", metavar="N", help="How many variables, for a class on bits.")
@click.option("--k", metavar="K", help="Cells along each side, for grid-rectangle.  [default: 10]")
@click.option("--learner", metavar="L", help="[default: the class's usual one]")
@click.option("--survivor", type=click.Choice(["random", "worst"]), help="For brute-force.")
@click.option("--degree", metavar="D", help="For low-degree.  [default: 2]")
@click.option("--tau", metavar="T", help="For kushilevitz-mansour.  [default: 0.3]")
@click.option("--repeat", is_flag=True, help="Repeat the learner, then validate.")
@click.option("--distribution", metavar="D", default="uniform", show_default=True)
@click.option("--noise", metavar="P", default="0", help="The chance that a label is flipped.")
@click.option("--samples", metavar="M,M,…", help="Sample sizes.  [default: up to twice the bound]")
@click.option("--trials", metavar="K", help="[default: 2000, or fewer if they are slow]")
@click.option("--epsilon", metavar="E", default="0.1", show_default=True)
@click.option("--delta", metavar="D", default="0.05", show_default=True)
@format_option
@seed_option
def curve(class_name: str, form: str, seed: int | None, **given: Any) -> None:
    """Measure a learner's error against the number of samples."""
    concepts = make_class(class_name, n=given["n"], k=given["k"])
    if not isinstance(concepts, Learnable):
        raise InputError(f"No learner runs on {concepts.name}. Use {', '.join(LEARNABLE)}.")
    seed, name = some_seed(seed, form), (given["learner"] or concepts.learners[0]).lower()
    tuning, noise = _tuning(name, given, seed), _noise(given["noise"])
    target = given["target"]
    f = concepts.random_target(generator(seed)) if target is None else concepts.read(target)
    problem = Problem(concepts, f, concepts.distribution(given["distribution"]), Flaws(noise))
    build = partial(make_learner, name, problem)
    learner = repeat_and_validate(problem, tuning, build) if given["repeat"] else build(tuning)
    asked = _sizes(given["samples"], learner)
    sizes = sorted(set(asked))
    affordable = min(max(USUAL_WORK // problem.work(learner, sizes), 20), USUAL_TRIALS)
    trials = read_whole("--trials", given["trials"] or str(affordable), 1, 10_000_000)
    experiment = problem.curve(learner, sizes, trials, seed)
    extras = {m: learner.extras(m, generator(seed, 2, m)) if learner.extras else {} for m in sizes}
    results = _finish(experiment)
    caveat = "the labels are noisy" if noise else learner.caveat
    figures = results.mean(), results.quantile(tuning.delta), results.share_above(tuning.epsilon)
    measured = {
        m: {
            "samples": m,
            "mean_error": float(f"{mean:.7g}"),
            "quantile_error": float(f"{quantile:.7g}"),
            "failure_rate": float(failed),
            "bound": None if caveat else min(float(learner.promise(m)), 1.0) if m else 1.0,
            **extras[m],
        }
        for m, mean, quantile, failed in zip(sizes, *figures, strict=True)
    }
    points = [measured[m] for m in asked]
    run = {
        "class": concepts.name,
        "target": str(f),
        "learner": name + " (repeated)" * given["repeat"],
        "distribution": given["distribution"],
        "noise": noise,
        "trials": trials,
        "epsilon": tuning.epsilon,
        "delta": tuning.delta,
        "seed": seed,
    }
    bounded = "mean" if learner.on_average else "quantile"
    if form != "text":
        print_data(form, run | {"bound_is_on": f"{bounded}_error", "points": points}, points)
        return
    click.echo(
        ", ".join(f"{key} {str(v)[:70]}" for key, v in run.items() if key != "noise" or noise)
    )
    if len(sizes) > 1:
        _plot(results, sizes, learner, tuning)
    header = [
        "m",
        "mean error",
        f"{1 - tuning.delta:.6g} quantile",
        "share > ε",
        f"bound on {bounded}",
    ]
    header += [key.replace("_", " ") for key in extras[sizes[0]]]
    print_table(header, [[_figure(value) for value in point.values()] for point in points])
    asks = (
        f"For ε = {tuning.epsilon:g} and δ = {tuning.delta:g} "
        f"the theorem asks m = {learner.enough:,}"
    )
    reason = caveat or learner.shortfall
    click.echo(f"\n{asks}{f', but it does not apply: {reason}' if reason else ''}.")


def _figure(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else "-" if value is None else str(value)


def _plot(results: Results, sizes: list[int], learner: Learner, tuning: Tuning) -> None:
    from pactui.activities.labs.curves import learning_chart
    from pactui.ui.plots import draw_chart, legend

    positive = bool(results.quantile(tuning.delta).min() > 0)
    source = f"{results.trials:,} trials"
    chart = learning_chart(source, results, sizes, learner.promise, *tuning[:2], positive)
    key = [(f"{text}  ", role) for entry in legend(chart) for text, role in entry]
    print_lines([[], *draw_chart(chart, text_width(), 18), key, []])
