"""Bytes into UTF-8."""

import codecs
import re
from itertools import islice

import chardet

from engine.errors import InputError
from engine.language import tr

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


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the name of the encoding that it was saved in."""
    sample = b"" if encoding else _telling(data)
    # Accents do not come only in pairs; 是 and 否 do, but are too few for chardet to know them.
    is_paired = re.fullmatch(rb"(?:[\x81-\xfe]{2} ?)+", sample)
    found = chardet.detect(
        sample,
        include_encodings=("utf-8", "gb18030") if is_paired else ENCODINGS,
        no_match_encoding="gb18030" if is_paired else "cp1252",
    )
    encoding = encoding or found["encoding"]
    if encoding is None:
        raise InputError(
            tr("The file holds binary data, not a table in a format that Discern reads.")
        )
    try:
        name = codecs.lookup(encoding).name
        if name != "utf-8" or not data.isascii():
            data = data.decode(name).removeprefix("\ufeff").encode()
    except LookupError:
        raise InputError(tr("There is no text encoding called “{name}”.", name=encoding)) from None
    except UnicodeError:
        raise InputError(
            tr(
                "The file is not valid {encoding} text: it is damaged, or needs another encoding "
                "(--encoding).",
                encoding=encoding,
            )
        ) from None
    return data, name


def _telling(data: bytes) -> bytes:
    """The bytes that tell encodings apart, which in a table are drowned by digits and commas."""
    start = data[:4096]
    if re.search(rb"[\x00-\x08]", start):
        return start
    words = () if data.isascii() else islice(_NOT_ASCII.finditer(data), 5000)
    return b" ".join(word[0] for word in words)
