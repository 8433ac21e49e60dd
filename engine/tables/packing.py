"""A table's cells as they were typed, in the bytes of a Parquet file that reads back the same."""

import pyarrow as pa
import pyarrow.parquet

from engine.base.progress import Monitor
from engine.tables.reading.formats.parquet import declaring_field
from engine.tables.table import Table

_ROW_GROUP_CELLS = 2_000_000


def packed_cells(table: Table, monitor: Monitor, phase: str) -> memoryview:
    fields = [
        declaring_field(c.name, c.cells.type, c.format.codebook, c.is_share, c.has_types)
        for c in table.columns
    ]
    cells = pa.table([column.cells for column in table.columns], schema=pa.schema(fields))
    sink = pa.BufferOutputStream()
    step = max(1000, _ROW_GROUP_CELLS // len(table.columns))
    with pyarrow.parquet.ParquetWriter(sink, cells.schema, compression="zstd") as writer:
        for start in range(0, table.rows, step):
            monitor.begin(phase, start / table.rows)
            writer.write_table(cells.slice(start, step))
    return memoryview(sink.getvalue())
