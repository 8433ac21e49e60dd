"""The options that prepare a table. All go into `step_options`, in the order given."""

import argparse
import csv
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from engine.base.settings import Kind

# A name or a list that holds the mark which ends it is written in double quotes.
_UP_TO = r'\s*((?:"[^"]*"|[^"{0}])+){0}(.*\S)\s*'


class StepOption(NamedTuple):
    flag: str
    values: tuple[Any, ...]


def _parted(text: str, mark: str) -> tuple[str, str]:
    if not (found := re.fullmatch(_UP_TO.format(mark), text, re.DOTALL)):
        raise ValueError(text)
    return found[1].strip(), found[2].strip()


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch('".*"', text) else text


def _items(text: str) -> tuple[str, ...]:
    items = tuple(item.strip() for item in next(csv.reader([text], skipinitialspace=True)))
    if not all(items):
        raise ValueError(text)
    return items


def _derive(text: str) -> tuple[Any, ...]:
    name, formula = _parted(text, "=")
    # Otherwise “income >= 0” would add a column called “income >”.
    if name.endswith(("<", ">", "!")):
        raise ValueError(text)
    return _unquoted(name), formula


def _recode(text: str) -> tuple[Any, ...]:
    column, change = _parted(text, ":")
    olds, new = _parted(change, "=")
    return _unquoted(column), dict.fromkeys(_items(olds), _unquoted(new))


def _mark_gap(text: str) -> tuple[Any, ...]:
    column, values = _parted(text, "=")
    return _unquoted(column), _items(values)


def add_steps(command: argparse.ArgumentParser, follows_project: bool = False) -> None:
    after = ", after the project's own steps" * follows_project
    group = command.add_argument_group(f"preparing the table (in the order given{after})")

    def add(flag: str, form: str, parse: Callable[[str], tuple[Any, ...]], about: str) -> None:
        def convert(text: str) -> StepOption:
            try:
                return StepOption(flag, parse(text))
            except (ValueError, csv.Error):
                raise argparse.ArgumentTypeError(f"“{text}” is not of the form {form}") from None

        group.add_argument(
            f"--{flag}", dest="step_options", action="append", default=[], type=convert,
            metavar=form, help=about,
        )  # fmt: skip

    add("where", "CONDITION", lambda text: (text.strip(),), 'train on these rows: "income > 0"')
    add("derive", "NAME=FORMULA", _derive, 'add a column: "burden=debt / income"')
    add("recode", "COL:A,B,…=NEW", _recode, "rename a category, or make several into one")
    add("mark-gap", "COL=A,B,…", _mark_gap, "read these values as gaps, in this column alone")
    add("stack", "FILE", lambda text: (Path(text),), "add the rows of a file with the same columns")
    if follows_project:
        group.add_argument(
            "--unstack", action="store_true", help="leave out the files that the project stacked"
        )


def stacked_files(given: argparse.Namespace) -> list[Path]:
    return [each.values[0] for each in getattr(given, "step_options", ()) if each.flag == "stack"]


def kinds_to_read(given: argparse.Namespace) -> dict[str, Kind]:
    """An added column's kind is its step's business, and not the reader's."""
    options = getattr(given, "step_options", ())
    derived = {each.values[0] for each in options if each.flag == "derive"}
    kinds = dict(getattr(given, "kind", ()))
    for option in getattr(given, "related", ()):
        derived.update(filter(option.adds, kinds))
    return {name: kind for name, kind in kinds.items() if name not in derived}
