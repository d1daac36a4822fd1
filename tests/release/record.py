"""Record what a release promises: `python -m tests.release.record FOLDER`, on that release."""

import gzip
import inspect
import json
import pickle
import sys
from pathlib import Path

import analysis
import graphs
from analysis import plot
from analysis.cli import main
from tests import boards
from tests.release.results import answers, leftovers, results, studies, tablebase_puzzles


def parameters(function):
    """Each parameter's name, kind and default. None for what cannot be called."""
    if not (
        inspect.isfunction(function) or inspect.ismethod(function) or inspect.isclass(function)
    ):
        return None
    try:
        signature = inspect.signature(function)
    except ValueError:
        return None
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in signature.parameters.values()
    ]


def members(kind):
    names = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
    inherited = {*dir(tuple), *dir(Exception)}
    return sorted(name for name in names - inherited if not name.startswith("_"))


def surface():
    """Every public name, member, verb and flag, with its parameters."""
    found = {}
    for package in (graphs, analysis, plot):
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            found[path] = parameters(thing)
            for member in members(thing) if inspect.isclass(thing) else ():
                found[f"{path}.{member}"] = parameters(getattr(thing, member, None))
    for verb, command in main.commands.items():
        for option in command.params:
            for flag in (*option.opts, *option.secondary_opts):
                found[f"puzzlespace {verb} {flag}"] = None
                for choice in getattr(option.type, "choices", ()):
                    found[f"puzzlespace {verb} {flag} {choice}"] = None
    return found


def used_puzzles():
    """Puzzles with all that they cache, which a pickle holds too."""
    puzzles = [puzzle_class.examples()[0] for puzzle_class in boards.BUILT_IN]
    puzzles.append(graphs.Sokoban(puzzles[-1].rows, metric="pushes"))
    for puzzle in puzzles:
        analysis.explore(graphs.state_graph(puzzle))
        str(graphs.solve(puzzle, method="astar" if hasattr(puzzle, "heuristic") else "bfs"))
    return puzzles


def record(folder):
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in surface().items())
    (folder / "surface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    stored = {}
    for kind in boards.BUILT_IN:
        kind.write(kind.examples(), folder / f"{kind.__name__}.txt")
        stored[kind.__name__] = graphs.state_graph(max(kind.examples(), key=lambda p: len(str(p))))
    stored["quotient"] = analysis.quotient(stored["Monocycle"], "row", "col")
    pickles = {"graphs": stored, "used": used_puzzles(), "results": results(), "answers": answers()}
    pickles |= {"studies": studies(), "leftovers": leftovers()}
    for name, puzzle in tablebase_puzzles().items():
        analysis.tablebase(puzzle).save(folder / f"{name}.npz")
    for name, content in pickles.items():
        (folder / f"{name}.pickle.gz").write_bytes(gzip.compress(pickle.dumps(content), mtime=0))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
