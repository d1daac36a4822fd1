"""Reading files, and writing them so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4
from xml.parsers import expat

from graphs.common.aliases import PathLike
from graphs.common.errors import ParseError
from graphs.common.wording import quoted

RECODE = "save it as UTF-8, or name its encoding with encoding= (--encoding)"


def at_home(path: PathLike) -> Path:
    """Expand a leading ``~``. ``Path.expanduser`` would refuse a name like ``~draft``."""
    return Path(os.path.expanduser(path))


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft path with the same suffix, which replaces ``path`` if all goes well."""
    name = name_in_errors(path)
    try:
        target = at_home(path).resolve()
        if not target.parent.is_dir():
            raise FileNotFoundError(f"cannot write {name}: its folder does not exist")
        if target.exists() and not target.is_file():
            raise OSError(f"cannot write {name}: it is not a regular file")
        if target.exists():
            os.close(os.open(target, os.O_WRONLY))  # so that a read-only file is refused
        # Beside the target, so that it gets the rights of any other new file there.
        draft = target.with_name(f".draft-{uuid4().hex}{Path(path).suffix}")
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, name) from None  # not the draft's name


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def read_text(path: PathLike, encoding: str = "utf-8") -> str:
    try:
        return decode(at_home(path).read_bytes(), os.fspath(path), encoding)
    except OSError as error:
        raise ParseError(f"cannot be read: {error.strerror}", file=name_in_errors(path)) from error


def name_in_errors(path: PathLike) -> str:
    """Return the path, unless it is a whole input that was passed by mistake."""
    name = os.fspath(path)
    return name if len(name) <= 250 and "\n" not in name else quoted(name)


def decode(data: bytes, file: str, encoding: str) -> str:
    if encoding == "utf-8" and data.startswith(b"<?xml") and (text := _xml_text(data)):
        return text
    try:
        return data.decode(encoding)
    except LookupError:
        raise ValueError(f"there is no encoding named {quoted(encoding)}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"this is not {encoding.upper()} text: {RECODE}"
        raise ParseError(cause, file=file, line=line) from None


def _xml_text(data: bytes) -> str | None:
    """Decode a document by the encoding that it declares, if it is well-formed XML."""
    parser, parts = expat.ParserCreate(), list[str]()
    parser.DefaultHandler = parts.append
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError):
        return None
    return "".join(parts)
