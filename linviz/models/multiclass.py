"""K classes from a two-class model (PRML §4.1.2)."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from linviz.caching import cached
from linviz.jobs import tracked
from linviz.models.data import REST, Ints
from linviz.models.decision import DECISION_SETTINGS
from linviz.models.features import choose_basis
from linviz.models.linear import LinearClassifier
from linviz.models.model import Fit, LinearFit, Status, Task
from linviz.models.settings import Choice, ClassPair, Setting
from linviz.models.votes import Votes
from linviz.text import tr

VOTES = {"one-vs-rest": "one vs the rest", "one-vs-one": "one vs one"}
SCHEMES = {"pair": "one pair"} | VOTES
WORST_FIRST = (
    Status.NOT_SEPARABLE,
    Status.SEPARABLE,
    Status.STEP_LIMIT,
    Status.NO_DIRECTION,
    Status.SINGULAR,
    Status.OK,
)

# Votes have no posteriors, so there is nothing for the decision stage to work on.
PAIR_DECISION_SETTINGS = tuple(
    replace(setting, applies=lambda values, n: n <= 2 or values["multiclass"] not in VOTES)
    for setting in DECISION_SETTINGS
)


def multiclass_settings(default: str = "", **own_schemes: str) -> tuple[Setting, ...]:
    """A scheme of the model's own comes first, and is the default unless another is named."""
    schemes = own_schemes | SCHEMES
    return (
        Choice(
            "multiclass", "K classes", default or next(iter(schemes)),
            "How the model deals with more than two classes", schemes,
            applies=lambda values, n_classes: n_classes > 2,
        ),
        ClassPair(
            "pair", "Pair", None, "The two classes to separate; auto takes the first two",
            applies=lambda values, n_classes: n_classes > 2 and values["multiclass"] == "pair",
        ),
    )  # fmt: skip


@dataclass(frozen=True, eq=False, kw_only=True)
class CommitteeFit(LinearFit):
    """The two-class fits behind a vote. They take turns, so one step is still one update."""

    contests: tuple[tuple[int, int], ...]
    members: tuple[LinearFit, ...]  # without their points, which `member` puts back

    def member(self, index: int) -> LinearFit:
        return replace(self.members[index], data=self.data.versus(*self.contests[index]))

    @property
    def is_iterative(self) -> bool:
        return any(member.is_iterative for member in self.members)

    @cached
    def _lengths(self) -> Ints:
        return np.array([member.steps for member in self.members])

    @property
    def steps(self) -> int:
        return int(self._lengths.sum())

    def progress(self, step: int) -> Ints:
        """How many steps each member has made. In each round, all that are unfinished make one."""
        lengths = self._lengths
        rounds = bisect_right(
            range(1, lengths.max() + 1), step, key=lambda count: np.minimum(lengths, count).sum()
        )
        made = np.minimum(lengths, rounds)
        made[np.flatnonzero(lengths > rounds)[: step - made.sum()]] += 1
        return made

    def turn(self, step: int) -> int:
        """The member that made this step, which is counted from 1."""
        return int((self.progress(step) - self.progress(step - 1)).argmax())

    def at(self, step: int) -> LinearClassifier:
        if step >= self.steps:
            return self.classifier
        return _votes(self.members, self.progress(step).tolist(), self.contests)


def _votes(
    members: Sequence[LinearFit], steps: Sequence[int], contests: tuple[tuple[int, int], ...]
) -> Votes:
    voters = [member.at(step) for member, step in zip(members, steps, strict=True)]
    basis = voters[0].basis
    rows = [basis.converted(voter.scaled_weights, voter.basis) for voter in voters]
    return Votes(basis, np.vstack(rows), contests=contests)


def two_class(fit: Callable[[Task], Fit]) -> Callable[[Task], Fit]:
    """Extend a two-class model by the scheme in its `multiclass` setting."""

    def fit_any(task: Task) -> Fit:
        scheme, data = task["multiclass"], task.data
        if data.n_classes == 2 or scheme not in SCHEMES:
            return fit(task)
        if scheme == "pair":
            return _fit_pair(fit, task)
        if scheme == "one-vs-rest":
            return _fit_committee(fit, task, tuple((k, REST) for k in range(data.n_classes)))
        return _fit_committee(fit, task, tuple(combinations(range(data.n_classes), 2)))

    return fit_any


def _fit_pair(fit: Callable[[Task], Fit], task: Task) -> Fit:
    data = task.data
    pair = task["pair"] or data.classes[:2]
    if not set(pair) <= set(data.classes):
        advice = tr("A class of the chosen pair has no points; add some, or choose another pair.")
        return Fit(data, None, Status.TOO_FEW_CLASSES, advice=advice)
    result = fit(replace(task, data=data.versus(*map(data.classes.index, pair))))
    note = tr("This is a two-class model: the classes outside its pair were left out.")
    return replace(result, notes=(*result.notes, note))


def _fit_committee(
    fit: Callable[[Task], Fit], task: Task, contests: tuple[tuple[int, int], ...]
) -> Fit:
    settings, members = _with_shared_features(task), []
    for part, contest in enumerate(tracked(contests)):
        data = task.data.versus(*contest)
        member = fit(Task(data, settings, _earlier(task, part), task.playhead, part))
        assert isinstance(member, LinearFit)
        members.append(replace(member, data=data.without_points()))
    votes = _votes(members, [member.steps for member in members], contests)
    worst = min(members, key=lambda member: WORST_FIRST.index(member.status))
    notes = tuple(dict.fromkeys(note for member in members for note in member.notes))
    return CommitteeFit(
        task.data,
        votes,
        worst.status,
        notes,
        worst.advice,
        contests=contests,
        members=tuple(members),
    )


def _earlier(task: Task, part: int) -> Fit | None:
    last = task.preview
    return (
        last.members[part] if isinstance(last, CommitteeFit) and part < len(last.members) else last
    )


def _with_shared_features(task: Task) -> dict[str, object]:
    """Members must share their features, or their weights would not make one table."""
    if task.settings.get("features") not in ("rbf", "polynomial"):
        return dict(task.settings)
    return {**task.settings, **choose_basis(task.data.x, task.settings).as_settings()}
