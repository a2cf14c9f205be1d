"""A desktop playground for teaching linear classifiers.

`fit` and `show` are the public interface. The sub-packages may change in any release.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linviz.api import fit, show

__all__ = ["fit", "show"]


def __getattr__(name: str) -> object:
    """They are imported on first use, so that the command decides how its own modules load."""
    if name not in __all__:
        raise AttributeError(f"module 'linviz' has no attribute {name!r}")
    from linviz import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
