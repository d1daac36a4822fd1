"""The lines that are known not to be part of a case: titles, comments and rules."""

import re

_COMMENT = re.compile(r"\s*(;|//|::|```|['\"].*['\"]$)")
_RULE = re.compile(r"\s*([-=*_~+])(\s?\1){2,}")
_WORD = re.compile(r"(?<![A-Za-z])([A-Z]?[a-z]{2,}|[A-Z]{3,})(?![A-Za-z])")
_HEADING = re.compile(r"\s*#+\s+(\w.*)")
_ASSIGNMENT = re.compile(r"\s*\w+=\S.*")


def is_title(text: str) -> bool:
    """Is this a comment, a rule or prose? A format first asks if it is one of its own rows."""
    if _COMMENT.match(text) or is_rule(text):
        return True
    return not _ASSIGNMENT.fullmatch(text) and has_word(text)


def is_heading(text: str) -> bool:
    """Tell `## Tests` from a row of walls."""
    heading = _HEADING.fullmatch(text)
    return heading is not None and has_word(heading[1]) and not text.endswith("#")


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def has_word(text: str) -> bool:
    """Letters as language has them, and rows such as `XXXX` or `wwkw` do not."""
    if any(char.isalpha() and not char.isascii() for char in text):
        return True
    words = (word.lower() for word in _WORD.findall(text))
    return any(re.search("[aeiou]", word) and not re.search(r"(.)\1\1", word) for word in words)


def mostly(text: str, alphabet: str) -> bool:
    """Tell a row of a board, even a mistyped one, from a title."""
    text = "".join(text.lower().split())
    return 3 * sum(map(text.count, set(alphabet.lower()))) >= 2 * len(text)
