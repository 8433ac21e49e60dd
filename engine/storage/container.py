"""Saving and loading a versioned file, and refusing one that is not what it claims to be."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from engine import __version__
from engine.errors import InputError, file_error
from engine.files import check_output, replacing
from engine.language import tr
from engine.progress import Monitor
from engine.storage.archive import MANIFEST, read_content, write_archive
from engine.tables.limits import MAX_BYTES

Content = TypeVar("Content")
Opened = TypeVar("Opened")
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, ArithmeticError,
    RuntimeError, OSError, AttributeError,
)  # fmt: skip


@dataclass(frozen=True)
class FileFormat(Generic[Content]):
    noun: str
    # What to say of a file, {name}, that is not one of these.
    refusal: str
    version: int
    root: type[Content]
    tags: Mapping[str, type]

    def save(self, content: Content, path: Path, monitor: Monitor | None = None) -> None:
        check_output(path)
        manifest = {
            "format": f"discern-{self.noun}",
            "version": self.version,
            "written_by": __version__,
        }
        with replacing(path) as file:
            write_archive(file, manifest, content, self.tags, monitor or Monitor())

    def load(self, path: Path, try_out: Callable[[Content], Opened]) -> Opened:
        try:
            file = path.open("rb")
        except OSError as error:
            raise file_error("open", path, error) from error
        try:
            with file, zipfile.ZipFile(file) as archive:
                self._check_manifest(archive, path)
                content: Content = read_content(archive, self.root, self.tags)
            return try_out(content)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(tr(self.refusal, name=path.name)) from error

    def _check_manifest(self, archive: zipfile.ZipFile, path: Path) -> None:
        if sum(member.file_size for member in archive.infolist()) > 2 * MAX_BYTES:
            raise InputError(
                tr(
                    "“{name}” unpacks to over the limit of {limit} GB.",
                    name=path.name,
                    limit=f"{2 * MAX_BYTES / 1e9:g}",
                )
            )
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] != f"discern-{self.noun}":
            raise ValueError("another format")
        if manifest["version"] > self.version:
            raise InputError(
                tr(
                    "“{name}” was saved by a newer Discern; update Discern to open it.",
                    name=path.name,
                )
            )
