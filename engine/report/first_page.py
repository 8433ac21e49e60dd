"""The page for a manager: the question, the answer, the decision, the drivers and the risks."""

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.evaluation import wording
from engine.evaluation.lead import training_loss
from engine.evaluation.metrics import ClassScores
from engine.inference.explanation import Effect, plotted_class
from engine.inference.held_out import Origin
from engine.inference.performance import Performance
from engine.report.blocks import Block, KeyFigures, Note, Section
from engine.report.findings import Findings
from engine.report.redaction import redacted_notices
from engine.summaries import decision, drivers, gains, ranges, scores, segments, stability, verdict
from engine.summaries.lead import meaning
from engine.summaries.profit import ProfitSummary, assumptions
from engine.summaries.residuals import residuals_of
from engine.summaries.table import TextTable
from engine.summaries.units import digits_to_show, digits_to_tell, level_text
from engine.summaries.weights import about_weights
from engine.tables.amount_text import amount
from engine.tables.audit.holdout.wording import which_rows
from engine.tables.column import Format
from engine.tables.notices import Topic, counted, quoted
from engine.training.model import Model

_DRIVERS, _RISKS = 5, 5
# The expected share of a class may be off by this part of the actual one without a warning.
_CALIBRATION_SLACK = 0.1
_FLATTERING_OVERLAP = _SELDOM = 0.1

# A sentence, and three figures.
_Answer = tuple[str, list[tuple[str, str]]]


def sections(found: Findings) -> list[Section]:
    return [
        Section(tr("The question"), [_question(found)]),
        Section(tr("How good the answer is"), _answer(found)),
        Section(tr("The decision, and what it is worth"), _decision(found)),
        Section(tr("The main drivers"), _drivers(found)),
        Section(tr("The risks"), [_risks(found)]),
    ]


def _percent(share: float) -> str:
    """A share that is nearly none or nearly all does not read as either."""
    nearest = min(share, 1 - share)
    return f"{share:.{0 if nearest >= 0.095 or nearest < 1e-9 else 1 if nearest >= 0.001 else 2}%}"


def _question(found: Findings) -> str:
    model, positive = found.model, found.model.labelling.positive
    target = quoted([model.labelling.target])
    if model.is_number:
        asked = tr("How large will {target} be?", target=target)
    elif positive is None:
        text = marked("Which of {count} classes will {target} be?")
        asked = tr(text, count=len(model.classes), target=target)
    else:
        text = marked("How likely is {target} to be {label}?")
        asked = tr(text, target=target, label=quoted([model.classes[positive]]))
    columns = counted(len(model.columns_used), "column")
    if found.run is None:
        return f"{asked} {tr('A saved model answers this from {columns}.', columns=columns)}"
    learned = tr(
        "The model answers this from {columns}, and learned from {rows} of {file}.",
        columns=columns,
        rows=counted(len(found.run.problem.rows), "row"),
        file=quoted([found.run.problem.table.source.name]),
    )
    return f"{asked} {learned}"


def about_test(found: Findings) -> str:
    """Which rows the report's figures are of, and how they count."""
    return " ".join([_which_test(found), *about_weights(found.model, found.held_out.targets)])


def _which_test(found: Findings) -> str:
    held_out = found.held_out
    if held_out.origin is Origin.FINAL_TEST:
        assert found.run and found.run.result.final_test
        which = which_rows(found.run.result.final_test.design, len(held_out.rows))
        return tr("Measured on a final test that training never saw: {which}.", which=which)
    if held_out.origin is Origin.FOLDS:
        return tr("Measured by cross-validation on {rows}.", rows=scores.which_rows(held_out))
    return tr("Measured on {rows}.", rows=scores.which_rows(held_out))


def _answer(found: Findings) -> list[Block]:
    performance = found.performance
    if found.model.is_number:
        sentence, figures = _of_numbers(performance)
    elif found.model.labelling.positive is not None and "auc" in performance.scores:
        sentence, figures = _of_two_classes(performance)
    else:
        sentence, figures = _of_classes(performance)
    if found.model.classes and "auc" not in performance.scores:
        sentence = tr("These rows are all of one class, so they cannot show how good the model is")
    elif not _beats_guessing(found):
        sentence = tr("On these rows, the model is not clearly better than guessing")
    about = [about_test(found)]
    if found.model.is_number:
        about.append(meaning(training_loss(found.held_out.metric)))
    blocks: list[Block] = [Note(sentence, "lead"), KeyFigures(figures)]
    if found.file and (share := found.file.training_overlap or 0) >= _FLATTERING_OVERLAP:
        text = marked("The model learned from about {share} of these rows, which flatters it here.")
        blocks.append(Note(tr(text, share=f"{share:.0%}"), "caution"))
    return [*blocks, Note(" ".join(about), "small")]


def _beats_guessing(found: Findings) -> bool:
    """The folds have a paired test, which the window goes by. Other rows go by an interval."""
    held_out, measured = found.held_out, found.performance.scores
    if found.run and held_out.origin is Origin.FOLDS:
        result = found.run.result
        by_auc = result.compared(result.model.method, Metric.AUC)
        return result.leaderboard_row.beats_guessing or bool(by_auc and by_auc.beats_guessing)
    if held_out.model.is_number:
        metric, guess = _guessing(found.performance)
        return measured[metric.value].interval[1] < guess
    return measured["auc"].interval[0] > 0.5


