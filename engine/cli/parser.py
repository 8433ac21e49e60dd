"""The command line's grammar, and its translation into settings."""

import argparse
import math
from collections.abc import Callable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any, NoReturn

from engine import __version__
from engine.errors import InputError
from engine.settings import (
    DATE_ORDERS,
    DECIMAL_MARKS,
    DELIMITERS,
    EVOLUTION_PARAMETERS,
    MAX_BINS,
    MAX_SECONDS,
    MAX_SEED,
    PRESET_SECONDS,
    ColumnChoice,
    Discretiser,
    EvolutionSettings,
    Kind,
    MethodName,
    Metric,
    Question,
    ReadOptions,
    ReduceSettings,
    Role,
    TrainSettings,
)

COMMANDS = {
    "inspect": "show how a table is read, and what is set aside",
    "diagnose": "say how hard the problem is, before any training",
    "reduce": "find the few columns that matter",
    "train": "train a model and save it",
    "resume": "continue an evolution from a saved project",
    "predict": "score new rows with a saved model",
    "compare": "run the ensemble article's comparison: untuned, tuned, tuned on the reduct",
    "correlate": "run the uncertainty article's study of six measures against accuracy",
}
_ROLE_FLAGS = {
    "input": (Role.INPUT, "use a column that the audit set aside"),
    "ignore": (Role.IGNORED, "leave a column out"),
    "group": (Role.GROUP, "keep rows with the same value on one side of every split"),
    "time": (Role.TIME, "score only on rows later than those learned from"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]} (see “{self.prog} --help”).")


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            noun = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(f"“{text}” is not {noun} from {low:,} to {high:,}")
        return value

    return convert


def _one_of(choices: Mapping[str, Any] | type[StrEnum]) -> dict[str, Any]:
    """Arguments for an option that takes a name, or the very mark that the name stands for."""
    named = choices if isinstance(choices, Mapping) else {item.value: item for item in choices}

    def convert(text: str) -> Any:
        key = "_".join(text.lower().replace("-", " ").split())
        if text in named.values() and key not in named:
            return text
        found = named.get({"logloss": "log_loss", "\\t": "tab"}.get(key, key))
        if found is None:
            raise argparse.ArgumentTypeError(f"“{text}” is not one of {', '.join(named)}")
        return found

    return {"type": convert, "metavar": "|".join(named)}


def _assignment(convert: Callable[[str], Any]) -> Callable[[str], tuple[str, Any]]:
    def split(text: str) -> tuple[str, Any]:
        name, sign, value = text.rpartition("=")
        if not sign or not value.strip():
            raise argparse.ArgumentTypeError(f"“{text}” is not of the form NAME=VALUE")
        return name, convert(value)

    return split


def _cuts(text: str) -> tuple[float, ...]:
    return tuple(_within(float, -1e300, 1e300)(part) for part in text.split(","))


def _repeatable(group: Any, flag: str, metavar: str, about: str, **more: Any) -> None:
    group.add_argument(flag, action="append", default=[], metavar=metavar, help=about, **more)


def _add_reading(command: argparse.ArgumentParser) -> None:
    command.add_argument("table", type=Path, metavar="TABLE")
    group = command.add_argument_group("reading the table (each is worked out unless given)")
    group.add_argument("--sheet", help="a workbook's sheet, or a file in a zip")
    group.add_argument("--encoding", help="such as utf-8, cp1252 or gb18030")
    group.add_argument("--delimiter", **_one_of(DELIMITERS))
    group.add_argument(
        "--header-row", type=_within(int, 0, 10_000), metavar="N",
        help="not counting blank rows; 0 for no header",
    )  # fmt: skip
    group.add_argument("--decimal", **_one_of(DECIMAL_MARKS))
    group.add_argument("--date-order", **_one_of({order: order for order in DATE_ORDERS}))
    group.add_argument("--keep-notes", action="store_true", help="read notes and totals as data")
    _repeatable(group, "--gap", "TEXT", "another way of writing “no value”")


def _add_question(command: argparse.ArgumentParser, needs_target: bool = True) -> None:
    group = command.add_argument_group("the question")
    group.add_argument("--target", required=needs_target, metavar="COL", help="what to predict")
    group.add_argument("--positive", metavar="CLASS", help="of two classes, the one looked for")
    _repeatable(
        group, "--merge", "VALUE=CLASS", "put a target value in a class", type=_assignment(str)
    )
    _repeatable(group, "--leave-out", "VALUE", "do not use rows with this target value")
    group.add_argument(
        "--ranges", type=_within(int, 2, 20), metavar="N",
        help="split a continuous target into N classes of equal size",
    )  # fmt: skip
    kind = _assignment(_one_of(Kind)["type"])
    _repeatable(group, "--kind", "COL=KIND", ", ".join(Kind), type=kind)
    for flag, (_, about) in _ROLE_FLAGS.items():
        _repeatable(group, f"--{flag}", "COL", about)


def _add_cores(command: argparse.ArgumentParser) -> None:
    command.add_argument("--cores", type=_within(int, 1, 4096), metavar="N", help="default: all")


