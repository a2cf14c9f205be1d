"""Nearest neighbours: the points that decide at the probe, and the circle that holds them."""

from linviz.figures.by_model.illustration import Drawn, Illustration, Layer
from linviz.figures.numerals import number
from linviz.figures.quantities import neighbours
from linviz.figures.sections import Block, Table
from linviz.figures.snapshot import Snapshot
from linviz.text import message, plural, tr


def _circle(snapshot: Snapshot) -> Drawn:
    if snapshot.probe is not None:
        yield from neighbours.draw_circle(snapshot, snapshot.theme.accent)
        yield from neighbours.draw_neighbours(snapshot, snapshot.theme.accent)


def _probe(snapshot: Snapshot) -> list[Block]:
    counts = zip(snapshot.fit.data.classes, neighbours.counts(snapshot).tolist(), strict=True)
    reach = plural(
        "The nearest point is {radius} away.",
        "The {count:,} nearest points lie within {radius}.",
        neighbours.k(snapshot),
        radius=number(neighbours.radius(snapshot)),
    )
    rows = [(snapshot.cell(label), f"{count:,}") for label, count in counts if count]
    return [reach, Table(["", tr("neighbours")], rows)]


def _summary(snapshot: Snapshot) -> str:
    if snapshot.probe is None and neighbours.k(snapshot) > 1:
        text = message("The {count:,} nearest points vote; the probe (Q) shows which.")
        return tr(text, count=neighbours.k(snapshot))
    return plural(
        "The nearest point decides, so each training point votes for itself.",
        "The {count:,} nearest points vote; there are no weights.",
        neighbours.k(snapshot),
    )


ILLUSTRATION = Illustration(
    layers=(Layer("neighbours", "The probe's neighbours", _circle, beneath=True),),
    summary=_summary,
    probe=_probe,
)