def _guessing(performance: Performance) -> tuple[Metric, float]:
    """Of a number: the measure of a typical miss, and that of the best constant on these rows."""
    metric = training_loss(performance.held_out.metric)
    return metric, performance.held_out.targets.best_guess(metric, 1)[0]


def _largest_share(performance: Performance) -> str:
    targets = performance.held_out.targets
    return _percent(targets.class_counts().max() / len(targets.truth))


def _accuracy(performance: Performance) -> tuple[str, str]:
    largest = _largest_share(performance)
    words = tr("of rows get the right class; the largest class alone is {share}", share=largest)
    return _percent(performance.scores["accuracy"].value), words


def _of_two_classes(performance: Performance) -> _Answer:
    model, truth = performance.held_out.model, performance.held_out.targets.truth
    # The top of a list cannot hold much of a class that nearly every row has.
    rare = wording.rare_class(performance.held_out.targets.class_counts(2))
    label = model.labelling.positive if rare is None else rare
    assert label is not None
    found, name = performance.by_class[label].gains, quoted([model.classes[label]])
    assert found.total is not None
    fifth, half = np.interp((0.2, 0.5), found.shares, found.found).tolist()
    sentence = tr(
        "Of the tenth of rows that the model ranks highest, {share} are {label}, against {usual} "
        "of all rows",
        share=_percent(float(found.deciles.mean_actual[0])),
        label=name,
        usual=_percent(found.total / len(truth)),
    )
    auc = performance.scores["auc"]
    pairs = tr(
        "of the time, a {label} row ranks above another (likely {low} to {high}); guessing "
        "gives 50%",
        label=name,
        low=_percent(auc.interval[0]),
        high=_percent(auc.interval[1]),
    )
    captured = tr("of the {label} rows are in the top fifth; guessing gives 20%", label=name)
    left = tr("of the {label} rows are in the bottom half; guessing gives 50%", label=name)
    return sentence, [
        (_percent(fifth / found.total), captured),
        _accuracy(performance) if rare is None else (_percent(1 - half / found.total), left),
        (_percent(auc.value), pairs),
    ]


def _of_classes(performance: Performance) -> _Answer:
    assert performance.confusion is not None
    each, accuracy = ClassScores.of(performance.confusion), performance.scores["accuracy"]
    hardest = int(np.where(each.support > 0, each.recall, np.inf).argmin())
    name, ranked = quoted([performance.held_out.model.classes[hardest]]), performance.scores
    sentence = tr(
        "The model names the right class for {share} of rows (likely {low} to {high})",
        share=_percent(accuracy.value),
        low=_percent(accuracy.interval[0]),
        high=_percent(accuracy.interval[1]),
    )
    average = _percent(ranked["balanced_accuracy"].value)
    return sentence, [
        (_largest_share(performance), tr("would be right by always naming the largest class")),
        (average, tr("of a class's rows are found, on average")),
        (
            _percent(each.recall[hardest]),
            tr("of the rows of {label}, the hardest class, are found", label=name),
        ),
    ]


def _of_numbers(performance: Performance) -> _Answer:
    model, found = performance.held_out.model, residuals_of(performance.held_out)
    (metric, guess), unit = _guessing(performance), model.target_format
    error = performance.scores[metric.value]
    digits = digits_to_tell(error.value, guess)
    sentence = tr(
        "The model is typically off by {error}, where guessing is off by {guess}",
        error=amount(error.value, unit, digits),
        guess=amount(guess, unit, digits),
    )
    half = amount(found.median(np.abs(found.errors)), unit)
    in_range = tr(
        "of rows fall within the range given for them; the aim is {coverage}",
        coverage=ranges.coverage_text(model.policy.coverage),
    )
    figures = [
        (half, tr("or less is the miss on half of the rows")),
        (_percent(found.coverage), in_range),
    ]
    if (ratio := found.total_ratio) is not None:
        figures.append(
            (f"{ratio:.1%}", tr("of the actual total is what the predictions add up to"))
        )
    return sentence, figures


def _decision(found: Findings) -> list[Block]:
    held_out, model = found.held_out, found.model
    policy, positive = model.policy, model.labelling.positive
    has_costs = policy.cheapest or (policy.miss_cost, policy.alarm_cost) != (1, 1)
    blocks: list[Block] = []
    if model.profit_plan:
        profit = ProfitSummary(held_out)
        details = profit.detail, profit.about_top, assumptions(model)
        blocks += [Note(profit.headline, "strong"), " ".join(filter(None, details))]
    if positive is not None and policy.best_cut:
        blocks.append(tr("That cut is the model's threshold."))
    elif positive is not None and (has_costs or policy.sets_threshold):
        threshold = decision.ThresholdSummary(held_out, positive)
        blocks += [Note(threshold.worth, "strong")] * has_costs
        blocks.append(f"{decision.prices(policy)} {threshold.in_use.text}")
    if not blocks:
        unpriced = tr("No costs or campaign were entered, so this report puts no worth on it.")
        blocks.append(f"{_plain_use(found)} {unpriced}")
    if model.least_confidence:
        blocks.append(decision.BandSummary(held_out).in_use.text)
    return blocks


