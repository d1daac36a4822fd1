"""What the command's arguments name: a kind of puzzle, and its cases."""

import runpy
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import click

import graphs
from graphs.bases.text import entries_in, example_of
from graphs.formats.base import Entry
from graphs.formats.files import decode, read_text
from graphs.model.errors import ParseError
from graphs.model.protocols import HasParser, offers
from graphs.model.puzzle import Puzzle
from graphs.model.wording import brief
from graphs.puzzles import NAMES

if TYPE_CHECKING:
    from graphs.model.graph import Graph

Cases: TypeAlias = dict[int, Entry]
"""An input's cases by number, counted from 1."""


def find_puzzle(name: str) -> Any:
    """A built-in class, or the class or puzzle that ``path/to/file.py:Name`` names."""
    if name in NAMES:
        return getattr(graphs, NAMES[name])
    path, _, member = name.rpartition(":")
    if not path.endswith(".py"):
        raise ValueError(
            f"{brief(name)} is not one of {', '.join(NAMES)}, nor path/to/file.py:ClassName"
        )
    if not Path(path).is_file():
        raise ValueError(f"there is no file {brief(path)}")
    sys.path.append(str(Path(path).resolve().parent))  # so that it can import its neighbors
    members = runpy.run_path(path, run_name="_users_puzzle")
    if member not in members:
        raise ValueError(f"{path} does not define {brief(member)}")
    return members[member]


def read_cases(
    kind: Any, file: str | None, example: bool, encoding: str, settings: Mapping[str, object]
) -> list[Entry]:
    if example and file is not None:
        raise ValueError("give a FILE or --example, not both")
    if not isinstance(kind, type):
        if file is not None or settings:
            raise ValueError("this is one puzzle and not a class, so it takes no FILE or settings")
        return [kind]
    if not offers(cast(object, kind), HasParser):
        if file is not None:
            raise ValueError("this puzzle cannot read a file: give its class a parse(text) method")
        return [kind(**settings)]
    if example:
        text, file = example_of(kind), "example"
    elif file is None or file == "-":
        file = "standard input"
        text = decode(sys.stdin.buffer.read(), file, encoding)
    else:
        text = read_text(file, encoding)
    return list(entries_in(kind, text, file, settings))


def numbered(cases: list[Entry], case: int | None) -> Cases:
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
    first = next(iter(cases.values()))
    if isinstance(first, ParseError):
        raise first
    return first


def graph_of(puzzle: Puzzle, **options: int | None) -> "Graph":
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    return graphs.state_graph(puzzle, **given)
