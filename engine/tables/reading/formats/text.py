"""Bytes into UTF-8."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.cells import Sheet
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.formats.blocks import peek

# A bar can be the second byte of a Chinese or Japanese character.
_BETWEEN_CELLS = re.compile(rb'[,;\t"]|(?<![\x80-\xff])\|| (?=-?\d+\.\d)')
_ASCII_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[A-Za-z]{2,}(?![A-Za-z\x80-\xff])")
_START_BYTES = 4096
_CHECKED_BYTES = 4 << 20
_SAMPLE_CELLS = 5000
_SAMPLE_WORDS = 16


@dataclass(frozen=True)
class Encoding:
    name: str = "utf-8"
    notices: tuple[Notice, ...] = ()

    def noted_on(self, sheet: Sheet) -> Sheet:
        guessed = replace(sheet.guessed, encoding=self.name)
        return replace(sheet, guessed=guessed, notices=[*self.notices, *sheet.notices])


class Text:
    """A file's blocks in UTF-8. `blocks` is looped over again if the encoding has to be found."""

    def __init__(
        self, blocks: Iterable[bytes], encoding: str | None, usual: str | None = None
    ) -> None:
        self._blocks, self._given, self._usual = blocks, encoding, usual
        # ASCII is valid UTF-8, so the choice waits for something else.
        self.encoding = Encoding()

    def __iter__(self) -> Iterator[bytes]:
        start, blocks = peek(self._blocks, _START_BYTES)
        # In UTF-16 and UTF-32 a comma or a digit has zero bytes.
        if self._given or (b"\0" in start and _detect(start).startswith(("utf-16", "utf-32"))):
            yield from self._decoded(blocks, self._given or _detect(start))
        for block in blocks:
            if block.isascii():
                yield block
            else:
                yield from self._decoded(chain([block], blocks), None)

    def _decoded(self, blocks: Iterable[bytes], given: str | None) -> Iterator[bytes]:
        self.encoding = find_encoding(self._blocks, given, self._usual)
        try:
            for number, text in enumerate(codecs.iterdecode(blocks, self.encoding.name)):
                yield (text if number else text.removeprefix("\ufeff")).encode()
        except UnicodeError:
            raise invalid_text(given or self.encoding.name) from None


def invalid_text(encoding: str) -> InputError:
    return InputError(
        tr(
            "The file is not valid {encoding} text: it is damaged, or needs another "
            "encoding (--encoding).",
            encoding=encoding,
        )
    )


def find_encoding(blocks: Iterable[bytes], given: str | None, usual: str | None = None) -> Encoding:
    """The one given, else UTF-8 if that fits, else a model's or a guess.

    Loops over `blocks` several times.
    """
    if given:
        try:
            # Unlike a look-up, this also refuses codecs that are not for text, such as "hex".
            "".encode(given)
        except (LookupError, ValueError):
            raise InputError(tr("There is no text encoding called “{name}”.", name=given)) from None
        return Encoding(codecs.lookup(given).name)
    start, _ = peek(blocks, _START_BYTES)
    if start.startswith(codecs.BOM_UTF8):
        return Encoding("utf-8-sig")
    if _is_utf8(blocks):
        return Encoding()
    # Digits and repeats drown what tells encodings apart. A few plain words show the language.
    cells = dict.fromkeys(islice(_telling_cells(blocks), _SAMPLE_CELLS))
    words = islice(dict.fromkeys(_ASCII_WORD.findall(start)), _SAMPLE_WORDS)
    name = (
        find_encoding(blocks, usual).name
        if usual
        else _detect(b" ".join(words) + b"".join(b"\r\n%b\r\n" % cell for cell in cells))
    )
    if name.startswith("utf"):
        return Encoding(name)
    decoded = b" ".join(cells).decode(name, "replace").split(" ")
    text = tr(
        "The text was read as {encoding}, which gives {words}; if that looks garbled, choose the "
        "encoding (--encoding).",
        encoding=name,
        words=quoted(islice(dict.fromkeys(word for word in decoded if not word.isascii()), 4), 4),
    )
    return Encoding(name, (Notice(Topic.ENCODING, text),))


def _detect(sample: bytes) -> str:
    # Most files are in UTF-8, and need not wait for it.
    import chardet

    name = chardet.detect(sample, prefer_superset=True, compat_names=False)["encoding"]
    if name is None:
        raise InputError(
            tr("The file holds binary data, not a table in a format that Discern reads.")
        )
    return codecs.lookup(name).name


def _is_utf8(blocks: Iterable[bytes]) -> bool:
    """Judged by the first megabytes that are not ASCII. The last character may be cut short."""
    checked = 0
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for block in blocks:
            checked += 0 if decoder.decode(block).isascii() else len(block)
            if checked > _CHECKED_BYTES:
                break
    except UnicodeError:
        return False
    return checked > 0 or not decoder.getstate()[0]


def _telling_cells(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The cells that are not ASCII."""
    unfinished: list[bytes] = []
    for block in chain(blocks, [b"\n"]):
        end = max(block.rfind(b"\n"), block.rfind(b"\r")) + 1
        if end:
            data = b"".join([*unfinished, block[:end]])
            unfinished.clear()
            for line in () if data.isascii() else data.splitlines():
                if not line.isascii():
                    yield from (cell for cell in _BETWEEN_CELLS.split(line) if not cell.isascii())
        unfinished.append(block[end:])
