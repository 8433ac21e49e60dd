"""The formats in which a model runs without Discern, and the files that each one makes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from engine.export.errors import NotExportable
from engine.export.lowering.model import check_exportable, check_steps, graph_of
from engine.export.onnx_file import onnx_bytes
from engine.export.sql import Dialect, sql_obstacle, to_sql
from engine.training.model import Model


@dataclass(frozen=True)
class SqlFormat:
    suffix: ClassVar[str] = ".sql"
    dialect: Dialect
    table: str
    # The table's columns that the query passes on.
    keys: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.dialect.label

    def may_hold(self, model: Model) -> bool:
        """Quick, but blind to the query's size."""
        return sql_obstacle(model, self.dialect) is None

    def refusal(self, model: Model) -> NotExportable | None:
        return _refusal(lambda: to_sql(model, self.dialect, "t"))

    def content(self, model: Model) -> bytes:
        return to_sql(model, self.dialect, self.table, self.keys).encode()


@dataclass(frozen=True)
class OnnxFormat:
    suffix: ClassVar[str] = ".onnx"
    label: ClassVar[str] = "ONNX"

    def may_hold(self, model: Model) -> bool:
        return self.refusal(model) is None

    def refusal(self, model: Model) -> NotExportable | None:
        return _refusal(lambda: check_steps(model))

    def content(self, model: Model) -> bytes:
        return onnx_bytes(graph_of(model))


ExportFormat = SqlFormat | OnnxFormat


def common_refusal(model: Model) -> NotExportable | None:
    """Why no format can hold the model."""
    return _refusal(lambda: check_exportable(model))


def _refusal(attempt: Callable[[], object]) -> NotExportable | None:
    try:
        attempt()
    except NotExportable as refusal:
        return refusal
    return None


@dataclass(frozen=True)
class ExportPaths:
    """Each companion is named for its format too, so that both exports can share a folder."""

    export: Path
    guide: Path
    rows: Path
    # None for ONNX, whose guide has the program that checks it.
    script: Path | None

    @staticmethod
    def of(wanted: ExportFormat, path: Path) -> "ExportPaths":
        def beside(ending: str) -> Path:
            return path.with_name(f"{path.stem}-{wanted.suffix[1:]}-{ending}")

        script = beside("check.sql") if isinstance(wanted, SqlFormat) else None
        return ExportPaths(path, beside("guide.html"), beside("check.csv"), script)

    @property
    def companions(self) -> list[Path]:
        return list(filter(None, (self.guide, self.rows, self.script)))
