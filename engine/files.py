"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.errors import InputError, file_error
from engine.language import tr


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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only once it is complete and on disk."""
    destination = path.resolve()
    if destination.exists() and not destination.is_file():
        raise InputError(tr("Cannot save to “{path}”: it is not an ordinary file.", path=path))
    draft = destination.with_name(f".discern-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if destination.exists():
                draft.chmod(destination.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(destination)
    except OSError as error:
        raise file_error("save", path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
