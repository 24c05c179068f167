"""Skip-letter codes: read a ring of text from some start, taking every k-th letter."""

import numpy as np

from pactui.theory.arrays import Array, Rng

LETTERS = 26


def count_codes(length: int) -> int:
    return length * (length - 1)


def read_code(text: Array, start: int, skip: int, letters: int) -> Array:
    return np.asarray(text[..., (start + skip * np.arange(letters)) % text.shape[-1]])


def narrow(text: Array, word: Array) -> list[Array]:
    """The (start, skip) pairs that spell the word's first 2, 3, … letters."""
    firsts, seconds = (np.flatnonzero(text == letter) for letter in word[:2])
    starts, skips = (
        np.repeat(firsts, len(seconds)),
        np.subtract.outer(-firsts, -seconds).ravel() % len(text),
    )
    codes = np.array([starts, skips])[:, skips > 0]
    stages = [codes.T]
    for place, letter in enumerate(word[2:], 2):
        codes = codes[:, text[(codes[0] + place * codes[1]) % len(text)] == letter]
        stages.append(codes.T)
    return stages


def found_by_chance(length: int, longest: int, rng: Rng, trials: int) -> Array:
    """For 2, 3, … letters: whether some code spells a random word in a random text."""
    texts, words = (rng.integers(LETTERS, size=(trials, n)) for n in (length, longest))
    found = [[len(codes) > 0 for codes in narrow(t, w)] for t, w in zip(texts, words, strict=True)]
    return np.array(found).T
