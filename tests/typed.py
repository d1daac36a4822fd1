"""What a type checker must infer for a user. `make lint` gives this file to mypy."""

from typing import assert_type

import graphs
from graphs.puzzles.monocycle import Rider
from graphs.puzzles.sokoban import Warehouse


def count_on(number: int) -> list[tuple[str, int]]:
    return [("add", number + 1)]


def solutions() -> None:
    counting = graphs.define(1, count_on, 9)
    assert_type(graphs.solve(counting), graphs.Solution[int] | None)
    assert_type(graphs.solve(graphs.state_graph(counting)), graphs.Solution[int] | None)
    assert_type(graphs.solve(graphs.Monocycle("S.T")), graphs.Solution[Rider] | None)
    assert_type(graphs.replay(graphs.Sokoban.examples()[0], "l"), list[Warehouse])
