"""Keeps the display from sleeping during a showing."""

import threading

from linviz.ui.state.garbage import collect_here_while
from linviz.ui.state.showing import Showing


class Awake:
    def __init__(self, showing: Showing) -> None:
        self._showing = showing
        self._over: threading.Event | None = None
        showing.changed.connect(self._follow)

    def _follow(self) -> None:
        if self._showing.presenting and not self._over:
            self._over, asked = threading.Event(), threading.Event()
            collect_here_while(lambda: not asked.is_set())
            # On a thread, as asking the system can take a while.
            threading.Thread(target=_hold, args=(asked, self._over), daemon=True).start()
        elif self._over and not self._showing.presenting:
            self._over.set()
            self._over = None


def _hold(asked: threading.Event, over: threading.Event) -> None:
    try:
        from wakepy import keep

        with keep.presenting(on_fail="pass"):  # a lecture goes on whether or not it is granted
            asked.set()
            over.wait()
    finally:
        asked.set()
