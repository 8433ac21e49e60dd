"""Things the user should know about a table, named so that tests and scripts can rely on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.base.language import tr


class Topic(StrEnum):
    OTHER_SHEETS = auto()
    SKIPPED_ROWS = auto()
    SHORT_ROWS = auto()
    AMBIGUOUS = auto()
    UNREADABLE_CELLS = auto()
    SPELLINGS = auto()
    ENCODING = auto()
    CONVENTION = auto()
    UNITS = auto()
    LIMITS = auto()
    SET_ASIDE = auto()
    NEAR_PERFECT = auto()
    DUPLICATES = auto()
    CONFLICTS = auto()
    UNLABELLED = auto()
    LEFT_OUT = auto()
    RARE_CLASSES = auto()
    TASK = auto()
    WILD_VALUES = auto()
    EXTREME_VALUES = auto()
    SPLIT = auto()
    RELATIVES = auto()
    TIME_ORDER = auto()
    FINAL_TEST = auto()
    DIRECTION = auto()
    WEIGHTS = auto()
    PREPARATION = auto()
    FILTER = auto()
    GAP_CODE = auto()
    # Every row has a match in a related table, so there is nothing to act on.
    ALL_MATCHED = auto()


@dataclass(frozen=True)
class Notice:
    topic: Topic
    text: str
    column: str | None = None


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """The nouns must be literals, since the phrases to translate are collected from the source."""
    chosen_noun = noun if count == 1 else plural or noun + "s"
    return tr("{count} " + chosen_noun, count=f"{count:,}")


def quoted(values: Iterable[object], most: int = 3) -> str:
    """The first few values, shortened, to go inside a sentence."""
    texts = [" ".join(str(value).split()) for value in values]
    return listed([f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”" for text in texts], most)


def listed(items: Sequence[str], most: int) -> str:
    shown = ", ".join(items[:most])
    if len(items) <= most:
        return shown
    return tr("{items} and {count} more", items=shown, count=f"{len(items) - most:,}")
