"""The rule from a target's cells to its labels, and making classes of values or of ranges."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array, even_cuts, first_positions
from engine.base.cut_text import MAX_RANGES
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import Kind, TargetSpec, TaskKind
from engine.tables.cells import as_text, factorise
from engine.tables.column import Column, Hints, spell
from engine.tables.labels import commonest, find, keys_of
from engine.tables.limits import MAX_CLASSES, MIN_ROWS
from engine.tables.notices import quoted
from engine.tables.reading.values import numbers
from engine.tables.reading.values.categories import read_categories
from engine.tables.respelling import Vocabulary

FEW_VALUES = 20
# A number is cut into so many ranges for the checks and measures that need classes.
N_RANGES = 4
_POSITIVE = re.compile(r"1|yes|y|true|t|pos|positive|是")


@stored("labelling")
@dataclass(frozen=True)
class Labelling:
    """The rule from a target cell to its label. A model keeps it to score labelled new rows."""

    target: str
    # Empty for a number.
    classes: tuple[str, ...]
    # The keys of the values that count, and the class of each. Unused when there are `cuts`.
    keys: tuple[str, ...] = ()
    class_of_key: tuple[int, ...] = ()
    cuts: tuple[float, ...] = ()
    positive: int | None = None
    task: TaskKind = TaskKind.CLASSES
    # Of a number or its ranges: the values that count as no value, such as -999.
    left_out: tuple[float, ...] = ()

    @property
    def is_number(self) -> bool:
        return self.task is TaskKind.NUMBER

    @property
    def n_outputs(self) -> int:
        """The columns of a prediction."""
        return 1 if self.is_number else len(self.classes)

    def is_known(self, labels: Array) -> Array:
        return np.isfinite(labels) if self.is_number else labels >= 0

    def labels(self, column: Column) -> Array:
        """Each row's class, or -1 where it has none. Of a number, its value or NaN."""
        if self.is_number or self.cuts:
            is_out = column.gaps | np.isin(column.values, self.left_out)
            if self.is_number:
                return np.where(is_out, np.nan, column.values).astype(np.float64, copy=False)
            return np.where(is_out, -1, np.searchsorted(self.cuts, column.values, "right"))
        values = target_values(column)
        places = Vocabulary(self.keys).codes(pa.array(values.keys, pa.string()))
        places = np.append(np.nan_to_num(places, nan=-1), -1).astype(np.int64)
        labels: Array = np.array([*self.class_of_key, -1])[places[values.codes]]
        return labels


@dataclass(frozen=True)
class TargetValues:
    """The target's different values in natural order, each in its commonest spelling."""

    names: list[str]
    keys: list[str]
    counts: Array
    codes: Array


def is_measurement(column: Column, left_out: tuple[float, ...] = ()) -> bool:
    """Numbers with too many values to be taken for classes, or whose values seldom repeat."""
    if column.kind is not Kind.NUMBER:
        return False
    values = column.present
    if column.distinct <= FEW_VALUES:
        distinct, counts = np.unique(values, return_counts=True)
        return are_mostly_single(counts[~np.isin(distinct, left_out)])
    low, high = values.min(), values.max()
    numbered = numbers.all_whole(values) and low in (0, 1) and high - low < column.distinct
    return not (numbered and can_be_classes(column))


def can_be_classes(column: Column) -> bool:
    """False for numbers that recur too seldom, even where the user asks for classes."""
    if column.kind is not Kind.NUMBER or column.distinct <= FEW_VALUES:
        return True
    # Rounded measurements recur too, so fractions need more rows each.
    rows_each = 3 if numbers.all_whole(column.present) else 6
    return column.distinct <= min(MAX_CLASSES, len(column.present) / rows_each)


def are_mostly_single(counts: Array) -> bool:
    return bool(np.count_nonzero(counts == 1) > counts.sum() / 2)


def target_values(column: Column) -> TargetValues:
    if column.kind is Kind.NUMBER:
        spelling_of_row, spellings = factorise(as_text(column.cells))
        first = first_positions(spelling_of_row + 1, len(spellings) + 1)[1:]
        distinct = np.unique(column.present)
        groups = np.where(column.gaps[first], -1, distinct.searchsorted(column.values[first]))
        uses = np.bincount(spelling_of_row + 1, minlength=len(spellings) + 1)[1:]
        names = [name.strip() for name in spellings.take(commonest(groups, uses)).to_pylist()]
        keys = [f"{value + 0.0:.15g}" for value in distinct]
        codes = np.append(groups, -1)[spelling_of_row]
    else:
        if not column.is_coded:
            column = read_categories(column.name, column.cells, Kind.CATEGORY, Hints(), Monitor())
        names, keys = column.labels.to_pylist(), column.keys.to_pylist()
        order = sorted(range(len(keys)), key=lambda index: natural_order(keys[index]))
        names, keys = [names[index] for index in order], [keys[index] for index in order]
        codes = np.append(np.argsort(order), -1)[column.values]
    return TargetValues(names, keys, np.bincount(codes + 1, minlength=len(names) + 1)[1:], codes)


def natural_order(key: str) -> list[tuple[int, str]]:
    """Sorts "class 2" before "class 10"."""
    return [(len(part) if part.isdigit() else 0, part) for part in re.split(r"(\d+)", key)]


