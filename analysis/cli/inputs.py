"""What the command's arguments name: a kind of puzzle, and its cases."""

import runpy
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import click

import graphs
from graphs.bases.text import cases_in, example_of
from graphs.formats.files import decode, read_text
from graphs.model.protocols import HasParser, offers
from graphs.model.puzzle import Puzzle
from graphs.puzzles import NAMES

if TYPE_CHECKING:
    from graphs.model.graph import Graph

Cases: TypeAlias = dict[int, Puzzle]
"""An input's cases by number, counted from 1."""


def find_puzzle(name: str) -> Any:
    """A built-in class, or the class or puzzle that ``path/to/file.py:Name`` names."""
    if name in NAMES:
        return getattr(graphs, NAMES[name])
    path, _, member = name.rpartition(":")
    if not path.endswith(".py"):
        raise ValueError(
            f"{name!r} is not one of {', '.join(NAMES)}, nor path/to/file.py:ClassName"
        )
    if not Path(path).is_file():
        raise ValueError(f"there is no file {path!r}")
    sys.path.append(str(Path(path).resolve().parent))  # so that it can import its neighbors
    members = runpy.run_path(path, run_name="_users_puzzle")
    if member not in members:
        raise ValueError(f"{path} does not define {member!r}")
    return members[member]


def read_cases(kind: Any, file: str | None, example: bool) -> list[Puzzle]:
    if example and file is not None:
        raise ValueError("give a FILE or --example, not both")
    if not isinstance(kind, type) or not offers(kind, HasParser):
        if file is not None:
            raise ValueError("this puzzle cannot read a file: give its class a parse(text) method")
        return [kind() if isinstance(kind, type) else kind]
    if example:
        text, file = example_of(cast(type, kind)), "example"
    elif file is None or file == "-":
        file = "standard input"
        text = decode(sys.stdin.buffer.read(), file)
    else:
        text = read_text(file)
    return cases_in(kind, text, file)


def numbered(cases: list[Puzzle], case: int | None) -> Cases:
    """All the cases by number, or just the chosen one."""
    if case is None:
        return dict(enumerate(cases, 1))
    if case > len(cases):
        raise ValueError(f"there is no case {case}: the input has {len(cases)}")
    return {case: cases[case - 1]}


def first_case(cases: Cases) -> Puzzle:
    if not cases:
        raise ValueError("the input has no cases")
    if len(cases) > 1:
        click.echo(f"Using case 1 of {len(cases)}; --case chooses another.", err=True)
    return next(iter(cases.values()))


def graph_of(puzzle: Puzzle, max_states: int | None) -> "Graph":
    if max_states is None:
        return graphs.state_graph(puzzle)
    return graphs.state_graph(puzzle, max_states=max_states)
