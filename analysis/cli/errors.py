"""Errors and warnings as single lines on standard error."""

import re
import sysconfig
import traceback
import warnings
from pathlib import Path

import click

import analysis
import graphs

_SENT_TO_A_WORKER = "<dynamic-code>"
"""What cloudpickle puts for a file's name."""
_FRAME = re.compile(r'^  File "(.+)", line (\d+), in (.+)$', re.MULTILINE)


class ReportingGroup(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        with warnings.catch_warnings():
            warnings.simplefilter("always", graphs.ParseWarning)
            warnings.showwarning = lambda message, *_: click.echo(f"Warning: {message}", err=True)
            try:
                return super().invoke(ctx)
            except (BrokenPipeError, click.ClickException, click.exceptions.Exit, click.Abort):
                raise  # click ends these in its own way
            except Exception as error:
                if place := _place_in_users_code(error):
                    message = f"{place}: {type(error).__name__}: {error}"
                elif isinstance(error, ValueError | TypeError | OSError | graphs.TooManyStates):
                    message = str(error)
                else:
                    raise
                raise click.ClickException(message) from error


def _place_in_users_code(error: Exception) -> str | None:
    """Name the innermost line of a user's code that an error passed.

    A worker's traceback comes only as text.
    """
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}"
    if isinstance(error, graphs.ParseError) and error.line:
        return None
    printed = "".join(traceback.format_exception(error))
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    libraries += [*graphs.__path__, *analysis.__path__]
    for file, line, function in reversed(_FRAME.findall(printed)):
        if file == _SENT_TO_A_WORKER:
            return f"the puzzle's file, line {line}, in {function}"
        is_library = file.startswith("<") or any(map(Path(file).is_relative_to, libraries))
        if not is_library:
            return f"{file}, line {line}, in {function}"
    return None
