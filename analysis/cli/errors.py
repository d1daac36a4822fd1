"""Errors and warnings as single lines on standard error."""

import re
import site
import sysconfig
import traceback
import warnings
from pathlib import Path

import click

import analysis
import graphs
from graphs.common.errors import with_advice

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
            except MemoryError:
                raise click.ClickException("memory ran out") from None
            except Exception as error:
                if place := _place_in_users_code(error):
                    message = f"{place}: {type(error).__name__}: {error}"
                elif isinstance(error, ValueError | TypeError | OSError | graphs.TooManyStates):
                    message = described(error, ctx)
                else:
                    raise
                raise click.ClickException(message) from error


def described(error: Exception, ctx: click.Context) -> str:
    """Write an error for the verb that is running. A refusal advises only that verb's flags."""
    if not isinstance(error, graphs.TooManyStates):
        return str(error)
    verb: click.Command = ctx.command
    if isinstance(verb, click.Group):
        verb = verb.commands[ctx.invoked_subcommand or ""]
    return with_advice(error, [flag for option in verb.params for flag in option.opts])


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
    libraries += [*site.getsitepackages(), site.getusersitepackages()]
    libraries += [*graphs.__path__, *analysis.__path__]
    for file, line, function in reversed(_FRAME.findall(printed)):
        if file == _SENT_TO_A_WORKER:
            return f"the puzzle's file, line {line}, in {function}"
        is_library = file.startswith("<") or any(map(Path(file).is_relative_to, libraries))
        if not is_library:
            return f"{file}, line {line}, in {function}"
    return None
