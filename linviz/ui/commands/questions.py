"""Commands that each answer a question from the room: the truth, other samples, thresholds."""

from collections.abc import Iterator
from functools import partial

from linviz.errors import refusal
from linviz.figures import guess
from linviz.figures.answers import certainty
from linviz.figures.explanation import enlarged_charts
from linviz.figures.quantities.likelihood import standard_errors
from linviz.figures.quantities.studies import SAMPLES_KEY
from linviz.models import DEFAULT_MODEL, MODELS
from linviz.models.guessing import GUESSING
from linviz.scene import edits
from linviz.scene.scene import Scene
from linviz.scene.truth import TRUTH, gaussians_like, with_changes
from linviz.scene.twins import twins, with_twins_alike
from linviz.text import CTRL, message, tr
from linviz.ui.commands.registry import Command
from linviz.ui.state.session import Session

HELD_OUT = 0.3  # to measure overfitting on, where the truth is not known
# It lets a fit overfit. With none, the highest degrees alone would get a ridge, and seem the best.
SLIGHT_PENALTY = 1e-6
ASSUMED = message(
    "Nobody knows where these points came from, so a Gaussian for each class stands in."
)
ADDED = message("A Gaussian fitted to its points stands in for each class that was added by hand.")
REPLACED = message(
    "Gaussians have replaced the truth that these points came from; {ctrl}+Z brings it back."
)
DRAWING = message("Drag each Gaussian's centre and ellipse; R draws new points from them.")


