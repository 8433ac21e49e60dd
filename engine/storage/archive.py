"""Frozen dataclasses into a zip and back.

A file names its parts by the tags in a fixed table, and each field must be of its declared type.
"""

import dataclasses
import json
import math
import types
import typing
import zipfile
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any, BinaryIO

import numpy as np

from engine.arrays import Array
from engine.manifest import MANIFEST, read_member
from engine.progress import Monitor
from engine.storage.allowance import Allowance, Oversized, count_values

CONTENT = "content.json"
ARRAYS = "arrays.bin"
_LONG_TEXT = 2000
# Past this, the arrays are mostly a table that Parquet has already compressed.
_COMPRESSED_BYTES = 40_000_000
_STEP_BYTES = 4_000_000
_MOST_AXES = 8
_DTYPES = ("<f4", "<f8", "<i4", "<i8", "|u1")

_hints = cache(typing.get_type_hints)


def write_archive(
    file: BinaryIO,
    manifest: Mapping[str, object],
    content: object,
    tags: Mapping[str, type],
    monitor: Monitor,
) -> None:
    tag_of = {kind: tag for tag, kind in tags.items()}
    arrays: list[Array] = []
    ends, texts = [0], dict[str, int]()
    placed: dict[int, object] = {}
    named_arrays, named_texts = list[int](), list[int]()

    def plain(value: Any) -> object:
        if isinstance(value, np.ndarray):
            # Folds share their views, so an array is stored once however often it is used.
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
            fields = {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
            return {"type": tag_of[type(value)], **fields}
        if isinstance(value, Mapping):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return [plain(item) for item in value]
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
            if ends[-1] > _COMPRESSED_BYTES:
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


def read_content(
    archive: zipfile.ZipFile, wanted: type, tags: Mapping[str, type], allowance: Allowance
) -> Any:
    """Raises Oversized or, if the content is not what it should be, one of DAMAGE."""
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
        origin, options = typing.get_origin(hint), typing.get_args(hint)
        if origin in (types.UnionType, typing.Union):
            return None if value is None and type(None) in options else build(value, options[0])
        if origin is tuple and isinstance(value, list):
            return tuple(build(item, options[0]) for item in value)
        if origin is Mapping and isinstance(value, dict):
            return {key: build(item, options[1]) for key, item in value.items()}
        if hint == Array:
            return array(value["dtype"], value["shape"], value["offset"])
        if hint is str and isinstance(value, dict):
            return text(int(value["text"]))
        if hint in (str, int, float, bool):
            if type(value) is not hint and not (hint is float and isinstance(value, int)):
                raise TypeError(f"expected {hint.__name__}")
            return hint(value)
        if issubclass(hint, Enum):
            return hint(value)
        kind = tags[value["type"]]
        if kind is not hint and not _implements(kind, hint):
            raise TypeError(f"expected {hint.__name__}")
        hints = _hints(kind)
        # A field that a later release added is absent from older files, and takes its default.
        names = [field.name for field in dataclasses.fields(kind) if field.name in value]
        return kind(**{name: build(value[name], hints[name]) for name in names})

    return build(json.loads(document), wanted)


def _implements(kind: type, protocol: type) -> bool:
    methods = [name for name in vars(protocol) if not name.startswith("_")]
    return not dataclasses.is_dataclass(protocol) and all(hasattr(kind, name) for name in methods)


def _array(arrays: bytes, dtype: str, shape: tuple[int, ...], offset: int) -> Array:
    if dtype not in _DTYPES or len(shape) > _MOST_AXES or min(shape, default=0) < 0:
        raise ValueError("unknown kind of array")
    return np.frombuffer(arrays, dtype, math.prod(shape), offset).reshape(shape)
