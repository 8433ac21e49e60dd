"""What a campaign earns: the advice in words, the curve, and the table of cuts."""

from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.evaluation.profit import Earnings, ProfitCurve
from engine.inference.held_out import HeldOut
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.decision import on_folds, predictions_of, probability_text
from engine.summaries.list_profit import money
from engine.summaries.palette import ORANGE, RED, Colour, Ink
from engine.summaries.table import TextTable
from engine.tables.amount_text import amount
from engine.tables.notices import counted, quoted
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.training.result import Result

_LINE_POINTS, _BAND_POINTS = 300, 16
# The chart ends at this many times the best cut, or the losses beyond would flatten the peak.
_CHART_REACH = 4
# A peak this much above the best cut's profit is seen on the chart, and so is explained.
_VISIBLE_GAP = 0.02


def _entered(value: float) -> str:
    return f"{value:,.12g}"


def _share_text(share: float) -> str:
    return f"{share:.0%}" if 0.095 <= share <= 0.99 or share in (0, 1) else f"{100 * share:.3g}%"


def assumptions(model: Model) -> str:
    """The entries of a model that has a campaign."""
    assert model.profit_plan is not None
    campaign, label = model.profit_plan.campaign, model.profit_plan.label
    text = (
        marked(
            "A contact costs {cost}, {rate} of contacts succeed, and a success is worth {value} "
            "times the row's {name}."
        )
        if label is None
        else marked(
            "A contact costs {cost}, {rate} of the contacted {name} rows succeed, and a success is "
            "worth {value}."
        )
    )
    text = tr(
        text,
        cost=_entered(campaign.action_cost),
        rate=f"{100 * campaign.success_rate:.6g}%",
        value=_entered(campaign.success_value),
        name=quoted([model.labelling.target if label is None else model.classes[label]]),
    )
    if campaign.budget is None:
        return text
    return f"{text} {tr('The budget is {budget}.', budget=_entered(campaign.budget))}"


