"""A small test set that fails every wrong solver given."""

import json
import os
import shlex
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import Any, cast
from uuid import uuid4

from analysis.judging.defaults import DEFAULT_TIME_LIMIT
from analysis.judging.falsify import look_for_mistake
from analysis.judging.inputs import Batch, extremes, has_space, worst_case
from analysis.judging.judge import (
    FLOAT_TOLERANCE,
    Checker,
    Judge,
    Solver,
    answers_have_fractions,
    has_fraction,
    input_text,
)
from graphs.bases.sampling import is_in_space
from graphs.bases.text import entries_in, judges_output
from graphs.common.aliases import PathLike
from graphs.common.errors import ParseError, advising_only
from graphs.common.wording import counted, listed
from graphs.formats.files import at_home, replacing
from graphs.model.protocols import Grid
from graphs.model.puzzle import Puzzle
from graphs.search.solve_all import solve_all

_RANDOM_INPUTS = (0.2, 0.7, 1.0)
"""How large, from 0 to 1, the cases of each random input are."""
_CASES_PER_INPUT = 5
_PROBLEM_YAML = """\
# Before a judge takes this package, add:
#   problem_statement/problem.en.tex, the statement
#   input_validators/, with a program that exits with 42 for a valid input
#   submissions/accepted/, with a correct solution
{checker}name: {title}
uuid: {uuid}
validation: {validation}
{flags}"""
_RECORD = "generated.sha256"
"""The file in a package that lists what was generated, as sha256sum would."""
_CHECKER = "#   output_validators/, with a program that does the checker's work\n"


@dataclass(frozen=True, repr=False)
class Suite:
    """A test set.

    Attributes
    ----------
    inputs
        The cases of each input, by its name, such as ``"secret/01-open-25x25"``.
    answers
        The judge's output for each input, by the same names.
    failures
        For each wrong solver, by name, how it fails on each input that it fails on.
    """

    inputs: dict[str, tuple[Any, ...]]
    answers: dict[str, str]
    failures: dict[str, dict[str, str]]
    _title: str = field(default="Puzzle", kw_only=True, compare=False)
    _has_checker: bool = field(default=False, kw_only=True, compare=False)
    _has_fractions: bool = field(default=False, kw_only=True, compare=False)

    @property
    def cases(self) -> list[Any]:
        """The puzzles of all the inputs."""
        return list(chain(*self.inputs.values()))

    @property
    def survivors(self) -> list[str]:
        """The names of the wrong solvers that pass every input."""
        return [name for name, failed in self.failures.items() if not failed]

    def save(self, folder: PathLike) -> None:
        """Write a problem package, with an ``.in`` and an ``.ans`` file for each input.

        Its ``problem.yaml``, which is written only if there is none, lists what the setter must
        still add: a statement, an input validator and an accepted solution.

        Parameters
        ----------
        folder
            The package. The files go in its ``data/sample`` and ``data/secret``. Only what an
            earlier ``save`` wrote, and nobody has changed since, is replaced. Other inputs stay,
            and are named in a warning; one that has the name of ours makes ours take another.
        """
        folder = at_home(folder)
        data, record = Path(folder, "data"), Path(folder, _RECORD)
        ours = set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()

        def can_write(name: str, text: str) -> bool:
            if not os.path.lexists(data / name):
                return True
            stamp = _stamp(name, (data / name).read_bytes())
            return stamp in ours or stamp == _stamp(name, text.encode())

        texts: dict[str, str] = {}
        for name, cases in self.inputs.items():
            pair = {"in": input_text(cases), "ans": self.answers[name]}
            for free in chain([name], (f"{name}-{number}" for number in count(2))):
                if all(can_write(f"{free}.{suffix}", text) for suffix, text in pair.items()):
                    break
            texts |= {f"{free}.{suffix}": text for suffix, text in pair.items()}
        ours |= {_stamp(name, text.encode()) for name, text in texts.items()}
        texts[f"../{_RECORD}"] = "".join(f"{stamp}\n" for stamp in sorted(ours))
        if not Path(folder, "problem.yaml").exists():
            texts["../problem.yaml"] = self._problem_yaml()
        for group in ("sample", "secret"):
            (data / group).mkdir(parents=True, exist_ok=True)
        # All are drafted before any is replaced, so that no input is left with an old answer.
        with ExitStack() as drafts:
            for name, text in texts.items():
                draft = drafts.enter_context(replacing(data / name))
                draft.write_text(text, encoding="utf-8", newline="\n")
        found = (path.relative_to(data).as_posix() for path in data.glob("s*/*.in"))
        if others := sorted(set(found) - texts.keys()):
            warnings.warn(f"{data} also holds {listed(others)}, from before", stacklevel=2)

    def _problem_yaml(self) -> str:
        has_fractions = self._has_fractions or any(map(has_fraction, self.answers.values()))
        return _PROBLEM_YAML.format(
            checker=_CHECKER if self._has_checker else "",
            title=json.dumps(self._title),
            uuid=uuid4(),
            validation="custom" if self._has_checker else "default",
            flags=f"validator_flags: float_tolerance {FLOAT_TOLERANCE:.9f}\n"
            if has_fractions and not self._has_checker
            else "",
        )

    def __repr__(self) -> str:
        width = max(map(len, self.inputs)) + 2
        lines = []
        for name, cases in self.inputs.items():
            fails = [f"{who} ({how[name]})" for who, how in self.failures.items() if name in how]
            size = counted(len(cases), "case")
            lines.append(f"{name:<{width}}{size:<10}{'fails ' if fails else ''}{', '.join(fails)}")
        if self.survivors:
            lines.append(f"No input fails {listed(self.survivors, 'or')}.")
        return "\n".join(line.rstrip() for line in lines)


