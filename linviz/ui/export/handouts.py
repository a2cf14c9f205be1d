"""A deck as a hand-out, of whichever kind is asked for."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from linviz.figures.figure import Figure
from linviz.figures.passages import by_beat, by_press
from linviz.files.atomic import write_atomically
from linviz.files.markdown_notes import MarkdownNotes
from linviz.jobs import tracked
from linviz.scene.fitting import Fitting
from linviz.scene.slide import Slide
from linviz.ui.export.pdf import laid_out_pdf
from linviz.ui.export.render import page_bytes
from linviz.ui.export.study_notes import study_notes
from linviz.ui.export.web_page import web_page
from linviz.ui.paint.page import Page
from linviz.ui.paint.set_lines import fault_in

PICTURE_SIZE, SLIDE_SIZE = (1000, 700), (1280, 720)


def write_handout(
    path: Path, slides: Sequence[Slide], with_notes: bool, fit: Fitting, as_slides: bool
) -> None:
    """In the format that the path's suffix names. Each slide goes up to its beat on show."""

    def draw(figure: Figure) -> bytes:
        return page_bytes(Page(figure), ".png", PICTURE_SIZE)

    if path.suffix.lower() == ".html":
        write_atomically(path, web_page(slides, path.stem, with_notes, fit))
    elif as_slides:
        write_atomically(path, laid_out_pdf(lambda: list(_slide_pages(slides, fit)), SLIDE_SIZE))
    elif path.suffix.lower() == ".pdf":
        write_atomically(path, study_notes(slides, with_notes, fit))
    else:
        MarkdownNotes(draw, fault_in, with_notes, fit).write(path, slides)


def _slide_pages(slides: Sequence[Slide], fit: Fitting) -> Iterator[Page]:
    """One for each beat, or in a scene without beats for each press of the clicker."""
    for slide in tracked(slides):
        for passage in (by_beat if slide.beats else by_press)(slide, fit):
            yield Page.of(passage.slide, True, passage.figure, fit)
