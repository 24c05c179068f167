import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pactui.theory.arrays import generator
from pactui.theory.concepts.boxes import Box, Rectangles, mistakes, tightest_fit
from pactui.theory.distributions import GRID_DENSITIES, Grid, named_grid
from pactui.theory.errors import InputError
from pactui.theory.oracles import ExampleOracle, Flaws
from pactui.theory.strips import four_strips

FINE = (np.moveaxis(np.indices((100, 100)), 0, -1) + 0.5) / 100
seeds = st.integers(0, 10**6)


def painted(rng):
    weights = rng.choice([0, 0, 1, 4, 64], (10, 10))
    weights[5, 5] += 1
    return Grid(weights)


@given(seeds)
def test_mistakes_equal_a_sum_over_fine_cells(seed):
    rng = generator(seed)
    grid = painted(rng)
    f, h = (Box(*np.sort(rng.integers(-10, 111, (2, 2)), axis=0) / 100) for _ in "fh")
    weights = np.kron(grid.weights, np.ones((10, 10))) / (100 * grid.weights.sum())
    expected = weights[h(FINE) & ~f(FINE)].sum(), weights[f(FINE) & ~h(FINE)].sum()
    assert mistakes(h, f, grid) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", GRID_DENSITIES)
def test_draws_follow_the_masses(name):
    grid, box = named_grid(name, 2), Rectangles().read("0.13..0.55 x 0.28..0.91")
    assert box(grid.draw(generator(1), 400, 500)).mean() == pytest.approx(
        grid.mass(*box), abs=0.004
    )


@given(seeds, st.integers(0, 30))
def test_tightest_fit_is_the_bounding_box_however_it_is_fed(seed, m):
    rng = generator(seed)
    x = rng.random((m, 2))
    y = Rectangles().random_target(rng)(x)
    h = tightest_fit(x[m // 2 :], y[m // 2 :], tightest_fit(x[: m // 2], y[: m // 2], Box.empty(2)))
    assert h.is_empty() != y.any()
    if y.any():
        assert np.array_equal(h, [x[y].min(axis=0), x[y].max(axis=0)])


@given(seeds, st.sampled_from([0.02, 0.1, 0.3]), st.integers(1, 60))
def test_the_strips_carry_the_proof(seed, epsilon, m):
    rng = generator(seed)
    grid, f = painted(rng), Rectangles().random_target(rng, (0.5, 0.8))
    strips = four_strips(f, grid, epsilon)
    assert (len(strips) == 4) == (grid.mass(*f) > epsilon)
    x = grid.draw(rng, 1, m)[0].astype(float)
    h = tightest_fit(x, f(x), Box.empty(2))
    for strip in strips:
        assert grid.mass(*strip.box) == pytest.approx(epsilon / 4)
        assert grid.mass(*strip.box.overlap(f)) == pytest.approx(epsilon / 4)
        assert strip.missed_by(h) == (not strip.box(x).any())
    if Rectangles().error(h, f, grid) > epsilon:
        assert any(strip.missed_by(h) for strip in strips)


def test_flawed_oracles_have_the_stated_rates():
    f, grid = Rectangles().read("0..0.5 x 0..1"), named_grid("uniform", 2)
    x, y = ExampleOracle(f, grid, generator(2), Flaws(noise=0.05)).draw(500, 200)
    assert (y != f(x)).mean() == pytest.approx(0.05, abs=0.003)
    lazy = ExampleOracle(f, grid, generator(2), Flaws(repeat=0.95))
    x = np.concatenate([lazy.draw(2000, 2)[0] for _ in range(20)], axis=1)
    assert (x[:, 1:] == x[:, :-1]).all(axis=-1).mean() == pytest.approx(0.95, abs=0.004)
    assert lazy.drawn == 40


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.7..0.2 x 0..1", "backwards"),
        ("0.2..0.7", "like 0.2..0.7 x 0.3..0.8"),
        ("a..b x 0..1", "not a coordinate"),
        ("0..nan x 0..1", "not a coordinate"),
        ("0-1 x 0-1", "not a range"),
    ],
)
def test_a_bad_rectangle_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Rectangles().read(text)
