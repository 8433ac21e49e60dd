"""Step 4: watch the models learn."""

from engine.base.language import tr
from engine.base.settings import MAX_SEED, ColumnChoice, MethodName, TaskKind
from engine.correction.disputes import Disputes
from engine.evolution.classifier import Evolved
from engine.parallel.threads import usable_cores
from engine.summaries import lead, verdict
from engine.summaries.disputes import disputes_chart
from engine.summaries.names import title
from engine.summaries.units import score_text
from engine.tables.amount_text import amount
from engine.tables.notices import counted
from engine.training.timing import time_left
from gui.controllers.live_run import LiveRun
from gui.controllers.session import Session
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.plots.evolution import ErrorsPlot, FrontPlot
from gui.plots.training import LearningCurves, ScoreOverTime
from gui.tabs.base import OUT_OF_DATE, Tab
from gui.widgets.basics import Line, across, card, disclosure, down, field, label, panel, tick
from gui.widgets.correction import CorrectionParameters
from gui.widgets.evolution import EvolutionParameters
from gui.widgets.inputs import Choice, Number
from gui.widgets.leaderboard import LeaderboardView
from gui.widgets.messages import Banner, EmptyState
from gui.widgets.scorecard_settings import ScorecardParameters
from gui.widgets.timing import PublishedNote, TimeLimit
from gui.widgets.train_choices import AUTOMATIC_METHOD, AimChoice, MethodChoice
from gui.widgets.validation import ValidationSettings

_TURNS = 3
_INVITATION = (
    tr("Press Run to train"),
    tr(
        "Discern trains many kinds of model, scores each on rows that it has not seen, and "
        "combines the best. You can stop at any time and keep the best so far."
    ),
)
_COLUMNS = {
    tr("the reduct if it costs nothing"): ColumnChoice.AUTO,
    tr("all"): ColumnChoice.ALL,
    tr("the reduct"): ColumnChoice.REDUCT,
}


def _error_in_words(live: LiveRun) -> str:
    error = amount(live.boards[-1].ensemble.loss, live.target_format)
    if live.guessing is None:
        return tr("Typically off by {error} on unseen rows.", error=error)
    return tr(
        "Typically off by {error} on unseen rows; guessing is off by {guessed}.",
        error=error,
        guessed=amount(live.guessing.loss, live.target_format),
    )


