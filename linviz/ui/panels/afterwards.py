"""The offer, on coming back from a showing, to keep what was changed in it."""

from PySide6.QtWidgets import QFrame, QPushButton

from linviz.text import plural, tr
from linviz.ui.commands.afterwards import Afterwards
from linviz.ui.commands.registry import Commands
from linviz.ui.panels.recovery import MARGINS
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import Remark, described, push_button
from linviz.ui.widgets.layout import row


class AfterwardsBanner(QFrame):
    def __init__(self, session: Session, commands: Commands, afterwards: Afterwards) -> None:
        super().__init__()
        self.setObjectName("afterwards")
        self._afterwards, self._text = afterwards, Remark("afterwards-text")
        # Translate as a button: keep the changes that were made while presenting.
        keep = QPushButton(tr("Keep"))
        tip = tr("Choose scenes whose changes the deck takes")
        described(keep, "keep-changes", keep.text(), tip).setMenu(afterwards.keep_menu())
        save, resume = commands["save-showing"].trigger, commands["resume"].trigger
        buttons = (
            push_button("save-class", tr("Save as a deck…"), tr("Save what the class made"), save),
            push_button("go-on", tr("Resume"), tr("Go on with that showing"), resume),
            push_button(
                "not-now", tr("Not now"), tr("These stay in the Present menu"), afterwards.dismiss
            ),
        )
        layout = row(self._text, keep, *buttons, margins=MARGINS)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        session.showing.changed.connect(self._present)
        session.panels_outdated.connect(lambda: self._present() if self.isVisible() else None)

    def _present(self) -> None:
        count = len(self._afterwards.changed) if self._afterwards.is_offered else 0
        text = plural(
            "{count} scene was changed while presenting. The deck has it as prepared.",
            "{count:,} scenes were changed while presenting. The deck has them as prepared.",
            count,
        )
        self._text.present(text)
        self.setVisible(count > 0)
