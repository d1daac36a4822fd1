"""Random Rush Hour boards, and small changes to one."""

from collections.abc import Sequence
from random import Random
from string import ascii_uppercase

_SIDES = range(3, 9)


def random_jam(height: int, width: int, rng: Random) -> list[str]:
    if height not in _SIDES or width not in _SIDES:
        raise ValueError(f"a random jam has sides of 3 to 8, so it cannot be {height}×{width}")
    rows = ["o" * width] * height
    rows[(height - 1) // 2] = "AA".ljust(width, "o")
    for _ in range(rng.randint(height * width // 4, height * width // 3)):
        rows = _with_one_more(rows, "A", rng)
    return rows


def varied_jam(rows: Sequence[str], red: str, rng: Random) -> list[str]:
    """With up to two vehicles gone, and up to two new ones."""
    rows, others = list(rows), sorted(set("".join(rows)) - {"o", "x", red})
    for name in rng.sample(others, min(len(others), rng.choice([0, 1, 1, 1, 2]))):
        rows = [row.replace(name, "o") for row in rows]
    for _ in range(rng.choice([0, 1, 1, 2, 2])):
        rows = _with_one_more(rows, red, rng)
    return rows


def _with_one_more(rows: list[str], red: str, rng: Random) -> list[str]:
    """With a vehicle where there is room, but none along the red car's row."""
    empty = [(r, c) for r, text in enumerate(rows) for c, tile in enumerate(text) if tile == "o"]
    length = rng.choice([2, 2, 2, 3])
    spots = [[(row + k, col) for k in range(length)] for row, col in empty]
    spots += [[(r, c + k) for k in range(length)] for r, c in empty if red not in rows[r]]
    spots = list(filter(set(empty).issuperset, spots))
    names = sorted(set(ascii_uppercase) - set("OX" + "".join(rows)))
    if not spots or not names:
        return rows
    rows = list(rows)
    for row, col in rng.choice(spots):
        rows[row] = rows[row][:col] + names[0] + rows[row][col + 1 :]
    return rows
