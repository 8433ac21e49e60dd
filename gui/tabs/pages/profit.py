"""What acting on the best rows earns, and how many to act on."""

import math

import numpy as np
from PySide6.QtWidgets import QFormLayout, QStackedWidget, QWidget

from engine.base.language import tr
from engine.base.settings import Campaign
from engine.evaluation.profit import campaign_fault
from engine.summaries.profit import ProfitSummary
from engine.tables.notices import quoted
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, button, card, down, label, panel, tooltip
from gui.widgets.inputs import Choice, Entry
from gui.widgets.messages import Banner, EmptyState

_FORM_WIDTH = 330


class ProfitPage(Page):
    title = tr("Profit")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        # The campaign that was last shown or asked for, and the target that it is for.
        self._campaign: Campaign | None = None
        self._labelling: object = None
        self._has_plan = False
        self.success_class = Choice(lambda _: self._submit(), letters=6)
        self.cost, self.value = (Entry(self._submit, tr("Required")) for _ in range(2))
        self.rate, self.budget = Entry(self._submit, "100"), Entry(self._submit, tr("No limit"))
        self.list_size, self.top = Entry(self._submit), Entry(self._submit, tr("Optional"))
        self._form = QFormLayout(verticalSpacing=6)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, editor, tip in (
            (tr("Look for"), self.success_class, tr("The class that is worth contacting.")),
            (tr("Cost of a contact"), self.cost, tr("Of each call, offer or check, in any unit.")),
            (tr("Value of a success"), self.value, tr("Before the cost of the contact.")),
            (
                tr("Share that succeed (%)"),
                self.rate,
                tr("Such as the share of leaving customers whom a call wins back."),
            ),
            (tr("Budget"), self.budget, tr("The most that you can spend on contacts.")),
            (tr("Rows in your list"), self.list_size, tr("The rows that you will choose from.")),
            (tr("Also show the top"), self.top, tr("What do so many of the best rows earn?")),
        ):
            self._add_row(name, editor, tip)
        self.note, self.fault = label(look="muted", wrap=True), Banner("warning")
        self.clear = button(tr("Clear"), self._clear, "link", tr("Remove these entries."))
        heading = across(label(tr("Your campaign"), "heading"), None, self.clear)
        entries = card(heading, self._form, self.fault, self.note, None)
        entries.setFixedWidth(_FORM_WIDTH)

        self.answer, self.text = label(look="answer", wrap=True), label(wrap=True)
        self.use = button(
            tr("Use as the threshold"),
            lambda: training.decide_by(best_cut=True, threshold=None, cheapest=False),
            tip=tr("The model then picks the rows above the best cut, and follows these entries."),
        )
        self.in_use = label(tr("This is the model's threshold."), "muted")
        self.plot = ChartPlot(tr("Profit by the number contacted"))
        top = across((self.answer, 1), self.use, self.in_use)
        result = card(top, self.text, (self.plot, 1))
        self.empty = EmptyState()
        self.empty.say(
            tr("What would acting on it earn?"),
            tr(
                "Enter the cost of a contact and the value of a success, and if you wish the share "
                "that succeed and a budget. Discern then says how many rows to contact, and what "
                "profit to expect."
            ),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(panel(down(self.empty), "card"))
        self._stack.addWidget(result)
        self.setLayout(across(entries, (self._stack, 1)))

    def _add_row(self, name: str, editor: QWidget, tip: str) -> None:
        caption = label(name, "muted")
        caption.setBuddy(editor)
        editor.setAccessibleName(name)
        for widget in (caption, editor):
            widget.setToolTip(tooltip(tip))
        self._form.addRow(caption, editor)

    def state(self, trained: Trained) -> object:
        return trained, self.training.held_out

    def fill(self, trained: Trained) -> None:
        rows = self.training.held_out or trained.held_out
        model, plan = trained.result.model, trained.result.model.profit_plan
        is_new_target = model.labelling != self._labelling
        # While a later edit waits its turn, the entries are ahead of the model.
        is_waiting = self.training.session.is_doing("queue")
        if is_new_target or not (is_waiting or model.policy.campaign == self._campaign):
            self._show_target(trained)
            self._show_entries(model.policy.campaign)
        self.list_size.setPlaceholderText(self.locale().toString(trained.problem.table.rows))
        self.clear.setEnabled(plan is not None)
        self._has_plan = plan is not None
        self._show_result()
        # A labelled file follows a change of the model a little later.
        if plan is None or rows.model.profit_plan != plan:
            return
        summary = ProfitSummary(rows)
        self.answer.setText(summary.headline)
        self.text.setText(f"{summary.beside_chart} {summary.about_top}".strip())
        self.plot.show_chart(summary.chart())
        has_cut = rows.targets.positive is not None and plan.threshold is not None
        self.use.setVisible(has_cut and plan.beats_chance and not model.policy.best_cut)
        self.in_use.setVisible(model.policy.best_cut)

    def _show_target(self, trained: Trained) -> None:
        model = trained.result.model
        self._labelling, plan = model.labelling, model.profit_plan
        self._form.setRowVisible(self.success_class, not model.is_number)
        self.success_class.offer((name, name) for name in model.classes)
        if model.is_number:
            note = tr(
                "The value is multiplied by the row's {target}: enter 0.2 if a success earns a "
                "fifth of it.",
                target=quoted([model.labelling.target]),
            )
        else:
            chosen = plan.label if plan else model.labelling.positive
            rarest = int(np.argmin(trained.problem.class_counts))
            self.success_class.select(model.classes[rarest if chosen is None else chosen])
            note = tr("Every contact costs, but only a row of this class can succeed.")
        self.note.setText(note)

    def _show_entries(self, campaign: Campaign | None) -> None:
        self._campaign = campaign
        self._say(None)
        self.cost.put(campaign.action_cost if campaign else None)
        self.value.put(campaign.success_value if campaign else None)
        self.rate.put(round(100 * campaign.success_rate, 10) if campaign else None)
        self.budget.put(campaign.budget if campaign else None)
        self.list_size.put(campaign.list_size if campaign else None)
        self.top.put(campaign.top if campaign else None)

    def _unreadable(self) -> str | None:
        for entry in (self.cost, self.value, self.rate, self.budget, self.list_size, self.top):
            value, text = entry.value or 0.0, quoted([entry.text()])
            if math.isnan(value):
                return tr("{text} is not a number.", text=text)
            if entry in (self.list_size, self.top) and not value.is_integer():
                return tr("{text} is not a whole number.", text=text)
        return None

    def _entered(self) -> Campaign | None:
        cost, value, rate = self.cost.value, self.value.value, self.rate.value
        if cost is None or value is None:
            return None
        size, top = (None if n is None else int(n) for n in (self.list_size.value, self.top.value))
        share = 1.0 if rate is None else round(rate / 100, 12)
        return Campaign(cost, value, share, self.budget.value, size, self.success_class.value, top)

    def _submit(self) -> None:
        fault, campaign = self._unreadable(), None
        if not fault:
            campaign = self._entered()
            if campaign:
                fault = campaign_fault(campaign)
            elif self._campaign:
                fault = tr("Profit needs the cost of a contact and the value of a success.")
        self._say(fault)
        if campaign and not fault and campaign != self._campaign:
            self._campaign = campaign
            self.training.decide_by(campaign=campaign)

    def _say(self, fault: str | None) -> None:
        self.fault.say(fault)
        self.note.setVisible(not fault)
        self._show_result()

    def _show_result(self) -> None:
        """No figure stands beside entries that it is not for."""
        self._stack.setCurrentIndex(int(self._has_plan and not self.fault.text))

    def _clear(self) -> None:
        self._show_entries(None)
        self.training.decide_by(campaign=None, best_cut=False)
