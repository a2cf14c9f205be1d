"""Many points, a block at a time: temporaries stay in the cache, and a job can stop in between."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from linviz.jobs import checkpoint

BLOCK = 8192  # points

Method = TypeVar("Method", bound=Callable[[Any, Any], Any])


def blocks(count: int, size: int = BLOCK) -> Iterator[slice]:
    for start in range(0, count, size):
        checkpoint()
        yield slice(start, min(start + size, count))


def some_of(parts: Iterable[NDArray[np.int64]], most: float) -> NDArray[np.int64]:
    """What a search finds block by block. It is not taken further once that is more than `most`."""
    found = np.zeros(0, dtype=np.int64)
    for part in parts:
        if len(found := np.append(found, part)) > most:
            break
    return found


def blockwise(method: Method) -> Method:
    """For a method from (N, 2) points to an array with the points on its last axis."""

    @wraps(method)
    def in_blocks(self: Any, x: Any) -> Any:
        if len(x) <= BLOCK:
            return method(self, x)
        result = None
        for block in blocks(len(x)):
            part = method(self, x[block])
            if result is None:
                result = np.empty((*part.shape[:-1], len(x)), part.dtype)
            result[..., block] = part
        return result

    return cast(Method, in_blocks)
