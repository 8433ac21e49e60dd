"""JSON lines: an object on each line, whose keys are the columns."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.tables.cells import Sheet
from engine.tables.limits import check_bytes, check_shape
from engine.tables.reading.formats.blocks import Blocks
from engine.tables.reading.formats.records import Batch, record_sheets

# A list of objects counts too, to be refused in plain words.
_START = re.compile(rb'\s*(?:\[\s*)?(?:\{\s*\}\s*)*\{\s*"(?:[^"\\\n]|\\.)*"\s*:')


class _RepeatedKey(Exception):
    pass


def is_json(start: bytes) -> bool:
    return bool(_START.match(start))


def json_sheets(text: Iterable[bytes], content: Blocks) -> Iterator[Sheet]:
    """`text` is the content in UTF-8, and may be looped over twice."""
    return record_sheets(partial(_batches, text, content.monitor), content.is_kept)


def _flattened(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The members of an inner object, which is flat already, are named as in “address.city”."""
    row = dict(pairs)
    if dict in map(type, row.values()):
        flat = []
        for key, value in pairs:
            is_object = isinstance(value, dict)
            flat += [(f"{key}.{k}", v) for k, v in value.items()] if is_object else [(key, value)]
        pairs, row = flat, dict(flat)
    if len(row) < len(pairs):
        raise _RepeatedKey
    return row


def _batches(text: Iterable[bytes], monitor: Monitor) -> Iterator[Batch]:
    decode, number = json.JSONDecoder(object_pairs_hook=_flattened).decode, 0
    for lines in _whole_lines(text):
        rows = []
        for line in lines:
            number += 1
            try:
                if line.strip():
                    rows.append(row := decode(line.decode()))
                    if not isinstance(row, dict):
                        raise _bad_line(number)
            except (ValueError, RecursionError):
                raise _bad_line(number) from None
            except _RepeatedKey:
                raise InputError(
                    tr("Line {number:,} of the JSON file has the same key twice.", number=number)
                ) from None
        names = dict.fromkeys(chain.from_iterable(rows))
        check_shape(len(rows), len(names))
        try:
            yield Batch.of(len(rows), _columns(rows, names, monitor))
        except UnicodeError:
            raise InputError(tr("The JSON file has text that is not valid Unicode.")) from None


def _columns(
    rows: list[dict[str, Any]], names: Iterable[str], monitor: Monitor
) -> Iterator[tuple[str, list[Any]]]:
    for name in names:
        monitor.check()
        # JSON can spell half a character, which could be neither shown nor saved.
        yield name.encode().decode(), [row.get(name) for row in rows]


def _whole_lines(blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    unfinished = bytearray()
    for block in chain(blocks, [b"\n"]):
        head, newline, tail = block.rpartition(b"\n")
        if newline:
            yield (bytes(unfinished) + head).split(b"\n")
            unfinished.clear()
        unfinished += tail
        check_bytes(len(unfinished))


def _bad_line(number: int) -> InputError:
    return InputError(
        tr(
            "Line {number:,} is not a whole JSON object; each row must be one, on a line of its "
            "own.",
            number=number,
        )
    )
