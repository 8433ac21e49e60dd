"""Declaring what model and project files may hold. docs/files.md describes the format."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

Stored = TypeVar("Stored", bound=type)


@dataclass(frozen=True)
class Part:
    tag: str
    kind: type
    # The field that each of the file's keys fills.
    fields: Mapping[str, str]


PART_OF_TAG: dict[str, Part] = {}
PART_OF_KIND: dict[type, Part] = {}


def stored(tag: str, /, **keys: str) -> Callable[[Stored], Stored]:
    """Let a dataclass be saved under `tag`.

    `keys` gives a field's key in the file where that is not its name, so that renaming a field
    leaves the format as it is.
    """

    def declare(kind: Stored) -> Stored:
        names = [field.name for field in dataclasses.fields(kind)]
        if tag in PART_OF_TAG or not set(keys) <= set(names):
            raise TypeError(f"the tag {tag} is taken, or a key is given for no field")
        part = Part(tag, kind, {keys.get(name, name): name for name in names})
        PART_OF_TAG[tag] = PART_OF_KIND[kind] = part
        return kind

    return declare
