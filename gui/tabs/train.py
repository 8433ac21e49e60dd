"""Step 4: watch the models learn."""

import time

from engine.settings import MAX_SECONDS, MAX_SEED, PRESET_SECONDS, ColumnChoice, MethodName, Metric
from engine.tables.notices import counted
from engine.threads import usable_cores
from gui.live_run import LiveRun
from gui.plots.evolution import ErrorsPlot, FrontPlot
from gui.plots.training import LearningCurves, ScoreOverTime
from gui.session import Session
from gui.tabs.base import OUT_OF_DATE, Tab
from gui.widgets.basics import (
    Choice,
    Line,
    Number,
    across,
    card,
    disclosure,
    down,
    field,
    panel,
    tick,
)
from gui.widgets.evolution import EvolutionParameters
from gui.widgets.messages import Banner, EmptyState
from gui.widgets.standings import Standings

_METHODS = {
    "automatic": MethodName.AUTO,
    "ensemble": MethodName.ENSEMBLE,
    "evolution": MethodName.EVOLUTION,
    "rules": MethodName.RULES,
}
_COLUMNS = {
    "the reduct if it costs nothing": ColumnChoice.AUTO,
    "all": ColumnChoice.ALL,
    "the reduct": ColumnChoice.REDUCT,
}


class TrainTab(Tab):
    title = "Train"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        change = session.change_settings
        presets = [(name.capitalize(), seconds) for name, seconds in PRESET_SECONDS.items()]
        self.preset = Choice(lambda seconds: change(seconds=seconds), presets)
        self.preset.setPlaceholderText("Custom")
        self.seconds = Number(lambda seconds: change(seconds=seconds), 0.1, MAX_SECONDS, 1)
        self.seconds.setSuffix(" s")
        self.seconds.setAccessibleName("Seconds")
        self.aim = Choice(lambda metric: change(metric=metric), [(m.caption, m) for m in Metric])
        self.method = Choice(lambda method: change(method=method), _METHODS.items())
        self.columns = Choice(lambda columns: change(columns=columns), _COLUMNS.items())
        self.cores = Number(lambda count: change(cores=int(count)), 1, usable_cores())
        self.seed = Number(lambda seed: change(seed=int(seed)), 0, MAX_SEED)
        self.published = tick(
            "As published", lambda on: change(published=on), "Run the method as its article does."
        )
        expert = (
            field("Method", self.method),
            field("Columns", self.columns),
            field("Cores", self.cores),
            field("Seed", self.seed),
            self.published,
        )
        self.parameters = EvolutionParameters(session)
        self._expert = panel(
            down(across(*expert, None, spacing=16), self.parameters, margin=10), "card"
        )
        metric_tip = (
            "For a rare class, balanced accuracy or F1 makes the model name it more readily."
        )
        self._controls = panel(
            across(field("Time", self.preset), self.seconds, field("Aim for", self.aim, metric_tip))
        )
        self.stale = Banner("warning")
        self.curves, self.progress, self.standings = LearningCurves(), ScoreOverTime(), Standings()
        plots = down(
            (card("How each model learns", (self.curves, 1)), 6),
            (card("Score of the ensemble so far", (self.progress, 1)), 5),
        )
        self._live = panel(across((plots, 6), (card("Leaderboard", (self.standings, 1)), 5)))
        self.front, self.errors = FrontPlot(), ErrorsPlot()
        self.front.picked.connect(session.pick)
        self._front_heading = Line(look="heading")
        errors = card("Errors of the best model, on the first fold", (self.errors, 1))
        self._evolving = panel(across((card(self._front_heading, (self.front, 1)), 1), (errors, 1)))
        self._idle = EmptyState()
        self._idle.say(
            "Press Run to train",
            "Discern trains many kinds of model, scores each on rows that it has not seen, and "
            "combines the best. You can stop at any time and keep the best so far.",
        )
        top = self.top(self._controls, disclosure("Expert settings", self._expert))
        self.arrange(
            down(
                top, self._expert, self.stale, (self._live, 1), (self._evolving, 1), (self._idle, 1)
            )
        )
        session.run_progressed.connect(self._refresh_if_visible)

    def refresh(self) -> None:
        session, settings, live = self.session, self.session.settings, self.session.live
        if session.problem is None or (session.problem.obstacle and live is None):
            obstacle = session.problem and session.problem.obstacle
            self.show_empty("There is nothing to train on yet", obstacle or "Open a table first.")
            return
        self.show_content()
        is_training = session.is_doing("train")
        if self.is_new("settings", settings, is_training):
            self._show_settings(is_training)
        evolves = live is not None and live.settings.method is MethodName.EVOLUTION
        self._live.setVisible(live is not None and not evolves)
        self._evolving.setVisible(evolves)
        self._idle.setVisible(live is None)
        is_stale = session.trained and not is_training and not session.result_is_current
        self.stale.say(OUT_OF_DATE if is_stale else None)
        if live is None:
            self.headline.setText("Ready to train")
            self.detail.setText(f"Predicting “{session.problem.target.name}”")
            return
        accuracy, detail = (
            self._show_evolution(live, is_training) if evolves else self._show_ensemble(live)
        )
        best = (
            "preparing"
            if accuracy is None
            else f"{accuracy:.1%} accurate" + " so far" * is_training
        )
        if is_training:
            elapsed = time.perf_counter() - live.started if live.started else 0
            self.headline.setText(f"{max(0, live.settings.seconds - elapsed):.0f} s left · {best}")
        elif live.boards:
            self.headline.setText(f"Trained in {live.boards[-1].elapsed:.1f} s · {best}")
        self.detail.setText(detail)

    def _show_ensemble(self, live: LiveRun) -> tuple[float | None, str]:
        """Draw the run, and return its accuracy so far and a line about it."""
        metric = live.settings.metric
        if self.is_new("run", id(live), live.started):
            self.curves.restart()
            self.progress.restart(metric, live.settings.seconds)
        self.curves.draw(live.curves)
        board = live.boards[-1] if live.boards else None
        if self.is_new("board", id(live), live.started, len(live.boards)):
            self.progress.draw(live.boards)
            self.standings.rank((board.ensemble, *board.members) if board else (), metric, live)
        if board is None:
            return None, "No model yet"
        models = counted(max(1, len(board.members)), "model")
        return board.ensemble.accuracy, f"{models}, scored on rows that they have not seen"

    def _show_evolution(self, live: LiveRun, is_training: bool) -> tuple[float | None, str]:
        made = None if is_training else self.session.trained
        evolved = made.value.evolved if made else None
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
            "Click a point to use that model" if evolved else "The Pareto front, on the first fold"
        )
        if latest is None:
            return None, "No generation yet"
        accuracy = made.value.scores.accuracy if made else 1 - latest.validation_error
        return accuracy, f"Generation {latest.number:,}"

    def _show_settings(self, is_training: bool) -> None:
        settings = self.session.settings
        self.preset.select(settings.seconds)
        self.seconds.put(settings.seconds)
        self.aim.select(settings.metric)
        self.method.select(settings.method)
        self.columns.select(settings.columns)
        self.cores.put(usable_cores(settings.cores))
        self.seed.put(settings.seed)
        self.parameters.show_for(settings)
        self.parameters.setVisible(settings.method is MethodName.EVOLUTION)
        self.published.setChecked(settings.published)
        for controls in (self._controls, self._expert):
            controls.setEnabled(not is_training)
