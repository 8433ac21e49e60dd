"""Writing a file so that a failure leaves the old one whole, and nobody's work is replaced."""

import hashlib
import itertools
import os
import secrets
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.base.errors import InputError, file_error
from engine.base.language import tr

# A lock is held while one file is read; one that outlasts this was left by a kill.
_LOCK_SECONDS = 20


class ChangedElsewhere(InputError):
    """Another window or command has saved to a file since it was read or written here."""


class Watched:
    """A file that may be replaced only while it is as it was last seen here, or is absent."""

    def __init__(self, path: Path, is_new: bool = False) -> None:
        self.path = path
        self._digest = None if is_new else _digest(path)

    def replace_with(self, draft: Path) -> None:
        destination, written = self.path.resolve(), _digest(draft)
        with _locked(destination):
            if _digest(destination) not in (None, self._digest):
                raise ChangedElsewhere(
                    tr(
                        "Another window or command has saved “{name}” in the meantime.",
                        name=self.path.name,
                    )
                )
            draft.replace(destination)
        self._digest = written


def _digest(path: Path) -> str | None:
    """Times and inodes would not do: network drives and sync tools change them, or round them."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    key = hashlib.sha256(os.fsencode(path.name)).hexdigest()[:8]
    lock, deadline = path.with_name(f".discern-{key}.lock"), time.monotonic() + _LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            lock.touch(exist_ok=False)
            break
        time.sleep(0.02)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()


def free_name(path: Path, suffix: str) -> Path:
    """The first of “name (2)”, “name (3)”… that is not taken."""
    stem = path.stem if path.suffix.lower() == suffix else path.name
    paths = (path.with_name(f"{stem} ({number}){suffix}") for number in itertools.count(2))
    return next(each for each in paths if not os.path.lexists(each))


def is_read_only(path: Path) -> bool:
    """Renaming over a file needs no leave to write to it, and the superuser always has leave."""
    with suppress(OSError):
        return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))
    return False


def _check_writable(path: Path) -> None:
    if is_read_only(path):
        raise InputError(tr("Cannot save “{name}”: the file is read-only.", name=path.name))


def check_output(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any work is done, a path that cannot or must not be written."""
    try:
        if any(
            source and source.exists() and path.exists() and path.samefile(source)
            for source in inputs
        ):
            raise InputError(
                tr("“{name}” is an input file; choose another name to save to.", name=path.name)
            )
        if path.is_dir():
            raise InputError(tr("“{path}” is a folder; give a file name to save to.", path=path))
        if not path.parent.is_dir():
            raise InputError(
                tr(
                    "Cannot save “{name}”: there is no folder “{folder}”.",
                    name=path.name,
                    folder=path.parent,
                )
            )
    except OSError as error:
        raise file_error("save", path, error) from error
    if not os.access(path.parent, os.W_OK):
        raise InputError(
            tr(
                "Cannot save “{name}”: the folder “{folder}” is read-only.",
                name=path.name,
                folder=path.parent,
            )
        )
    _check_writable(path)


@contextmanager
def replacing(path: Path, watched: Watched | None = None) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only once it is complete and on disk."""
    destination = path.resolve()
    if destination.exists() and not destination.is_file():
        raise InputError(tr("Cannot save to “{path}”: it is not an ordinary file.", path=path))
    _check_writable(path)
    draft = destination.with_name(f".discern-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if destination.exists():
                draft.chmod(destination.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _check_writable(path)
        if watched:
            watched.replace_with(draft)
        else:
            draft.replace(destination)
    except OSError as error:
        raise file_error("save", path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
