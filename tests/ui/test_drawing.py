import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pactui.activities.pictures import Chart, Histogram, Series
from pactui.ui.plots import draw_chart, draw_histogram
from pactui.ui.text import length, prose


def plain(lines):
    return ["".join(text for text, _ in line) for line in lines]


def chart(*series, **options):
    return Chart(x_label="m", y_label="error", series=list(series), **options)


def test_a_mark_lies_level_with_its_ticks_on_log_axes():
    marks = Series("", "mean", [100], [0.01], "marks")
    rows = plain(
        draw_chart(
            chart(marks, x_range=(1, 1000), y_range=(1e-3, 1), log_x=True, log_y=True), 50, 16
        )
    )
    (row,) = [row for row in rows if "●" in row]
    assert row.split("┤")[0].strip() == "0.01"
    assert row.index("●") == [i for i, c in enumerate(rows[-2]) if c == "┬"][2]
    assert rows[-1].split() == ["1", "10", "100", "1000"]


def test_a_line_runs_through_the_row_of_its_value():
    line = Series("", "bound", [0, 10], [0.5, 0.5], "line")
    rows = plain(draw_chart(chart(line, x_range=(0, 10), y_range=(0, 1)), 40, 8))
    (row,) = [row for row in rows if any("⠁" <= c <= "⣿" for c in row)]
    assert row.startswith("0.5┤")


@given(st.lists(st.sampled_from([0, 1e-300, 0.3, 1, 1e300, math.inf]), max_size=6), st.booleans())
def test_zeros_and_far_off_values_are_clipped(ys, log):
    series = Series("", "mean", range(1, len(ys) + 1), ys)
    rows = plain(draw_chart(chart(series, x_range=(1, 6), y_range=(0.01, 1), log_y=log), 40, 12))
    assert len(rows) == 12
    assert "".join(rows).count("●") <= sum(0 <= y <= 1 for y in ys)


def test_the_histogram_puts_an_error_of_exactly_epsilon_among_the_successes():
    errors = np.array([0.1] * 10 + [0.1001] * 5, np.float32)
    lines = draw_histogram(Histogram(errors=errors, epsilon=0.1, title="", caption=""), 40, 13)
    assert sum("█┊▒" in row for row in plain(lines)) == 5
    assert sum(row.count("█") for row in plain(lines)) == 10


@given(st.text("ab ≤=`*字\n-", max_size=200), st.integers(10, 40))
def test_wrapped_text_fits_and_loses_no_letter(text, width):
    lines = prose(text, width)
    assert all(length(line) <= width for line in lines)
    assert [c for c in "".join(plain(lines)) if c.isalpha()] == [c for c in text if c.isalpha()]
