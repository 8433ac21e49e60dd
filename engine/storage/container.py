"""Saving and loading a versioned file, and refusing one that is not what it claims to be."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from lightgbm.basic import LightGBMError

from engine import __version__
from engine.errors import InputError, file_error
from engine.files import check_output, replacing
from engine.storage.archive import MANIFEST, read_content, write_archive
from engine.tables.limits import MAX_BYTES

Content = TypeVar("Content")
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, ArithmeticError,
    RuntimeError, OSError, LightGBMError,
)  # fmt: skip


@dataclass(frozen=True)
class FileFormat(Generic[Content]):
    noun: str
    version: int
    root: type[Content]
    tags: Mapping[str, type]

    def save(self, content: Content, path: Path) -> None:
        check_output(path)
        manifest = {
            "format": f"discern-{self.noun}",
            "version": self.version,
            "written_by": __version__,
        }
        with replacing(path) as file:
            write_archive(file, manifest, content, self.tags)

    def load(self, path: Path, try_out: Callable[[Content], None]) -> Content:
        try:
            file = path.open("rb")
        except OSError as error:
            raise file_error("open", path, error) from error
        try:
            with file, zipfile.ZipFile(file) as archive:
                self._check_manifest(archive, path)
                content: Content = read_content(archive, self.root, self.tags)
            try_out(content)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(
                f"“{path.name}” is damaged, or is not a Discern {self.noun}."
            ) from error
        return content

    def _check_manifest(self, archive: zipfile.ZipFile, path: Path) -> None:
        if sum(member.file_size for member in archive.infolist()) > 2 * MAX_BYTES:
            raise InputError(
                f"“{path.name}” unpacks to over the limit of {2 * MAX_BYTES / 1e9:g} GB."
            )
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] != f"discern-{self.noun}":
            raise ValueError("another format")
        if manifest["version"] > self.version:
            raise InputError(
                f"“{path.name}” was saved by a newer Discern; update Discern to open it."
            )
