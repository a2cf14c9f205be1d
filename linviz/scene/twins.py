"""A surface beside a flat plot of the same model is a second view of it, and stays so."""

from dataclasses import replace

from linviz.scene.scene import Scene
from linviz.scene.view import View


def twins(scene: Scene, view: View) -> list[tuple[int, int]]:
    """The flat pane and the tilted one of each such pair."""
    panes = list(enumerate(scene.panes)) if any(view.surfaces) else []
    return [
        (flat, tilted)
        for tilted, one in panes
        for flat, other in panes
        if view.surface(tilted) and not view.surface(flat) and one == other
    ]


def with_twins_alike(old: Scene, new: Scene, view: View) -> Scene:
    """A change to either's model, settings or guess is made to both."""
    if new.panes is old.panes or len(new.panes) != len(old.panes):
        return new
    panes = list(new.panes)
    for flat, tilted in twins(old, view):
        if panes[flat] != old.panes[flat]:
            panes[tilted] = panes[flat]
        else:
            panes[flat] = panes[tilted]
    return new if tuple(panes) == new.panes else replace(new, panes=tuple(panes))
