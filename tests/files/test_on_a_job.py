"""Reading and writing many points reports progress often, and stops when it is cancelled."""

import pytest

from linviz import jobs
from linviz.files.scenes import deck_bytes, parse_deck
from linviz.files.tables import (
    Columns,
    choose_columns,
    extract_points,
    parse_table,
    points_csv,
    read_table,
)
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from tests.files.test_tables_workbook import sheet, workbook

SCENE = generate("blobs", 20_000)
TEXT = "".join(f"{row},1.5,2.5,a\n" for row in range(2000))
TABLE, DECK = parse_table(TEXT), deck_bytes([Slide(SCENE)])
WORK = {
    "text": lambda folder: parse_table(TEXT),
    "arff": lambda folder: parse_table("@attribute a\n" * 4 + "@data\n" + TEXT),
    "workbook": lambda folder: read_table(
        workbook(folder, sheet(dict.fromkeys(range(1, 500), (1, 2, 3))))
    ),
    "columns": lambda folder: choose_columns(TABLE),
    "points": lambda folder: extract_points(TABLE, Columns(1, 2, 3)),
    "csv": lambda folder: points_csv(SCENE.points, SCENE.labels, SCENE.class_names, SCENE.axes),
    "deck": lambda folder: parse_deck(DECK),
}


class CancelledHalfWay(jobs.Job):
    """Cancels itself from its own thread, so that the test does not depend on timing."""

    @property
    def is_cancelled(self):
        return self.progress > 0.4

    @is_cancelled.setter
    def is_cancelled(self, value):
        pass


@pytest.mark.parametrize("name", WORK)
def test_work_stops_soon_after_it_is_cancelled(tmp_path, name):
    job = CancelledHalfWay(lambda: WORK[name](tmp_path))
    with pytest.raises(jobs.Cancelled):
        job.result()
    assert job.progress < 0.7