def _stamp(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  data/{name}"


@advising_only()
def suite(
    kind: type,
    wrong: Iterable[Solver] | Mapping[str, Solver] = (),
    *,
    tries: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    checker: Checker | None = None,
    seed: int | None = None,
) -> Suite:
    """Choose a small set of inputs: samples, extremes, a worst case, and one for each mistake.

    Parameters
    ----------
    kind
        A puzzle's class, as for ``falsify``. Its ``example`` is the sample.
    wrong
        Solvers that must fail, as functions or as programs' argument lists; or a dict of them by
        name.
    tries, time_limit, checker
        As for ``falsify``, which looks for an input against each solver that passes the others. A
        checker gets a puzzle, the judge's text for it and the solver's. With none, outputs are
        compared as in a problem package: by tokens, whatever their spacing and letter case.
    seed
        Makes the result repeatable.

    Returns
    -------
    Suite
        The inputs, which of them fails which solver, and any solver that survives.

    Examples
    --------
    >>> tests = analysis.suite(graphs.Monocycle, {"pessimist": lambda puzzle: None}, seed=1)
    >>> tests.survivors, tests.failures["pessimist"]["sample/1"]
    ([], 'wrong answer')
    """
    if not isinstance(kind, type):
        raise TypeError("suite takes a puzzle's class, such as graphs.Monocycle")
    solvers = _named(wrong)

    def tests_for(has_fractions: bool) -> Suite:
        judges = {
            name: Judge(solver, time_limit, checker, by_tokens=True, has_fractions=has_fractions)
            for name, solver in solvers.items()
        }
        tests = _tests_against(judges, kind, tries, Random(seed))
        return replace(tests, _has_checker=checker is not None, _has_fractions=has_fractions)

    tests = tests_for(was_foreseen := answers_have_fractions(kind))
    if not was_foreseen and any(map(has_fraction, tests.answers.values())):
        return tests_for(True)  # a rare fraction has changed the rule by which all are judged
    return tests


def _tests_against(
    judges: Mapping[str, Judge], kind: type, tries: int | None, rng: Random
) -> Suite:
    inputs: dict[str, tuple[Puzzle, ...]] = {}
    failures: dict[str, dict[str, str]] = {name: {} for name in judges}

    def add(name: str, cases: Sequence[Puzzle]) -> str:
        if not name.startswith("sample/"):
            name = f"secret/{1 + sum(n.startswith('secret/') for n in inputs):02}-{name}"
        inputs[name] = tuple(cases)
        for who, judge in judges.items():
            if failure := judge.failure(cases):
                failures[who][name] = failure.kind
        return name

    for name, cases in _standard_inputs(kind, rng):
        add(name, cases)
    for who, judge in judges.items():
        if failures[who]:
            continue
        found, _ = look_for_mistake(judge, kind, tries, seed=rng.getrandbits(32))
        if found:
            failures[who].setdefault(add("tricky", found.cases), f"{found.kind}, at times")
    answers = {
        name: judges_output(cases, list(solve_all(cases, engine="scipy")))
        for name, cases in inputs.items()
    }
    return Suite(inputs, answers, failures, _title=kind.__name__)


def _standard_inputs(puzzle_class: Any, rng: Random) -> Iterator[tuple[str, Sequence[Puzzle]]]:
    is_grid = has_space(puzzle_class)
    if getattr(puzzle_class, "example", ""):
        samples = list(entries_in(puzzle_class, puzzle_class.example, "example", {}))
        valid = [
            c
            for c in samples
            if not isinstance(c, ParseError) and (not is_grid or is_in_space(cast(Grid, c)))
        ]
        if len(valid) < len(samples):
            warnings.warn("a sample that lies outside the puzzle's space is left out", stacklevel=3)
        if valid:
            yield "sample/1", valid
    if is_grid:
        seed = rng.getrandbits(32)
        for name, board in chain(extremes(puzzle_class, seed), worst_case(puzzle_class, seed)):
            yield name, [board]
    for share in _RANDOM_INPUTS:
        yield (
            "random",
            Batch([], _CASES_PER_INPUT, share=share, seed=rng.getrandbits(64)).cases(puzzle_class),
        )


def _named(wrong: Iterable[Solver] | Mapping[str, Solver]) -> dict[str, Solver]:
    if isinstance(wrong, Mapping):
        return dict(wrong)
    named: dict[str, Solver] = {}
    for solver in wrong:
        if callable(solver) or isinstance(solver, str):
            name = getattr(solver, "__name__", "solver")
        else:
            name = shlex.join(map(str, solver))
        named[f"{name} {len(named) + 1}" if name in named else name] = solver
    return named
