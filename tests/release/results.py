"""Results that users pickle, besides the graphs of the built-in puzzles."""

import networkx as nx

import analysis
import graphs


def fares(stop):
    return [("taxi", stop + 1, 9), ("walk", stop + 1, 1), ("bus", stop + 2, 3)] * (stop < 4)


def turns(number):
    return {"on": (number + 1) % 12, "back": (number - 1) % 12}


def mirrored(number):
    return min(number, 12 - number)


def results():
    ride = graphs.Monocycle.examples()[1]
    ring = graphs.define(0, turns, 6)
    corridor = {(0, 0): {"east": (0, 1)}, (0, 1): {"east": (0, 2)}}
    return {
        "costs": graphs.state_graph(graphs.define(0, fares, range(4, 9))),
        "table": graphs.state_graph(graphs.define((0, 0), corridor, (0, 2), board="S.T")),
        "goals": graphs.state_graph(graphs.define(0, turns, [5, 8])),
        "keyed": graphs.state_graph(graphs.define(0, turns, 6), key=mirrored),
        "quotient": analysis.quotient(graphs.state_graph(ride), "row", "col"),
        "folded": graphs.state_graph(ring, key=analysis.symmetries(ring).key),
        "roads": graphs.state_graph(graphs.from_successors(0, {0: {1: 2.5}}, 1, label=hex)),
        "solution": graphs.solve(ride),
        "trace": graphs.trace(graphs.define(0, fares, 4), "dijkstra"),
    }


def tablebase_puzzles():
    """A puzzle for each form of state, with costs and dead states among them."""
    return {
        "tiles": graphs.SlidingTiles("4 1 2 / 5 0 3"),
        "boxes": graphs.Sokoban.examples()[0],
        "fares": graphs.define(0, fares, 4),
    }


def studies():
    """What the functions on many puzzles and on searches return."""
    tolls = graphs.define(0, fares, 4)
    return {
        "tablebase": analysis.tablebase(tolls),
        "formula": analysis.formula({n: 2**n - 1 for n in range(1, 9)}),
        "check": analysis.check_heuristic(tolls, {0: 9}),
        "trace": graphs.trace(tolls, "idastar", heuristic={0: 2}),
    }


def answers():
    """What questions return, which holds classes of the library's own."""
    tolls = graphs.define(0, fares, 4)
    floor = graphs.TravelingCube(["#wwww", "wwwww", "wwwww", "wwwwr"], order="r")
    survey = analysis.Survey(tolls)
    survey.best_moves(0)
    return {
        "survey": survey,
        "explanation": analysis.explain(graphs.Monocycle("S#T")),
        "invariant": analysis.invariants(floor)[0],
        "symmetries": analysis.symmetries(graphs.define(0, turns, 6)),
        "census": analysis.census(tolls),
        "stats": analysis.stats(tolls),
    }


def leftovers():
    """Every other kind of result, and puzzles with the library's own functions inside them."""
    ride, ring = graphs.Monocycle.examples()[1], graphs.define(0, turns, 6)
    roads = nx.DiGraph([("a", "b", {"km": 5}), ("b", "c", {"km": 5}), ("a", "c", {"km": 20})])
    small = graphs.Monocycle(["S...", ".#..", "...T"], colors=["red"])
    return {
        "from elsewhere": graphs.solve(ring, start=2, goal=[9, 11]),
        "to a cell": graphs.solve(ride, goal=(9, 9)),
        "trace to a goal": graphs.trace(graphs.state_graph(ring), goal=3),
        "roads": graphs.from_successors("a", roads, "c"),
        "neighbors": graphs.from_successors("a", {"a": ["b"], "b": ["c"]}, "c"),
        "no goal": graphs.define(0, turns, None),
        "board": graphs.define((0, 0), {(0, 0): {"east": (0, 1)}}, (0, 1), board="ST"),
        "tiles": analysis.tablebase(graphs.SlidingTiles("4 1 2 / 5 0 3")),
        "boxes": analysis.tablebase(graphs.Sokoban.examples()[0]),
        "difficulty": analysis.difficulty(ride),
        "key": analysis.check_key(ride, "row", "col"),
        "outline": analysis.outline(graphs.TravelingCube.examples()[0]),
        "design": analysis.design(small, steps=20, seed=0),
        "ranking": analysis.rank([small]),
        "counterexample": analysis.falsify(always_one, graphs.Monocycle, seed=0),
        "suite": analysis.suite(graphs.Monocycle, wrong=[always_one], seed=0),
        "explorer": analysis.explore(small),
        "space": graphs.Monocycle.space,
        "remarks": graphs.Remarks(["It is small."]),
        "errors": [graphs.TooManyStates("too many", depth=3), graphs.ParseError("no", line=2)],
    }


def always_one(puzzle):
    return 1
