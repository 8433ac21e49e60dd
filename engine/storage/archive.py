"""Frozen dataclasses into a zip and back.

A file names its parts by the tags of `schema.stored`. Each part must have exactly its declared
keys, and each value its declared type.
"""

import dataclasses
import json
import math
import types
import typing
import zipfile
from collections.abc import Mapping
from enum import Enum
from functools import cache, partial
from typing import Any, BinaryIO

import numpy as np

from engine.base.arrays import Array
from engine.base.manifest import MANIFEST, read_member
from engine.base.model_names import ModelName, id_of, name_of
from engine.base.progress import Monitor
from engine.base.schema import PART_OF_KIND, PART_OF_TAG
from engine.storage.allowance import Allowance, Oversized, count_values
from engine.storage.migration import migrate

CONTENT = "content.json"
ARRAYS = "arrays.bin"
_LONG_TEXT = 2000
# Past this, the arrays are mostly a table that Parquet has already compressed.
_COMPRESSED_BYTES = 40_000_000
_STEP_BYTES = 4_000_000
_MOST_AXES = 8
_DTYPES = ("<f4", "<f8", "<i4", "<i8", "|u1")

_hints = cache(partial(typing.get_type_hints, include_extras=True))


class KeyMismatch(Exception):
    """A part has a key that its version of the format does not, or lacks one that it does."""


