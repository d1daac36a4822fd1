"""What the command's arguments name: a kind of puzzle, and its cases."""

import runpy
import sys
from pathlib import Path
from typing import Any

import graphs
from graphs._text.puzzle import TextPuzzle, decode, read_text

BUILT_IN: dict[str, type[TextPuzzle]] = {
    "monocycle": graphs.Monocycle,
    "traveling-cube": graphs.TravelingCube,
    "robot": graphs.Robot,
    "bloxorz": graphs.Bloxorz,
    "sliding-tiles": graphs.SlidingTiles,
    "rush-hour": graphs.RushHour,
    "sokoban": graphs.Sokoban,
}


def find_puzzle(name: str) -> Any:
    """A built-in class, or the class or puzzle that ``path/to/file.py:Name`` names."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    path, _, member = name.rpartition(":")
    if not path.endswith(".py"):
        raise ValueError(
            f"{name!r} is not one of {', '.join(BUILT_IN)}, nor path/to/file.py:ClassName"
        )
    if not Path(path).is_file():
        raise ValueError(f"there is no file {path!r}")
    sys.path.append(str(Path(path).resolve().parent))  # so that it can import its neighbors
    members = runpy.run_path(path, run_name="_users_puzzle")
    if member not in members:
        raise ValueError(f"{path} does not define {member!r}")
    return members[member]


def read_cases(kind: Any, file: str | None, example: bool) -> list[Any]:
    if example and file is not None:
        raise ValueError("give a FILE or --example, not both")
    if not isinstance(kind, type) or not hasattr(kind, "parse"):
        if file is not None:
            raise ValueError("this puzzle cannot read a file: give its class a parse(text) method")
        return [kind() if isinstance(kind, type) else kind]
    if example:
        if not getattr(kind, "example", ""):
            raise ValueError(f"{kind.__name__} has no example: give the class an `example` text")
        text, file = kind.example, "example"  # type: ignore[attr-defined]
    elif file is None or file == "-":
        file = "standard input"
        text = decode(sys.stdin.buffer.read(), file)
    else:
        text = read_text(file)
    if issubclass(kind, TextPuzzle) and kind.parse.__func__ is TextPuzzle.parse.__func__:  # type: ignore[attr-defined]
        return kind._parse(text, file)
    cases = kind.parse(text)
    return [cases] if isinstance(cases, kind) else list(cases)


def numbered(cases: list[Any], case: int | None) -> dict[int, Any]:
    """All the cases by number, or just the chosen one."""
    if case is None:
        return dict(enumerate(cases, 1))
    if case > len(cases):
        raise ValueError(f"there is no case {case}: the input has {len(cases)}")
    return {case: cases[case - 1]}
