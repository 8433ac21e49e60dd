"""What the audit has to say about a final test."""

from collections.abc import Iterator
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.tables.audit.holdout.cutoff import times_of
from engine.tables.audit.holdout.parts import Holdout, HoldoutDesign
from engine.tables.audit.remarks import RARE_CLASS_ROWS, row_numbers
from engine.tables.notices import Notice, Topic, counted, quoted

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem


def which_rows(design: HoldoutDesign, count: int) -> str:
    """A phrase such as “240 rows after 2023-06-30 in “date””."""
    rows, name = counted(count, "row"), design.column
    if design.file is not None:
        return tr("{rows} of “{file}”", rows=rows, file=design.file)
    if design.after is not None:
        return tr("{rows} after {date} in “{name}”", rows=rows, date=design.after, name=name)
    if name is not None:
        return tr("the latest {rows} by “{name}”", rows=rows, name=name)
    return tr("{rows} drawn at random", rows=rows)


def on_copies(design: HoldoutDesign) -> str:
    return tr(
        "Training rows have the same inputs as {rows} of the final test, which may flatter its "
        "score.",
        rows=counted(design.copies, "row"),
    )


def on_related(design: HoldoutDesign) -> str:
    return tr(
        "Training rows are of the same group as {rows} of the final test, so its score may be too "
        "good for new groups.",
        rows=counted(design.related, "row"),
    )


def on_unknown(design: HoldoutDesign) -> str:
    return tr(
        "The final test's score leaves out {rows} of a class that no training row has, which the "
        "model cannot get right.",
        rows=counted(design.unknown, "row"),
    )


def notices(
    problem: "Problem", holdout: Holdout, unlabelled: Array, wild: Array, n_outside: int
) -> Iterator[Notice]:
    """`unlabelled` and `wild` are the positions of the test's rows that are not scored."""
    design = holdout.design
    texts = [
        tr(
            "Set aside as the final test: {which}. Nothing is learned from them.",
            which=which_rows(design, len(holdout.rows)),
        ),
        *_on_time(problem, holdout),
        *_on_unscored(problem.target.name, unlabelled, wild),
        *([_on_outside(n_outside)] if n_outside else []),
        *_on_classes(problem, holdout.labels),
        *([on_unknown(design)] if design.unknown else []),
        *([on_copies(design)] if design.copies else []),
        *([on_related(design)] if design.related else []),
    ]
    yield from (Notice(Topic.FINAL_TEST, text) for text in texts)
    if holdout.held is None:
        yield from holdout.table.notices


def _on_time(problem: "Problem", holdout: Holdout) -> Iterator[str]:
    if (held := holdout.held) is None or held.column is None:
        return
    if undated := int(np.isnan(times_of(problem.table.column(held.column))[problem.rows]).sum()):
        yield tr(
            "Not in the final test: {rows} with no “{name}”, which count as training rows.",
            rows=counted(undated, "row"),
            name=held.column,
        )
    if len(held.unused):
        yield tr(
            "Not used: {rows} whose groups or copies would be both in training and in the final "
            "test. To use them, cut at a date (--holdout-after).",
            rows=counted(len(held.unused), "row"),
        )


def _on_unscored(target: str, unlabelled: Array, wild: Array) -> Iterator[str]:
    if len(unlabelled):
        yield tr(
            "Not scored in the final test: {rows} whose “{name}” is missing or left out ({which}).",
            rows=counted(len(unlabelled), "row"),
            name=target,
            which=row_numbers(unlabelled),
        )
    if len(wild):
        yield tr(
            "Not scored in the final test: {rows} whose “{name}” looks like a typo or a code "
            "({which}).",
            rows=counted(len(wild), "row"),
            name=target,
            which=row_numbers(wild),
        )


def _on_outside(count: int) -> str:
    return tr(
        "Not scored in the final test: {rows} outside the filter.", rows=counted(count, "row")
    )


def _on_classes(problem: "Problem", labels: Array) -> Iterator[str]:
    if problem.is_number:
        return
    counts = np.bincount(labels, minlength=len(problem.classes))
    if absent := list(compress(problem.classes, counts == 0)):
        yield tr("The final test has no row of {classes}.", classes=quoted(absent, 8))
    if few := list(compress(problem.classes, (counts > 0) & (counts < RARE_CLASS_ROWS))):
        yield tr(
            "The final test has too few rows of {classes} to score them well.",
            classes=quoted(few, 8),
        )
