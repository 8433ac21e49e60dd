"""Which columns come from which, through a table's steps."""

from collections.abc import Iterable, Sequence

from engine.base.steps import AppliedStep


def steps_for(applied: Sequence[AppliedStep], names: Iterable[str]) -> list[AppliedStep]:
    """The steps that have a part in the final values of these columns, in their order."""
    needed, found = set(names), []
    for each in reversed(applied):
        if not needed.isdisjoint(each.makes):
            needed.update(each.reads)
            found.append(each)
    return found[::-1]


def sources_of(applied: Sequence[AppliedStep], names: Iterable[str]) -> list[str]:
    """The columns that a file must have for these to be had."""
    steps = steps_for(applied, names := list(names))
    added = {name for each in steps for name in each.adds}
    read = dict.fromkeys([*names, *(name for each in steps for name in each.reads)])
    return [name for name in read if name not in added]


def derived_from(applied: Sequence[AppliedStep], names: Iterable[str]) -> set[str]:
    """These columns, and all whose values depend on one of them."""
    found = set(names)
    for each in applied:
        if not found.isdisjoint(each.reads):
            found.update(each.makes)
    return found


def columns_read(applied: Sequence[AppliedStep]) -> list[str]:
    """The file's own columns that any of the steps reads."""
    return sources_of(applied, (name for each in applied for name in each.reads))