def write_archive(
    file: BinaryIO,
    manifest: Mapping[str, object],
    content: object,
    monitor: Monitor,
) -> None:
    arrays: list[Array] = []
    ends, texts = [0], dict[str, int]()
    placed: dict[int, object] = {}
    views: dict[bytes, Array] = {}
    named_arrays, named_texts = list[int](), list[int]()

    def plain(value: Any, hint: Any = None) -> object:
        if hint == ModelName:
            value = id_of(value)
        if isinstance(value, bytes):
            value = views.setdefault(value, np.frombuffer(value, np.uint8))
        if isinstance(value, np.ndarray):
            # Folds share their transforms, so an array is stored once however often it is used.
            if id(value) not in placed:
                placed[id(value)] = {
                    "dtype": value.dtype.str,
                    "shape": value.shape,
                    "offset": ends[-1],
                }
                arrays.append(value)
                ends.append(ends[-1] + value.nbytes)
            named_arrays.append(value.nbytes)
            return placed[id(value)]
        if dataclasses.is_dataclass(value):
            part = PART_OF_KIND[type(value)]
            hints = _hints(part.kind)
            fields = {
                key: plain(getattr(value, name), hints[name]) for key, name in part.fields.items()
            }
            return {"type": part.tag, **fields}
        if isinstance(value, Mapping):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, tuple):
            item_hint = next(iter(typing.get_args(hint)), None)
            return [plain(item, item_hint) for item in value]
        if isinstance(value, str) and len(value) > _LONG_TEXT:
            named_texts.append(len(value.encode()))
            return {"text": texts.setdefault(value, len(texts))}
        return value.item() if isinstance(value, np.generic) else value

    document = json.dumps(plain(content), ensure_ascii=False).encode()

    def write(compression: int) -> None:
        with zipfile.ZipFile(file, "w", compression, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
            archive.writestr(CONTENT, document)
            for text, number in texts.items():
                monitor.check()
                archive.writestr(f"texts/{number}.txt", text)
            if ends[-1] > _COMPRESSED_BYTES or any(map(_is_zip, arrays)):
                archive.compression = zipfile.ZIP_STORED
            with archive.open(ARRAYS, "w", force_zip64=True) as member:
                for array in arrays:
                    data = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
                    for start in range(0, len(data), _STEP_BYTES):
                        monitor.check()
                        member.write(data[start : start + _STEP_BYTES].data)

    write(zipfile.ZIP_DEFLATED)
    try:
        allowance = Allowance(file.tell())
        allowance.spend(len(document) + ends[-1] + sum(named_texts), count_values(document))
        allowance.spend_on_naming(sum(named_arrays))
    except Oversized:
        # It packed so well that it would be refused.
        file.seek(0)
        file.truncate()
        write(zipfile.ZIP_STORED)


def _is_zip(array: Array) -> bool:
    return array.dtype == np.uint8 and array.flat[:4].tobytes() == b"PK\x03\x04"


def read_content(archive: zipfile.ZipFile, wanted: type, version: int, allowance: Allowance) -> Any:
    """Raises Oversized, KeyMismatch or, if the content is not what it should be, one of DAMAGE."""
    allowance.spend(sum(archive.getinfo(name).file_size for name in (CONTENT, ARRAYS)))
    document = read_member(archive, CONTENT)
    allowance.spend(n_values=count_values(document))
    arrays = read_member(archive, ARRAYS)
    unclaimed = len(arrays)

    @cache
    def stored_array(dtype: str, shape: tuple[int, ...], offset: int) -> Array:
        nonlocal unclaimed
        found = _array(arrays, dtype, shape, offset)
        unclaimed -= found.nbytes
        if unclaimed < 0:
            raise ValueError("the arrays overlap")
        # A copy is aligned, which BLAS needs to give the same sums as before saving.
        return found.copy()

    def array(dtype: str, shape: list[int], offset: int) -> Array:
        found = stored_array(dtype, tuple(map(int, shape)), int(offset))
        allowance.spend_on_naming(found.nbytes)
        return found

    @cache
    def stored_text(name: str) -> str:
        return read_member(archive, name).decode()

    def text(number: int) -> str:
        # Whatever names a text parses it for itself, so it is paid for each time.
        name = f"texts/{number}.txt"
        allowance.spend(archive.getinfo(name).file_size)
        return stored_text(name)

    def build(value: Any, hint: Any) -> Any:
        if type(value) is hint:
            return value
        if hint == ModelName:
            return name_of(build(value, str))
        origin, options = typing.get_origin(hint), typing.get_args(hint)
        if origin in (types.UnionType, typing.Union):
            if value is None and type(None) in options:
                return None
            return build(value, _option_for(value, options))
        if origin is tuple and isinstance(value, list):
            return tuple(build(item, options[0]) for item in value)
        if origin is Mapping and isinstance(value, dict):
            return {key: build(item, options[1]) for key, item in value.items()}
        if hint == Array:
            return array(value["dtype"], value["shape"], value["offset"])
        if hint is bytes:
            return array(value["dtype"], value["shape"], value["offset"]).tobytes()
        if hint is str and isinstance(value, dict):
            return text(int(value["text"]))
        if hint in (str, int, float, bool):
            if not (hint is float and isinstance(value, int)):
                raise TypeError(f"expected {hint.__name__}")
            return hint(value)
        if issubclass(hint, Enum):
            return hint(value)
        part = PART_OF_TAG[value["type"]]
        if not _is_a(part.kind, hint):
            raise TypeError(f"expected {hint.__name__}")
        if odd := sorted(value.keys() ^ {"type", *part.fields}):
            raise KeyMismatch(part.tag, odd[0])
        hints = _hints(part.kind)
        return part.kind(
            **{name: build(value[key], hints[name]) for key, name in part.fields.items()}
        )

    return build(migrate(json.loads(document), version), wanted)


def _option_for(value: Any, options: tuple[Any, ...]) -> Any:
    """A union is of parts, which their tags tell apart, or of one other type and None."""
    kinds = [option for option in options if option is not type(None)]
    if len(kinds) == 1:
        return kinds[0]
    return next((kind for kind in kinds if _is_a(PART_OF_TAG[value["type"]].kind, kind)), kinds[0])


def _is_a(kind: type, wanted: type) -> bool:
    """`wanted` is a part, a protocol, or `object` for any part."""
    if dataclasses.is_dataclass(wanted):
        return kind is wanted
    return all(hasattr(kind, name) for name in vars(wanted) if not name.startswith("_"))


def _array(arrays: bytes, dtype: str, shape: tuple[int, ...], offset: int) -> Array:
    if dtype not in _DTYPES or len(shape) > _MOST_AXES or min(shape, default=0) < 0:
        raise ValueError("unknown kind of array")
    return np.frombuffer(arrays, dtype, math.prod(shape), offset).reshape(shape)
