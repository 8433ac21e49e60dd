"""An export's files, which are all made in memory and then written together."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from engine.base.errors import InputError, file_error
from engine.base.files import check_output, replacing
from engine.base.language import tr
from engine.base.manifest import saved_kind
from engine.base.progress import Monitor
from engine.deployment import check_script, guide
from engine.deployment.check_rows import invent_rows
from engine.deployment.formats import ExportFormat, ExportPaths, SqlFormat
from engine.training.model import Model

# How each companion begins, by its suffix.
_SIGNATURES = {".html": guide.SIGNATURE, ".csv": "check_row", ".sql": check_script.SIGNATURE}


def check_paths(wanted: ExportFormat, path: Path, inputs: Sequence[Path | None]) -> None:
    """The user named only the export, so a companion may replace nothing but an earlier one."""
    check_output(path, inputs)
    if path.suffix.lower() != wanted.suffix:
        raise InputError(
            tr(
                "“{name}” is no name for this export; end it in {suffix}.",
                name=path.name,
                suffix=wanted.suffix,
            )
        )
    if saved_kind(path):
        raise InputError(
            tr("“{name}” is a saved model or project; choose another name.", name=path.name)
        )
    for companion in ExportPaths.of(wanted, path).companions:
        check_output(companion, inputs)
        if os.path.lexists(companion) and not _is_from_an_export(companion):
            raise InputError(
                tr(
                    "The export would also replace “{other}”, which is not from an earlier one; "
                    "move that file or choose another name.",
                    other=companion.name,
                )
            )


def _is_from_an_export(path: Path) -> bool:
    if not path.is_file():
        return False
    signature = _SIGNATURES[path.suffix].encode()
    try:
        with path.open("rb") as file:
            return file.read(len(signature)) == signature
    except OSError as error:
        raise file_error("save", path, error) from error


def build_files(
    model: Model, wanted: ExportFormat, path: Path, monitor: Monitor
) -> dict[Path, bytes]:
    """The export comes first."""
    paths, files = ExportPaths.of(wanted, path), {path: wanted.content(model)}
    checks = invent_rows(model, monitor, with_points=isinstance(wanted, SqlFormat))
    files[paths.guide] = guide.guide_html(wanted, checks, paths).encode(errors="replace")
    files[paths.rows] = checks.csv()
    if isinstance(wanted, SqlFormat) and paths.script:
        files[paths.script] = check_script.check_script(wanted, checks).encode()
    monitor.check()
    return files


def write_files(files: Mapping[Path, bytes]) -> None:
    """None takes its place until all are on the disk, so a full disk leaves the old set whole."""
    with ExitStack() as drafts:
        for path, content in files.items():
            file = drafts.enter_context(replacing(path))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
