"""Finite classes and their learners, against brute force and the theorems."""

from functools import partial
from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pactui.theory import codes
from pactui.theory.arrays import generator
from pactui.theory.concepts.base import paired, taken
from pactui.theory.concepts.boxes import Rectangles
from pactui.theory.concepts.conjunctions import Conjunctions
from pactui.theory.concepts.cube import Parities, RandomTables, ThreeTermDnfs
from pactui.theory.concepts.decision_lists import DecisionLists
from pactui.theory.concepts.discs import Discs, overlap_with_box
from pactui.theory.concepts.grid_rectangles import GridRectangles
from pactui.theory.distributions import unpack
from pactui.theory.errors import InputError
from pactui.theory.learners import compression, confidence, three_cnf
from pactui.theory.learners.brute_force import VersionSpace
from pactui.theory.learners.table import make_learner
from pactui.theory.problems import Problem, Tuning

seeds = st.integers(0, 10**6)
SMALL = [Conjunctions(4), Parities(6), DecisionLists(3), GridRectangles(4)]


def problem_of(concepts, distribution="uniform", seed=0, target=None):
    f = concepts.read(target) if target else concepts.random_target(generator(seed))
    return Problem(concepts, f, concepts.distribution(distribution))


def failure_rates(problem, learner, few, trials):
    return problem.curve(learner, [few, learner.enough], trials, 1).finish().share_above(0.1)


@pytest.mark.parametrize("concepts", SMALL, ids=lambda c: c.name)
@given(seed=seeds, m=st.integers(0, 8))
def test_the_version_space_is_the_consistent_members(concepts, seed, m):
    problem = problem_of(concepts, concepts.distributions[seed % 3], seed)
    (x,), (y,) = problem.oracle(generator(seed)).draw(1, m)
    members = [taken(concepts.members, i) for i in range(concepts.size)]
    consistent = [i for i, h in enumerate(members) if (h(x) == y).all()]
    space = VersionSpace(problem)
    alive = space.update(x, y, space.everyone)
    assert sorted(space.order[unpack(alive, concepts.size)]) == consistent
    worst = max(problem.error(members[i]) for i in consistent)
    assert problem.error(space.survivor(alive, None)) == pytest.approx(worst)
    assert (space.survivor(alive, generator(seed))(x) == y).all()


def test_a_random_survivor_is_uniform():
    space = VersionSpace(problem_of(Parities(8)))
    alive = space.update(np.array([[1]], np.uint64), np.array([True]), space.everyone)
    masks = space.survivor(np.tile(alive, (64_000, 1)), generator(0)).mask[:, 0]
    counts = np.bincount(masks.astype(int), minlength=256)
    assert not counts[::2].any()
    assert 400 < counts[1::2].min() <= counts.max() < 600


@pytest.mark.parametrize("concepts", SMALL, ids=lambda c: c.name)
def test_members_are_distinct_and_read_back_from_their_names(concepts):
    domain = concepts.domain()
    tables = paired(concepts.members)(domain[None])
    assert len({tuple(table) for table in tables}) == concepts.size
    for i, table in enumerate(tables):
        assert (concepts.read(concepts.describe(taken(concepts.members, i)))(domain) == table).all()


def test_decision_lists_are_counted_as_functions():
    def table(variables, signs, outputs):
        rules = list(zip(variables, signs, outputs, strict=False))
        points = product([0, 1], repeat=3)
        return tuple(next((b for v, s, b in rules if x[v] == s), outputs[-1]) for x in points)

    lists = product(permutations(range(3)), product([0, 1], repeat=3), product([0, 1], repeat=4))
    assert DecisionLists(3).size == len({table(*parts) for parts in lists}) == 96


@pytest.mark.parametrize(
    ("concepts", "text", "cause"),
    [
        (DecisionLists(3), "x1 ^ x2", "not a decision list"),
        (DecisionLists(3), "x1 -> 2, else 0", "Cannot read the rule"),
        (Parities(4), "x1 & x2", "not a parity"),
        (Parities(4), "!x1", "not a parity"),
        (GridRectangles(4), "0.1..0.5 x 0..1", "multiples of 1/4"),
    ],
)
def test_a_concept_outside_the_class_is_refused(concepts, text, cause):
    with pytest.raises(InputError, match=cause):
        concepts.read(text)


def test_a_parity_is_read_by_its_meaning_and_its_error_is_exact():
    concepts = Parities(4)
    f, h = concepts.read("(x1 | x3) & !(x1 & x3)"), concepts.read("x2 ^ x4 ^ x1 ^ x2")
    assert (f.literals(), h.literals()) == ([1, 3], [1, 4])
    assert concepts.error(h, f, concepts.distribution("mostly-ones")) == pytest.approx(2 * 7 / 64)


