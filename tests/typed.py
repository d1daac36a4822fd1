"""What a type checker must infer for a user. `make lint` gives this file to mypy and to pyright."""

from typing import assert_type

from matplotlib.figure import Figure, SubFigure

import analysis
import graphs
from analysis import plot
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


def every_built_in() -> None:
    graphs.solve(graphs.TravelingCube.examples()[0])
    graphs.solve(graphs.Robot.examples()[0])
    graphs.solve(graphs.Bloxorz.examples()[0])
    graphs.solve(graphs.SlidingTiles.examples()[0])
    graphs.state_graph(graphs.RushHour.examples()[0])
    analysis.explain(graphs.Sokoban.examples()[0])


def pictures(part: SubFigure) -> None:
    G = graphs.state_graph(graphs.Monocycle("S.T"))
    plot.stats(G).savefig("stats.png")
    assert_type(plot.solution(G), Figure)
    assert_type(plot.reachability(G, fig=part), SubFigure)
