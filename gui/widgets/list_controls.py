"""The choices above a list of scored rows."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from engine.base.language import tr
from engine.inference.precision import shown_share
from engine.inference.ranking import ListOptions
from engine.inference.reasons import looked_for
from engine.inference.scoring import Scored
from gui.widgets.basics import across, field, tick
from gui.widgets.inputs import Choice, Number

_COVERAGES = 0.5, 0.8, 0.9, 0.95, 0.99
_REASON_COUNTS = 1, 2, 3, 4, 5, 10
_MOST_ROWS = 1_000_000
_LEAST_WIDTH = 640


class ListControls(QFrame):
    """`change` hears new values for the fields of `ListOptions`."""

    def __init__(
        self,
        change: Callable[..., object],
        set_coverage: Callable[[float], object],
        review_toggled: Callable[[], object],
    ) -> None:
        super().__init__()
        # Whether some rows have a label and some do not.
        self._has_both_kinds = False
        self.label = Choice(lambda label: change(label=label, **self._top_for(label)), letters=7)
        self.coverage = Choice(set_coverage)
        self.top = Number(lambda count: change(top=int(count) or None), 0, _MOST_ROWS)
        self.top.setSpecialValueText(tr("all"))
        self.top.setSingleStep(100)
        counts = [(tr("none"), 0), *((str(count), count) for count in _REASON_COUNTS)]
        self.reasons = Choice(lambda count: change(reasons=count), counts)
        self.only_unlabelled = tick(
            tr("Only unlabelled"),
            lambda is_on: change(only_unlabelled=is_on),
            tr("Rank and list only the rows whose outcome is not known yet."),
        )
        self.only_review = tick(
            tr("Only to review"),
            lambda _: review_toggled(),
            tr("Those that a person should look at."),
        )
        self._label = field(
            tr("Looking for"), self.label, tr("The rows likeliest to be this class come first.")
        )
        self._coverage = field(
            tr("Ranges hold"),
            self.coverage,
            tr("The share of rows whose true value should lie between low and high."),
        )
        self._top = field(tr("Top"), self.top, tr("List only so many of the best rows."))
        self._reasons = field(
            tr("Reasons"),
            self.reasons,
            tr("Add so many reasons to each row, here and in an export."),
        )
        fields = self._label, self._top, self._reasons, self._coverage
        ticks = self.only_unlabelled, self.only_review
        self.setLayout(across(*fields, None, *ticks, spacing=12, margin=4))
        # In place of the sum of all the controls' widths, which would widen the window.
        self.setMinimumWidth(_LEAST_WIDTH)

    @staticmethod
    def _top_for(label: int | None) -> dict[str, None]:
        """With no class there is no best row."""
        return {"top": None} if label is None else {}

    def offer_for(self, scored: Scored) -> None:
        model, summary = scored.model, scored.summary
        self._label.setVisible(not model.is_number)
        unranked = [(tr("any class"), None)] * (looked_for(model) is None)
        self.label.offer([*unranked, *((name, at) for at, name in enumerate(model.classes))])
        self._coverage.setVisible(model.is_number)
        own = model.policy.coverage
        self.coverage.offer((shown_share(share), share) for share in sorted({*_COVERAGES, own}))
        self.coverage.select(own)
        self._reasons.setVisible(bool(model.profiles))
        self._has_both_kinds = 0 < summary.labelled < summary.rows
        self.only_review.setVisible(bool(summary.to_review))

    def show_options(self, options: ListOptions, output: int | None) -> None:
        """`output` is what the rows are ranked by."""
        self.label.select(output)
        self._top.setEnabled(output is not None)
        self.top.put(options.top or 0)
        self.reasons.select(options.reasons)
        self.only_unlabelled.setChecked(options.only_unlabelled)
        self.only_unlabelled.setVisible(options.only_unlabelled or self._has_both_kinds)
