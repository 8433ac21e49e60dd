"""Telling a model or a project from any other file by what it holds, whatever it is called."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

from engine.base.errors import InputError
from engine.base.language import marked, tr

MANIFEST = "manifest.json"
SUFFIXES = {"model": ".dmodel", "project": ".discern"}
DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, ArithmeticError,
    RuntimeError, OSError, AttributeError,
)  # fmt: skip
_MANIFEST_BYTES = 65_536
_NOUNS = {f"discern-{noun}": noun for noun in SUFFIXES}
# By what a file is, and what was wanted.
_MISTAKEN = {
    ("model", "table"): marked("“{name}” is a Discern model, not a table."),
    ("project", "table"): marked("“{name}” is a Discern project, not a table."),
    ("model", "project"): marked("“{name}” is a Discern model, not a Discern project."),
    ("project", "model"): marked(
        "“{name}” is a Discern project, not a model; save a model from it first."
    ),
}


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Never unpacks more than the size that the zip declares; a longer member fails its CRC."""
    member = archive.getinfo(name)
    # With other methods, or with no size, zipfile unpacks everything before it cuts it short.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("an unknown compression")
    with archive.open(member) as file:
        return file.read(member.file_size)


def read_manifest(archive: zipfile.ZipFile) -> tuple[str, Any]:
    """Whether it is a "model" or a "project", and its version. Anything else raises DAMAGE."""
    if archive.getinfo(MANIFEST).file_size > _MANIFEST_BYTES:
        raise ValueError("not a manifest")
    manifest = json.loads(read_member(archive, MANIFEST))
    return _NOUNS[manifest["format"]], manifest["version"]


def saved_kind(path: Path) -> str | None:
    """Either "model" or "project", or None for any other file and for one that cannot be read."""
    try:
        # A pipe can be read only once.
        if not path.is_file():
            return None
        with zipfile.ZipFile(path) as archive:
            return read_manifest(archive)[0]
    except DAMAGE:
        return None


def kind_to_open(path: Path) -> str:
    """The name counts only where the content says nothing, so that damage is called damage."""
    named = (noun for noun, suffix in SUFFIXES.items() if path.suffix.lower() == suffix)
    return saved_kind(path) or next(named, "table")


def check_kind(path: Path, wanted: str) -> None:
    """Refuse a model or a project that is given for something else."""
    if text := _MISTAKEN.get((saved_kind(path) or wanted, wanted)):
        raise InputError(tr(text, name=path.name))