@pytest.mark.parametrize(
    ("concepts", "distribution", "name", "target"),
    [
        (Conjunctions(6), "uniform", "brute-force", None),
        (Conjunctions(6), "mostly-ones", "brute-force", "x1 & x2"),
        (Parities(8), "mostly-zeros", "brute-force", None),
        (DecisionLists(4), "uniform", "brute-force", None),
        (DecisionLists(4), "mostly-ones", "brute-force", None),
        (GridRectangles(6), "corner", "brute-force", None),
        (Parities(30), "uniform", "gauss", None),
        (ThreeTermDnfs(6), "uniform", "3-cnf", None),
        (ThreeTermDnfs(6), "mostly-ones", "3-cnf", "x1 & x2 | x3 & !x4 | x5 & x6"),
        (RandomTables(5), "uniform", "memorise", None),
        (Conjunctions(8), "uniform", "compress", "x1 & !x2"),
    ],
)
def test_occams_sample_size_is_enough_for_the_worst_survivor_and_two_examples_are_not(
    concepts, distribution, name, target
):
    problem = problem_of(concepts, distribution, target=target)
    few, enough = failure_rates(problem, make_learner(name, problem, Tuning(worst=True)), 2, 500)
    assert enough <= 0.05 < few


@given(seeds, st.integers(0, 14))
def test_gaussian_elimination_is_consistent(seed, m):
    problem = problem_of(Parities(10), seed=seed)
    x, y = problem.oracle(generator(seed)).draw(3, m)
    assert (paired(make_learner("gauss", problem, Tuning()).fit(x, y))(x) == y).all()


def test_brute_force_refuses_a_huge_class_with_its_count():
    with pytest.raises(InputError, match=r"3,486,784,402 hypotheses.*elimination"):
        make_learner("brute-force", problem_of(Conjunctions(20)), Tuning())


@given(seeds, st.integers(1, 70), st.integers(0, 40))
def test_both_codes_decode_and_have_the_stated_lengths(seed, n, m):
    (x,), (y,) = problem_of(Conjunctions(n), seed=seed).oracle(generator(seed)).draw(1, m)
    plain, short = compression.encode_plainly(x, y, n), compression.compress(x, y, n)
    name = next(bits for bits in range(200) if 2**bits >= 3**n + 1)
    assert (len(plain), len(short)) == (m * (n + 1), m * n + name)
    for points, labels in (compression.decode_plainly(plain, n), compression.decompress(short, n)):
        assert np.array_equal(points, x)
        assert np.array_equal(labels, y)


def test_labels_that_no_conjunction_gives_are_not_compressed():
    with pytest.raises(InputError, match="No conjunction agrees"):
        compression.compress(np.array([[0], [3], [1]], np.uint64), np.array([True, True, False]), 2)


@given(st.sets(st.sampled_from(list(combinations(range(6), 2)))))
def test_three_terms_fit_exactly_when_the_graph_can_be_coloured(edges):
    def proper(colours):
        return all(colours[a] != colours[b] for a, b in edges)

    terms, _ = three_cnf.find_three_terms(*three_cnf.sample_of_graph(6, sorted(edges)), 6)
    assert (terms is not None) == any(map(proper, product(range(3), repeat=6)))
    assert terms is None or proper(terms)


@given(seeds, st.integers(0, 40))
def test_the_3_cnf_is_consistent_and_inside_the_target(seed, m):
    problem = problem_of(ThreeTermDnfs(6), seed=seed)
    (x,), (y,) = problem.oracle(generator(seed)).draw(1, m)
    h = make_learner("3-cnf", problem, Tuning()).fit(x, y)
    assert (h(x) == y).all()
    assert (h.bits <= problem.target.bits).all()


def test_repeating_a_learner_that_fails_nearly_half_the_time():
    problem = problem_of(Rectangles(), target="0.1..0.9 x 0.1..0.9")

    def moody(tuning):
        sound = make_learner("tightest-fit", problem, tuning._replace(delta=0.05))
        return confidence.moody(problem, sound)

    once = moody(Tuning(0.05))
    assert 0.4 < problem.curve(once, [once.enough], 2000, 0).finish().share_above(0.05)[0] < 0.5
    assert confidence.plan_for(once, 0.1, 0.05) == (6, 351, 1754)
    few, enough = failure_rates(
        problem, confidence.repeat_and_validate(problem, Tuning(), moody), 60, 1000
    )
    assert enough <= 0.05 < few


@pytest.mark.parametrize(
    ("concepts", "name"),
    [
        (Conjunctions(8), "elimination"),
        (DecisionLists(3), "brute-force"),
        (Parities(9), "gauss"),
        (ThreeTermDnfs(5), "3-cnf"),
    ],
)
def test_any_learner_can_be_repeated(concepts, name):
    problem = problem_of(concepts, seed=1)
    learner = confidence.repeat_and_validate(
        problem, Tuning(), partial(make_learner, name, problem)
    )
    few, enough = failure_rates(problem, learner, 3, 40)
    assert enough <= 0.05 < few


@given(seeds)
def test_the_search_finds_exactly_the_codes_that_spell_the_word(seed):
    text, word = generator(seed).integers(3, size=20), generator(seed, 1).integers(3, size=4)
    every = product(range(20), range(1, 20))
    spelling = {(s, k) for s, k in every if (text[(s + k * np.arange(4)) % 20] == word).all()}
    assert set(map(tuple, codes.narrow(text, word)[-1].tolist())) == spelling


@given(seeds)
def test_the_area_that_a_box_shares_with_a_disc(seed):
    low, high = np.sort(generator(seed).integers(0, 41, (2, 2)), axis=0) / 40
    disc, fine = Discs().read("0.45 0.5 radius 0.35"), (np.indices((400, 400)).T + 0.5) / 400
    inside = disc(fine) & ((fine > low) & (fine < high)).all(axis=-1)
    assert overlap_with_box(disc, low, high) == pytest.approx(inside.mean(), abs=3e-4)
