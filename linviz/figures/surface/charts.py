"""A linked plot as a surface."""

from dataclasses import replace

from linviz.figures.shapes import Plot
from linviz.figures.snapshot import Snapshot
from linviz.figures.surface.camera import Camera
from linviz.figures.surface.tilting import Tilted
from linviz.figures.viewport import Viewport

USUAL_TURN = 25.0, 38.0  # steep enough to see into a bowl


def tilted_chart(snapshot: Snapshot, flat: Plot, tilt: float, width: float, height: float) -> Plot:
    if flat.relief is None:
        return flat
    camera = Camera(Viewport(flat.limits, width, height), snapshot.view.turn or USUAL_TURN, tilt)
    tilted = Tilted(flat.relief, camera, snapshot.theme, snapshot.in_motion)
    return tilted.plot(replace(flat, points_at=len(flat.shapes)), sees_through=True)
