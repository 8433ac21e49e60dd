"""The options that choose a final test and the number of folds."""

import argparse
import math
from pathlib import Path

from engine.base.settings import MAX_FOLDS, MAX_HOLDOUT, MIN_FOLDS, MIN_HOLDOUT, HoldoutSpec
from engine.cli.options import within


def _share(text: str) -> HoldoutSpec:
    number = text.strip().removesuffix("%")
    try:
        share = float(number) / (100 if "%" in text else 1)
    except ValueError:
        share = math.nan
    if not MIN_HOLDOUT <= share <= MAX_HOLDOUT:
        raise argparse.ArgumentTypeError(
            f"“{text}” is not a share from {MIN_HOLDOUT} to {MAX_HOLDOUT}, such as 0.2 or 20%"
        )
    return HoldoutSpec(share)


def _after(text: str) -> HoldoutSpec:
    column, _, date = text.rpartition("=")
    if not date.strip():
        raise argparse.ArgumentTypeError(f"“{text}” is not of the form DATE or COL=DATE")
    return HoldoutSpec(after=date, column=column or None)


def add_holdout(command: argparse.ArgumentParser, default: str = "none") -> None:
    title = f"a final test that training never touches (default: {default})"
    group = command.add_argument_group(title).add_mutually_exclusive_group()
    group.add_argument(
        "--holdout", type=_share, metavar="SHARE",
        help="this share of the rows, such as 0.2; in time order, the latest",
    )  # fmt: skip
    group.add_argument(
        "--holdout-after", dest="holdout", type=_after, metavar="[COL=]DATE",
        help="the rows after this day, month, quarter or year",
    )  # fmt: skip
    group.add_argument("--test", type=Path, metavar="FILE", help="the rows of another file")


def add_folds(command: argparse.ArgumentParser, default: str = "by the table's size") -> None:
    command.add_argument(
        "--folds", type=within(int, MIN_FOLDS, MAX_FOLDS), metavar="K",
        help=f"the folds of cross-validation, {MIN_FOLDS} to {MAX_FOLDS} (default: {default})",
    )  # fmt: skip
