"""Naming the file and the case in what a format reports, so that no format need know them."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, islice

from graphs.formats.base import Entry
from graphs.model.errors import ParseError, ParseWarning


def located(read: Callable[[], Iterable[Entry]], file: str | None) -> Iterator[Entry]:
    with _naming(file):
        entries = iter(read())
    for case in count(1):
        with _naming(file):
            taken = list(islice(entries, 1))
        if not taken:
            return
        (entry,) = taken
        if isinstance(entry, ParseError):
            entry.file, entry.case = entry.file or file, entry.case or case
        yield entry


@contextmanager
def _naming(file: str | None) -> Iterator[None]:
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            yield
    except ParseError as error:
        error.file = error.file or file
        raise
    finally:
        for record in caught:
            if isinstance(record.message, ParseWarning):
                record.message.file = record.message.file or file
            warnings.warn_explicit(record.message, record.category, record.filename, record.lineno)
