"""The copy of a deck that a room is shown, and the way back for changes that are worth keeping."""

from dataclasses import replace

from linviz.scene.deck import Deck, History
from linviz.scene.slide import WORDS, Slide


class DeckCopy:
    def __init__(self, prepared: Deck) -> None:
        self.prepared = prepared
        self.deck = Deck(prepared.slides, None, prepared.index)
        self._origins = dict(zip(self.deck.histories, prepared.histories, strict=True))

    @property
    def changed(self) -> list[History]:
        """The scenes that were added, or changed by more than a zoom, a step or a reveal."""
        return [
            history
            for history in self.deck.histories
            if history not in self._origins or history.has_work(has_file=True)
        ]

    @property
    def scratch(self) -> list[History]:
        """Those of them that nobody prepared: they have no file and no words."""
        return [] if self.prepared.path else [h for h in self.changed if h.saved.is_blank]

    def twins(self, origin: History) -> list[History]:
        """What was shown in the place of that prepared scene, if anything."""
        return [history for history, each in self._origins.items() if each is origin]

    def as_kept(self, history: History) -> Slide:
        """Its prepared slide with the showing's picture. Words corrected since then stay so."""
        origin, shown = self._origin(history), history.now.at(0)
        if origin is None:
            return shown.at(1)
        slide, before = origin.now.at(0).with_scene(shown.scene), history.saved
        rewritten = [name for name in WORDS if getattr(shown, name) != getattr(before, name)]
        if origin.now.at(0).beats == before.at(0).beats:
            rewritten.append("beats")
        parts = {name: getattr(shown, name) for name in (*rewritten, "view", "ink")}
        return replace(slide, **parts).at(max(origin.now.number, 1))

    def with_kept(self, history: History) -> list[Slide]:
        """The prepared slides as they would then be, in no order."""
        others = (each.now for each in self.prepared.histories if each is not self._origin(history))
        return [*others, self.as_kept(history)]

    def keep(self, history: History) -> None:
        """It is one step to undo, in the prepared deck, which turns to that scene."""
        deck, slide = self.prepared, self.as_kept(history)
        if origin := self._origin(history):
            deck.index, before, origin.now = deck.histories.index(origin), origin.now, slide
            deck.record(before, viewed=vars(slide.view))
        else:
            earlier = self.deck.histories[: self.deck.histories.index(history)]
            known = [each for each in map(self._origin, earlier) if each]
            deck.index = deck.histories.index(known[-1]) if known else deck.index
            deck.insert(slide)
            self._origins[history] = deck.history
        history.saved = history.now

    def _origin(self, history: History) -> History | None:
        origin = self._origins.get(history)
        return origin if origin in self.prepared.histories else None
