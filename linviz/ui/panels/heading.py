"""The scene's title and caption, above the plot."""

from dataclasses import replace

from PySide6.QtGui import QResizeEvent

from linviz.scene.slide import Slide
from linviz.text import tr
from linviz.ui.guard import guarded
from linviz.ui.paint.heading import heading_box, spoken_heading
from linviz.ui.state.board import BoardState
from linviz.ui.state.session import Session
from linviz.ui.widgets.box_view import BoxView

MOST, MOST_ENLARGED, MOST_OVER_BOARD = 0.3, 0.18, 0.1  # of the window's height
SHORT = 450  # a window that is not this tall has room for the title and a plot, but no caption


@guarded
class Heading(BoxView):
    def __init__(self, session: Session, state: BoardState) -> None:
        super().__init__()
        self._session, self._state = session, state
        self._shown: object = None
        self.setObjectName("heading")
        self.setAccessibleName(tr("Title and caption"))
        session.panels_outdated.connect(self._present)
        state.changed.connect(self._present)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._present()

    def _present(self) -> None:
        slide, appearance = self._session.editor.slide, self._session.appearance
        slide = slide if appearance.captioned else Slide(slide.scene)
        lines = self._state.worked.lines if slide.caption and not slide.beats else []
        caption = lines[0] if lines else None
        words = spoken_heading(slide, caption)
        scale, height = appearance.scale, self.window().height()
        shown = words, caption, bool(slide.beats), scale, appearance.theme, self.width(), height
        if shown != self._shown:
            self._shown = shown
            if height < SHORT:
                slide, caption = replace(slide, caption="", try_this=""), None
            most = (MOST_OVER_BOARD if slide.beats else MOST) * height
            box = heading_box(slide, self.width() / scale, appearance.theme, caption)
            # Larger text stops growing here, rather than take the plot's room.
            while scale > appearance.boost and box.height * scale > MOST_ENLARGED * height:
                scale = max(scale - 0.05, appearance.boost)
                box = heading_box(slide, self.width() / scale, appearance.theme, caption)
            self.present(box.no_taller_than(most / scale), scale, words)
