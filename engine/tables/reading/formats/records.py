"""Rows that come as Python values, each with a type of its own, as from SQLite and JSON."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from engine.tables import limits
from engine.tables.cells import Cells, Sheet
from engine.tables.reading import mixed
from engine.tables.reading.formats.blocks import gathered

_PLAIN = {str, float, int, bool, type(None)}


@dataclass(frozen=True)
class Batch:
    """Some rows. A column that it lacks is empty in them."""

    rows: int
    columns: Mapping[str, mixed.Fields]

    @staticmethod
    def of(rows: int, columns: Iterable[tuple[str, Sequence[Any]]]) -> "Batch":
        return Batch(rows, {name: _by_type(values) for name, values in columns})

    @property
    def nbytes(self) -> int:
        return sum(cells.nbytes for fields in self.columns.values() for cells in fields.values())


@dataclass
class _Types:
    """What a column holds in the whole source."""

    fields: set[str] = field(default_factory=set)
    is_whole: bool = True

    def note(self, fields: mixed.Fields) -> None:
        self.fields |= fields.keys()
        if self.is_whole and "number" in fields:
            self.is_whole = pc.all(mixed.is_whole(fields["number"])).as_py()

    def cells(self, fields: mixed.Fields, rows: int) -> Cells:
        """A column of one type keeps it. A mixture is text, as in a CSV file."""
        if self.fields == {"number"}:
            kind, own = pa.int64() if self.is_whole else pa.float64(), fields.get("number")
        elif self.fields == {"truth"}:
            kind, own = pa.bool_(), fields.get("truth")
        else:
            kind, own = pa.string(), mixed.as_one_text(fields, True) if fields else None
        return pa.nulls(rows, kind) if own is None else own.cast(kind)


def record_sheets(read: Callable[[], Iterator[Batch]], is_kept: bool) -> Iterator[Sheet]:
    """Every piece has the same columns and types, so a source that is not kept is `read` twice."""
    types: dict[str, _Types] = {}
    kept, rows, size = [], 0, 0
    for batch in read():
        for name, fields in batch.columns.items():
            types.setdefault(name, _Types()).note(fields)
        rows += batch.rows
        limits.check_shape(rows if is_kept else 0, len(types))
        if is_kept:
            limits.check_bytes(size := size + batch.nbytes)
            kept.append(batch)
    # An object that is sometimes null would leave an empty column beside those of its members.
    parents = {name.rpartition(".")[0] for name in types}
    types = {name: each for name, each in types.items() if each.fields or name not in parents}

    def weight(batch: Batch) -> int:
        return max(batch.nbytes, 8 * batch.rows * len(types))

    done = 0
    for run, is_last in gathered(
        kept if is_kept else read(), weight, limits.piece_bytes(len(types))
    ):
        run = run or [Batch(0, {})]
        columns = [
            pa.concat_arrays([own.cells(each.columns.get(name, {}), each.rows) for each in run])
            for name, own in types.items()
        ]
        done += sum(batch.rows for batch in run)
        yield Sheet(columns, list(types), has_types=True, is_last=is_last, done=done / max(1, rows))


def _by_type(values: Sequence[Any]) -> mixed.Fields:
    """Only the types that occur. Empty text is a gap, as is NaN."""
    kinds = set(map(type, values))
    is_long = int in kinds and any(type(v) is int and abs(v) >= mixed.EXACT_WHOLE for v in values)
    if is_long or not kinds <= _PLAIN:
        values = list(map(_plain, values))
    fields = mixed.by_type(values)
    if "text" in fields:
        fields["text"] = pc.if_else(pc.equal(fields["text"], ""), None, fields["text"])
    if "number" in fields:
        fields["number"] = pc.if_else(pc.is_nan(fields["number"]), None, fields["number"])
    return {name: cells for name, cells in fields.items() if cells.null_count < len(cells)}


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    # A float would lose a long code's last digits.
    return str(value) if isinstance(value, int) and abs(value) >= mixed.EXACT_WHOLE else value
