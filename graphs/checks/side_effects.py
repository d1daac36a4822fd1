"""Catching rules that keep something outside the state, and go by it."""

import sys
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from operator import is_
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from graphs.checks.misreadings import compares_by_identity
from graphs.checks.witness import Witness
from graphs.common.aliases import State
from graphs.common.wording import brief
from graphs.model.moves import moves_of, weighted_moves_of
from graphs.model.protocols import is_built_in
from graphs.model.puzzle import Puzzle
from graphs.rules.record import Rules

_MOST_ITEMS = 2_000
"""A container with more is a table or a memo, and is neither copied nor put back."""
_MOST_ARRAY_BYTES = 2**20
_MOST_ITEMS_IN_ALL = 50_000
_ITEMS_PER_OBJECT, _BYTES_PER_ITEM = 10, 32
"""What looking into an object, and copying an array, count toward that, by the time they take."""
_CONTAINERS = (dict, set, list, deque, bytearray, np.ndarray)
_PLAIN = frozenset({str, int, float, bool, type(None), frozenset})
_LIBRARIES = sys.stdlib_module_names | {"graphs", "analysis", "numpy", "networkx", "pandas"}
_ABSENT = object()


class Change(NamedTuple):
    name: str
    undo: Callable[[], None]
    redo: Callable[[], None]


class SideEffects:
    """A deep copy of what the rules of a user's class can change, as it is before a search.

    That is whatever hangs on the puzzle, on its classes, or on a global that their methods name.
    Each object's contents are copied, and put back into the same object, so it need not be one
    that can be copied itself. A count or a memo does no harm: a change is refused only where an
    answer changes with it.
    """

    def __init__(self, puzzle: object) -> None:
        self._namespaces: list[tuple[_Namespace, dict[str, Any]]] = []
        self._containers: list[tuple[str, Any, list[Any]]] = []
        classes = [cls for cls in type(puzzle).__mro__ if _is_users(cls)]
        if not classes or is_built_in(type(puzzle)):
            return
        methods = [m for cls in classes for m in vars(cls).values() if hasattr(m, "__globals__")]
        waiting: deque[tuple[str, Any]] = deque([("self", puzzle)])
        waiting += ((cls.__name__, _Namespace(cls, f"{cls.__name__}.")) for cls in classes)
        waiting += (("", _Namespace(m.__globals__, "", m.__code__.co_names)) for m in methods)
        seen, room = dict[int, object](), _MOST_ITEMS_IN_ALL
        while waiting and room > 0:
            name, value = waiting.popleft()
            if id(value) not in seen and not _is_large(value):
                seen[id(value)] = value
                count, inner = self._copy(name, value)
                room -= count + _ITEMS_PER_OBJECT * len(inner)
                waiting += inner

    def _copy(self, name: str, value: Any) -> tuple[int, list[tuple[str, Any]]]:
        """Keep what an object holds. Return how many things that is, and those to look into."""
        if isinstance(value, (tuple, *_CONTAINERS)):
            items = _items_of(value)
            if not isinstance(value, tuple):
                self._containers.append((name, value, items))
            count = value.nbytes // _BYTES_PER_ITEM if isinstance(value, np.ndarray) else len(items)
            return count, [(name, item) for item in items if type(item) not in _PLAIN]
        if not isinstance(value, _Namespace):
            is_walked = _is_users(type(value)) or type(value) is SimpleNamespace
            if not is_walked or isinstance(value, type | ModuleType):
                return 0, []
            value = _Namespace(value, f"{name}.")
        self._namespaces.append((value, attributes := value.read()))
        named = ((value.prefix + key, item) for key, item in attributes.items())
        return len(attributes), [pair for pair in named if type(pair[1]) not in _PLAIN]

    def _changes(self) -> Iterator[Change]:
        for namespace, before in self._namespaces:
            now = namespace.read()
            for key in before | now:
                old, new = before.get(key, _ABSENT), now.get(key, _ABSENT)
                if old is not new and not (_is_large(new) or namespace.is_cache(key)):
                    put = partial(namespace.write, key)
                    yield Change(namespace.prefix + key, partial(put, old), partial(put, new))
        for name, container, then in self._containers:
            if not _is_large(container) and not _are_same(then, items := _items_of(container)):
                fill = partial(_fill, container)
                yield Change(name, partial(fill, then), partial(fill, items))

    def harmful_change(self, is_harmless: Callable[[Callable[[], None]], bool]) -> Witness | None:
        """Name a change, unless ``is_harmless(undo)`` finds that the answers do not depend on it.

        A harmful change stays undone, or the next search would begin from it.
        """
        changes = list(self._changes())
        if not changes:
            return None

        def undo() -> None:
            for change in changes:
                change.undo()

        try:
            if is_harmless(undo):
                return None
        finally:
            for change in changes:
                change.redo()
        undo()
        names = ", ".join(list(dict.fromkeys(change.name for change in changes))[:4])
        return Witness(
            f"the rules change {names}, and then answer differently for the same state: keep "
            "whatever a move changes in a field of the state"
        )


