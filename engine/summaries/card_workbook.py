"""A scorecard as a workbook, from which anyone can score a row by hand."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from engine import __version__
from engine.base.errors import InputError
from engine.base.files import check_output, write_bytes
from engine.base.language import tr
from engine.base.settings import Kind
from engine.evaluation.decision import threshold_of
from engine.evaluation.links import AffineLink
from engine.evaluation.scorers import SCORERS
from engine.scorecard.scoring import BY_HAND
from engine.summaries.names import title
from engine.summaries.readable import FLATTERED, card_of, model_named, scorecards, standing
from engine.summaries.scorecard import CardColumn, CardSummary
from engine.summaries.units import score_text
from engine.tables.notices import quoted
from engine.tables.writing.workbook import HEADING
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.training.result import Result

# A value, or a value with its number format.
Cell = object | tuple[object, str]

_MOST_SCORES = 2000
_NARROWEST, _WIDEST, _PROSE = 9, 46, 100
# not translated: Excel's own codes
_WHOLE, _SHARE, _FINE, _DAY, _MOMENT = (
    "#,##0",
    "0.00%",
    "#,##0.000",
    "yyyy-mm-dd",
    "yyyy-mm-dd hh:mm",
)


def check_card_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    check_output(path, inputs)
    if path.suffix.lower() != ".xlsx":
        raise InputError(
            tr("Cannot save a scorecard as “{name}”; end it in .xlsx.", name=path.name)
        )


def save_card(path: Path, model: Model, result: "Result | None" = None) -> None:
    """If `model` is no scorecard, the first of the `result`'s contenders that is one is saved."""
    check_card_output(path)
    if result and (names := scorecards(result)) and model.method not in names:
        model = model_named(result, names[0])
    shown = card_of(model)
    sheets = {
        tr("Scorecard"): _card_rows(shown),
        tr("Categories"): _category_rows(shown),
        tr("Scores"): _score_rows(shown),
        tr("About"): _about_rows(shown, result),
    }
    write_bytes(path, _workbook(sheets))


def _per_score(shown: CardSummary, heading: str) -> list[str]:
    if shown.card.n_scores == 1:
        return [heading]
    return [f"{heading}: {name}" for name in shown.model.classes]


def _edge(column: CardColumn, value: float | None) -> Cell:
    if value is None or column.format.kind is not Kind.DATE:
        return value
    moment = datetime(1970, 1, 1) + timedelta(minutes=round(value * 1440))
    # Excel has no day before March 1900.
    if moment < datetime(1900, 3, 1):
        return f"{moment:%Y-%m-%d %H:%M}"
    return moment, _MOMENT if value % 1 else _DAY


def _card_rows(shown: CardSummary) -> list[list[Cell]]:
    rows, rate, evidence, value = (heading for heading, _ in shown.headings)
    is_number = shown.model.is_number
    if not is_number:
        evidence, value = tr("Weight of evidence"), tr("Information value")
    lines: list[list[Cell]] = [
        [
            *(tr("Column"), tr("Bin"), *_per_score(shown, tr("Points"))),
            *(tr("At least"), tr("Less than"), rows, *_per_score(shown, rate)),
            *(*_per_score(shown, evidence), value, tr("Bins chosen")),
        ],
        [tr("Base points"), tr("every row"), *shown.card.base_points.tolist()],
    ]
    for position, at in shown.places:
        column = shown.columns[position]
        own, edges = column.characteristic, column.edges
        chosen = tr("by hand") if own.bins.is_by_hand else tr("automatically")
        lines.append(
            [
                *(column.name, column.captions[at], *own.points[at].tolist()),
                *(_edge(column, end) for end in (edges[at] if at < len(edges) else (None, None))),
                (int(own.counts[at]), _WHOLE),
                *((each, _FINE if is_number else _SHARE) for each in own.rates[at].tolist()),
                *((each, _FINE) for each in own.weights_of_evidence[at].tolist()),
                *([] if at else [(own.information_value, _SHARE if is_number else _FINE), chosen]),
            ]
        )
    return lines


def _category_rows(shown: CardSummary) -> list[list[Cell]]:
    """One line for each category, for a look-up formula."""
    lines: list[list[Cell]] = [[tr("Column"), tr("Category"), *_per_score(shown, tr("Points"))]]
    for column in shown.columns:
        if column.other_bin is not None:
            own = column.characteristic
            named = [(name, at) for at in range(own.bins.n_bins) for name in column.members(at)]
            named += [(tr("(any other)"), column.other_bin), (tr("(missing)"), own.bins.gap_bin)]
            lines += [[column.name, name, *own.points[at].tolist()] for name, at in named]
    return lines


def _score_rows(shown: CardSummary) -> list[list[Cell]]:
    """Of two classes, what each score means, from the lowest possible to the highest."""
    card, label = shown.card, shown.label
    if label is None or card.n_scores > 1:
        return []
    low, high = (
        int(card.base_points[0] + sum(end(each.points) for each in card.characteristics))
        for end in (np.min, np.max)
    )
    scores = np.arange(low, high + 1, math.ceil((high + 1 - low) / _MOST_SCORES))
    chances = card.predict_totals(scores[:, None])[:, label].tolist()
    return [
        [tr("Score"), tr("Chance of {label}", label=shown.model.classes[label])],
        *(
            [score, (chance, _SHARE)]
            for score, chance in zip(scores.tolist(), chances, strict=True)
        ),
    ]


