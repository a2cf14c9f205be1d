"""The offer, on coming back from a showing, to keep what was changed in it."""

from PySide6.QtWidgets import QFrame, QPushButton

from linviz.text import plural, tr
from linviz.ui.commands.afterwards import Afterwards
from linviz.ui.commands.registry import Commands
from linviz.ui.panels.recovery import MARGINS
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import Remark, described
from linviz.ui.widgets.layout import row


class AfterwardsBanner(QFrame):
    def __init__(self, session: Session, commands: Commands, afterwards: Afterwards) -> None:
        super().__init__()
        self.setObjectName("afterwards")
        self._afterwards, self._text = afterwards, Remark("afterwards-text")
        layout = row(self._text, margins=MARGINS)
        layout.setStretch(0, 1)
        for name, text, tip, run in (
            # Translate as a button: keep the changes that were made while presenting.
            ("keep-changes", tr("Keep"), tr("Choose scenes whose changes the deck takes"), None),
            (
                "save-class",
                tr("Save as a deck…"),
                tr("Save what the class made"),
                commands["save-showing"].trigger,
            ),
            ("go-on", tr("Resume"), tr("Go on with that showing"), commands["resume"].trigger),
            ("not-now", tr("Not now"), tr("These stay in the Present menu"), afterwards.dismiss),
        ):
            button = described(QPushButton(text), name, text, tip)
            if run:
                button.clicked.connect(lambda _=False, run=run: run())
            else:
                button.setMenu(afterwards.keep_menu())
            layout.addWidget(button)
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