class TrainTab(Tab):
    def __init__(self, session: Session, training: Training) -> None:
        super().__init__(session)
        self._training = training
        change = session.change_settings
        self.limit, self.note = TimeLimit(session), PublishedNote(training)
        self.aim = AimChoice(lambda metric: change(metric=metric))
        self.method = MethodChoice(lambda method: change(method=method))
        self.columns = Choice(lambda columns: change(columns=columns), _COLUMNS.items())
        self.cores = Number(lambda count: change(cores=int(count)), 1, usable_cores())
        self.seed = Number(lambda seed: change(seed=int(seed)), 0, MAX_SEED)
        self.published = tick(
            tr("As published"),
            lambda on: change(published=on),
            tr("Run the method as its article does."),
        )
        self.keeps_rows = tick(
            tr("May hold training rows"),
            lambda on: change(keeps_rows=on),
            tr(
                "This can make the model more accurate, above all for a number. Whoever gets its "
                "file may then be able to read rows of your table."
            ),
        )
        expert = (
            field(tr("Method"), self.method, AUTOMATIC_METHOD),
            field(
                tr("Columns"),
                self.columns,
                tr("The reduct is the set of columns that Reduce keeps."),
            ),
            field(tr("Cores"), self.cores, tr("Fewer leave room for other programs.")),
            field(tr("Seed"), self.seed, tr("Another seed deals the rows into other folds.")),
            self.published,
            self.keeps_rows,
        )
        self.parameters = EvolutionParameters(session)
        self.correction = CorrectionParameters(session)
        self.scorecard = ScorecardParameters(session)
        own = self.parameters, self.correction, self.scorecard
        self._expert = panel(down(across(*expert, None, spacing=16), *own, margin=10), "card")
        metric_tip = tr(
            "The measure that every step leads with. Automatic is RMSE for a number, AUC when one "
            "class has over two thirds of the rows, and accuracy otherwise."
        )
        self._controls = panel(
            across(
                self.limit,
                field(tr("Aim for"), self.aim, metric_tip),
            )
        )
        self.stale = Banner("warning")
        self.curves, self.progress, self.leaderboard = (
            LearningCurves(),
            ScoreOverTime(),
            LeaderboardView(),
        )
        self.disputes, self._disputes_heading = (
            ChartPlot(tr("The network against the forest")),
            label(look="heading", wrap=True),
        )
        self._disputes = card(self._disputes_heading, (self.disputes, 1))
        self._progress = card(tr("The score as models join"), (self.progress, 1))
        plots = down(
            (card(tr("How each model learns, averaged over the folds"), (self.curves, 1)), 6),
            (self._progress, 5),
            (self._disputes, 8),
        )
        self._live = panel(across((plots, 6), (card(tr("Leaderboard"), (self.leaderboard, 1)), 5)))
        self.front, self.errors = FrontPlot(), ErrorsPlot()
        self.front.picked.connect(training.pick)
        self._front_heading = Line(look="heading")
        errors = card(tr("Errors of the best model, on the first fold"), (self.errors, 1))
        self._evolving = panel(across((card(self._front_heading, (self.front, 1)), 1), (errors, 1)))
        self._idle = EmptyState()
        self.validation = ValidationSettings(session)
        self.validation_toggle = disclosure(tr("Validation"), self.validation, "validation")
        self.validation_toggle.setToolTip(tr("Choose a final test, and the number of folds."))
        expert_toggle = disclosure(tr("Expert settings"), self._expert, "train")
        controls = self._controls, self.validation_toggle, expert_toggle
        top = down(across((self.headline, 1), *controls), self.detail, spacing=2)
        self.arrange(
            down(
                top,
                self.validation,
                self._expert,
                self.note,
                self.stale,
                (self._live, 1),
                (self._evolving, 1),
                (self._idle, 1),
            )
        )
        # If all were visible at once, even for a moment, the window would grow to hold them.
        for part in (self._live, self._evolving, self._disputes, self.parameters, self.correction):
            part.hide()
        self._turn: int | None = None
        self._ticks = 0
        training.progressed.connect(self._on_progress)

    def _on_progress(self) -> None:
        """The plots take turns: the engine's threads make each call into Qt wait for them."""
        self._ticks += 1
        self._turn = self._ticks % _TURNS
        self._refresh_if_visible()
        self._turn = None

    def _is_due(self, turn: int) -> bool:
        return self._turn in (None, turn)

    def refresh(self) -> None:
        session, settings, live = self.session, self.session.settings, self._training.live
        # An obstacle may be the final test's, whose controls must then stay in reach.
        has_test = session.choices.target_spec.holdout is not None
        if session.problem is None or (session.problem.obstacle and live is None and not has_test):
            obstacle = session.problem and session.problem.obstacle
            self.show_empty(
                tr("There is nothing to train on yet"), obstacle or tr("Open a table first.")
            )
            return
        self.show_content()
        is_training = session.is_doing("train")
        if self.is_new("choices", session.problem):
            self.aim.offer_for(session.problem)
            self.method.offer_for(session.problem)
        if self.is_new("settings", settings, is_training, session.problem):
            self._show_settings(is_training)
        is_revising = session.is_doing("revise")
        if self.is_new("test", session.problem, settings.folds, is_revising) and not is_revising:
            self.validation.show_for(session.problem)
        self.note.refresh()
        evolves = live is not None and live.settings.method is MethodName.EVOLUTION
        self._live.setVisible(live is not None and not evolves)
        self._evolving.setVisible(evolves)
        self._idle.setVisible(live is None)
        is_stale = self._training.trained and not is_training and not self._training.is_current
        self.stale.say(session.problem.obstacle or (OUT_OF_DATE if is_stale else None))
        if live is None:
            is_ready = not session.problem.obstacle
            self._idle.say(*(_INVITATION if is_ready else ("", "")))
            self.headline.setText(
                tr("Ready to train") if is_ready else tr("The table is not ready")
            )
            self.detail.setText(tr("Predicting “{target}”", target=session.problem.target.name))
            return
        show = self._show_evolution if evolves else self._show_models
        best, detail = show(live, is_training)
        if is_training:
            self.headline.setText(f"{time_left(live.countdown.left)} · {best}")
        elif live.boards:
            took = f"{live.boards[-1].elapsed:.1f}"
            self.headline.setText(tr("Trained in {seconds} s · {best}", seconds=took, best=best))
        self.detail.setText(detail)

    def _show_models(self, live: LiveRun, is_training: bool) -> tuple[str, str]:
        """Draw the run, and return how far it has come and a line about it."""
        metric, unit = live.metric, live.target_format
        if self.is_new("run", id(live), live.started):
            self.curves.restart(metric, unit)
            self.progress.restart(metric, live.settings.budget, unit)
        if (guess := live.guessing) and self.progress.guessing is None:
            self.curves.mark_guessing(guess.loss)
            self.progress.mark_guessing(guess.score)
            self.progress.name_guessing(score_text(metric, guess.score, unit))
        if self._is_due(0):
            self.curves.draw(live.learning.by_model(finished_only=not is_training))
        board = live.boards[-1] if live.boards else None
        news = id(live), live.started, len(live.boards)
        if self._is_due(1) and self.is_new("scores", *news):
            self.progress.draw(live.boards)
        if self._is_due(2) and self.is_new("board", *news):
            self.leaderboard.rank((board.ensemble, *board.members) if board else (), metric, live)
        made = None if is_training else self._training.trained
        found = (
            made.result.output(Disputes)
            if made and live.settings.method is MethodName.CORRECTION
            else None
        )
        self._disputes.setVisible(found is not None)
        self._progress.setVisible(found is None)
        if made and found and self.is_new("disputes", found):
            self._disputes_heading.setText(verdict.disputes(found, made.result))
            self.disputes.show_chart(disputes_chart(found, made.result))
        if board is None:
            return tr("preparing"), tr("No model yet")
        models = counted(max(1, len(board.members)), "model")
        if made and (best := made.result.comparisons[metric][0]).name != board.ensemble.name:
            return lead.figure(metric, best.score, unit), tr(
                "{model} did clearly better than {other}, and is recommended.",
                model=title(best.name),
                other=title(board.ensemble.name),
            )
        score = lead.figure(metric, board.ensemble.score, unit)
        if is_training:
            score = tr("{score} so far", score=score)
        if metric.task is TaskKind.NUMBER:
            return score, _error_in_words(live)
        scored = tr("{models}, scored on unseen rows.", models=models)
        return score, f"{scored} {lead.meaning(metric)}"

    def _show_evolution(self, live: LiveRun, is_training: bool) -> tuple[str, str]:
        made = None if is_training else self._training.trained
        evolved = made.result.output(Evolved) if made else None
        latest = live.generations[-1] if live.generations else None
        if self.is_new("evolution", id(live), live.started):
            self.front.restart(live.settings.published)
            self.errors.restart()
        if self.is_new("generation", id(live), len(live.generations), made):
            self.errors.draw(live.generations)
            if evolved:
                self.front.draw([option.place for option in evolved.options], evolved.chosen)
            else:
                self.front.draw(latest.front if latest else ())
        self._front_heading.setText(
            tr("Click a point to use that model")
            if evolved
            else tr("The Pareto front, on the first fold")
        )
        if latest is None:
            return tr("preparing"), tr("No generation yet")
        generation = tr("Generation {number}", number=f"{latest.number:,}")
        if made:
            score = lead.figure(live.metric, made.result.leaderboard[0].score)
            return score, f"{generation} · {lead.meaning(live.metric)}"
        # One fold's error is not the lead measure, and would be mistaken for the run's score.
        return generation, tr("The plots follow one fold. The score comes when all have ended.")

    def _show_settings(self, is_training: bool) -> None:
        settings = self.session.settings
        self.limit.show_for(settings)
        self.aim.select(settings.metric)
        self.method.select(settings.method)
        self.columns.select(settings.columns)
        self.cores.put(usable_cores(settings.cores))
        self.seed.put(settings.seed)
        self.parameters.show_for(settings)
        self.parameters.setVisible(settings.method is MethodName.EVOLUTION)
        self.correction.show_for(settings)
        self.correction.setVisible(settings.method is MethodName.CORRECTION)
        self.scorecard.show_for(settings)
        self.scorecard.setVisible(settings.method is MethodName.SCORECARD)
        self.published.setChecked(settings.published)
        self.keeps_rows.setChecked(settings.keeps_rows)
        for controls in (self._controls, self.validation, self._expert):
            controls.setEnabled(not is_training)