@dataclass
class _Namespace:
    """The attributes of an object or a class, or some of a module's globals."""

    owner: Any
    prefix: str
    names: Sequence[str] | None = None

    def read(self) -> dict[str, Any]:
        owner = self.owner
        if self.names is not None:
            return {name: owner[name] for name in self.names if name in owner}
        slots = (name for cls in type(owner).__mro__ for name in vars(cls).get("__slots__", ()))
        found = {name: getattr(owner, name, _ABSENT) for name in slots}
        found |= getattr(owner, "__dict__", {})
        return {name: value for name, value in found.items() if not name.startswith("__")}

    def write(self, name: str, value: Any) -> None:
        owner = self.owner
        if self.names is not None:
            owner[name] = value
            if value is _ABSENT:
                del owner[name]
            return
        base: Any = type if isinstance(owner, type) else object  # which a frozen class allows
        base.__setattr__(owner, name, value)
        if value is _ABSENT:
            base.__delattr__(owner, name)

    def is_cache(self, name: str) -> bool:
        members = (vars(cls).get(name) for cls in type(self.owner).__mro__)
        return any(isinstance(member, cached_property) for member in members)


def _is_users(cls: type) -> bool:
    package = str(cls.__module__).partition(".")[0]
    return package == "__main__" or package not in _LIBRARIES


def _is_large(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.nbytes > _MOST_ARRAY_BYTES
    return isinstance(value, (tuple, *_CONTAINERS)) and len(value) > _MOST_ITEMS


def _items_of(container: Any) -> list[Any]:
    if isinstance(container, np.ndarray):
        return [container.tobytes()]
    if isinstance(container, dict):
        return list(chain.from_iterable(container.items()))
    return list(container)


def _are_same(first: list[Any], second: list[Any]) -> bool:
    if len(first) == len(second) == 1 and type(first[0]) is bytes:
        return bool(first == second)
    return len(first) == len(second) and all(map(is_, first, second))


def _fill(container: Any, items: list[Any]) -> None:
    if isinstance(container, np.ndarray):
        if not container.dtype.hasobject:
            container[...] = np.frombuffer(items[0], container.dtype).reshape(container.shape)
        return
    container.clear()
    if isinstance(container, dict):
        for key, value in zip(items[::2], items[1::2]):
            container[key] = value
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def replays_as_before(
    puzzle: Puzzle, path: Sequence[State], states: Sequence[State], undo: Callable[[], None]
) -> bool:
    """Say whether a path and some states get the same answers from the puzzle as it was.

    The states are asked in both orders, so that a door comes before its key in one of them. To undo
    the changes before every state would have a memo worked out anew each time.
    """
    moves = weighted_moves_of(puzzle)

    def answer(state: State) -> object:
        with suppress(Exception):  # a state may mean nothing without the table that numbered it
            return bool(puzzle.is_goal(state)) or {
                (str(name), cost) if compares_by_identity(after) else (after, cost)
                for name, after, cost in moves(state)
            }
        return None

    def differs(state: State) -> bool:
        return answer(state) not in (None, now[state])

    now = {state: answer(state) for state in chain(path, states)}
    for order in (path, states, states[::-1]):
        undo()
        if (suspect := next(filter(differs, order), None)) is not None:
            undo()
            if differs(suspect):
                return False
    return True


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
