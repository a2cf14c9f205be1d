"""A linked plot as a surface."""

from dataclasses import replace

from linviz.figures.shapes import Plot
from linviz.figures.snapshot import Snapshot
from linviz.figures.surface.camera import Camera, aslant
from linviz.figures.surface.tilting import Tilted
from linviz.figures.viewport import Viewport
from linviz.scene.view import Turn, View

ELEVATION = 34.0  # steep enough to see into a bowl


def chart_turn(view: View, plot: Plot) -> Turn:
    """Until it is set, the run comes down towards the eye."""
    return view.turn or (aslant(plot.relief.uphill if plot.relief else 90), ELEVATION)


def tilted_chart(snapshot: Snapshot, flat: Plot, tilt: float, width: float, height: float) -> Plot:
    if flat.relief is None:
        return flat
    camera = Camera(Viewport(flat.limits, width, height), chart_turn(snapshot.view, flat), tilt)
    tilted = Tilted(flat.relief, camera, snapshot.theme, snapshot.in_motion)
    plot = tilted.plot(replace(flat, points_at=len(flat.shapes)), sees_through=True)
    return replace(plot, relief=flat.relief)
