"""A cached property that never makes one thread wait for another."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached(Generic[T]):
    """Like functools.cached_property, which on Python 3.11 has one lock for all instances.

    With that lock, a slow job would hold up the window. Here two threads may both do the work.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            raise AttributeError(self._compute.__name__)
        return vars(instance).setdefault(self._compute.__name__, self._compute(instance))
