"""A recovery file for each window and its showing, locked for as long as its process lives."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, QLocale, QLockFile, QObject, QTimer, Signal

from linviz.errors import InputError
from linviz.files.atomic import write_atomically
from linviz.files.autosave import parse_recovery, recovery_bytes, recovery_outline
from linviz.files.reading import read_limited
from linviz.files.scenes import PointsText, deck_bytes
from linviz.files.scenes.schema import MAX_BYTES
from linviz.scene.deck import Deck
from linviz.text import language, message, plural, tr
from linviz.ui.state.garbage import collect_here_while
from linviz.ui.state.session import Session
from linviz.ui.state.storage import data_folder
from linviz.ui.state.worker import PATIENCE

RETRY_MS = 50
DELAY_MS = 1500  # from the first change not yet written, so the file is never much older


@dataclass(frozen=True)
class Recovery:
    path: Path
    lock: QLockFile

    @staticmethod
    def claim(path: Path) -> "Recovery | None":
        """None if a living window has it."""
        lock = QLockFile(str(path.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # stale only when its process is gone, however long the lecture
        # A kill can leave a lock that names no process, or one whose number is in use again.
        # Removing it fails while a living window holds it.
        is_locked = lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))
        return Recovery(path, lock) if is_locked else None

    def offer(self) -> str:
        changed = QFileInfo(self.path).lastModified()
        day, time = changed.date().day(), changed.toString("HH:mm")
        month = QLocale(language()).toString(changed, "MMM")
        # Translate as a date, such as "3 Mar at 14:05". The month is its short name, translated.
        when = tr("{day} {month} at {time}", day=day, month=month, time=time)
        try:
            path, count, showing_of = recovery_outline(read_limited(self.path, 2 * MAX_BYTES))
        except InputError:  # restoring it will give the reason
            return tr("linviz stopped with unsaved work in a deck, from {when}.", when=when)
        if showing_of is not None:
            text = message("linviz stopped with changes made while presenting {name}, from {when}.")
            return tr(text, name=showing_of or tr("an untitled deck"), when=when)
        return plural(
            "linviz stopped with unsaved work in {name} ({count} scene), from {when}.",
            "linviz stopped with unsaved work in {name} ({count:,} scenes), from {when}.",
            count,
            name=path.name if path else tr("an untitled deck"),
            when=when,
        )

    def read(self) -> Deck:
        deck = parse_recovery(read_limited(self.path, 2 * MAX_BYTES))
        deck.mark_unsaved()
        return deck

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.lock.unlock()


def abandoned() -> Recovery | None:
    """The newest work that a window left without closing."""
    with suppress(OSError):
        files = sorted(
            (data_folder() / "recovery").glob("*.json"), key=lambda path: -path.stat().st_mtime
        )
        return next(filter(None, map(Recovery.claim, files)), None)
    return None


class Autosave(QObject):
    reported = Signal(str)  # why the last copy could not be made; empty if it was

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editor, self._showing = session.editor, session.showing
        self._own: dict[Deck, Recovery] = {}
        self._running = False
        self._writer = ThreadPoolExecutor(1)  # not a job, as it must never give way to one
        self._writing: Future[object] | None = None
        self._written: dict[Deck, object] = {}  # what each file holds, or soon will
        self._points = PointsText()
        self._deck: Deck | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._save)
        session.edited.connect(self.schedule)
        session.showing.changed.connect(self.schedule)

    def start(self) -> None:
        self._running = True
        self.schedule()

    def stop(self) -> None:
        self._running = False
        self.schedule()

    def adopt(self, recovery: Recovery) -> None:
        """Restored work keeps its file, so that there is never no copy."""
        self._forget(self._showing.prepared)
        self._own[self._showing.prepared] = recovery

    @property
    def _at_risk(self) -> list[Deck]:
        """The prepared deck, and the copy that was shown: each if it has work in it."""
        prepared, copy = self._showing.prepared, self._showing.copy
        decks = [prepared] if prepared.modified else []
        return [*decks, copy.deck] if copy and copy.changed else decks

    def schedule(self) -> None:
        deck = self._showing.prepared
        if self._running and deck is not self._deck:
            # Turning a large deck into text takes seconds, so that is done ahead of any edit.
            self._deck = deck
            self._submit(deck_bytes, deck.slides, deck.index, self._points)
        if self._timer.isActive() and self._running and self._editor.dragging:
            return
        at_risk = self._at_risk if self._running else []
        for safe in self._own.keys() - set(at_risk):
            self._forget(safe)
        if not at_risk:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def _save(self) -> None:
        if self._writing and not self._writing.done():  # a queue of old copies helps nobody
            self._timer.start(RETRY_MS)
            return
        for deck in self._at_risk:
            state = deck.slides, deck.index, deck.path, deck.file_version
            if state != self._written.get(deck) and (own := self._file_for(deck)):
                self._written[deck] = state
                content = partial(recovery_bytes, *state, self._points, self._showing_of(deck))
                self._writing = self._submit(self._write, deck, own.path, content)

    def _file_for(self, deck: Deck) -> Recovery | None:
        folder = data_folder() / "recovery"
        if deck not in self._own:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
            if claimed := Recovery.claim(folder / f"{secrets.token_hex(8)}.json"):
                self._own[deck] = claimed
            else:
                self.reported.emit(tr("Cannot write in {folder}.", folder=folder))
        return self._own.get(deck)

    def _showing_of(self, deck: Deck) -> str | None:
        copy = self._showing.copy
        if not (copy and copy.deck is deck):
            return None
        name = copy.prepared.path.name if copy.prepared.path else ""
        return name.encode(errors="replace").decode()  # a file's name need not be valid text

    def _submit(self, work: Callable[..., object], *arguments: object) -> Future[object]:
        collect_here_while(lambda: not future.done())
        future = self._writer.submit(work, *arguments)
        return future

    def _write(self, deck: Deck, file: Path, content: Callable[[], bytes]) -> None:
        try:
            write_atomically(file, content())
            self.reported.emit("")
        except (InputError, MemoryError) as error:
            self._written.pop(deck, None)
            self.reported.emit(str(error) or tr("There is not enough memory."))

    def _forget(self, deck: Deck) -> None:
        """The copy goes after any write still under way, which the window does not wait for."""
        self._written.pop(deck, None)
        if own := self._own.pop(deck, None):
            wait([self._submit(own.discard)], PATIENCE)
