"""The beat on show, being written. The board above it shows the result of each key."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton, QSizePolicy

from linviz.errors import InputError
from linviz.figures.board.changes import beat_in_words, unrecorded_in_words
from linviz.figures.board.markdown import ends_in_formula, is_in_formula
from linviz.figures.quantities.quantity import Quantity
from linviz.scene import beat_edits
from linviz.text import CTRL, message, tr, translated
from linviz.ui.commands.beats import rewrite
from linviz.ui.commands.registry import Commands
from linviz.ui.dialogs.quantities import QuantityList
from linviz.ui.guard import guarded
from linviz.ui.state.board import BoardState
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import Remark, described, group, tool_button
from linviz.ui.widgets.layout import column, row
from linviz.ui.widgets.writing import Writing

BUTTONS = ("record-beat", "duplicate-beat", "beat-up", "beat-down", "delete-beat")
FIELDS = {  # the beat's field: its name, and what stands in it while it is empty
    "say": (
        message("What the beat says"),
        message(r"For the board: words, $x^2$, $$x^2$$ on its own line, $\val{w}$"),
    ),
    "notes": (message("Notes"), message("Notes, for you alone")),
}
LEAST_HEIGHT, SHARE = 50, 0.12  # of the fields, in pixels and of the window's height


@guarded
class BeatEditor(QFrame):
    def __init__(self, session: Session, state: BoardState, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("beat-editor")
        self._session, self._state = session, state
        self._fields: dict[str, Writing] = {}
        for key, words in FIELDS.items():
            name, hint = map(translated, words)  # the hint's braces are LaTeX's
            tip = tr("Esc goes back to the plot, and {ctrl}+Enter adds the next beat", ctrl=CTRL)
            field = self._fields[key] = described(Writing(False, hint), f"beat-{key}", name, tip)
            field.textChanged.connect(partial(self._typed, key))
            field.left.connect(session.editor.release)
            field.went_on.connect(commands["add-beat"].trigger)
        self._title = group("")
        # Translate as "wipe the board first".
        text = tr("Clear first")
        self._clears = self._box("beat-clears", text, tr("Wipe the board before this line"))
        self._clears.clicked[bool].connect(self._set_clearing)  # type: ignore[index]
        self._plays = self._box(
            "beat-plays", tr("Play the run"), tr("Play the run on coming to this beat")
        )
        self._plays.clicked[bool].connect(  # type: ignore[index]
            lambda plays: rewrite(session, partial(beat_edits.set_playing, plays=plays))
        )
        self._list = QuantityList(session, self)
        symbol = "pick-symbol", tr("Symbol…"), tr("Insert a symbol that lights its shape")
        value = "pick-value", tr("Value…"), tr("Insert a value that follows the points")
        pickers = self._picker(*symbol, is_value=False), self._picker(*value, is_value=True)
        self._changes, self._fault = Remark("beat-changes"), Remark("beat-fault")
        buttons = (tool_button(commands[name]) for name in BUTTONS)
        fields = row(*self._fields.values())
        fields.setStretch(0, 5)
        fields.setStretch(1, 2)
        top = row(self._title, *pickers, self._clears, self._plays, None, row(*buttons, gap=0))
        self.setLayout(column(top, fields, self._changes, self._fault, gap=3, margins=(8, 3, 8, 4)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        session.panels_outdated.connect(self._present)
        state.changed.connect(self._present_fault)

    def write(self) -> None:
        self._fields["say"].setFocus()
        self._fields["say"].moveCursor(QTextCursor.MoveOperation.End)

    def showEvent(self, event: QShowEvent) -> None:
        self._present()
        self._present_fault()

    def _box(self, name: str, text: str, tip: str) -> QCheckBox:
        return described(QCheckBox(text), name, text, tip)

    def _picker(self, name: str, text: str, tip: str, is_value: bool) -> QPushButton:
        button = described(QPushButton(text), name, text, tip)
        button.clicked.connect(lambda: self._list.offer(button, partial(self._insert, is_value)))
        return button

    def _insert(self, is_value: bool, quantity: Quantity) -> None:
        """A symbol that is selected is linked, in place of the usual one."""
        field = self._fields["say"]
        cursor = field.textCursor()
        symbol = cursor.selectedText().strip("$") or quantity.symbol
        name = quantity.name
        latex = rf"\val{{{name}}}" if is_value else rf"\link{{{name}}}{{{symbol}}}"
        before = QTextCursor(cursor)
        before.setPosition(cursor.selectionStart())
        before.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(latex if is_in_formula(before.selectedText()) else f"${latex}$")
        field.setFocus(Qt.FocusReason.PopupFocusReason)

    def _set_clearing(self, clears: bool) -> None:
        rewrite(self._session, lambda s: beat_edits.reworded(s, s.number, clears=clears))

    def _typed(self, key: str) -> None:
        editor, field = self._session.editor, self._fields[key]
        try:
            slide = beat_edits.reworded(editor.slide, editor.slide.number, **{key: field.written})
        except InputError as error:
            self._present()
            field.moveCursor(QTextCursor.MoveOperation.End)
            self._session.notices.tell(error.in_window, warning=True)
        else:
            editor.type_in(slide)

    def _present(self) -> None:
        slide = self._session.editor.slide
        if not (self.isVisible() and slide.beat):
            return
        self._title.setText(tr("Beat {number}", number=slide.number).upper())
        for key, field in self._fields.items():
            field.setFixedHeight(max(round(SHARE * self.window().height()), LEAST_HEIGHT))
            field.present(getattr(slide.beat, key))
        self._clears.setChecked(slide.beat.clears)
        self._plays.setChecked(slide.beat.plays)
        self._plays.setVisible(slide.beat.plays or self._session.figure.steps > 0)
        if self._session.editor.dragging or self._session.playback.playing:
            return
        if since := unrecorded_in_words(slide):
            text = message(
                "Not recorded (K makes it the next beat, {ctrl}+Shift+K part of this one): "
                "{changes}"
            )
            self._changes.present(tr(text, ctrl=CTRL, changes=since))
        else:
            self._changes.present(
                beat_in_words(slide) or tr("This beat leaves the picture as it is.")
            )

    def _present_fault(self) -> None:
        """It stands in for the changes, so that the plot stays put while a formula is typed."""
        number = self._session.editor.slide.number
        lines = (each for each in self._state.worked.lines if each.line.number == number)
        faults = " ".join(fault for each in lines for fault in each.faults)
        if not faults and ends_in_formula(self._fields["say"].written):
            faults = tr("A formula is not closed, so it is shown as text.")
        self._fault.present(faults)
        self._fault.setVisible(bool(faults))
        self._changes.setVisible(not faults)
