"""What changed from one run to another, in words."""

from collections.abc import Iterator
from dataclasses import fields

from engine.base.language import marked, tr
from engine.base.settings import ColumnChoice, MethodName, Role, TrainSettings
from engine.evaluation.scorers import SCORERS
from engine.summaries.names import title
from engine.tables.notices import quoted
from engine.training.history import PastRun, RunRecord
from engine.training.registry import PLUGINS

_NAMED = 6
_COLUMNS = {
    ColumnChoice.AUTO: marked("the reduct if it costs nothing"),
    ColumnChoice.ALL: marked("all"),
    ColumnChoice.REDUCT: marked("the reduct"),
}
_SCHEMES = {
    "stratified": marked("rows held out at random"),
    "grouped": marked("related rows held out together"),
    "time": marked("later rows held out"),
}
# Settings that are too many to spell out.
_GROUPS_OF_SETTINGS = {
    "reduce": marked("other settings on Reduce"),
    "evolution": marked("other settings of the evolution"),
    "correction": marked("other settings of the corrected network"),
    "scorecard": marked("other settings or bins of the scorecard"),
}
# The fields of `TargetSpec` whose effect is worded from what the run made of them.
_WORDED = {"target", "roles", "positive", "task", "finds_relatives", "finds_time_order", "steps"}


def column_changes(before: PastRun, after: PastRun) -> list[str]:
    """All that two lines can tell: the columns that the models read."""
    dropped = set(before.inputs) - {*after.inputs, after.target}
    return list(_inputs(sorted(dropped), sorted(set(after.inputs) - set(before.inputs))))


def changes(before: RunRecord, after: RunRecord) -> list[str]:
    """Short phrases, for a list. Empty if the two runs were asked for the same."""
    old, new = before.result, after.result
    target = new.model.labelling.target
    if target != old.model.labelling.target:
        return [tr("predicting {target}", target=quoted([target]))]
    found = [*_table(before, after), *_settings(old.settings, new.settings)]
    if new.scheme != old.scheme:
        found.append(tr(_SCHEMES[new.scheme]))
    elif new.folds != old.folds:
        found.append(tr("{new} folds instead of {old}", new=new.folds, old=old.folds))
    if len(new.scored_rows) != len(old.scored_rows):
        text = marked("{new:,} rows scored instead of {old:,}")
        found.append(tr(text, new=len(new.scored_rows), old=len(old.scored_rows)))
    if new.chosen_instead != old.chosen_instead:
        text = marked("using {new} instead of {old}")
        found.append(tr(text, new=title(new.model.method), old=title(old.model.method)))
    if new.model.policy != old.model.policy:
        found.append(tr("other settings on Decision"))
    if new.stopped and not old.stopped:
        found.append(tr("stopped early"))
    return found


def _inputs(dropped: list[str], added: list[str]) -> Iterator[str]:
    if dropped:
        yield tr("without {columns}", columns=quoted(dropped, _NAMED))
    if added:
        yield tr("with {columns}", columns=quoted(added, _NAMED))


def _table(before: RunRecord, after: RunRecord) -> Iterator[str]:
    old, new = before.result.model, after.result.model
    had, has = ([encoder.name for encoder in model.encoders] for model in (old, new))
    yield from _inputs(sorted(set(had) - set(has)), sorted(set(has) - set(had)))
    earlier_steps, steps = ([each.step for each in model.steps] for model in (old, new))
    for step in (each for each in earlier_steps if each not in steps):
        yield tr("without the step {step}", step=quoted([step.describe()]))
    for step in (each for each in steps if each not in earlier_steps):
        yield tr("with the step {step}", step=quoted([step.describe()]))
    if steps != earlier_steps and sorted(map(repr, steps)) == sorted(map(repr, earlier_steps)):
        yield tr("the steps in another order")
    for role, text in (
        (Role.GROUP, marked("grouped by {columns}")),
        (Role.TIME, marked("ordered by {columns}")),
    ):
        roles, earlier = after.target_spec.roles, before.target_spec.roles
        if names := [n for n, r in roles.items() if r is role and earlier.get(n) is not role]:
            yield tr(text, columns=quoted(names, _NAMED))
    if new.weight_column != old.weight_column:
        name = new.weight_column
        yield tr("weighted by {name}", name=quoted([name])) if name else tr("without weights")
    was, now = before.options, after.options
    if names := [name for name, kind in now.kinds.items() if was.kinds.get(name, kind) is not kind]:
        yield tr("{columns} read as another kind", columns=quoted(names, _NAMED))
    if any(getattr(was, n) != getattr(now, n) for n in ("decimal", "date_order", "gaps", "units")):
        yield tr("other import settings")
    others = (field.name for field in fields(after.target_spec) if field.name not in _WORDED)
    if new.is_number != old.is_number:
        yield tr("as a number") if new.is_number else tr("as classes")
    elif new.classes != old.classes:
        yield tr("other classes")
    elif new.labelling.positive is not None and new.labelling.positive != old.labelling.positive:
        yield tr("looking for {label}", label=quoted([new.classes[new.labelling.positive]]))
    elif any(getattr(before.target_spec, n) != getattr(after.target_spec, n) for n in others):
        yield tr("another choice of rows or values")


def _settings(old: TrainSettings, new: TrainSettings) -> Iterator[str]:
    for text, was, now in zip(_PHRASES, main_settings(old), main_settings(new), strict=True):
        if was != now:
            yield tr(text, new=now, old=was)
    if new.published != old.published:
        yield tr("as published") if new.published else tr("not as published")
    if new.keeps_rows != old.keeps_rows:
        yield tr("may hold training rows") if new.keeps_rows else tr("may not hold training rows")
    for name, text in _GROUPS_OF_SETTINGS.items():
        if getattr(old, name) != getattr(new, name):
            yield tr(text)


_PHRASES = (
    marked("method {new} instead of {old}"),
    marked("time limit {new} instead of {old}"),
    marked("aiming for {new} instead of {old}"),
    marked("as columns, {new} instead of {old}"),
    marked("seed {new} instead of {old}"),
)


def main_settings(settings: TrainSettings) -> tuple[str, ...]:
    """One for each of `_PHRASES`."""
    method, metric, automatic = settings.method, settings.metric, tr("automatic")
    is_unlimited = settings.seconds is None and settings.published
    return (
        automatic if method is MethodName.AUTO else tr(PLUGINS[method].name),
        tr("no limit") if is_unlimited else tr("{seconds} s", seconds=f"{settings.budget:g}"),
        SCORERS[metric].caption if metric else automatic,
        tr(_COLUMNS[settings.columns]),
        str(settings.seed),
    )
