"""The banners that offer back unsaved work, and say that autosave fails. They block nothing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from linviz.errors import InputError
from linviz.jobs import Cancelled
from linviz.scene.deck import Deck
from linviz.text import tr
from linviz.ui.dialogs.progress import with_progress
from linviz.ui.state.autosave import Autosave, Recovery, abandoned
from linviz.ui.state.session import Session
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.controls import label, push_button
from linviz.ui.widgets.layout import row

MARGINS = (12, 5, 8, 5)


class AutosaveWarning(QFrame):
    """On show whatever else is, presenting included: it is the only sign that work is at risk."""

    def __init__(self, autosave: Autosave) -> None:
        super().__init__()
        self.setObjectName("autosave-warning")
        self._text = label(name="autosave-problem", wrapped=True)
        self.setLayout(row(self._text, margins=MARGINS))
        self.hide()
        autosave.reported.connect(self._present)

    def _present(self, problem: str) -> None:
        self._text.setText(tr("Autosave is not working, so save often. {reason}", reason=problem))
        self.setVisible(bool(problem))


class RecoveryBanner(QFrame):
    def __init__(
        self, session: Session, autosave: Autosave, replace: Callable[[Deck], bool]
    ) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._session, self._autosave, self._replace = session, autosave, replace
        self._text = label(name="banner-text", wrapped=True)
        self._reader = Worker(self, self._text.setText)
        restore = push_button("restore", tr("Restore"), tr("Open the unsaved work"), self._restore)
        drop = push_button("discard", tr("Discard"), tr("Delete the unsaved work"), self._discard)
        layout = row(self._text, restore, drop, margins=MARGINS)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._recovery: Recovery | None = None
        self._find_work()
        session.showing.changed.connect(self.present)

    def release(self) -> None:
        """An offer that was not answered stands at the next launch."""
        if self._recovery:
            self._recovery.lock.unlock()
        self._recovery = None
        self.present()

    def present(self) -> None:
        self.setVisible(self._recovery is not None and not self._session.showing.presenting)

    def _find_work(self) -> None:
        self._recovery = abandoned()
        if self._recovery:
            self._text.setText(tr("linviz stopped with unsaved work."))
            self._reader.run(self._recovery.offer)

    def _restore(self) -> None:
        recovery, tell = self._recovery, partial(self._session.notices.tell, warning=True)
        assert recovery
        self.setEnabled(False)
        try:
            if self._replace(
                with_progress(self.window(), tr("Restoring the work…"), recovery.read)
            ):
                self._autosave.adopt(recovery)
                self._find_work()
        except InputError as error:
            tell(tr("The work cannot be restored. {reason}", reason=error.in_window))
        except Cancelled:
            tell(tr("The work was not restored."))
        finally:
            self.setEnabled(True)
            self.present()

    def _discard(self) -> None:
        assert self._recovery
        self._recovery.discard()
        self._find_work()
        self.present()