class Questions:
    def __init__(self, session: Session) -> None:
        self.session, self.editor = session, session.editor

    def declared(self) -> Iterator[Command]:
        yield from (
            Command(
                "truth", tr("Show the truth"),
                tr("Is that the ideal boundary? "
                   "Show the true densities, the Bayes boundary and the true error"),
                self._truth, "Y", checked=partial(self._is_on, "truth"),
            ),
            Command(
                "draw-truth", tr("Draw the truth by hand"),
                tr("Drag a Gaussian for each class, to sample from"), self._draw_truth, "Shift+Y",
                checked=self._is_drawing,
            ),
            Command(
                "samples", tr("Many samples"),
                tr("What if we had another sample? Show the boundaries from 30 fresh ones"),
                partial(self._switch, SAMPLES_KEY), "Shift+R",
                checked=partial(self._is_on, SAMPLES_KEY),
            ),
            Command(
                "guess", tr("Guess, or let go"),
                tr("Why is that the best? "
                   "Drag the line or the Gaussians away from the fit, then let them slide home"),
                self._guess, "A", checked=lambda: self.session.figure.focus.fit.is_guess,
            ),
            Command(
                "learning-curve", tr("Learning curve"),
                tr("Which is better with little data? "
                   "Chart each model's true error against the number of points"),
                self._learning_curve, checked=partial(self._is_enlarged, "learning"),
            ),
            Command(
                "overfitting", tr("Overfitting"),
                tr("Can it overfit? "
                   "Use polynomial features, and chart the errors against the degree"),
                self._overfitting, checked=partial(self._is_enlarged, "degree"),
            ),
            Command(
                "threshold", tr("Threshold and ROC curve"),
                tr("What about false positives? "
                   "Show both kinds of error, with a knob for the threshold"),
                self._threshold, checked=partial(self._is_enlarged, "threshold", "roc"),
            ),
            Command(
                "standard-errors", tr("Standard errors"),
                tr("How sure are those weights? "
                   "Fit without a penalty, and show each one's standard error"),
                self._standard_errors,
            ),
        )  # fmt: skip

    def _is_on(self, layer: str) -> bool:
        return bool(self.editor.scene.known_truth) and self.editor.view.layers.get(layer, False)

    def _is_enlarged(self, *charts: str) -> bool:
        return self.editor.view.enlarged in charts

    def _is_drawing(self) -> bool:
        return self._is_on("truth") and self._is_on("draw-truth")

    def _assume_gaussians(self) -> str:
        """A class that has a Gaussian already keeps it. Gives what the user should be told."""
        scene, limits = self.editor.scene, self.editor.view.limits
        truth = gaussians_like(scene.points, scene.labels, len(scene.classes), limits)
        news = ASSUMED if len(scene.points) else ""
        if scene.truth:
            news = "" if scene.known_truth else ADDED
            news = REPLACED if any(each.shape != "gaussian" for each in scene.truth) else news
            pairs = list(zip(scene.truth, truth, strict=True))
            kept = sum(new.prior for old, new in pairs if old.prior)  # their share of the points
            scale = sum(old.prior for old in scene.truth) / kept
            truth = tuple(
                old
                if old.shape == "gaussian" and old.prior
                else with_changes(new, prior=old.prior or scale * new.prior)
                for old, new in pairs
            )
        self.editor.edit(lambda scene: edits.change_settings(scene, 0, {TRUTH.key: truth}))
        return tr(news, ctrl=CTRL)

    def _truth(self) -> None:
        if self.session.figure.focus.fit.classifier:
            self._switch("truth")
        elif self.editor.scene.known_truth:
            self.editor.show_layer("truth", not self._is_on("truth"))
        else:  # with nothing fitted, there is nothing to do but draw one
            self._draw_truth()

    def _draw_truth(self) -> None:
        if self._is_drawing():
            self.editor.show_layer("draw-truth", False)
            return
        news = self._assume_gaussians()
        self.editor.look_at(layers={**self.editor.view.layers, "truth": True, "draw-truth": True})
        self.session.notices.tell(" ".join(filter(None, [news, tr(DRAWING)])))

    def _with_a_truth(self, **view: object) -> None:
        if self.session.figure.focus.fit.classifier is None and self.session.fitter.is_current:
            raise refusal("Place points of two classes first.")
        news = "" if self.editor.scene.known_truth else self._assume_gaussians()
        self.editor.look_at(**view)
        if news:
            self.session.notices.tell(news)

    def _switch(self, layer: str) -> None:
        if self._is_on(layer):
            self.editor.show_layer(layer, False)
        else:  # the answer is about the boundary, which a lesson may have hidden
            self._with_a_truth(layers={**self.editor.view.layers, layer: True, "boundary": True})

    def _guess(self) -> None:
        """While the answer is hidden, a guess starts away from it, and letting go reveals it."""
        self.editor.finish()
        for flat, tilted in twins(self.editor.scene, self.editor.view):
            if tilted == self.editor.view.pane:  # which has nothing to grab
                self.editor.look_at(pane=flat)
        scene, view = self.editor.scene, self.editor.view
        outcome = self.session.figure.focus.outcome
        if (guessing := GUESSING.get(scene.model(view.pane).id)) is None:
            titles = ", ".join(MODELS[model].title for model in GUESSING)
            raise refusal("These models can be guessed: {models}.", models=titles)
        key = guessing.setting.key
        if outcome.fit.is_guess:
            let_go = edits.change_settings(scene, view.pane, {key: None})
            self.session.glide_to(with_twins_alike(scene, let_go, view), concealed=False)
            return
        if not self.session.fitter.is_current:
            raise refusal("A guess starts from the fit, which is not ready yet.")
        if outcome.best.classifier is None:
            raise refusal("Place points of two classes first.")
        if not guessing.suits(outcome.best):
            raise refusal("A guessed line needs the features x₁, x₂, and one pair of classes.")
        rows = guessing.home(outcome.best)
        if view.concealed or not guessing.fit(outcome.best, {**outcome.settings, key: rows}):
            rows = guessing.blind(outcome.best)
        self.editor.edit(
            lambda scene: edits.change_settings(scene, view.pane, {key: rows}),
            step=None,
            surfaces=view.with_surface(view.pane, None).surfaces,
            layers={name: on for name, on in view.layers.items() if name != guess.LAYER.key},
        )

    def _learning_curve(self) -> None:
        if self._is_enlarged("learning"):
            self.editor.look_at(enlarged=None)
        else:
            self._with_a_truth(enlarged="learning")

    def _overfitting(self) -> None:
        pane = self.editor.view.pane

        def with_polynomials(scene: Scene) -> Scene:
            if "features" not in scene.declared(pane):
                scene = edits.choose_model(scene, pane, DEFAULT_MODEL)
            can_test = scene.known_truth or scene.held_out.any()
            changes = {"features": "polynomial", **({} if can_test else {"holdout": HELD_OUT})}
            if "penalty" in scene.declared(pane):
                changes["penalty"] = SLIGHT_PENALTY
            return edits.change_settings(scene, pane, changes)

        if self._is_enlarged("degree"):
            self.editor.look_at(enlarged=None)
        else:
            self.editor.edit(with_polynomials, enlarged="degree", step=None)

    def _standard_errors(self) -> None:
        pane = self.editor.view.pane

        def unpenalised(scene: Scene) -> Scene:
            if "penalty" not in scene.declared(pane):
                scene = edits.choose_model(scene, pane, DEFAULT_MODEL)
            pair = {"multiclass": "pair"} if scene.n_present > 2 else {}
            return edits.change_settings(scene, pane, {"penalty": 0, "solver": "newton", **pair})

        layers = {**self.editor.view.layers, "section-weights": True}
        self.editor.edit(unpenalised, step=None, layers=layers)
        if not self.session.has_board:
            self.session.appearance.set(explained=True)
        snapshot = self.session.figure.focus
        if self.session.fitter.is_current and snapshot.has_answer:
            has_errors = standard_errors(snapshot) is not None
            self.session.notices.tell(certainty(snapshot), is_answer=has_errors)

    def _threshold(self) -> None:
        self.editor.look_at(enlarged=None if self._is_enlarged("threshold", "roc") else "roc")
        snapshot = self.session.figure.focus
        if not (
            self.editor.view.enlarged and self.session.fitter.is_current and snapshot.has_answer
        ):
            return
        if not enlarged_charts(snapshot):
            self.editor.look_at(enlarged=None)
            raise refusal("A threshold lies between two classes; set “K classes” to one pair.")
        if not snapshot.classifier.has_posteriors:
            self.session.notices.tell(
                tr("This model has a curve but no posteriors, so a loss cannot move its threshold.")
            )
