"""The house rules that no linter has ready: `python -m tests.lint`."""

import ast
import inspect
import sys
from pathlib import Path

from numpydoc.validate import validate

import analysis
import graphs
from analysis import plot
from graphs.model.protocols import OPTIONAL, PreparesHeuristic

SECTIONS = {"GL08", "SS01", "PR01", "PR02", "PR07", "RT01", "RT03", "YD01"}
"""numpydoc's codes for a missing docstring, summary, parameter or result."""
WRITTEN_BY_USERS = {"Look", "Tile", "Piece", "Brush", "BoardSpace", "TextPuzzle"}
OWN_FORMATS = ("rush_hour", "sokoban", "tile")
"""How the names begin of the modules that hold a single puzzle's format."""


def public_names():
    """Each public function and class, and each method where a public class first offers it."""
    classes = set()
    for package in (graphs, analysis, plot):
        for name in package.__all__:
            thing = getattr(package, name)
            if inspect.isfunction(thing) or inspect.isclass(thing):
                yield f"{thing.__module__}.{name}", thing
            if inspect.isclass(thing):
                classes |= {
                    c for c in thing.__mro__ if c.__module__.startswith(("graphs", "analysis"))
                }
    documented = {
        name for kind in (graphs.Puzzle, PreparesHeuristic, *OPTIONAL) for name in vars(kind)
    }
    for kind in classes:
        inherited = {name for base in kind.__mro__[1:] for name in dir(base)}
        for name, member in vars(kind).items():
            is_method = inspect.isfunction(member) or isinstance(member, classmethod)
            is_new = name not in inherited and (member.__doc__ or name not in documented)
            if is_method and is_new and not name.startswith("_"):
                yield f"{kind.__module__}.{kind.__name__}.{name}", member


def docstring_faults():
    for path, thing in public_names():
        # A record's fields are its Attributes, not Parameters.
        codes = {"GL08", "SS01"} if inspect.isclass(thing) else SECTIONS
        if inspect.isfunction(thing) and thing.__qualname__ == thing.__name__:
            codes = {*codes, "EX01"}  # a function has an example
        if path.rpartition(".")[2] in WRITTEN_BY_USERS:
            codes = {*codes, "EX01"}
        yield from (f"{path}: {text}" for code, text in validate(path)["errors"] if code in codes)


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def is_set_on_self(attribute):
    return isinstance(attribute.ctx, ast.Store) and ast.unparse(attribute.value) == "self"


def privacy_faults():
    """An underscore name is for its own module."""
    library = {"_fields", "_replace", "_make", "_asdict", "_node", "_succ", "_pred", "_getframe"}
    for path in sorted([*Path("graphs").rglob("*.py"), *Path("analysis").rglob("*.py")]):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        own |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and is_set_on_self(n)}
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                names = [*node.module.split("."), *(alias.name for alias in node.names)]
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "cls"):
                names = {node.attr} - own - library
            else:
                continue
            yield from (f"{path}:{node.lineno}: takes {name}" for name in names if is_private(name))


def example_faults():
    """A built-in puzzle imports what a user can, and else only its own modules, format included."""
    own = (
        "graphs.puzzles.",
        "graphs.old_names",
        *(f"graphs.formats.{name}" for name in OWN_FORMATS),
    )
    for path in sorted(Path("graphs/puzzles").glob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            module = node.module if isinstance(node, ast.ImportFrom) else ""
            if module.startswith("graphs.") and not module.startswith(own):
                yield f"{path}:{node.lineno}: import from graphs, not from {module}"


if __name__ == "__main__":
    sys.exit("\n".join([*docstring_faults(), *privacy_faults(), *example_faults()]) or 0)
