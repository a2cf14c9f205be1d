"""Ways to stop a lesson at a beat, try what it suggests, and measure what happens."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.optimize import linprog

from linviz.figures.board.lines import board_texts, worked_line
from linviz.figures.figure import Figure
from linviz.figures.quantities import quantities_of
from linviz.scene import edits, studies
from linviz.scene.fitting import fit_pane
from linviz.scene.slide import Slide

LINES_IN_SIGHT = 3  # of the board, above "Try this"; earlier ones may have scrolled away


def plain(say):
    """Without emphasis and links, so that a beat can be quoted as it reads."""
    return re.sub(r"\$\\link\{\w+\}\{\\text\{([^}]*)\}\}\$", r"\1", say).replace("*", "")


@dataclass(frozen=True, eq=False)
class Lesson:
    """A lesson at one beat. Whatever is done to it gives another."""

    slide: Slide

    def at(self, words):
        beats = enumerate(self.slide.beats, start=1)
        found = [number for number, beat in beats if words in plain(beat.say)]
        assert len(found) == 1, f"{len(found)} beats of {self.slide.title!r} say {words!r}"
        return Lesson(self.slide.at(found[0]))

    def trying(self, words):
        """At the last beat, which must still suggest this."""
        assert words in self.slide.try_this, f"{self.slide.try_this!r} does not say {words!r}"
        return Lesson(self.slide.at_end())

    # What it shows.

    @property
    def scene(self):
        return self.slide.scene

    @property
    def view(self):
        return self.slide.view

    @property
    def x(self):
        return self.scene.points

    @property
    def labels(self):
        return self.scene.labels

    @property
    def cross(self):
        assert self.view.probe is not None, "There is no cross"
        return np.array([self.view.probe])

    def rows(self, label):
        return np.flatnonzero(self.labels == label)

    def mean(self, label):
        return self.x[self.rows(label)].mean(axis=0)

    def scatter(self, label):
        x = self.x[self.rows(label)] - self.mean(label)
        return x.T @ x

    @cached_property
    def figure(self):
        return Figure.of(self.slide)

    @property
    def fit(self):
        return self.figure.focus.fit

    @property
    def classifier(self):
        return self.figure.focus.classifier

    @property
    def weights(self):
        """The first row, bias first."""
        return self.classifier.weights[0]

    @property
    def w(self):
        return self.weights[1:]

    @property
    def wrong(self):
        return set(self.figure.focus.tally.wrong_rows.tolist())

    @property
    def chart(self):
        plots = self.figure.enlarged()
        assert plots, "No chart is enlarged"
        return plots[0]

    def __getitem__(self, name):
        """A quantity's value."""
        snapshot = self.figure.focus
        return quantities_of(snapshot.outcome.model)[name].value(snapshot)

    def on_board(self, name):
        """A quantity's value as the room reads it, on the newest line that has it."""
        lines = [(number, text) for number, text in board_texts(self.slide).items() if number > 0]
        mention = re.compile(rf"\\val(\[\d+\])?\{{{name}\}}")
        found = [number for number, text in lines[-LINES_IN_SIGHT:] if mention.search(text)]
        assert found, f"{name} is not on the last {LINES_IN_SIGHT} lines of the board"
        return (self if found[-1] == self.slide.number else Lesson(self.slide.at(found[-1])))[name]

    def printed(self, name):
        """A quantity on this beat's line, rounded as the board has it."""
        line = worked_line(self.slide.number, self.slide.beat.say, self.figure.focus)
        (rows,) = {value.rows for mention, value in line.values.items() if mention.name == name}
        numbers = [[float(text.strip("()").replace("−", "-")) for text in row] for row in rows]
        return np.squeeze(numbers)

    def notes_say(self, words):
        return words in self.slide.beat.notes

    def grid(self, n=60):
        """Places all over the view."""
        left, right, bottom, top = self.view.limits
        return np.mgrid[left : right : n * 1j, bottom : top : n * 1j].reshape(2, -1).T

    @property
    def regions(self):
        return self.classifier.labels(self.grid())

    @property
    def doubtful(self):
        """The share of the view where no posterior reaches 0.9."""
        return (self.classifier.posteriors(self.grid()).max(axis=0) < 0.9).mean()

    def distance(self, x):
        """From a straight boundary, and positive on the first class's side."""
        return (self.weights[0] + np.asarray(x) @ self.w) / np.hypot(*self.w)

    def foot(self, x):
        """The nearest place on a straight boundary."""
        return x - self.distance(x) * unit(self.w)

    def learning_error(self, per_class, repeats=studies.REPEATS):
        """One point of the learning curve. Large samples agree well enough to need few repeats."""
        sizes, study = studies.SIZES_PER_CLASS, studies.learning_curve(self.scene, self.view.pane)
        first = sizes.index(per_class)
        return np.mean([study.result(first + n * len(sizes)) for n in range(repeats)])

    @property
    def wobble(self):
        """The chance that the fits to two samples disagree about a place in the view."""
        fits = studies.STUDIES.results(studies.many_samples(self.scene, self.view.pane))
        share = np.mean([fit.classifier().labels(self.grid(30)) for fit in fits], axis=0)
        return (2 * share * (1 - share)).mean()

    # What can be done to it.

    def pane(self, number):
        assert number < len(self.scene.panes)
        other = self.viewed(pane=number)
        vars(other)["figure"] = replace(self.figure, view=other.view)  # the same fits
        return other

    @property
    def panes(self):
        return [self.pane(number) for number in range(len(self.scene.panes))]

    @property
    def pinned(self):
        (ghost,) = self.scene.ghosts
        return fit_pane(ghost.scene).classifier()

    def viewed(self, **changes):
        return Lesson(replace(self.slide, view=replace(self.view, **changes)))

    def with_cross(self, at):
        assert self.view.probe is not None, "There is no cross"
        return self.viewed(probe=tuple(self._within_reach(at).ravel().tolist()))

    def changed(self, **settings):
        return self._edited(edits.change_settings(self.scene, self.view.pane, settings))

    def moved(self, rows, to):
        rows, to = np.atleast_1d(rows), np.atleast_2d(self._within_reach(to))
        return self._edited(edits.move_points(self.scene, rows, to))

    def dragged(self, rows, by):
        return self.moved(rows, self.x[rows] + by)

    def added(self, points, label):
        return self._edited(edits.add_points(self.scene, self._within_reach(points), label))

    def handles(self, hint):
        plots = [*self.figure.plots_without_points(800, 600), *self.figure.enlarged()]
        found = [h for plot in plots for h in plot.handles if hint in h.hint and len(h.where) == 1]
        assert found, f"No knob says {hint!r}"
        return found

    def pulled(self, handle, to):
        return self.changed(**handle.drag(np.asarray(to, dtype=float)))

    def _edited(self, scene):
        return Lesson(self.slide.with_scene(scene))

    def _within_reach(self, places):
        places, limits = np.asarray(places, dtype=float), self.view.limits
        assert ((places >= limits[::2]) & (places <= limits[1::2])).all(), f"{places} is off view"
        return places


