"""Starting joblib's workers, so that puzzles from a script or a notebook can travel to them."""

import sys
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import Any


def worker_pool(n_jobs: int | None, **options: object) -> Any:
    """Return a ``joblib.Parallel``."""
    from joblib import Parallel, effective_n_jobs

    if effective_n_jobs(n_jobs) > 1:  # or else there may be no processes at all, as in a browser
        _register_reducers()
    return Parallel(n_jobs, **options)


@cache
def _register_reducers() -> None:
    """Teach the workers' pickler, and no other, to copy the caches of ``functools`` empty."""
    from joblib.externals.loky.backend.reduction import register

    register(cached_property, lambda old: (_new_property, (old.func, old.attrname)))
    register(type(_register_reducers), _reduce_cached_function)


def _reduce_cached_function(old: Any) -> object:
    is_importable = old.__module__ != "__main__" and old.__module__ in sys.modules
    if is_importable and "<locals>" not in old.__qualname__:
        return old.__qualname__
    return _new_function, (old.__wrapped__, old.cache_parameters())


def _new_property(function: Callable[..., object], name: str) -> object:
    _register_reducers()  # in the worker too, for what it sends back
    new = cached_property(function)
    new.attrname = name
    return new


def _new_function(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    _register_reducers()
    return lru_cache(**parameters)(function)
