"""The options that name related tables."""

import argparse
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.cli.step_options import StepOption


@dataclass
class RelatedOption:
    path: Path
    name: str | None = None
    # The values of --on, --dated and --related-sheet that follow it, by their `dest`.
    details: dict[str, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)

    def adds(self, column: str) -> bool:
        """Going by its name alone, since the file is not yet read."""
        own = self.name or self.details.get("related_sheet") or self.path.name.partition(".")[0]
        return column.startswith(f"{own}: ")


def _named_file(text: str) -> RelatedOption:
    name, sign, file = text.partition("=")
    if sign and name.strip() and Path(name).name == name and not Path(text).exists():
        return RelatedOption(Path(file), name.strip())
    return RelatedOption(Path(text))


class _AddFile(argparse.Action):
    """With a `const`, the file is also a step, in its place among the others."""

    def __call__(self, _: Any, given: argparse.Namespace, option: Any, flag: Any = None) -> None:
        given.related = [*given.related, option]
        if self.const:
            given.step_options = [*given.step_options, StepOption("related", (option,))]


class _AddDetail(argparse.Action):
    """To the file before it or, if it comes before any, to all."""

    def __call__(self, _: Any, given: argparse.Namespace, value: Any, flag: Any = None) -> None:
        if not given.related:
            setattr(given, self.dest, value)
        elif given.related[-1].details.setdefault(self.dest, value) != value:
            raise argparse.ArgumentError(self, "give it once, after the --related that it is for")


class _AddIgnored(argparse.Action):
    def __call__(self, _: Any, given: argparse.Namespace, name: Any, flag: Any = None) -> None:
        if not given.related:
            raise argparse.ArgumentError(self, "give it after the --related that it is for")
        given.related[-1].ignored.append(name)


def add_related(command: argparse.ArgumentParser, is_new: bool) -> None:
    """Unless they are `is_new`, the tables are those that a model or a project already has."""
    title = "related tables" if is_new else "related tables (keys and dates are as in training)"
    group = command.add_argument_group(title)
    group.add_argument(
        "--related", action=_AddFile, const=is_new, type=_named_file, default=[],
        metavar="[NAME=]FILE",
        help="a table to look up, or to summarise" if is_new else "each one again, as it is now",
    )  # fmt: skip
    for flag, action, metavar, about in (
        ("--on", _AddDetail, "COL[=ITS_COL]", "that table's key (default: worked out)"),
        ("--dated", _AddDetail, "COL|none", "its column that says from when a row is known"),
        ("--related-sheet", _AddDetail, "NAME", "its sheet, or its table in a database"),
        ("--related-ignore", _AddIgnored, "COL", "take nothing from this column of it"),
    ):
        # A script may repeat the words that it trained with.
        shown = about if is_new else argparse.SUPPRESS
        group.add_argument(flag, action=action, metavar=metavar, help=shown)
    group.add_argument(
        "--as-of", metavar="COL|DATE|none" if is_new else "COL|DATE",
        help="only related rows before this column's date, or one such as 2024-01-31, count",
    )  # fmt: skip


def related_files(given: argparse.Namespace) -> list[Path]:
    return [option.path for option in getattr(given, "related", ())]
