"""The two ways in which Sokoban levels are packed: run lengths, and the XML of `.slc` files."""

import re
from xml.parsers import expat

from graphs.formats.reader import Line, Reader
from graphs.model.errors import ParseError

MAX_EXPANDED = 1_000_000


def expanded(text: str) -> list[str]:
    """The rows of a line such as `4#|#2(-$)#`."""
    if not re.search(r"[0-9(|]", text):
        return [text]
    return undo_run_lengths(text.strip().removesuffix("|")).split("|")


def undo_run_lengths(text: str) -> str:
    groups, counts, size = [list[str]()], list[int](), 0
    for digits, char in re.findall(r"([0-9]{0,9})(.)", text):
        if char == "(":
            groups.append([])
            counts.append(int(digits or 1))
            continue
        run, count = char, int(digits or 1)
        if char == ")" and counts:
            run, count = "".join(groups.pop()), counts.pop()
            size -= len(run)
        size += len(run) * count
        if size > MAX_EXPANDED:
            raise ParseError(f"the run lengths come to over {MAX_EXPANDED:,} characters")
        groups[-1].append(run * count)
    if counts:
        raise ParseError("a `(` is never closed")
    return "".join(groups[0])


def is_slc(text: str) -> bool:
    return text.lstrip().startswith(("<?xml", "<SokobanLevels"))


def slc_levels(reader: Reader) -> list[list[Line]]:
    """The rows of each level."""
    parser, levels, texts = expat.ParserCreate(), list[list[Line]](), list[str]()
    above = reader.lines[0].number - 1

    def begin(tag: str, _: object) -> None:
        texts.clear()
        if tag == "Level":
            levels.append([])

    def end(tag: str) -> None:
        if tag == "L" and levels:
            levels[-1].append(Line(above + parser.CurrentLineNumber, "".join(texts)))

    parser.StartElementHandler, parser.EndElementHandler = begin, end
    parser.CharacterDataHandler = texts.append
    try:
        parser.Parse(reader.text.lstrip(), True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise reader.error(cause, above + error.lineno) from None
    if not levels:
        raise reader.error("found no board: this XML has no <Level> element", above + 1)
    return levels