def class_labelling(column: Column, target_spec: TargetSpec) -> Labelling:
    if column.distinct > 20 * MAX_CLASSES:
        raise _too_many(column.name, column.distinct)
    values = target_values(column)
    becomes: list[str | None] = list(values.names)
    noun = tr("value of “{name}” called", name=column.name)
    for value, merged in target_spec.merge.items():
        same = [
            name
            for name, key in zip(values.names, values.keys, strict=True)
            if [key] == keys_of([merged])
        ]
        becomes[find(value, values.names, noun)] = same[0] if same else merged.strip()
    for value in target_spec.leave_out:
        becomes[find(value, values.names, noun)] = None
    classes = {name: None for name in becomes if name is not None}
    if len(classes) > MAX_CLASSES:
        raise _too_many(column.name, len(classes))
    index = {name: position for position, name in enumerate(classes)}
    kept = [
        (key, index[name])
        for key, name in zip(values.keys, becomes, strict=True)
        if name is not None
    ]
    return Labelling(
        column.name, tuple(classes), tuple(key for key, _ in kept), tuple(at for _, at in kept)
    )


def with_positive(labelling: Labelling, counts: Array, chosen: str | None) -> Labelling:
    """Of two classes, the one the user is looking for: a plain "yes", or else the rarer."""
    if chosen is not None:
        position = find(chosen, labelling.classes, marked("class"))
        return replace(labelling, positive=position if len(counts) == 2 else None)
    if len(counts) != 2:
        return labelling
    keys = keys_of(labelling.classes)
    affirmative = [bool(_POSITIVE.fullmatch(key)) and "2" not in keys for key in keys]
    if any(affirmative):
        return replace(labelling, positive=affirmative.index(True))
    return replace(labelling, positive=int(counts[1] <= counts[0]))


def class_obstacle(target: str, classes: tuple[str, ...], counts: Array) -> str | None:
    if not classes:
        return tr("“{target}” has no values to learn from.", target=target)
    if len(classes) == 1:
        return tr(
            "“{target}” has only one class, {name}, so there is nothing to tell apart.",
            target=target,
            name=quoted(classes),
        )
    if counts.sum() < MIN_ROWS:
        return tr(
            "There are too few rows: {count} have a label, and {needed} are needed.",
            count=counts.sum(),
            needed=MIN_ROWS,
        )
    if are_mostly_single(counts):
        return tr(
            "Most rows have a value of “{target}” to themselves, so it is not a set of classes.",
            target=target,
        )
    return None


def _too_many(name: str, count: int) -> InputError:
    return InputError(
        tr(
            "“{name}” has {count} different values, over the limit of {limit} classes.",
            name=name,
            count=f"{count:,}",
            limit=MAX_CLASSES,
        )
    )


def range_labelling(
    column: Column, target_spec: TargetSpec, left_out: tuple[float, ...]
) -> Labelling:
    """`column` holds numbers. They are cut where the user says, or else into equal shares."""
    values = column.present[~np.isin(column.present, left_out)]
    if not len(values) or values.min() == values.max():
        raise InputError(
            tr("“{name}” never varies, so it cannot be split into ranges.", name=column.name)
        )
    count = len(target_spec.cuts) + 1 if target_spec.cuts else target_spec.ranges or 0
    if not 2 <= count <= MAX_RANGES:
        raise InputError(tr("The number of ranges must be from 2 to {most}.", most=MAX_RANGES))
    if target_spec.cuts:
        cuts = np.unique(target_spec.cuts)
    else:
        cuts = np.quantile(values, np.arange(1, count) / count, method="higher")
        cuts = np.unique(np.maximum(cuts, values[values > values.min()].min()))
    classes = range_names([f"{cut:.10g}" for cut in cuts])
    sizes = np.bincount(cuts.searchsorted(values, "right"), minlength=len(classes))
    if not sizes.all():
        raise InputError(
            tr(
                "No row falls in the range {range}, as “{name}” runs from {low} to {high}; choose "
                "other cuts, or from 2 to {most} equal ranges (--ranges).",
                range=quoted([classes[int(sizes.argmin())]]),
                name=column.name,
                low=spell(values.min(), Kind.NUMBER),
                high=spell(values.max(), Kind.NUMBER),
                most=MAX_RANGES,
            )
        )
    return Labelling(column.name, classes, cuts=tuple(map(float, cuts)), left_out=left_out)


def ranges_of(target: str, values: Array, count: int = N_RANGES) -> tuple[Labelling, Array]:
    """A number as at most `count` classes of about equal size, and each value's class."""
    cuts = even_cuts(values, count)
    classes = range_names([f"{cut:.10g}" for cut in cuts]) if len(cuts) else (target,)
    return Labelling(target, classes, cuts=tuple(cuts.tolist())), cuts.searchsorted(values, "right")


def range_names(edges: list[str]) -> tuple[str, ...]:
    # not translated: model files and the names of scored columns carry these
    between = (f"{low} to under {high}" for low, high in pairwise(edges))
    return f"under {edges[0]}", *between, f"{edges[-1]} or more"  # not translated: as above
