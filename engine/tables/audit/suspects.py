"""Codes that repeat because they name a person."""

from engine.base.settings import Kind
from engine.tables.audit.headings import PEOPLE as _PEOPLE
from engine.tables.audit.headings import is_named_as_id as _is_named_as_id
from engine.tables.column import Column
from engine.tables.labels import name_words
from engine.tables.reading.values import numbers


def names_a_person(column: Column) -> bool:
    """A customer or patient number that repeats, so that one person's rows belong together."""
    words = name_words(column.name)
    people = {word.removesuffix("id") for word in words} & _PEOPLE
    if not people or column.kind in (Kind.DATE, Kind.TEXT):
        return False
    if not (_is_named_as_id(column.name) or len(words) == 1):
        return False
    is_code = column.is_coded or numbers.all_whole(column.present)
    # A "household" of 1 to 12 is a size, and a "subject" with a dozen values is taught at school.
    fewest = 10 if _is_named_as_id(column.name) else 25
    return is_code and fewest <= column.distinct <= 0.95 * len(column.present)