def _about_rows(shown: CardSummary, result: "Result | None") -> list[list[Cell]]:
    model, card, label = shown.model, shown.card, shown.label
    lines: list[list[Cell]] = [
        [tr("Model"), title(model.method)],
        [tr("Target"), model.labelling.target],
        [tr("How to score"), _how_to_score(shown)],
    ]
    if isinstance(card.link, AffineLink):
        lines += [
            [tr("Prediction"), tr("The score times the value of a point, within any limits.")],
            [tr("Value of a point"), card.point_value],
        ]
        limits = (
            (tr("Lowest prediction"), card.link.low),
            (tr("Highest prediction"), card.link.high),
        )
        lines += [[name, limit] for name, limit in limits if limit is not None]
    elif card.n_scores > 1:
        text = tr("Each class's chance is in proportion to 2 ^ (its score / points to double).")
        lines += [[tr("Prediction"), text], [tr("Points to double"), shown.points_to_double]]
    elif label is not None:
        text = tr(
            "The odds against the positive class are base odds × 2 ^ ((score − base score) / "
            "points to double), and its chance is 1 / (1 + those odds)."
        )
        lines += [
            [tr("Prediction"), text],
            [tr("Positive class"), model.classes[label]],
            [tr("Base score"), card.base_score],
            [tr("Base odds"), shown.base_odds],
            [tr("Points to double"), shown.points_to_double],
        ]
        if result is None or model is result.model:
            lines.append([tr("Threshold"), (threshold_of(model.class_weights, label), _SHARE)])
    if result:
        lines.append([tr("Performance"), standing(result, model.method)])
    elif model.expectation and (lead := model.expectation.lead):
        score = score_text(lead.metric, lead.score, model.target_format)
        caution = f". {tr(FLATTERED)}" if model.method == BY_HAND else ""
        lines.append([tr("Performance"), f"{SCORERS[lead.metric].caption}: {score}{caution}"])
    lines += [[heading, tip] for heading, tip in shown.headings]
    return [*lines, [tr("Made with"), f"Discern {__version__}"]]


def _how_to_score(shown: CardSummary) -> str:
    said = [
        tr(
            "Add the base points and, for each column, the points of the bin that the row is in. "
            "A value on a cut is in the higher bin; numbers are compared to 7 significant digits."
        )
    ]
    for column in shown.columns:
        if column.other_bin is not None:
            said.append(tr("The sheet Categories lists every category."))
        elif column.is_text:
            said.append(tr("An empty text has no words."))
        elif column.part and column.encoder.terms[column.part - 1] == "weekday":
            said.append(tr("Weekdays run from 0 for Monday to 6 for Sunday."))
    named = [each for each in shown.columns if each.other_bin is not None]
    if loose := [each.name for each in named if not each.encoder.format.matches_case]:
        names = quoted(loose, len(loose))
        said.append(tr("Capitals and spare spaces in {name} do not matter.", name=names))
    return " ".join(dict.fromkeys(said))


def _workbook(sheets: Mapping[str, list[list[Cell]]]) -> bytes:
    """The last sheet lists names and values. One with only headings is left out."""
    import xlsxwriter

    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            if len(rows) > 1:
                _fill(book, book.add_worksheet(name), rows, is_prose=name == list(sheets)[-1])
    return file.getvalue()


def _fill(book: Any, sheet: Any, rows: list[list[Cell]], is_prose: bool) -> None:
    widths = [_NARROWEST] * len(rows[0])
    for row, cells in enumerate(rows):
        # A rule parts one column's bins from the next one's.
        is_first = row > 1 and isinstance(cells[0], str) and cells[0] != rows[row - 1][0]
        for at, cell in enumerate([*cells, *[None] * (len(widths) - len(cells))]):
            value, code = cell if isinstance(cell, tuple) else (cell, "")
            look = {"valign": "top", "text_wrap": True, "num_format": code}
            if is_prose:
                look |= {"align": "left"} | ({} if at else HEADING)
            elif not row:
                is_figure = any(not isinstance(r[at], str | None) for r in rows if len(r) > at)
                look |= HEADING | {"align": "right" if is_figure else "left"}
            elif is_first:
                look |= {"top": 1, "top_color": HEADING["bottom_color"]}
            if isinstance(value, str):
                widths[at] = max(widths[at], len(value))
                sheet.write_string(row, at, value, book.add_format(look))
            else:
                is_gap = isinstance(value, float) and math.isnan(value)
                sheet.write(row, at, None if is_gap else value, book.add_format(look))
    for at, width in enumerate(widths):
        sheet.set_column(at, at, min(width, _PROSE if is_prose else _WIDEST) + 3)
    if not is_prose:
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_footer("&L&A&R&P / &N")  # not translated: Excel's own codes
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
