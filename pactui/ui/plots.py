"""Charts and histograms as lines of text. This is the only module that uses plotext.

plotext's own log axes raise on 0 and a far-off point hangs it, so logs, clipping, ticks and the
legend are all done here. Its figure is global: call from one thread.
"""

import math
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from pactui.activities.pictures import Chart, Histogram, Line, Series
from pactui.ui.palette import ROLES
from pactui.ui.text import spread

MARKS = {"mean": "●", "quantile": "▲", "algorithm": "●", "you": "◆", "second-bound": "×"}
LINE_SAMPLE, LEVEL = "⠒⠒", "╌"
CODES = list(ROLES)  # plotext is given a role's place in this list as a colour number
COLOURED = re.compile(r"\x1b\[(?:38;5;(\d+)|0)m")
EIGHTHS = " ▁▂▃▄▅▆▇█"
SPANS = (0.05, 0.1, 0.2, 0.35, 0.5, 1)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20, … times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * (1 - 1e-9))


def ticks(low: float, high: float, log: bool, most: int) -> list[float]:
    if log:
        first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
        stride = math.ceil((last - first + 1) / most)
        return [10.0**power for power in range(last, first - 1, -stride)][::-1]
    step = round_step((high - low) / max(most - 1, 1))
    return [
        i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


def tick_label(value: float) -> str:
    if value and not 0.001 <= value < 1e5:
        return re.sub(r"\.?0*e\+?(-?)0*", r"e\1", f"{value:.1e}")
    return f"{value:.6g}"


def _scale(log: bool) -> Callable[[float], float]:
    return (lambda v: math.log10(v) if v > 0 else -math.inf) if log else float


Spot = tuple[float, float]


def _strokes(spots: list[Spot], low: float, high: float) -> Iterator[list[Spot]]:
    """The runs of a line that lie within the plot, cut where they cross its top or bottom."""
    run: list[Spot] = []
    for (x0, y0), (x1, y1) in pairwise(spots):
        visible = math.isfinite(y1 - y0) and max(y0, y1) >= low and min(y0, y1) <= high
        if visible:
            for x, y in ((x0, y0), (x1, y1)):
                edge = min(max(y, low), high)
                spot = (x if edge == y else x0 + (x1 - x0) * (edge - y0) / (y1 - y0), edge)
                run += [spot] * (run[-1:] != [spot])
        if run and not (visible and low <= y1 <= high):
            yield run
            run = []
    if run:
        yield run


def _on_dots(value: float, low: float, high: float, cells: int, dots: int) -> float:
    """plotext spreads ticks and marks from cell centre to cell centre, but braille from edge to
    edge. This shrinks a line to match, so that it passes through its own marks."""
    dot = (value - low) / (high - low) * (cells - 1) * dots + (dots - 1) / 2
    return low + (high - low) * dot / (cells * dots - 1)


def draw_chart(chart: Chart, width: int, height: int) -> list[Line]:
    import plotext  # 20 ms, which only a screen with a plot should pay

    across, up = _scale(chart.log_x), _scale(chart.log_y)
    left, right = map(across, chart.x_range)
    low, high = map(up, chart.y_range)
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, max(height - 1, 4))
    plotext.theme("clear")
    plotext.xaxes(True, False)
    plotext.yaxes(True, False)
    plotext.xlim(left, right)
    x_ticks = ticks(*chart.x_range, chart.log_x, max(width // 7, 2))
    y_ticks = ticks(*chart.y_range, chart.log_y, max(height // 2, 2))
    plotext.xticks(list(map(across, x_ticks)), list(map(tick_label, x_ticks)))
    plotext.yticks(list(map(up, y_ticks)), list(map(tick_label, y_ticks)))
    columns, rows = width - 1 - max(len(tick_label(y)) for y in y_ticks), max(height - 3, 2)
    if len(y_ticks) > 1:  # a little headroom gives every tick the same whole number of rows
        step = up(y_ticks[1]) - up(y_ticks[0])
        rows_each = max(math.floor(step * (rows - 1) / (high - low) + 1e-9), 1)
        high = max(high, low + step * (rows - 1) / rows_each)
    plotext.ylim(low, high)
    plotext.scatter([left], [low], marker=" ")  # with no data it would draw no axes
    if chart.level and low <= (level := up(chart.level[1])) <= high:
        plotext.plot([left, right], [level, level], marker=LEVEL, color=CODES.index("level"))
    for series in chart.series:
        colour = CODES.index(series.role)
        spots = [(across(x), up(y)) for x, y in zip(series.xs, series.ys, strict=True)]
        for run in _strokes(spots, low, high) if series.style != "marks" else ():
            xs = [_on_dots(x, left, right, columns, 2) for x, _ in run]
            ys = [_on_dots(y, low, high, rows, 4) for _, y in run]
            plotext.plot(xs, ys, marker="braille", color=colour)
        marks_at = [spot for spot in spots if low <= spot[1] <= high]
        if series.style == "both":
            marks_at = marks_at[:: -math.ceil(len(marks_at) / (width / 5)) or 1]
        if marks_at and series.style != "line":
            plotext.scatter(*zip(*marks_at, strict=True), marker=MARKS[series.role], color=colour)
    axes = f"↑ {chart.y_label}  → {chart.x_label}"
    lines = [spread([(axes, "dim")], [(chart.source, "dim")], width)]
    for row in plotext.build().splitlines():
        first, *rest = COLOURED.split(row)
        spans = zip(rest[1::2], rest[::2], strict=True)
        lines.append([(first, "dim"), *((t, CODES[int(c)] if c else "dim") for t, c in spans if t)])
    return lines


def _entry(series: Series) -> Line:
    sample = LINE_SAMPLE if series.style == "line" else MARKS[series.role]
    return [(f"{sample} {series.label}", series.role)]


def legend(picture: Chart | Histogram) -> list[Line]:
    if isinstance(picture, Histogram):
        return [[("█ error ≤ ε", "mean")], [("▒ error > ε", "wrong")]]
    level = [[(f"{LEVEL * 2} {picture.level[0]}", "level")]] if picture.level else []
    entries = [_entry(series) for series in picture.series if series.label]
    return entries + level


def draw_histogram(histogram: Histogram, width: int, height: int) -> list[Line]:
    """One column to a bin. ε is on a bin's edge, so no bar mixes successes with failures."""
    errors, epsilon = histogram.errors, histogram.epsilon
    columns, rows = width - 7, max(height - 3, 2)
    # A few scales only, so that the picture holds still as trials come in and m or ε changes.
    needed = max(float(errors.max(initial=0)), min(3 * epsilon, 0.35), 1.2 * epsilon)
    span = next((span for span in SPANS if span >= needed), needed)
    below = max(1, int(columns * epsilon / span))
    size = epsilon / below
    failed = errors > errors.dtype.type(epsilon)
    bins = np.ceil(errors / size - 1e-5).astype(int) - 1
    bins = np.where(failed, np.clip(bins, below, columns - 1), np.clip(bins, 0, below - 1))
    counts = np.bincount(bins, minlength=columns)
    top = round_step(max(int(counts.max()), 4))
    heights = np.ceil(counts * rows * 8 / top).astype(int)
    lines: list[Line] = [[(f"↑ count  → error  {histogram.title}", "dim")]]
    for row in range(rows - 1, -1, -1):
        cells = [EIGHTHS[fill] for fill in np.clip(heights - 8 * row, 0, 8)]
        edge = f"{top:>5.0f}┤" if row == rows - 1 else "     │"
        beyond = "".join(cells[below:]).replace("█", "▒")
        rule = "ε" if row == rows - 1 else "┊"
        lines.append(
            [(edge, "dim"), ("".join(cells[:below]), "mean"), (rule, "strong"), (beyond, "wrong")]
        )
    axis, labels = list("    0└" + "─" * (columns + 1)), [" "] * (width + 8)
    for value in ticks(0, min(columns * size, 1), False, columns // 6):
        column = round(value / size)
        column += 5 + (column >= below)
        label = tick_label(round(value, 9))
        if column + len(label) // 2 < width:
            axis[column] = "┬" if value else "└"
            labels[column - len(label) // 2 : column - len(label) // 2 + len(label)] = label
    return [*lines, [("".join(axis), "dim")], [("".join(labels[:width]), "dim")]]
