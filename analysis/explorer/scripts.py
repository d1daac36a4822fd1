"""The files of ``web/``. Its modules are joined into one script here, so nothing is built."""

import re
from importlib.resources import files
from string import Template

from graphs.display.theme import ROUTE

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def asset(name: str) -> str:
    return (files(__package__) / "web" / name).read_text(encoding="utf-8")


def stylesheet(name: str) -> str:
    return Template(asset(name)).substitute(route=ROUTE)


def joined_modules(entry: str) -> str:
    """Each module after those that it imports. They share one scope, so no name may repeat."""
    sources: dict[str, str] = {}

    def visit(name: str) -> None:
        if name not in sources:
            source = asset(name)
            for imported in _IMPORT.findall(source):
                visit(imported)
            sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    visit(entry)
    return "\n".join(sources.values())
