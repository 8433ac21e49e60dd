"""The pages that are one list: the ensemble's members, and the rules."""

from engine.base.language import tr
from engine.training.result import Result
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.tabs.pages.base import Page
from gui.widgets.basics import down, panel
from gui.widgets.leaderboard import LeaderboardView
from gui.widgets.rules import RulesView


class MembersPage(Page):
    title = tr("Members")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.leaderboard = LeaderboardView()
        self.setLayout(down(panel(down(self.leaderboard, margin=6), "card")))

    @staticmethod
    def suits(result: Result) -> bool:
        return bool(result.record)

    def fill(self, trained: Trained) -> None:
        result = trained.result
        self.leaderboard.rank(result.leaderboard, result.scores.metric, self.training.live)


class RulesPage(Page):
    title = tr("Rules")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.rules = RulesView(training.session)
        self.setLayout(down(self.rules))

    @staticmethod
    def suits(result: Result) -> bool:
        return bool(result.rules)

    def fill(self, trained: Trained) -> None:
        self.rules.fill(trained.result.rules, trained.problem)