def _plain_use(found: Findings) -> str:
    model, matrix = found.model, found.performance.confusion
    if matrix is None:
        return f"{tr('Each row gets a number and a range.')} {ranges.in_use(found.held_out)}"
    rare = wording.rare_class(matrix.sum(axis=1))
    if rare is not None and matrix[rare, rare] < _SELDOM * matrix[rare].sum():
        text = marked("The model seldom calls a row {label}, so use it to rank rows instead.")
        return tr(text, label=quoted([model.classes[rare]]))
    fares = wording.found_and_right(
        tr("the model"), matrix, model.classes, model.labelling.positive
    )
    return tr("When it has to name a class, {fares}.", fares=fares)


def _drivers(found: Findings) -> list[Block]:
    model, total = found.model, sum(each.importance for each in found.effects)
    if not model.profiles:
        return [
            tr("This model is from an earlier Discern, and has no record of its training rows.")
        ]
    if not total:
        return [tr(drivers.NO_COLUMNS)]
    rows = [
        (each.column, _percent(each.importance / total), _span(each, model))
        for each in found.effects[:_DRIVERS]
        if each.importance
    ]
    headings = tr("Column"), tr("Influence"), tr("From the lowest prediction to the highest")
    caveat = tr("These show what the model goes by, which need not be what causes the outcome.")
    return [TextTable.of(headings, rows), Note(caveat, "small")]


def _span(effect: Effect, model: Model) -> str:
    label = plotted_class(effect, model.labelling.positive)
    heights = effect.predictions[:, label].astype(float)
    ends = int(heights.argmin()), int(heights.argmax())
    if model.is_number:
        digits = digits_to_show(np.abs(heights).max(), np.ptp(heights))
        low, high = (amount(heights[at], model.target_format, digits) for at in ends)
    else:
        low, high = (_percent(heights[at]) for at in ends)
    first, last = (quoted([effect.captions[at].strip("“”")]) for at in ends)
    if len(effect.values):
        (own,) = (each.format for each in model.encoders if each.name == effect.column)
        first, last = (_level(effect, at, own) for at in ends)
    text = tr("{low} at {first}, {high} at {last}", low=low, first=first, high=high, last=last)
    if model.is_number:
        return text
    return tr("Chance of {label}: {span}", label=quoted([model.classes[label]]), span=text)


def _level(effect: Effect, at: int, column_format: Format) -> str:
    if np.isnan(value := effect.values[at]):
        return effect.captions[at]
    if column_format.unit:
        return amount(value, column_format, is_exact=True)
    if float(value).is_integer() and 1000 <= value < 2200:
        return str(int(value))  # It may be a year.
    text = level_text(value, float(np.nanmax(effect.values) - np.nanmin(effect.values)))
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def _risks(found: Findings) -> list[str]:
    """The gravest first. Those that do not fit are all in the validation."""
    run, shifts = found.run, found.performance.stability
    risks = []
    if run:
        notices = zip(run.problem.notices, redacted_notices(run.problem), strict=True)
        risks += [text for notice, text in notices if notice.topic is Topic.NEAR_PERFECT][:1]
        if not run.result.leaderboard_row.beats_guessing:
            risks.append(verdict.text_of(run.result, verdict.VerdictPart.ADVICE))
    risks += found.cautions
    # A file's cautions name its drifted columns already.
    said = {each.column for each in found.file.scored.summary.drift} if found.file else set()
    if shifts and any(
        each.has_shifted and (each is shifts.score or each.name not in shifts.dates | said)
        for each in stability.listed(shifts)
    ):
        risks.append(stability.stability_sentence(shifts))
    if _is_miscalibrated(found.performance):
        risks.append(gains.calibration_sentence(found.performance))
    risks += map(segments.weak_sentence, found.weak)
    if len(risks) > _RISKS:
        risks[_RISKS - 1 :] = [
            tr("The validation names {count} more.", count=len(risks) - _RISKS + 1)
        ]
    if found.held_out.origin is Origin.FOLDS:
        risks.append(tr("No rows were set aside for a final test. New rows may differ from these."))
    if found.effects:
        text = marked(
            "Make sure that {names} are known before the outcome is. If one is not, the scores "
            "here will not hold in use."
        )
        risks.append(tr(text, names=quoted(drivers.possible_leaks(found.effects))))
    return risks or [tr("None was found on these rows.")]


def _is_miscalibrated(performance: Performance) -> bool:
    if (parts := performance.ranked.calibration) is None:
        return False
    n_rows = parts.rows.sum()
    actual, expected = min(1.0, parts.actual.sum() / n_rows), parts.mean_score @ parts.rows / n_rows
    low, high = parts.rate_interval()
    is_large = abs(expected - actual) > _CALIBRATION_SLACK * actual
    return bool(is_large and not low <= expected <= high)
