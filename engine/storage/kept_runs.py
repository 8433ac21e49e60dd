"""The earlier runs' models in a project file, each a zip of its own.

A project is saved again after every change, but a run that was replaced never changes, so it is
packed once and then only copied.
"""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from engine.base.arrays import Array
from engine.base.manifest import read_manifest
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.storage.allowance import Allowance
from engine.storage.archive import read_content, write_archive
from engine.storage.migration import VERSION
from engine.training.history import MOST_MODELS, RunRecord

_FIRST_VERSION = 3
_PACKED: WeakKeyDictionary[RunRecord, Array] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class KeptRun:
    # That of its line in the history.
    number: int
    record: RunRecord
    # Whether it was trained on the cells that the project holds.
    has_same_cells: bool


@stored("packed_run")
@dataclass(frozen=True, eq=False)
class PackedRun:
    number: int
    # The bytes of a zip whose root is a `RunRecord`.
    content: Array
    has_same_cells: bool


def pack_runs(runs: Sequence[KeptRun], monitor: Monitor) -> tuple[PackedRun, ...]:
    for run in runs:
        if run.record not in _PACKED:
            file, manifest = io.BytesIO(), {"format": "discern-project", "version": VERSION}
            write_archive(file, manifest, run.record, monitor)
            _PACKED[run.record] = np.frombuffer(file.getvalue(), dtype=np.uint8)
    return tuple(PackedRun(run.number, _PACKED[run.record], run.has_same_cells) for run in runs)


def unpack_runs(runs: Sequence[PackedRun], file_size: int, monitor: Monitor) -> tuple[KeptRun, ...]:
    """Each zip is allowed what a file of its size is, so none may have been compressed again."""
    # The current run is among them if the project was saved with other cells than its own.
    if len(runs) > MOST_MODELS + 1 or sum(run.content.nbytes for run in runs) > file_size:
        raise ValueError("the kept runs are more than the file can hold")
    kept = []
    for run in runs:
        monitor.check()
        with zipfile.ZipFile(io.BytesIO(run.content.tobytes())) as archive:
            _, version = read_manifest(archive)
            if not _FIRST_VERSION <= version <= VERSION:
                raise ValueError("a kept run is of an unknown version")
            record = read_content(archive, RunRecord, version, Allowance(run.content.nbytes))
        _PACKED[record] = run.content
        kept.append(KeptRun(run.number, record, run.has_same_cells))
    return tuple(kept)
