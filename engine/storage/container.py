"""Saving and loading a versioned file, and refusing one that is not what it claims to be."""

import os
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from engine import __version__
from engine.base.errors import InputError, file_error
from engine.base.files import Watched, check_output, replacing
from engine.base.language import tr
from engine.base.manifest import DAMAGE, check_kind, read_manifest
from engine.base.progress import Monitor
from engine.storage.allowance import Allowance, Oversized
from engine.storage.archive import KeyMismatch, read_content, write_archive
from engine.storage.migration import VERSION
from engine.tables.notices import quoted

Content = TypeVar("Content")
Opened = TypeVar("Opened")


@dataclass(frozen=True)
class FileFormat(Generic[Content]):
    noun: str
    # What to say of a file, {name}, that is not one of these.
    refusal: str
    root: type[Content]

    def save(
        self,
        content: Content,
        path: Path,
        monitor: Monitor | None = None,
        watched: Watched | None = None,
        **about: bool,
    ) -> None:
        """`about` goes into the manifest, for those who look at the file without Discern."""
        check_output(path)
        manifest = {
            "format": f"discern-{self.noun}",
            "version": VERSION,
            "written_by": __version__,
            **about,
        }
        with replacing(path, watched) as file:
            write_archive(file, manifest, content, monitor or Monitor())

    def load(self, path: Path, try_out: Callable[[Content, int], Opened]) -> Opened:
        """`try_out` also gets the version of the format that the file was saved in."""
        check_kind(path, self.noun)
        try:
            file = path.open("rb")
        except OSError as error:
            raise file_error("open", path, error) from error
        try:
            with file, zipfile.ZipFile(file) as archive:
                version = self._version(archive, path)
                allowance = Allowance(os.fstat(file.fileno()).st_size)
                content: Content = read_content(archive, self.root, version, allowance)
            return try_out(content, version)
        except InputError:
            raise
        except Oversized:
            raise InputError(
                tr(
                    "“{name}” is damaged: it unpacks to over the limit for a file of its size.",
                    name=path.name,
                )
            ) from None
        except KeyMismatch as error:
            part, key = (quoted([each]) for each in error.args)
            raise InputError(
                tr(
                    "“{name}” is damaged: in its part {part}, the key {key} is unknown or missing.",
                    name=path.name,
                    part=part,
                    key=key,
                )
            ) from None
        except DAMAGE as error:
            raise InputError(tr(self.refusal, name=path.name)) from error

    def _version(self, archive: zipfile.ZipFile, path: Path) -> int:
        _, version = read_manifest(archive)
        if version > VERSION:
            raise InputError(
                tr(
                    "“{name}” was saved by a newer Discern; update Discern to open it.",
                    name=path.name,
                )
            )
        return int(version)
