"""Groups of options that several commands share."""

import argparse
import math
import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any

from engine.base.cut_text import MAX_RANGES, parse_cuts
from engine.base.errors import InputError
from engine.base.settings import (
    DATE_ORDERS,
    DECIMAL_MARKS,
    DELIMITERS,
    EVOLUTION_PARAMETERS,
    MAX_BINS,
    MAX_COST,
    MAX_COVERAGE,
    MAX_SECONDS,
    MAX_SEED,
    MIN_COST,
    MIN_COVERAGE,
    PRESET_SECONDS,
    SCORECARD_PARAMETERS,
    ColumnChoice,
    Direction,
    Discretiser,
    EvolutionSettings,
    Kind,
    MethodName,
    Role,
    ScorecardSettings,
    TaskKind,
)
from engine.cli.report import add_report

ROLE_FLAGS = {
    "input": (Role.INPUT, "use a column that the audit set aside"),
    "ignore": (Role.IGNORED, "leave a column out"),
    "group": (Role.GROUP, "keep rows with the same value on one side of every split"),
    "time": (Role.TIME, "score only on rows later than those learned from"),
    "weight": (Role.WEIGHT, "count each row by this column, in learning and in scores"),
}


def within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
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


def one_of(choices: Mapping[str, Any] | type[StrEnum]) -> dict[str, Any]:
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


def assignment(convert: Callable[[str], Any]) -> Callable[[str], tuple[str, Any]]:
    def split(text: str) -> tuple[str, Any]:
        name, sign, value = text.rpartition("=")
        if not sign or not value.strip():
            raise argparse.ArgumentTypeError(f"“{text}” is not of the form NAME=VALUE")
        return name, convert(value)

    return split


def _delimiter(text: str) -> str:
    is_marks = re.fullmatch(r'[^\w\s"\\]+', text)
    return text if is_marks else str(one_of(DELIMITERS)["type"](text))


def _cuts(text: str) -> tuple[float, ...]:
    return tuple(within(float, -1e300, 1e300)(part) for part in text.split(","))


def _ranges(text: str) -> float | tuple[float, ...]:
    """A lone whole number that could be a count of ranges is one. Anything else is cuts."""
    if re.fullmatch(r"[1-9]\d?", text) and int(text) <= MAX_RANGES:
        return within(int, 2, MAX_RANGES)(text)
    try:
        return parse_cuts(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error).removesuffix(".")) from None


def repeatable(group: Any, flag: str, metavar: str, about: str, **more: Any) -> None:
    group.add_argument(flag, action="append", default=[], metavar=metavar, help=about, **more)


def add_reading(command: argparse.ArgumentParser) -> argparse.Action:
    """Returns the argument that names the table."""
    table = command.add_argument("table", type=Path, metavar="TABLE")
    group = command.add_argument_group("reading the table (each is worked out unless given)")
    group.add_argument("--sheet", help="a workbook's sheet, a database's table, or a file in a zip")
    group.add_argument("--encoding", help="such as utf-8, cp1252 or gb18030")
    group.add_argument("--delimiter", type=_delimiter, metavar="|".join([*DELIMITERS, "MARKS"]))
    group.add_argument(
        "--header-row", type=within(int, 0, 10_000), metavar="N",
        help="not counting blank rows; 0 for no header",
    )  # fmt: skip
    group.add_argument("--decimal", **one_of(DECIMAL_MARKS))
    group.add_argument("--date-order", **one_of({order: order for order in DATE_ORDERS}))
    group.add_argument("--keep-notes", action="store_true", help="read notes and totals as data")
    repeatable(group, "--gap", "TEXT", "another way of writing “no value”")
    return table


def add_target_spec(command: argparse.ArgumentParser, needs_target: bool = True) -> None:
    group = command.add_argument_group("the question")
    group.add_argument("--target", required=needs_target, metavar="COL", help="what to predict")
    group.add_argument(
        "--task",
        help="what kind of answer (default: number for a measurement, else classes)",
        **one_of(TaskKind),
    )
    group.add_argument("--positive", metavar="CLASS", help="of two classes, the one looked for")
    repeatable(
        group, "--merge", "VALUE=CLASS", "put a target value in a class", type=assignment(str)
    )
    repeatable(group, "--leave-out", "VALUE", "do not use rows with this target value")
    group.add_argument(
        "--ranges", type=_ranges, metavar="N|A,B,…",
        help="split a numeric target into N classes of equal size, or at these cuts "
        "(write one cut from 1 to 20 as 5.0)",
    )  # fmt: skip
    group.add_argument(
        "--keep-extremes", dest="drops_wild_values", action="store_false",
        help="also learn from rows whose number looks like a typo or a code",
    )  # fmt: skip
    kind = assignment(one_of(Kind)["type"])
    repeatable(group, "--kind", "COL=KIND", ", ".join(Kind), type=kind)
    unit = assignment(str.strip)
    repeatable(group, "--unit", "COL=UNIT", "read a column's amounts in this unit", type=unit)
    case = assignment(one_of({"match": True, "ignore": False})["type"])
    repeatable(group, "--case", "COL=match|ignore", "whether case tells values apart", type=case)
    for flag, (_, about) in ROLE_FLAGS.items():
        repeatable(group, f"--{flag}", "COL", about)
    for direction, verb in zip(Direction, ("falls", "rises"), strict=True):
        about = f"the number, or the positive class's chance, never {verb} as this column grows"
        repeatable(group, f"--{direction}", "COL", about)
    group.add_argument(
        "--independent-rows", dest="finds_relatives", action="store_false",
        help="do not look for related rows to keep together",
    )  # fmt: skip
    group.add_argument(
        "--any-order", dest="finds_time_order", action="store_false",
        help="do not check whether rows must be scored forward in time",
    )  # fmt: skip


