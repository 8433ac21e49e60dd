"""The related files and the as-of date that come with new rows, or with a newer table."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.base.steps import AppliedStep, Step
from engine.tables.labels import locate, name_words
from engine.tables.notices import quoted
from engine.tables.preparation.effect import MissingTable
from engine.tables.preparation.lineage import steps_for
from engine.tables.preparation.related.plan import Plan
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.related.suggestions import table_name
from engine.tables.table import Source


@dataclass(frozen=True, eq=False)
class RelatedFile:
    source: Source
    # The `Plan.name` of the table that it stands for; None to go by the file's name.
    name: str | None = None


def plans_in(steps: Iterable[Step | AppliedStep]) -> list[Plan]:
    plain = (each.step if isinstance(each, AppliedStep) else each for each in steps)
    return [step.plan for step in plain if isinstance(step, Relate)]


def needed_plans(steps: Sequence[AppliedStep], inputs: Iterable[str]) -> list[Plan]:
    """Of the tables without which a model that reads these inputs cannot score."""
    return plans_in(steps_for(steps, inputs))


def at_as_of(
    steps: Sequence[AppliedStep], names: Container[str], as_of: str | None
) -> tuple[AppliedStep, ...]:
    """A model's steps, with the related tables of these names at the as-of date of new rows."""

    def dated(applied: AppliedStep) -> AppliedStep:
        if not isinstance(applied.step, Relate) or applied.step.plan.name not in names:
            return applied
        step = applied.step.as_of(as_of)
        return replace(applied, step=step, reads=step.plan.inputs)

    return tuple(map(dated, steps))


def renewed(
    steps: Sequence[Step],
    sources: Mapping[str, Source],
    as_of: str | None,
    usual: ReadOptions,
    monitor: Monitor,
) -> tuple[Step, ...]:
    """A project's steps with these files' rows in place of those that they hold."""
    return tuple(
        step.as_of(as_of).with_file(sources[step.plan.name], usual, monitor)
        if isinstance(step, Relate)
        else step
        for step in steps
    )


def pair_files(
    plans: Sequence[Plan], files: Sequence[RelatedFile], needed: Sequence[Plan]
) -> dict[str, RelatedFile]:
    """Each plan's file, by its name: as given, the same, a like one, or the only one left."""
    paired: dict[str, RelatedFile] = {}
    unnamed = [file for file in files if file.name is None]

    def unused(some: Iterable[RelatedFile]) -> list[RelatedFile]:
        return [file for file in some if file not in paired.values()]

    def waiting() -> list[Plan]:
        return [plan for plan in plans if plan.name not in paired]

    names = [plan.name for plan in plans]
    for file in files:
        if file.name is not None and (at := locate([file.name], names)[0]) is not None:
            paired[names[at]] = file
    for plan in waiting():
        own = {plan.name.lower(), table_name(plan.file).lower()}
        if same := [file for file in unnamed if table_name(file.source.name).lower() in own]:
            # One file may serve twice: by two keys, or with two sheets.
            n_plans = sum(other.file == plan.file for other in plans)
            if len(same) > n_plans:
                raise InputError(
                    tr("Give one file for the related table “{name}”, not several.", name=plan.name)
                )
            paired[plan.name] = (unused(same) or same)[0]
    left = unused(unnamed)
    for plan in waiting():
        alike = [file for file in left if _are_alike(plan.file, file.source.name)]
        if len(alike) == 1:
            paired[plan.name] = alike[0]
    left, missing = unused(unnamed), [plan for plan in waiting() if plan in needed]
    if len(left) == len({plan.file for plan in missing or waiting()}) == 1:
        return paired | {plan.name: left[0] for plan in missing or waiting()}
    if missing:
        raise _missing(missing, left)
    return paired


def _are_alike(first: str, second: str) -> bool:
    """As orders_2024.csv and new orders.xlsx are."""
    one, other = (
        {word for word in name_words(table_name(file)) if not word.isdigit()}
        for file in (first, second)
    )
    return bool(one and other) and (one <= other or other <= one)


def _missing(plans: Sequence[Plan], left: Sequence[RelatedFile]) -> MissingTable:
    names = quoted((plan.name for plan in plans), 8)
    if left:
        text = tr(
            "Say which file stands for each of the related tables {names} (--related {name}=FILE).",
            names=names,
            name=plans[0].name,
        )
    else:
        text = tr(
            "Training also read related rows from {names}; give {files} again (--related FILE).",
            names=names,
            files=quoted(dict.fromkeys(plan.file for plan in plans), 8),
        )
    return MissingTable(text)
