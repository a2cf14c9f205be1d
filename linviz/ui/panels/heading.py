"""The scene's title and caption, above the plot."""

from dataclasses import replace

from PySide6.QtGui import QResizeEvent

from linviz.scene.deck import Slide
from linviz.ui.guard import guarded
from linviz.ui.paint.page import heading_box, shrunk
from linviz.ui.state.session import Session
from linviz.ui.widgets.box_view import BoxView

MOST = 0.3  # of the window's height
SHORT = 450  # a window that is not this tall has room for the title and a plot, but no caption


@guarded
class Heading(BoxView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.setObjectName("heading")
        self.setAccessibleName("Title and caption")
        session.panels_outdated.connect(self._present)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._present()

    def _present(self) -> None:
        slide, appearance = self._session.editor.slide, self._session.appearance
        slide = slide if appearance.captioned else Slide(slide.scene)
        words = " ".join(filter(None, [slide.heading, slide.caption, slide.try_this]))
        shown = words, appearance.scale, appearance.theme, self.width(), self.window().height()
        if shown != self._shown:
            self._shown = shown
            scale, height = appearance.scale, self.window().height()
            if height < SHORT:
                slide = replace(slide, caption="", try_this="")
            box = heading_box(slide, self.width() / scale, appearance.theme)
            self.present(shrunk(box, MOST * height / scale), scale, words)
