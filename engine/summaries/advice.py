"""Which of a run's models to use, in words that agree with the comparison below them."""

from engine.base.language import tr
from engine.base.settings import Metric
from engine.correction.parts import FOREST, NETWORK
from engine.correction.scoring import NAME as CORRECTED
from engine.ensemble.portfolio import ADDITIVE, BOOSTED, LINEAR, MULTIPLICATIVE
from engine.evaluation.comparison import SIGNIFICANCE, Compared, Rank
from engine.evaluation.scorers import SCORERS
from engine.evaluation.wording import in_sentence
from engine.evolution.scoring import NAME as EVOLUTION
from engine.roughset.scoring import NAME as RULES
from engine.scorecard.scoring import NAME as SCORECARD
from engine.summaries.names import title
from engine.summaries.number_verdict import advice_on_weak_model
from engine.summaries.units import compared_digits, score_text
from engine.training.result import Result

# From the easiest to explain to the hardest; anything else is harder still.
_BY_SIMPLICITY = (
    SCORECARD, RULES, LINEAR, ADDITIVE, MULTIPLICATIVE, EVOLUTION, FOREST, NETWORK, BOOSTED,
    CORRECTED,
)  # fmt: skip


def advice(result: Result) -> str:
    first, others = result.comparison[0], result.comparison[1:-1]
    model = title(first.name)
    if better := better_model(result):
        return tr(
            "{other} did better than {model} on these rows ({scores}).",
            other=title(better.name),
            model=model,
            scores=_against(result, better),
        ) + (f" {tr('Consider using it instead.')}" if better.name in _kept(result) else "")
    if result.model.is_number and (weak := advice_on_weak_model(result)):
        return weak
    if not first.beats_guessing:
        return _advice_against(result)
    if tie := simpler_tie(result):
        said = tr(
            "Use {model}. {simpler} is simpler and practically tied ({scores}), so prefer it if "
            "you must explain the model.",
            model=model,
            simpler=title(tie.name),
            scores=_against(result, tie),
        )
        return said + _on_real_gap(tie) + _on_scorecard(result, tie)
    if not others:
        return tr("Use {model}: it is clearly better than guessing.", model=model)
    if all(row.rank is Rank.WORSE for row in others):
        return tr("Use {model}: it is clearly better than every other model here.", model=model)
    close = next(row for row in others if row.rank is not Rank.WORSE)
    words = {"model": model, "other": title(close.name), "scores": _against(result, close)}
    if close.rank is Rank.TIED:
        tied = tr("Use {model}. {other} is practically tied ({scores}).", **words)
        return tied + _on_real_gap(close) + _on_scorecard(result, close)
    unclear = tr("Use {model}. These rows cannot tell {other} from it ({scores}).", **words)
    return unclear + _on_scorecard(result, close)


def better_model(result: Result) -> Compared | None:
    """The best of those that beat the first model, unless both are no better than guessing."""
    first, *others, _ = result.comparison
    better = (row for row in others if row.rank is Rank.BETTER)
    return next((row for row in better if row.beats_guessing or first.beats_guessing), None)


def simpler_tie(result: Result) -> Compared | None:
    """The simplest model that can be delivered and is practically as good as the first."""
    kept = _kept(result)
    rows = {row.name: row for row in result.comparison if row.name in kept and row.beats_guessing}
    for name in _BY_SIMPLICITY:
        if name == result.comparison[0].name:
            break
        if name in rows and rows[name].rank is Rank.TIED:
            return rows[name]
    return None


def has_useful_probabilities(result: Result, name: str) -> bool:
    """Whether a model beats guessing in a measure that no threshold changes."""
    rows = (result.compared(name, metric) for metric in (Metric.AUC, Metric.LOG_LOSS))
    return any(row and row.beats_guessing for row in rows)


def is_real_tie(row: Compared) -> bool:
    """Whether a gap that is too small to matter is still more than luck."""
    return row.rank is Rank.TIED and row.p_value < SIGNIFICANCE


def _on_real_gap(row: Compared) -> str:
    return f" {tr('The gap is real, but tiny.')}" if is_real_tie(row) else ""


def _on_scorecard(result: Result, named: Compared) -> str:
    """A scorecard that is tied is the simplest tie, and so has been named already."""
    row = result.compared(SCORECARD, result.lead_metric)
    if not row or row.name == named.name or row.rank is not Rank.UNCLEAR or not row.beats_guessing:
        return ""
    text = tr(
        "The scorecard, which adds up by hand, is not clearly worse ({scores}).",
        scores=_against(result, row),
    )
    return f" {text}"


def _kept(result: Result) -> set[str]:
    return {candidate.name for candidate in result.candidates}


def _against(result: Result, row: Compared) -> str:
    metric, scores = result.lead_metric, (row.score, result.comparison[0].score)
    unit, digits = result.model.target_format, compared_digits(result, metric)
    theirs, own = (score_text(metric, score, unit, digits) for score in scores)
    return tr("{metric} {theirs} against {own}", metric=in_sentence(metric), theirs=theirs, own=own)


def _advice_against(result: Result) -> str:
    """For a first model that does not beat guessing in the lead measure."""
    first, scorer = result.comparison[0], SCORERS[result.lead_metric]
    if scorer.depends_on_threshold and has_useful_probabilities(result, first.name):
        return tr(
            "By {metric}, {model} is not clearly better than guessing, but its probabilities "
            "are. To rank rows with them, aim for AUC (--metric auc).",
            metric=in_sentence(result.lead_metric),
            model=title(first.name),
        )
    if lucky := next((row for row in result.comparison if row.beats_guessing), None):
        return tr(
            "Do not rely on {model}: it is not clearly better than guessing. {other} is, but one "
            "of several can be lucky.",
            model=title(first.name),
            other=title(lucky.name),
        )
    return tr(
        "Do not rely on any of these models: by {metric}, none is clearly better than guessing. "
        "More rows, or other columns, may help.",
        metric=in_sentence(result.lead_metric),
    )
