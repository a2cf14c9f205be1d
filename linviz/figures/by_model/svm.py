"""The support vector machine: its margin, and the points that hold it in place."""

from linviz.figures.by_model.illustration import Illustration, Layer, Sections
from linviz.figures.numerals import number
from linviz.figures.quantities import margin, svm
from linviz.figures.quantities.steps import of_member
from linviz.figures.quantities.weights import has_one_score, is_one_line
from linviz.figures.sections import Block, Section, Table
from linviz.figures.snapshot import Snapshot
from linviz.text import plural, tr


def _numbers(snapshot: Snapshot) -> list[Block]:
    width = margin.half_width(snapshot.linear)
    rows = [
        [tr("Margin 1/‖w‖"), "∞" if width is None else number(width)],
        [tr("Support vectors"), f"{len(svm.support(snapshot)):,}"],
        [tr("Sum of slacks"), number(svm.slack_sum(snapshot))],
        [tr("Objective"), number(svm.objective(snapshot))],
    ]
    if snapshot.linear.basis.is_linear:
        return [Table([], rows)]
    return [Table([], rows), tr("The margin is measured among the features, where it is straight.")]


def _sections(snapshot: Snapshot) -> Sections:
    yield Section("margin", tr("Margin and slack"), lambda: _numbers(of_member(snapshot)))


def _summary(snapshot: Snapshot) -> str:
    if snapshot.is_vote or (width := margin.half_width(snapshot.linear)) is None:
        return ""
    return plural(
        "{count:,} support vector holds a margin of {margin}.",
        "{count:,} support vectors hold a margin of {margin}.",
        len(svm.support(snapshot)),
        margin=number(width),
    )


ILLUSTRATION = Illustration(
    layers=(
        Layer("margin", "Margin", lambda s: svm.draw_band(s, s.theme.ink), applies=has_one_score),
        Layer(
            "support-vectors", "Support vectors", lambda s: svm.draw_support(s, s.theme.accent),
            applies=has_one_score, beneath=True,
        ),
        Layer(
            "slacks", "Slacks", lambda s: svm.draw_slacks(s, s.theme.accent), applies=is_one_line
        ),
    ),
    sections=_sections,
    summary=_summary,
    own_loss=lambda snapshot: "hinge",
)  # fmt: skip