def _add_reducing(command: argparse.ArgumentParser) -> None:
    _add_cores(command)
    command.add_argument("--seed", type=_within(int, 0, MAX_SEED), default=0, metavar="N")
    group = command.add_argument_group("the reduct")
    group.add_argument(
        "--tolerance", type=_within(float, 0, 1), metavar="T",
        help="the dependency that may be lost; 0 is exact (default: go by held-out accuracy)",
    )  # fmt: skip
    group.add_argument("--backward", action="store_true", help="search by backward elimination")
    group.add_argument("--discretiser", default=Discretiser.KMEANS, **_one_of(Discretiser))
    group.add_argument(
        "--bins", type=_within(int, 2, MAX_BINS), metavar="K", help="intervals a column"
    )
    _repeatable(
        group, "--cuts", "COL=A,B,…", "cut a column at these values", type=_assignment(_cuts)
    )
    _repeatable(group, "--pin", "COL", "always keep a column in the reduct")
    _repeatable(group, "--bar", "COL", "never keep a column in the reduct")


def _add_budget(command: argparse.ArgumentParser) -> None:
    budget = command.add_mutually_exclusive_group()
    budget.add_argument(
        "--seconds", type=_within(float, 0.001, MAX_SECONDS), metavar="S",
        default=PRESET_SECONDS["standard"], help="the time budget (default: %(default)g)",
    )  # fmt: skip
    budget.add_argument("--preset", dest="seconds", **_one_of(PRESET_SECONDS))


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="discern",
        description="Predict a column of a table. With no command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"Discern {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands = {
        name: subparsers.add_parser(name, help=about, description=about, allow_abbrev=False)
        for name, about in COMMANDS.items()
    }
    commands["predict"].add_argument("model", type=Path, metavar="MODEL.dmodel")
    for name, command in commands.items():
        command.add_argument("--json", action="store_true", help="print one JSON object")
        if name in ("correlate", "resume"):
            continue
        _add_reading(command)
        if name != "predict":
            _add_question(command, needs_target=name != "inspect")
        if name in ("diagnose", "reduce", "train", "compare"):
            _add_reducing(command)
        if name in ("train", "compare"):
            _add_budget(command)
            command.add_argument("--metric", default=Metric.LOG_LOSS, **_one_of(Metric))
        if name in ("diagnose", "reduce", "train"):
            command.add_argument("--published", action="store_true", help="as the article does it")
        if name in ("reduce", "train"):
            command.add_argument("--rules", type=Path, metavar="RULES.csv", help="save the rules")
    diagnose, correlate = commands["diagnose"], commands["correlate"]
    diagnose.add_argument("--with-reduct", action="store_true", help="measure the reduct too")
    diagnose.add_argument(
        "--suspects", type=Path, metavar="ROWS.csv", help="save likely mislabelled rows"
    )
    correlate.add_argument(
        "folder",
        type=Path,
        nargs="?",
        metavar="FOLDER",
        help="your own tables (default: generated ones)",
    )
    correlate.add_argument("--noise", action="store_true", help="add a third as many random rows")
    correlate.add_argument(
        "--draws",
        type=_within(int, 1, 100),
        default=10,
        metavar="N",
        help="generated tables a setting",
    )
    _add_cores(correlate)
    train, resume = commands["train"], commands["resume"]
    resume.add_argument("saved", type=Path, metavar="PROJECT.discern")
    resume.set_defaults(rules=None)
    _add_budget(resume)
    _add_cores(resume)
    for command in (train, resume):
        command.add_argument("--out", type=Path, required=True, metavar="MODEL.dmodel")
        command.add_argument("--project", type=Path, metavar="P.discern", help="save a project too")
        command.add_argument(
            "--prototypes", type=Path, metavar="CASES.csv", help="save the prototypes"
        )
    evolving = train.add_argument_group("evolution (all but --generations need --published)")
    for name, (low, high, about) in EVOLUTION_PARAMETERS.items():
        default = getattr(EvolutionSettings, name)
        evolving.add_argument(
            f"--{name}",
            type=_within(type(low), low, high),
            default=default,
            metavar="N",
            help=about,
        )
    train.add_argument("--method", default=MethodName.AUTO, **_one_of(MethodName))
    train.add_argument("--columns", default=ColumnChoice.AUTO, **_one_of(ColumnChoice))
    commands["predict"].add_argument(
        "--out", type=Path, required=True, metavar="SCORED.csv", help=".csv, .xlsx or .parquet"
    )
    return parser


def read_options(given: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=given.sheet,
        encoding=given.encoding,
        delimiter=given.delimiter,
        header_row=given.header_row,
        decimal=given.decimal,
        date_order=given.date_order,
        keep_notes=given.keep_notes,
        kinds=dict(getattr(given, "kind", ())),
        gaps=tuple(given.gap),
    )


def question(given: argparse.Namespace) -> Question:
    roles = {name: role for flag, (role, _) in _ROLE_FLAGS.items() for name in getattr(given, flag)}
    return Question(
        given.target, given.positive, roles, dict(given.merge), tuple(given.leave_out), given.ranges
    )


def reduce_settings(given: argparse.Namespace) -> ReduceSettings:
    return ReduceSettings(
        given.discretiser,
        given.bins,
        dict(given.cuts),
        given.tolerance,
        given.backward,
        tuple(given.pin),
        tuple(given.bar),
    )


def train_settings(given: argparse.Namespace) -> TrainSettings:
    names = ("method", "seconds", "metric", "columns", "published", "cores", "seed")
    chosen = {name: getattr(given, name) for name in names if name in given}
    evolving = {name: getattr(given, name) for name in EVOLUTION_PARAMETERS if name in given}
    return TrainSettings(
        **chosen, reduce=reduce_settings(given), evolution=EvolutionSettings(**evolving)
    )