def unit(vector):
    return np.asarray(vector) / np.linalg.norm(vector)


def angle(first, second):
    """Between two directions, from 0° to 90°."""
    degrees = abs(np.angle(complex(*first) / complex(*second), deg=True))
    return min(degrees, 180 - degrees)


def turn(first, second):
    """The angle between two lessons' straight boundaries."""
    return angle(first.w, second.w)


def repainted(first, second):
    """The share of the view that changes class."""
    return (first.regions != second.classifier.labels(first.grid())).mean()


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


def is_separable(x, is_first):
    """By a hyperplane, found without linviz."""
    signed = with_ones(x) * np.where(is_first, 1, -1)[:, None]
    cost, ones = np.zeros(signed.shape[1]), np.ones(len(x))
    return linprog(cost, A_ub=-signed, b_ub=-ones, bounds=(None, None)).status == 0


def bend(lesson):
    """The share of the view that the best plane through the score puts on the wrong side."""
    x = lesson.grid()
    scores = lesson.classifier.scores(x)[0]
    plane = with_ones(x) @ np.linalg.lstsq(with_ones(x), scores)[0]
    return ((plane > 0) != (scores > 0)).mean()


def overlap(lesson, w, labels=(0, 1)):
    """The fewest mistakes that any cut of the axis `w` makes between two classes."""
    first, second = (lesson.x[lesson.rows(k)] @ w for k in labels)
    cuts = np.append(first, second)[:, None]
    wrong = (first < cuts).sum(axis=1) + (second >= cuts).sum(axis=1)
    return min(wrong.min(), len(cuts) - wrong.max())
