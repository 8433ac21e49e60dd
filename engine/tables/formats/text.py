"""Bytes into UTF-8."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import chardet

from engine.errors import InputError
from engine.language import tr
from engine.tables.formats.blocks import peek

ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "gb18030",
)
_NOT_ASCII = re.compile(rb"[\x80-\xff]+[0-9A-~]*")
_WORD_BYTES = bytes(byte for byte in range(256) if _NOT_ASCII.fullmatch(bytes([0x80, byte])))
_START_BYTES = 4096


class Text:
    """A file's blocks in UTF-8. `blocks` is looped over again if the encoding has to be found."""

    def __init__(self, blocks: Iterable[bytes], encoding: str | None) -> None:
        self._blocks, self._given = blocks, encoding
        # ASCII reads the same in all the likely encodings, so the choice waits for something else.
        self.encoding = "utf-8"

    def __iter__(self) -> Iterator[bytes]:
        start, blocks = peek(self._blocks, _START_BYTES)
        if self._given or re.search(rb"[\x00-\x08]", start):
            yield from self._decoded(blocks, self._given or _detect(start))
        for block in blocks:
            if block.isascii():
                yield block
            else:
                telling = b" ".join(islice(_telling_words(self._blocks), 5000))
                yield from self._decoded(chain([block], blocks), _detect(telling))

    def _decoded(self, blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
        try:
            # Unlike a look-up, this also refuses codecs that are not for text, such as "hex".
            "".encode(encoding)
        except (LookupError, UnicodeError):
            raise InputError(
                tr("There is no text encoding called “{name}”.", name=encoding)
            ) from None
        self.encoding = codecs.lookup(encoding).name
        try:
            for number, text in enumerate(codecs.iterdecode(blocks, encoding)):
                yield (text if number else text.removeprefix("\ufeff")).encode()
        except UnicodeError:
            raise InputError(
                tr(
                    "The file is not valid {encoding} text: it is damaged, or needs another "
                    "encoding (--encoding).",
                    encoding=encoding,
                )
            ) from None


def _detect(sample: bytes) -> str:
    # Accents do not come only in pairs; 是 and 否 do, but are too few for chardet to know them.
    is_paired = re.fullmatch(rb"(?:[\x81-\xfe]{2} ?)+", sample)
    found = chardet.detect(
        sample,
        include_encodings=("utf-8", "gb18030") if is_paired else ENCODINGS,
        no_match_encoding="gb18030" if is_paired else "cp1252",
    )
    if found["encoding"] is None:
        raise InputError(
            tr("The file holds binary data, not a table in a format that Discern reads.")
        )
    return found["encoding"]


def _telling_words(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The bytes that tell encodings apart, which in a table are drowned by digits and commas."""
    unfinished = b""
    for block in chain(blocks, [b" "]):
        data = unfinished + block
        end = max(len(data.rstrip(_WORD_BYTES)), len(data) - _START_BYTES)
        unfinished = data[end:]
        if not data.isascii():
            yield from (word[0] for word in _NOT_ASCII.finditer(data, 0, end))


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the name of the encoding that it was saved in."""
    text = Text([data], encoding)
    return b"".join(text), text.encoding
