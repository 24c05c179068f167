"""The rectangle curve beside a plain NumPy loop, and the laboratory's commands."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pactui.theory.concepts.boxes import Rectangles
from pactui.theory.learners.table import make_learner
from pactui.theory.problems import Problem, Tuning
from tests.terminal import PACTUI

SIZES, TRIALS = list(range(25, 501, 25)), 10_000
SAMPLES = ",".join(map(str, SIZES))


def loop_over_trials():
    rng, errors = np.random.default_rng(0), np.empty((len(SIZES), TRIALS))
    for row, m in enumerate(SIZES):
        for trial in range(TRIALS):
            x = rng.random((m, 2))
            inside = x[((x >= 0.25) & (x <= 0.75)).all(axis=1)]
            covered = (inside.max(axis=0) - inside.min(axis=0)).prod() if len(inside) else 0
            errors[row, trial] = 0.25 - covered
    return errors.mean(axis=1), np.quantile(errors, 0.95, axis=1), (errors > 0.1).mean(axis=1)


def batched():
    boxes = Rectangles()
    problem = Problem(boxes, boxes.read("0.25..0.75 x 0.25..0.75"), boxes.distribution("uniform"))
    results = problem.curve(
        make_learner("tightest-fit", problem, Tuning()), SIZES, TRIALS, 0
    ).finish()
    return results.mean(), results.quantile(0.05), results.share_above(0.1)


def random_numbers_alone():
    rng = np.random.default_rng(0)
    for _ in range(100):
        rng.random(TRIALS * SIZES[-1] * 2 // 100, np.float32)


def best_of(runs, job):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


# A small parent of its own: a child's peak memory starts from its parent's.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{1000 * seconds:7.0f} ms{usage.ru_maxrss / 1024:6.0f} MB", end="")
"""


def command(*arguments):
    figures = subprocess.check_output(
        [sys.executable, "-c", MEASURE, *PACTUI, *arguments], text=True
    )
    print(figures, "", " ".join(arguments).replace(SAMPLES, "25,…,500")[:80])


def report():
    slow, fast, floor = (
        best_of(2, loop_over_trials),
        best_of(5, batched),
        best_of(5, random_numbers_alone),
    )
    print(
        f"NumPy loop {1000 * slow:.0f} ms; pactui {1000 * fast:.0f} ms: {slow / fast:.0f}× faster"
    )
    print(f"The random numbers alone {1000 * floor:.0f} ms: pactui takes {fast / floor:.1f}× that")
    command("bound", "occam", "--epsilon", "0.1", "--size", "3^20+1")
    command("curve", "rectangle")
    command("curve", "rectangle", "--samples", SAMPLES, "--trials", "10000")
    command("curve", "rectangle", "--samples", SAMPLES, "--trials", "1000000")
    command(
        "curve", "rectangle", "--samples", SAMPLES, "--trials", "100000", "--distribution", "ring"
    )
    command("curve", "rectangle", "--samples", "1000000", "--trials", "10")
    command("curve", "conjunction", "--trials", "100000")
    command("curve", "conjunction", "--n", "1000")
    with tempfile.TemporaryDirectory() as folder:
        for name, count in (("rectangle", 64), ("halfplane", 200), ("disc", 100), ("convex", 20)):
            file = Path(folder, f"{count}.csv")
            points = np.random.default_rng(0).random((count, 2))
            np.savetxt(file, points, "%.4f", ",", header="x,y", comments="")
            command("shatter", name, str(file))
