"""Formats whose columns have types: Parquet, SPSS, Stata, and frames already in memory."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.parquet

from engine.errors import InputError
from engine.language import tr
from engine.progress import Monitor
from engine.settings import Kind
from engine.tables.cells import Cells, Sheet, is_text, joined
from engine.tables.formats.blocks import Blocks, gathered
from engine.tables.limits import check_bytes, check_shape, piece_bytes

_MOST_BATCH_ROWS = 1 << 16


def read_parquet(data: bytes) -> Sheet:
    return joined(list(parquet_sheets(Blocks(io.BytesIO(data), Monitor()))))


def parquet_sheets(content: Blocks) -> Iterator[Sheet]:
    try:
        # Unbuffered, a whole row group is read at once, and one group may be the whole file.
        file = pyarrow.parquet.ParquetFile(content.file, buffer_size=1 << 16)
        about, schema = file.metadata, file.schema_arrow
        size = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        check_shape(about.num_rows if content.is_kept else 0, about.num_columns)
        check_bytes(size if content.is_kept else 0)
        weight, least_row = piece_bytes(about.num_columns), 8 * max(1, about.num_columns)
        step = weight // max(least_row, size // max(1, about.num_rows))
        batches = file.iter_batches(min(step + 1, _MOST_BATCH_ROWS))
        kept = [at for at, name in enumerate(schema.names) if not name.startswith("__index_level_")]
        rows = 0
        for run, is_last in gathered(batches, lambda b: max(b.nbytes, len(b) * least_row), weight):
            content.monitor.check()
            table = pa.Table.from_batches(run, schema).select(kept)
            rows += len(table)
            sheet = _sheet(table.column_names, table.columns)
            yield replace(sheet, is_last=is_last, done=rows / max(1, about.num_rows))
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError(tr("The Parquet file is damaged, truncated or encrypted.")) from None


def read_statistics_file(data: bytes, program: str) -> Sheet:
    """An SPSS or Stata file, with its value labels."""
    import pyreadstat

    read: Any = pyreadstat.read_sav if program == "SPSS" else pyreadstat.read_dta
    try:
        _, about = read(io.BytesIO(data), metadataonly=True)
        check_shape(about.number_rows or 0, about.number_columns or 0)
        frame, about = read(io.BytesIO(data))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError):
        raise InputError(
            tr("The {program} file is damaged, truncated or password-protected.", program=program)
        ) from None
    return from_frame(frame, about.variable_value_labels)


def from_frame(frame: Any, value_labels: Mapping[str, Mapping[Any, str]] | None = None) -> Sheet:
    columns = []
    for name, series in frame.items():
        labels = (value_labels or {}).get(name, {})
        unlabelled = set(series.dropna()) - set(labels) if labels else set()
        # A measurement with one label, such as 99 for "99 or older", stays a number.
        if labels and len(unlabelled) <= max(len(labels), 5):
            spelled = {value: str(value).removesuffix(".0") for value in unlabelled}
            series = series.map({**spelled, **labels}).astype("category")
        try:
            columns.append(pa.array(series, from_pandas=True))
        except pa.ArrowException:
            columns.append(pa.array(series.map(str, na_action="ignore"), from_pandas=True))
    return _sheet([str(name) for name in frame.columns], columns)


def _sheet(names: list[str], columns: list[Cells]) -> Sheet:
    kinds = {i: Kind.CATEGORY for i, c in enumerate(columns) if pa.types.is_dictionary(c.type)}
    return Sheet([_simple(column) for column in columns], names, kinds=kinds)


def _simple(cells: Cells) -> Cells:
    """Numbers, moments, truth values or text: the types that the rest of the reader knows."""
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return _simple(cells.cast(kind.value_type))
    if pa.types.is_decimal(kind) or pa.types.is_float16(kind):
        return cells.cast(pa.float64())
    if pa.types.is_duration(kind):
        return pa.array(cells.to_pandas().dt.total_seconds(), from_pandas=True)
    if is_text(cells) or pa.types.is_null(kind):
        return cells.cast(pa.string())
    known = (
        pa.types.is_integer,
        pa.types.is_floating,
        pa.types.is_boolean,
        pa.types.is_date,
        pa.types.is_timestamp,
    )
    if any(is_known(kind) for is_known in known):
        return cells
    return pa.array([None if c is None else str(c) for c in cells.to_pylist()], pa.string())
