"""Step 5: how good is the model, and how sure are we?"""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from engine import verdict
from engine.evaluation.metrics import ClassScores
from engine.study import Result
from engine.tables.audit import Problem
from gui import theme
from gui.session import Session
from gui.tabs.base import OUT_OF_DATE, Tab
from gui.widgets.basics import across, button, card, down, panel
from gui.widgets.dialogs import MODELS, ask_to_save
from gui.widgets.evolution import PrototypesView
from gui.widgets.listing import Listing
from gui.widgets.matrix import Matrix
from gui.widgets.messages import Banner
from gui.widgets.rules import RulesView
from gui.widgets.standings import Standings
from gui.widgets.tiles import Tiles
from gui.widgets.view import Cell

_CLASS_TIPS = (
    "",
    "The scored rows that are of this class.",
    "Of the rows given this class, the share that are of it.",
    "Of the rows of this class, the share that are found.",
    "The harmonic mean of precision and recall.",
)


class ResultsTab(Tab):
    title = "Results"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stale, self.cautions, self.tiles = Banner("warning"), Banner("warning"), Tiles(5)
        self.matrix, self.per_class = Matrix("Confusion matrix"), Listing("Scores by class")
        self.standings, self.rules = Standings(), RulesView(session)
        confusion = card("True class (down) against predicted class (across)", (self.matrix, 1))
        classes = card("Each class", (self.per_class, 1))
        self.pages = QTabWidget()
        self.pages.addTab(panel(across((confusion, 3), (classes, 2))), "Classes")
        self.pages.addTab(panel(down(self.standings, margin=6), "card"), "Models")
        self.pages.addTab(self.rules, "Rules")
        self.prototypes = PrototypesView(session)
        self.pages.addTab(self.prototypes, "Prototypes")
        top = self.top(button("Save model…", self.save_model))
        self.arrange(down(top, self.stale, self.cautions, self.tiles, (self.pages, 1), spacing=8))

    def refresh(self) -> None:
        session, made = self.session, self.session.trained
        if made is None:
            title = "Training…" if session.is_doing("train") else "No results yet"
            self.show_empty(title, "After a run, the model's score and its mistakes appear here.")
            return
        self.show_content()
        stale = "These results are from the last run; a new one is under way."
        is_training = session.is_doing("train")
        self.stale.say(stale if is_training else None if session.result_is_current else OUT_OF_DATE)
        if self.is_new("result", made):
            self._show(made.value, made.problem)

    def _show(self, result: Result, problem: Problem) -> None:
        scores, model = result.scores, result.model
        self.headline.setText(verdict.headline(result))
        self.detail.setText(verdict.detail(result))
        self.cautions.say(" ".join(verdict.cautions(result)))
        low, high = scores.accuracy_interval
        self.tiles.fill(
            ("Accuracy", f"{scores.accuracy:.1%}"),
            ("95% interval", f"{100 * low:.1f}–{high:.1%}"),
            ("Always the largest class", f"{scores.baseline_accuracy:.1%}"),
            ("Log loss", f"{scores.log_loss:.3f}"),
            ("Columns used", f"{len(model.columns_used):,} of {len(model.encoders):,}"),
        )
        self.matrix.fill(model.classes, scores.confusion)
        each = ClassScores.of(scores.confusion)
        rows = [
            (
                Cell(name, theme.series_colour(index)),
                f"{each.support[index]:,}",
                *(f"{shares[index]:.1%}" for shares in (each.precision, each.recall, each.f1)),
            )
            for index, name in enumerate(model.classes)
        ]
        self.per_class.fill(("Class", "Rows", "Precision", "Recall", "F1"), rows, _CLASS_TIPS)
        self.standings.rank(result.leaderboard, scores.metric, self.session.live)
        self.pages.setTabVisible(self.pages.indexOf(self.rules), bool(result.rules))
        self.rules.fill(result.rules, problem)
        self.pages.setTabVisible(self.pages.indexOf(self.prototypes), bool(result.evolved))
        self.prototypes.fill(result)

    def save_model(self, then: Callable[[], object] = lambda: None) -> None:
        if made := self.session.trained:
            stem = Path(made.problem.table.source.name).stem
            if path := ask_to_save(self, "Save model", stem, MODELS):
                self.session.save_model(path, then)
