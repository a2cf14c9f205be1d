"""The window. It only puts the parts together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMainWindow, QPlainTextEdit

from linviz.files.atomic import file_version
from linviz.scene.deck import Deck
from linviz.text import tr
from linviz.ui.arranger import Arranger
from linviz.ui.canvas.canvas import Canvas
from linviz.ui.centre import Centre
from linviz.ui.commands.afterwards import Afterwards
from linviz.ui.commands.beats import beat_commands
from linviz.ui.commands.catalogue import Catalogue
from linviz.ui.commands.course import Course
from linviz.ui.commands.datasets import Datasets
from linviz.ui.commands.documents import Documents
from linviz.ui.commands.editing import editing_commands
from linviz.ui.commands.exports import Exports
from linviz.ui.commands.menus import build_menus
from linviz.ui.commands.modelling import model_commands
from linviz.ui.commands.points import point_commands
from linviz.ui.commands.presenting import appearance_commands, presenting_commands
from linviz.ui.commands.questions import Questions
from linviz.ui.commands.registry import Command, Commands
from linviz.ui.commands.scenes import deck_commands, jump_commands
from linviz.ui.commands.stepping import playback_commands
from linviz.ui.commands.surfaces import surface_commands
from linviz.ui.commands.tables import Tables
from linviz.ui.commands.viewing import view_commands
from linviz.ui.dialogs.shortcuts import Shortcuts
from linviz.ui.guard import guarded
from linviz.ui.hall.awake import Awake
from linviz.ui.hall.keyboard import Keyboard
from linviz.ui.hall.overlay import Overlay
from linviz.ui.hall.overview import Overview
from linviz.ui.hall.point_field import PointField
from linviz.ui.hall.screens import Screens
from linviz.ui.hall.search_box import SearchBox
from linviz.ui.language import choose_language, language_menu
from linviz.ui.panels.afterwards import AfterwardsBanner
from linviz.ui.panels.class_chips import ClassChips
from linviz.ui.panels.recovery import AutosaveWarning, RecoveryBanner
from linviz.ui.panels.sidebar import Sidebar
from linviz.ui.panels.toolbar import Toolbar
from linviz.ui.state.autosave import Autosave
from linviz.ui.state.clicker import Clicker
from linviz.ui.state.detours import Detours
from linviz.ui.state.faults import FAULTS
from linviz.ui.state.session import Session
from linviz.ui.state.worker import Worker
from linviz.ui.style import icon, style_sheet
from linviz.ui.widgets.controls import press
from linviz.ui.widgets.layout import column, holding, row

USUAL_SIZE, LEAST_SIZE = QSize(1440, 880), QSize(640, 320)


@guarded
class Window(QMainWindow):
    closed = Signal()
    language_chosen = Signal(str)

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self.setObjectName("window")
        deck.file_version = deck.file_version or file_version(deck.path)
        self.setAcceptDrops(True)
        session = self.session = Session(deck, self)
        self._restyle()
        session.appearance.changed.connect(self._restyle)
        session.panels_outdated.connect(self._retitle)
        session.leaving.connect(self._end_typing)
        self._detours = Detours(session)
        self._clicker = Clicker(session, self._detours)
        self._awake, self._keyboard = Awake(session.showing), Keyboard(self)
        self._overlays: dict[Callable[[], Overlay], Overlay] = {}  # by what makes each
        self._autosave = Autosave(session)
        self.canvas = Canvas(session)
        self.commands = Commands(self, session)
        self.tables = Tables(self, session)
        self.documents = Documents(self, session, self.commands, self.tables)
        self._course = Course(self, session, self.commands, self.documents)
        self._datasets, self._chips = Datasets(session), ClassChips(session, self.commands)
        self._afterwards = Afterwards(self, session, self.commands)
        self._declare_commands()
        self._lay_out()
        self.setWindowIcon(icon("linviz", ""))
        self.setMinimumSize(LEAST_SIZE)  # rather than what the panels on show add up to
        self.resize(USUAL_SIZE.boundedTo(self.screen().availableSize()))
        session.appearance.changed.emit()
        session.showing.changed.emit()
        self.canvas.setFocus()

    def _declare_commands(self) -> None:
        session, commands = self.session, self.commands
        for declared in (
            self.documents.declared(),
            self._course.declared(),
            self.tables.declared(),
            self._datasets.declared(),
            Exports(self, session).declared(),
            editing_commands(session, self._chips.rename),
            model_commands(session),
            playback_commands(self.session.playback),
            deck_commands(session, self._clicker),
            beat_commands(session, self._write_beat),
            view_commands(session, self.canvas),
            Questions(session).declared(),
            surface_commands(session),
            presenting_commands(session),
            appearance_commands(session),
            self._afterwards.declared(),
            jump_commands(self._detours, partial(self._open, self._overview)),
            point_commands(
                session,
                partial(self._open, self._point_field),
                lambda: self._sidebar.has_table,
                lambda is_shown: self._sidebar.show_table(is_shown),
            ),
            [
                Command(
                    "search", tr("Search"), tr("Find any command, layer, model, setting or lesson"),
                    partial(self._open, self._search_box), "Ctrl+K",
                ),
                Command(
                    "shortcuts",
                    tr("Shortcuts"),
                    tr("List the keys"),
                    lambda: Shortcuts(self, commands).open(),
                    "F1",
                ),
            ],
        ):  # fmt: skip
            commands.add(declared)

    def _lay_out(self) -> None:
        session, commands = self.session, self.commands
        menus = build_menus(commands, self.documents, self._datasets, self._afterwards)
        menus["view"].addMenu(language_menu(self, self.language_chosen.emit))
        self.menuBar().setNativeMenuBar(False)  # a native menu cannot hold the Data sliders
        for menu in menus.values():
            self.menuBar().addMenu(menu)
        toolbar = Toolbar(session, commands, menus, self._chips)
        self._banner = RecoveryBanner(session, self._autosave, self.documents.replace)
        warning, self._sidebar = AutosaveWarning(self._autosave), Sidebar(session, commands)
        self.centre = Centre(session, commands, self.canvas)
        self.explanation = self.centre.explanation
        body = row(self._sidebar, self.centre, gap=0)
        banners = self._banner, AfterwardsBanner(session, commands, self._afterwards), warning
        self.setCentralWidget(holding(column(toolbar, *banners, holding(body), gap=0)))
        bars = [self.menuBar(), toolbar]
        self._arranger = Arranger(self, session, bars, self._sidebar, self.centre)
        self.screens = Screens(
            self, session, commands, self._detours, body, self._sidebar, self.centre
        )
        self.screens.moved.connect(self._follow_screens)

    def _follow_screens(self) -> None:
        self._arranger.follow_centre()
        self.centre.trail.present()
        for overlay in self._overlays.values():
            overlay.close_up()
        if self.screens.second:
            self._keyboard.watch(self.screens.second)

    def _open(self, make: Callable[[], Overlay]) -> None:
        """It is made when first asked for, so that it does not slow the launch."""
        if make not in self._overlays:
            self._overlays[make] = make()
        self._overlays[make].open_over(self.screens.desk)

    def _point_field(self) -> Overlay:
        return PointField(self, self.session, self.canvas, self.screens.on_desk)

    def _search_box(self) -> Overlay:
        lesson, setting = self._course.open, self._arranger.open_setting
        speak = partial(choose_language, self.language_chosen.emit)
        catalogue = Catalogue(self.session, self.commands, self._detours, lesson, setting, speak)
        return SearchBox(self, self.session, catalogue)

    def _overview(self) -> Overlay:
        attempt, jump = self.commands.attempt, self._detours.jump
        return Overview(self, self.session, lambda target: attempt(jump, target))

    def _write_beat(self) -> None:
        """Once the editor is out, the side panel stays on the tab that sets up the picture."""
        if not (self.session.has_board and self.centre.beat_editor.isVisible()):
            self.session.appearance.set(in_full=False)
            self._arranger.open_beat_editor()
        self.centre.beat_editor.write()

    def _restyle(self) -> None:
        if (sheet := style_sheet(self.session.appearance)) != self.styleSheet():
            self.setStyleSheet(sheet)

    def _retitle(self) -> None:
        self.setWindowTitle(f"{self.documents.stem.replace('[*]', '[*][*]')}[*] – linviz")
        self.setWindowModified(self.session.showing.prepared.modified)

    def _end_typing(self) -> None:
        if isinstance(field := self._sidebar.window().focusWidget(), QLineEdit | QPlainTextEdit):
            field.clearFocus()
            self.canvas.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space plays, so Enter presses the button that has the focus, or else types a point."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            if isinstance(focused := QApplication.focusWidget(), QAbstractButton):
                press(focused)
            else:
                self.commands["type-point"].trigger()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.open_soon(next(url.toLocalFile() for url in urls if url.isLocalFile()))

    def open_soon(self, file: str) -> None:
        opening = partial(self.commands.attempt, self.documents.open, Path(file))
        QTimer.singleShot(0, self, opening)  # a prompt must not hold up the program that dropped it

    def showEvent(self, event: QShowEvent) -> None:
        self._autosave.start()
        self._keyboard.watch(self)
        FAULTS.watch(self.session)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.playback.pause()
        if self.session.showing.presenting:
            self.session.showing.stop()
            if self._afterwards.changed:  # the offer to keep them comes before they are lost
                event.ignore()
                return
        event.setAccepted(not self.isVisible() or self.documents.may_discard())
        if event.isAccepted() and self.isVisible():
            self._stop()

    def retire(self) -> None:
        """Another window is to take over its deck, so there is nothing to ask."""
        self.session.playback.pause()
        self.session.showing.stop()
        self.session.transition.finish()
        self.session.editor.finish()
        self._stop()

    def follow(self, retired: "Window") -> None:
        """Takes over what that window had beside its deck."""
        session, earlier = self.session, retired.session
        self.setGeometry(retired.normalGeometry())
        self.setWindowState(retired.windowState())
        self.tables.follow(retired.tables)
        self._afterwards.is_offered = retired._afterwards.is_offered
        session.showing.set(copy=earlier.showing.copy)
        session.editor.choose(tool=earlier.editor.tool, label=earlier.editor.label)
        self._sidebar.tabs.setCurrentIndex(retired._sidebar.tabs.currentIndex())

    def _stop(self) -> None:
        self.session.fitter.stop()
        for worker in self.findChildren(Worker):
            worker.cancel()
        self._autosave.stop()
        FAULTS.forget(self.session)
        self._banner.release()
        self.closed.emit()
