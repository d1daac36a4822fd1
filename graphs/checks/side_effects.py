"""Catching a board puzzle's rules that keep something outside the state, and go by it."""

from collections.abc import Callable, Container, Iterable
from functools import cached_property, partial
from operator import delitem, setitem
from typing import Any, TypeAlias

from graphs.checks.witness import Witness
from graphs.common.aliases import State
from graphs.common.wording import brief
from graphs.model.moves import moves_of
from graphs.model.protocols import is_built_in
from graphs.model.step_rules import BoardRules, plays_by_step
from graphs.rules.record import Rules

Name: TypeAlias = tuple[int, str]
"""The number of an owner, and one of its attributes."""
Reset: TypeAlias = Callable[[], None]

_ABSENT = object()


class SideEffects:
    """What a puzzle's rules change, from now on, on the puzzle, on its class, or in a global.

    A count or a memo does no harm. A change is refused only where an answer changes with it.
    """

    def __init__(self, puzzle: object) -> None:
        self._puzzle = puzzle
        self._owners: list[tuple[Any, Iterable[str] | None, str]] = []
        if (
            isinstance(puzzle, BoardRules)
            and plays_by_step(puzzle)
            and not is_built_in(type(puzzle))
        ):
            classes = [c for c in type(puzzle).__mro__ if not _is_library(c.__module__)]
            methods = [
                m for cls in classes for m in vars(cls).values() if hasattr(m, "__globals__")
            ]
            self._owners = [
                (vars(puzzle), None, "self."),
                *((cls, None, f"{cls.__name__}.") for cls in classes),
                *((m.__globals__, m.__code__.co_names, "") for m in methods),
            ]
        self._before = {name: _copied(value) for name, value in self._values().items()}

    def _values(self) -> dict[Name, Any]:
        values = {}
        for number, (owner, names, _) in enumerate(self._owners):
            namespace = owner if isinstance(owner, dict) else vars(owner)
            for name in namespace if names is None else filter(namespace.__contains__, names):
                is_cache = isinstance(getattr(type(self._puzzle), name, None), cached_property)
                if not (is_cache or name.startswith("__")):
                    values[number, name] = namespace[name]
        return values

    def _put(self, values: dict[Name, Any], *, as_copies: bool = False) -> None:
        for (number, name), value in values.items():
            owner, value = self._owners[number][0], _copied(value) if as_copies else value
            put, remove = (setitem, delitem) if isinstance(owner, dict) else (setattr, delattr)
            put(owner, name, value)
            if value is _ABSENT:
                remove(owner, name)

    def harmful_change(self, is_harmless: Callable[[Reset, Reset], bool]) -> Witness | None:
        """Name a change, unless ``is_harmless(as_at_first, as_now)`` finds the answers the same.

        A harmful change is undone, or the next search would begin from it.
        """
        before = self._before
        now = {k: v for k, v in self._values().items() if not _is_same(v, before.get(k, _ABSENT))}
        if not now:
            return None
        at_first = {name: before.get(name, _ABSENT) for name in now}
        try:
            if is_harmless(partial(self._put, at_first, as_copies=True), partial(self._put, now)):
                return None
        finally:
            self._put(now)
        self._put(at_first)
        number, name = next(iter(now))
        return Witness(
            f"the rules change {self._owners[number][2]}{name}, and then answer differently in "
            "the same surroundings: keep whatever a move changes in a field of the state"
        )


def _is_library(module: str) -> bool:
    return module.startswith("graphs.") or module in ("builtins", "typing")


def _copied(value: Any) -> Any:
    return value.copy() if isinstance(value, list | set | dict) else value


def _is_same(first: Any, second: Any) -> bool:
    try:
        return first is second or bool(first == second)
    except (TypeError, ValueError):  # as for arrays
        return False


def new_move(rules: Rules, states: Iterable[State], met: Container[State]) -> Witness | None:
    """Find a move that a search would have followed, had the rules allowed it at the time."""
    moves = moves_of(rules)
    for state in states:
        for name, after in moves(state):
            if after not in met:
                return Witness(
                    f"the rules now allow {brief(name)} from {brief(state)}, but did not during "
                    "the search: keep whatever a move changes in the state, and nowhere else"
                )
    return None
