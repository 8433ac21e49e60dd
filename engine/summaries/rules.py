"""Rules as a table, and what one of them says."""

from collections.abc import Sequence

import numpy as np

from engine.base.language import marked, tr
from engine.roughset.wording import RULE_HEADINGS, ClassRule, NumberRule, WordedRule
from engine.summaries.table import TableCell, TextTable
from engine.tables.amount_text import amount
from engine.tables.audit.problem import Problem
from engine.tables.column import Format


def rules_table(
    rules: Sequence[WordedRule], classes: Sequence[str], target_format: Format
) -> TextTable:
    """A number has no classes."""
    if classes:
        return _class_table([rule for rule in rules if isinstance(rule, ClassRule)], classes)
    return _number_table([rule for rule in rules if isinstance(rule, NumberRule)], target_format)


def meaning(rule: WordedRule, problem: Problem) -> str:
    """How the matching rows differ from all rows."""
    if isinstance(rule, ClassRule):
        counts = problem.class_counts
        return tr(
            "{confidence:.1%} of them are “{label}”, against {usual:.1%} of all rows. "
            "They hold {coverage:.1%} of that class.",
            confidence=rule.confidence,
            label=rule.label,
            usual=counts[problem.classes.index(rule.label)] / counts.sum(),
            coverage=rule.coverage,
        )
    typical, overall, *bounds = (
        _amount(value, problem.target.format)
        for value in (rule.typical, rule.overall, *rule.bounds)
    )
    phrase = (
        marked("Their median {target} is {typical}, against {overall} for all rows.")
        if rule.is_median
        else marked("Their mean {target} is {typical}, against {overall} for all rows.")
    )
    sentences = [tr(phrase, target=problem.target.name, typical=typical, overall=overall)]
    if len(set(bounds)) == 2:
        sentences.append(tr("Most are between {low} and {high}.", low=bounds[0], high=bounds[1]))
    elif bounds:
        sentences.append(tr("Most are {value}.", value=bounds[0]))
    return " ".join(sentences)


def _amount(value: float, target_format: Format) -> str:
    """With all the digits that it was rounded to."""
    digits = np.format_float_scientific(abs(value), trim="-").partition("e")[0].replace(".", "")
    return amount(value, target_format, max(3, len(digits)))


def _number_table(rules: Sequence[NumberRule], target_format: Format) -> TextTable:
    def cells(rule: NumberRule) -> tuple[str, ...]:
        ends = list(dict.fromkeys(_amount(bound, target_format) for bound in rule.bounds))
        return (
            rule.shown_conditions,
            _amount(rule.typical, target_format),
            _amount(rule.overall, target_format),
            tr("{low} to {high}", low=ends[0], high=ends[1]) if ends[1:] else "".join(ends),
            f"{len(rule.rows):,}",
            "+" * (rule.effect > 0) + _amount(rule.effect, target_format),
        )

    is_median = any(rule.is_median for rule in rules)
    return TextTable.of(
        (tr("If"), tr("Then about"), tr("Overall"), tr("Usual range"), tr("Rows"), tr("Effect")),
        map(cells, rules),
        (
            tr("A row matches when all the conditions hold."),
            tr("The median of the matching rows.")
            if is_median
            else tr("The mean of the matching rows."),
            tr("The same figure for all rows, to compare with."),
            tr("About four in five of the matching rows lie in this range."),
            tr("The rows that match, among those learned from."),
            tr(
                "What a match adds to a prediction. A row gets the effect of every rule it matches."
            ),
        ),
    )


def _class_table(rules: Sequence[ClassRule], classes: Sequence[str]) -> TextTable:
    rows: list[Sequence[str | TableCell]] = [
        (
            rule.shown_conditions,
            TableCell(rule.label, classes.index(rule.label)),
            tr(rule.kind),
            f"{rule.support:,}",
            f"{rule.confidence:.1%}",
            f"{rule.coverage:.1%}",
            f"{rule.weight:.2f}",
            "" if rule.lift is None else f"{rule.lift:.2f}",
        )
        for rule in rules
    ]
    tips = (
        tr("A row matches when all the conditions hold."),
        tr("The class that the rule votes for."),
        tr("A certain rule has no exception in this table; a possible one has some."),
        tr("The rows that match and are of this class."),
        tr("The share of matching rows that are of this class. Counted on the rows learned from."),
        tr("The share of this class's rows that match."),
        tr("The strength of the rule's vote, in log-odds."),
        tr("How many times as common the class is among the matching rows as among all rows."),
    )
    return TextTable.of([tr(heading) for heading in RULE_HEADINGS], rows, tips)
