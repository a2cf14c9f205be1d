"""A window's state: its parts, and the figure that they come to."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from linviz.figures.board.lines import links_of
from linviz.figures.figure import Figure
from linviz.files.scenes import check_room
from linviz.scene.changes import Setup
from linviz.scene.deck import Deck
from linviz.scene.editor import Editor, Listener
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.ui.state.appearance import Appearance
from linviz.ui.state.fitter import Fitter
from linviz.ui.state.notices import Notices
from linviz.ui.state.playback import Playback
from linviz.ui.state.showing import Showing
from linviz.ui.state.studies import StudyRunner
from linviz.ui.state.throttle import Throttle
from linviz.ui.state.transition import Transition

PANEL_REST_MS = 100  # while something moves, words and numbers follow this often


class Session(QObject):
    edited = Signal()  # these three are the editor's, as in Listener
    interrupted = Signal()
    leaving = Signal()
    plot_outdated = Signal()
    panels_outdated = Signal()
    pointing = Signal()  # at another quantity, or at none

    def __init__(self, deck: Deck, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.notices = Notices(self)
        warn = partial(self.notices.tell, warning=True)
        listener = Listener(self.edited.emit, warn, self.interrupted.emit, self.leaving.emit)
        self.editor = Editor(deck, listener, check_room)
        self.fitter = Fitter(self)
        self.studies = StudyRunner(self)
        self.playback = Playback(self, self.editor, lambda: self.figure)
        self.transition = Transition(self)
        self.pointed: str | None = None  # the quantity under the pointer, on the board or the plot
        self.appearance = Appearance(self)
        self.showing = Showing(self, self.editor, self.appearance)

        self._history, self._slide = deck.history, self.editor.slide  # as last announced
        self._figure: Figure | None = None
        self._was_dragging = False
        self._panels = Throttle(self.panels_outdated.emit, PANEL_REST_MS, self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fit)
        self.edited.connect(self._follow_editor)
        self.playback.animated.connect(self._redraw)
        self.transition.moved.connect(self._follow_transition)
        for part in (self.fitter, self.studies, self.appearance, self.showing):
            part.changed.connect(self._announce)
        self.fitter.changed.connect(lambda: self.playback.resume_beat(self.fitter.is_current))
        self._fit()

    @property
    def figure(self) -> Figure:
        """The scene on show with the latest fits, which may be behind it. This never fits."""
        if self._figure is None:
            editor, outcomes = self.editor, self.fitter.outcomes
            n_panes, motion = len(editor.scene.panes), self.transition.motion
            self._figure = Figure(
                editor.scene,
                motion.view_towards(editor.view) if motion else editor.view,
                tuple(outcomes[:n_panes]),
                tuple(outcomes[n_panes:]),
                self.appearance.theme,
                self.playback.phase,
                editor.dragging,
                editor.held if len(editor.held) else editor.selected,
                editor.points_at_rest,
                replace(
                    links_of(editor.slide), pointed=self.pointed, is_off_script=self._is_off_script
                ),
                motion,
                editor.slide.ink,
                self.studies.results,
            )
        return self._figure

    @property
    def prepared(self) -> Slide | None:
        """While presenting, the slide on show as it was before the showing."""
        return self.editor.deck.history.saved if self.showing.presenting else None

    @property
    def _is_off_script(self) -> bool:
        slide, prepared = self.editor.slide, self.prepared
        if not (prepared and prepared.beats and len(slide.scene.panes) == 1):
            return False
        return slide.scene.panes[0].model != prepared.model_at(slide.number)

    @property
    def has_board(self) -> bool:
        return bool(self.editor.slide.beats) and not self.appearance.in_full

    def show_beat(self, number: int) -> None:
        """The picture moves there. Arriving from the beat before, a step or a run is played."""
        editor, playback = self.editor, self.playback
        if number == editor.slide.number or not 1 <= number <= len(editor.slide.beats):
            return
        editor.finish()
        self.transition.begin(self.figure, editor.slide.at(number).setup)
        playback.leave_beat()
        is_next, step = number == editor.slide.number + 1, editor.view.step
        axes = editor.scene.axes
        editor.show_beat(number)
        if editor.scene.axes != axes and editor.deck.history.has_work(has_file=False):
            # A point that was moved on the other axes may now lie outside the view.
            editor.look_at(limits=editor.view.framing(editor.scene.points).limits)
        if self.appearance.in_full:
            self.appearance.set(in_full=False)
        if is_next and editor.slide.beat and editor.slide.beat.plays:
            playback.play_beat(step, self.fitter.is_current)
        elif is_next and step is not None and self.figure.step == step + 1:
            playback.replay()

    def glide_to(self, scene: Scene | None = None, **view: Any) -> None:
        """Changes the view, or the scene too, and the picture moves there as it does to a beat."""
        editor = self.editor
        editor.finish()
        coming = Setup(scene or editor.scene, replace(editor.view, **view))
        self.transition.begin(self.figure, coming)
        editor.edit(lambda _: scene, **view) if scene else editor.look_at(**view)

    def point_at(self, name: str | None) -> None:
        if name != self.pointed:
            self.pointed = name
            self._redraw()
            self.pointing.emit()

    def _follow_editor(self) -> None:
        editor, before = self.editor, self._slide
        scene, is_another_slide = editor.scene, editor.deck.history is not self._history
        self._history, self._slide = editor.deck.history, editor.slide
        if is_another_slide:
            self.fitter.forget()
            self.pointed, self.appearance.in_full = None, False
        if (is_another_slide or scene is not before.scene) and not editor.dragging:
            self.studies.stop()
        if is_another_slide or editor.dragging:
            self.transition.stop()
        if is_another_slide or [p.model for p in scene.panes] != [
            p.model for p in before.scene.panes
        ]:
            self.playback.abandon()
        elif scene is not before.scene and self.playback.phase == 1:
            self.playback.phase = None
        if is_another_slide or editor.slide is not before:
            self.notices.clear(sparing_warnings=scene is before.scene and not is_another_slide)
        if editor.dragging:
            self._figure = None
            self._soon.start()  # so that mouse moves that have queued up cost one fit
        else:
            self._fit()
        if self.showing.blanked and editor.slide is not before:  # nothing may change unseen
            self.showing.blank(False)

    def _follow_transition(self) -> None:
        """What was said as it began may have been about the picture that it was leaving."""
        (self._redraw if self.transition.motion else self._announce)()

    def _fit(self) -> None:
        self._soon.stop()
        self.fitter.request(self.editor.scene, self.editor.dragging, self.editor.view.step)
        self._announce()

    def _redraw(self) -> None:
        self._figure = None
        self.plot_outdated.emit()

    def _announce(self) -> None:
        self._redraw()
        was_dragging, self._was_dragging = self._was_dragging, self.editor.dragging
        # The first move of a drag updates the panels at once, so that Undo is ready.
        (self._panels.later if was_dragging and self._was_dragging else self._panels.now)()
