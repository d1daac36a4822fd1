"""Reading files, and writing them so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from graphs.model.aliases import PathLike
from graphs.model.errors import ParseError


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft path with the same suffix, which replaces ``path`` if all goes well."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: its folder does not exist")
    if target.exists() and not target.is_file():
        raise OSError(f"cannot write {path}: it is not a regular file")
    with TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
        draft = Path(folder, Path(path).name)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def read_text(path: PathLike) -> str:
    try:
        return decode(Path(path).read_bytes(), os.fspath(path))
    except OSError as error:
        raise ParseError(f"cannot be read: {error.strerror}", file=os.fspath(path)) from error


def decode(data: bytes, file: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ParseError("this is not UTF-8 text: save it as UTF-8", file=file, line=line) from None
