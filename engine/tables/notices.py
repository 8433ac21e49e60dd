"""Things the user should know about a table, named so that tests and scripts can rely on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto


class Topic(StrEnum):
    OTHER_SHEETS = auto()
    SKIPPED_ROWS = auto()
    SHORT_ROWS = auto()
    AMBIGUOUS = auto()
    UNREADABLE_CELLS = auto()
    SPELLINGS = auto()
    SET_ASIDE = auto()
    NEAR_PERFECT = auto()
    DUPLICATES = auto()
    CONFLICTS = auto()
    UNLABELLED = auto()
    LEFT_OUT = auto()
    RARE_CLASSES = auto()
    SPLIT = auto()


@dataclass(frozen=True)
class Notice:
    topic: Topic
    text: str
    column: str | None = None


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(values: Iterable[object], most: int = 3) -> str:
    """The first few values, shortened, to go inside a sentence."""
    texts = [" ".join(str(value).split()) for value in values]
    shown = ", ".join(f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”" for text in texts[:most])
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"