class ProfitSummary:
    """Of a model that has a campaign. Rows other than the folds only show how its cut fares."""

    def __init__(self, rows: "HeldOut | Result") -> None:
        assert rows.model.profit_plan is not None
        self._model, self._on_folds = rows.model, on_folds(rows)
        self.plan = plan = rows.model.profit_plan
        self._curve = ProfitCurve(
            predictions_of(rows), rows.targets, plan.campaign, plan.label, plan.list_size
        )
        self.best = plan.best if self._on_folds else self._curve.at(plan.best.contacted)
        self.top = self.at(plan.campaign.top) if plan.campaign.top else None

    def at(self, count: int) -> Earnings:
        count = min(count, self.plan.list_size)
        return self.best if count == self.best.contacted else self._curve.at(count)

    def steps(self, n_steps: int) -> list[Earnings]:
        """At even steps down the whole list, whatever the budget."""
        return [self.at(count) for count in _counts(self.plan.list_size, n_steps)[1:].tolist()]

    @property
    def headline(self) -> str:
        count, size = self.best.contacted, self.plan.list_size
        if not count:
            return tr("Contact nobody")
        if count == size:
            text = marked("Contact the whole list of {rows}")
        elif self.plan.beats_chance:
            text = marked("Contact the best {count} of {rows}")
        else:
            text = marked("Contact any {count} of {rows}")
        advice = tr(text, count=f"{count:,}", rows=counted(size, "row"))
        if self.best.profit < 0:
            text = marked("{advice}, for a loss of about {money}")
        else:
            text = marked("{advice}, for a profit of about {money}")
        return tr(text, advice=advice, money=money(abs(self.best.profit)))

    @property
    def detail(self) -> str:
        plan, best = self.plan, self.best
        if not best.contacted:
            return self._why_nobody()
        sentences = [
            *self._about_cut(),
            tr(
                "It costs {cost}, and the profit's 95% interval is {low} to {high}.",
                cost=money(best.contacted * plan.campaign.action_cost),
                low=money(best.low),
                high=money(best.high),
            ),
        ]
        if best.low < 0 < best.profit:
            sentences.append(tr("So it may also lose money."))
        if plan.beats_chance and best.contacted < plan.list_size:
            sentences.append(_at_random(best))
        if not self._on_folds:
            text = marked("The cut was chosen on the folds, where its profit was {profit}.")
            sentences.append(tr(text, profit=money(plan.best.profit)))
        return " ".join(sentences)

    def _about_cut(self) -> list[str]:
        plan, count = self.plan, self.best.contacted
        if not plan.beats_chance:
            sentences = [tr("The model does not pick rows clearly better than chance.")]
        elif plan.threshold is None:
            sentences = []
        else:
            share = _share_text(count / plan.list_size)
            if plan.label is None:
                text = marked("That is the top {share}, with a predicted {name} above {level}.")
                name = self._model.labelling.target
                level = amount(plan.threshold, self._model.target_format)
            else:
                text = marked(
                    "That is the top {share}, with a probability of {name} above {level}."
                )
                name, level = self._model.classes[plan.label], probability_text(plan.threshold)
            sentences = [tr(text, share=share, name=quoted([name]), level=level)]
        if count == self._curve.affordable < plan.list_size:
            sentences.append(tr("The budget allows no more."))
        return sentences

    def _why_nobody(self) -> str:
        plan = self.plan
        if not self._curve.affordable:
            return tr("The budget does not cover one contact.")
        if plan.label is not None and plan.campaign.break_even >= 1:
            return tr(
                "Even a row that is sure to be {label} brings in only {value} on average, which "
                "does not beat the cost of a contact.",
                label=quoted([self._model.classes[plan.label]]),
                value=money(plan.campaign.hit_value),
            )
        if not plan.beats_chance:
            return tr(
                "The model does not pick rows clearly better than chance, and contacting at "
                "random does not pay."
            )
        return tr("Not even the best rows can be counted on to repay the cost of contacting them.")

    @property
    def beside_chart(self) -> str:
        """`detail`, and why the curve may rise above the best cut."""
        if not self._on_folds:
            return self.detail
        peak = self._curve.profits(_counts(self._curve.affordable, _LINE_POINTS)).max()
        if peak <= self.best.profit * (1 + _VISIBLE_GAP):
            return self.detail
        text = marked("The curve peaks at {profit}, but the difference may well be luck.")
        return f"{self.detail} {tr(text, profit=money(peak))}"

    @property
    def about_top(self) -> str:
        if self.top is None:
            return ""
        top = self.top
        text = tr(
            "The profit from the top {rows} is about {profit} (95% interval {low} to {high}).",
            rows=counted(top.contacted, "row"),
            profit=money(top.profit),
            low=money(top.low),
            high=money(top.high),
        )
        if top.contacted > self._curve.affordable:
            return f"{text} {tr('They cost more than the budget.')}"
        return text

    @property
    def paragraph(self) -> str:
        advice = tr("{headline}. {detail}", headline=self.headline, detail=self.detail)
        return " ".join(filter(None, [assumptions(self._model), advice, self.about_top]))

    def chart(self) -> Chart:
        curve, best, size = self._curve, self.best, self.plan.list_size
        reach = _CHART_REACH * best.contacted or size
        reach = min(size, max(reach, self.top.contacted * 5 // 4 if self.top else 0))
        x = np.union1d(_counts(reach, _LINE_POINTS), [min(reach, curve.affordable), best.contacted])
        y, is_within = curve.profits(x), x <= curve.affordable
        names = tr("Best rows first"), tr("95% interval"), tr("At random")
        band, each = self._band(x, y, names[1]), curve.profits(np.array([size]))[0] / size
        # Steep losses at random are drawn only as far as leaves the curve room.
        floor = min(np.min(band.y), -np.max(band.y) / 2)
        end = floor / each if each * reach < floor else reach
        series = [
            band,
            Series(Mark.DASHES, [0, end], [0, each * end], Ink.MUTED, names[2]),
            Series(Mark.LINE, x[is_within], y[is_within], name=names[0]),
        ]
        legend: list[tuple[str, Colour]] = [
            *zip(names, (Ink.ACCENT, Ink.SELECTION, Ink.MUTED), strict=True)
        ]
        references = [ReferenceLine(0, Ink.FAINT)]
        if curve.affordable < reach:
            beyond = x >= curve.affordable
            series.append(Series(Mark.DASHES, x[beyond], y[beyond], name=tr("Over the budget")))
            references.append(ReferenceLine(curve.affordable, RED, is_vertical=True))
            legend.append((tr("Budget"), RED))
        dots: list[tuple[Earnings, str, Colour]] = [(best, tr("Best cut"), ORANGE)]
        if self.top:
            dots.insert(0, (self.top, tr("Top {count}", count=f"{self.top.contacted:,}"), Ink.TEXT))
        for found, name, colour in dots:
            series.append(Series(Mark.POINTS, [found.contacted], [found.profit], colour, name, 12))
            legend.append((name, colour))
        return Chart(
            tr("Profit by the number contacted"),
            Axis(tr("Rows contacted, of {count}", count=f"{size:,}"), (0, reach)),
            Axis(tr("Profit")),
            series,
            references,
            legend,
        )

    def _band(self, x: Array, y: Array, name: str) -> Series:
        """Its width changes smoothly, and fastest at the top, so a few counts are enough."""
        counts = np.unique(np.round(x[-1] * np.linspace(0, 1, _BAND_POINTS + 1) ** 2))
        found = [self._curve.at(int(count)) for count in counts]
        low = y + np.interp(x, counts, [each.low - each.profit for each in found])
        high = y + np.interp(x, counts, [each.high - each.profit for each in found])
        outline = np.append(x, x[::-1]), np.append(low, high[::-1])
        return Series(Mark.AREA, *outline, Ink.FILL, name, opacity=0.2)

    def table(self) -> TextTable:
        """Each tenth of the list, the user's own count, and the best cut highlighted."""
        cuts = [*self.steps(10), self.best, *filter(None, [self.top])]
        ordered = sorted(set(cuts), key=lambda found: found.contacted)
        rows = [
            (
                f"{found.contacted:,}",
                _share_text(found.contacted / self.plan.list_size),
                money(found.contacted * self.plan.campaign.action_cost),
                money(found.profit),
                tr("{low} to {high}", low=money(found.low), high=money(found.high)),
                money(found.at_random),
            )
            for found in ordered
        ]
        headings = (
            tr("Rows contacted"), tr("Share"), tr("Spent"), tr("Profit"), tr("95% interval"),
            tr("At random"),
        )  # fmt: skip
        return TextTable.of(headings, rows, highlighted=ordered.index(self.best))


def _counts(most: int, n_steps: int) -> Array:
    return np.unique(np.linspace(0, most, n_steps + 1).round().astype(np.int64))


def _at_random(found: Earnings) -> str:
    if found.at_random < 0:
        return tr("As many rows at random would lose {money}.", money=money(-found.at_random))
    return tr("As many rows at random would earn {money}.", money=money(found.at_random))