def add_cores(command: argparse.ArgumentParser) -> None:
    command.add_argument("--cores", type=within(int, 1, 4096), metavar="N", help="default: all")


def add_reducing(command: argparse.ArgumentParser) -> None:
    add_cores(command)
    command.add_argument("--seed", type=within(int, 0, MAX_SEED), default=0, metavar="N")
    group = command.add_argument_group("the reduct")
    group.add_argument(
        "--keep", type=within(int, 1, 1_000_000), metavar="N",
        help="keep the N best columns (default: the fewest that do as well as all)",
    )  # fmt: skip
    group.add_argument(
        "--tolerance", type=within(float, 0, 1), metavar="T",
        help="the dependency that may be lost; 0 is exact (default: go by held-out scores)",
    )  # fmt: skip
    group.add_argument("--backward", action="store_true", help="search by backward elimination")
    group.add_argument("--discretiser", default=Discretiser.KMEANS, **one_of(Discretiser))
    group.add_argument(
        "--bins", type=within(int, 2, MAX_BINS), metavar="K", help="intervals a column"
    )
    repeatable(group, "--cuts", "COL=A,B,…", "cut a column at these values", type=assignment(_cuts))
    repeatable(group, "--pin", "COL", "always keep a column in the reduct")
    repeatable(group, "--bar", "COL", "never keep a column in the reduct")


def add_budget(command: argparse.ArgumentParser, default: str = "30; none as published") -> None:
    budget = command.add_mutually_exclusive_group()
    budget.add_argument(
        "--seconds", type=within(float, 0.001, MAX_SECONDS), metavar="S",
        help=f"the time limit (default: {default})",
    )  # fmt: skip
    budget.add_argument("--preset", dest="seconds", **one_of(PRESET_SECONDS))


def add_keep_rows(command: argparse.ArgumentParser, default: bool | None = False) -> None:
    """A `default` of None follows a project."""
    command.add_argument(
        "--keep-rows", dest="keeps_rows", default=default,
        action="store_true" if default is False else argparse.BooleanOptionalAction,
        help="let the model hold training rows, if that makes it more accurate"
        + (" (default: as in the project)" if default is None else ""),
    )  # fmt: skip


def add_method(command: argparse.ArgumentParser) -> None:
    command.add_argument("--method", default=MethodName.AUTO, **one_of(MethodName))
    command.add_argument("--columns", default=ColumnChoice.AUTO, **one_of(ColumnChoice))
    add_evolution(command, "evolution (all but --generations need --published)")
    _add_parameters(command, "scorecard", SCORECARD_PARAMETERS, ScorecardSettings)


def add_evolution(command: argparse.ArgumentParser, title: str) -> None:
    _add_parameters(command, title, EVOLUTION_PARAMETERS, EvolutionSettings)


def _add_parameters(
    command: argparse.ArgumentParser,
    title: str,
    parameters: dict[str, tuple[float, float, str]],
    defaults: type,
) -> None:
    group = command.add_argument_group(title)
    for name, (low, high, about) in parameters.items():
        group.add_argument(
            "--" + name.replace("_", "-"), type=within(type(low), low, high), metavar="N",
            help=about, default=getattr(defaults, name),
        )  # fmt: skip


def add_correction(command: argparse.ArgumentParser, filters: bool = True) -> None:
    group = command.add_argument_group("correction")
    repeatable(group, "--network", "COL", "give a column to the network")
    repeatable(group, "--forest", "COL", "give a column to the forest")
    if filters:
        group.add_argument(
            "--correlation", type=within(float, 0, 1), metavar="R",
            help="keep only columns that correlate this strongly with another (the article: 0.7)",
        )  # fmt: skip


def _costs(text: str) -> tuple[float, ...]:
    costs = tuple(map(within(float, MIN_COST, MAX_COST), text.split(",")))
    if len(costs) != 2:
        raise argparse.ArgumentTypeError(f"“{text}” is not two numbers, such as 5,1")
    return costs


def add_policy(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("deciding (saved in the model)")
    group.add_argument(
        "--threshold", type=within(float, 0.001, 0.999), metavar="P",
        help="call a row positive above this probability",
    )  # fmt: skip
    group.add_argument(
        "--costs", type=_costs, metavar="MISS,ALARM",
        help="of a missed positive and of a false alarm; takes the cheapest threshold",
    )  # fmt: skip
    group.add_argument(
        "--decide", type=within(float, 0.01, 1), metavar="SHARE",
        help="decide this share of rows automatically, and flag the least sure for review",
    )  # fmt: skip
    add_coverage(group, "0.9")


def add_coverage(group: Any, default: str) -> None:
    group.add_argument(
        "--coverage", type=within(float, MIN_COVERAGE, MAX_COVERAGE), metavar="SHARE",
        help=f"the share of rows whose number should lie in their range (default: {default})",
    )  # fmt: skip


def add_outputs(command: argparse.ArgumentParser, needs_model: bool = True) -> None:
    group = command.add_argument_group("what to save")
    group.add_argument("--out", type=Path, required=needs_model, metavar="MODEL.dmodel")
    group.add_argument("--project", type=Path, metavar="P.discern", help="table, settings, models")
    add_report(group)
    repeatable(group, "--by", "COL", "the report's figures by segment; for dates, also COL:month")
    group.add_argument("--rules", type=Path, metavar="RULES.csv", help="with --method rules")
    group.add_argument(
        "--prototypes", type=Path, metavar="CASES.csv", help="with --method evolution"
    )


def add_cluster(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--cluster", metavar="ADDRESS", help="train on a Dask cluster; the table is sent to it"
    )
