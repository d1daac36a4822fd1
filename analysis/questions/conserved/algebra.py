"""Linear algebra modulo a prime."""

from collections.abc import Iterable, Sequence

import numpy as np

from graphs.model.graph import Array

LARGE_PRIME = 2**31 - 1
"""What holds modulo this, with small coefficients, holds exactly."""


def echelon(rows: Array, prime: int) -> tuple[Array, list[int]]:
    """The reduced row echelon form, and its pivot columns."""
    rows, pivots = rows % prime, list[int]()
    for col in range(rows.shape[1]):
        top = len(pivots)
        candidates = np.flatnonzero(rows[top:, col])
        if not len(candidates):
            continue
        rows[[top, top + candidates[0]]] = rows[[top + candidates[0], top]]
        rows[top] = rows[top] * pow(int(rows[top, col]), -1, prime) % prime
        others = np.flatnonzero(rows[:, col])
        others = others[others != top]
        rows[others, col:] = (
            rows[others, col:] - np.outer(rows[others, col], rows[top, col:])
        ) % prime
        pivots.append(col)
    return rows[: len(pivots)], pivots


def null_space(rows: Array, prime: int) -> Array:
    reduced, pivots = echelon(rows, prime)
    free = [col for col in range(rows.shape[1]) if col not in pivots]
    basis = np.zeros((len(free), rows.shape[1]), np.int64)
    basis[np.arange(len(free)), free] = 1
    basis[:, pivots] = -reduced[:, free].T % prime
    return basis


def centered(vector: Array, prime: int) -> Array:
    """With coefficients nearest 0, so that 2 modulo 3 is -1."""
    return np.asarray((vector + (prime - 1) // 2) % prime - (prime - 1) // 2)


def whole_numbers(vector: Array) -> Array | None:
    """The least multiple of a vector modulo ``LARGE_PRIME`` that has small coefficients."""
    for denominator in range(1, 61):
        scaled = centered(vector * denominator, LARGE_PRIME)
        if np.abs(scaled).max() < 10_000:
            return scaled
    return None


def independent_of(known: Sequence[Array], vectors: Iterable[Array], prime: int) -> list[Array]:
    """Those of the vectors that add something to the known ones and to each other."""
    vectors = list(vectors)
    if not vectors:
        return []
    _, pivots = echelon(np.array([*known, *vectors]).T.copy(), prime)
    return [vectors[pivot - len(known)] for pivot in pivots if pivot >= len(known)]
