"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from engine import __version__
from engine.base.errors import InputError
from engine.base.settings import MethodName, Metric
from engine.cli import campaign, options
from engine.cli.holdout import add_folds, add_holdout
from engine.cli.options import assignment, one_of, repeatable, within
from engine.cli.related_options import add_related
from engine.cli.report import add_report
from engine.cli.step_options import add_steps
from engine.export.sql import Dialect

Command = argparse.ArgumentParser


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # As from Python 3.14, so that -5,0,5 and -1e9 are values rather than unknown options.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]} (see “{self.prog} --help”).")


def _study(command: Command) -> None:
    options.add_reading(command)
    add_steps(command)
    add_related(command, is_new=True)
    options.add_target_spec(command)
    add_holdout(command)
    options.add_reducing(command)
    command.add_argument(
        "--metric",
        help="what to aim for (default: rmse for a number, auc for a rare class, else accuracy)",
        **one_of(Metric),
    )
    command.add_argument("--published", action="store_true", help="as the article does it")


def _learning(command: Command) -> None:
    _study(command)
    options.add_budget(command)
    options.add_cluster(command)


def _from_project(command: Command) -> None:
    command.add_argument("saved", type=Path, metavar="PROJECT.discern")
    options.add_cores(command)
    options.add_cluster(command)
    options.add_outputs(command)


def _with_model(command: Command) -> None:
    command.add_argument("model", type=Path, metavar="MODEL.dmodel")
    options.add_reading(command)


def _inspect(command: Command) -> None:
    """show how a table is read, and what is set aside"""
    options.add_reading(command)
    add_steps(command)
    add_related(command, is_new=True)
    options.add_target_spec(command, needs_target=False)
    add_holdout(command)
    command.add_argument(
        "--explore",
        action="store_true",
        help="rank the columns by their link with the target, with their quartiles and bins",
    )
    command.add_argument(
        "--scatter", nargs=2, metavar=("X", "Y"), help="show two columns against each other"
    )


def _diagnose(command: Command) -> None:
    """say how hard the problem is, before any training"""
    _study(command)
    command.add_argument("--with-reduct", action="store_true", help="measure the reduct too")
    command.add_argument(
        "--suspects", type=Path, metavar="ROWS.csv", help="save rows whose target looks wrong"
    )


def _reduce(command: Command) -> None:
    """find the few columns that matter"""
    _study(command)
    command.add_argument("--rules", type=Path, metavar="RULES.csv", help="save the rules")


def _train(command: Command) -> None:
    """train and compare models, and save the best"""
    _learning(command)
    options.add_method(command)
    add_folds(command)
    options.add_keep_rows(command)
    options.add_correction(command)
    options.add_policy(command)
    campaign.add_campaign(command)
    options.add_outputs(command)


def _predict(command: Command) -> None:
    """score new rows with a saved model, or a project's own table"""
    command.add_argument("model", type=Path, metavar="MODEL.dmodel", help="or a PROJECT.discern")
    table = options.add_reading(command)
    # With nargs="?", Python 3.11 refuses a table that is named after an option.
    table.required, table.help = False, "default: the project's own, with held-out predictions"
    add_related(command, is_new=False)
    command.add_argument(
        "--out", type=Path, required=True, metavar="SCORED.csv", help=".csv, .xlsx or .parquet"
    )
    options.add_coverage(command, "the model's")
    group = command.add_argument_group("the list")
    group.add_argument(
        "--top", type=within(int, 1, 10**9), metavar="N",
        help="write only the N likeliest (or largest) rows, best first",
    )  # fmt: skip
    group.add_argument(
        "--reasons", type=within(int, 0, 100), default=0, metavar="K",
        help="add each row's K main reasons",
    )  # fmt: skip
    group.add_argument(
        "--positive", metavar="CLASS", help="the class to rank by, and to give reasons for"
    )
    group.add_argument("--unlabelled", action="store_true", help="write only rows with no label")
    group.add_argument(
        "--best-cut", action="store_true",
        help="write only the rows that the model's campaign finds worth contacting, best first",
    )  # fmt: skip


def _evaluate(command: Command) -> None:
    """test a saved model, or a project's, on a table that has the target"""
    command.add_argument("model", type=Path, metavar="MODEL.dmodel", help="or a PROJECT.discern")
    table = options.add_reading(command)
    table.required, table.help = False, "default: the project's final test, or else its folds"
    add_related(command, is_new=False)
    repeatable(
        command, "--by", "COL", "the figures by segment; for dates, also COL:month and the like"
    )
    command.add_argument("--out", type=Path, metavar="TABLES.xlsx", help="save the tables")
    add_report(command)


def _explain(command: Command) -> None:
    """say which columns move a model's predictions, or why it says what it does of one row"""
    _with_model(command)
    add_related(command, is_new=False)
    command.add_argument("--row", type=within(int, 1, 10**9), metavar="N", help="counted from 1")
    command.add_argument("--positive", metavar="CLASS", help="the class to give reasons for")
    repeatable(
        command, "--set", "COL=VALUE", "what if the row had this value?", type=assignment(str)
    )


def _show(command: Command) -> None:
    """print a scorecard's points, or a linear or additive model's coefficients"""
    command.add_argument("saved", type=Path, metavar="MODEL.dmodel", help="or a PROJECT.discern")
    command.add_argument("--use", metavar="MODEL", help="one of a project's, such as Scorecard")
    command.set_defaults(project=None)


def _card(command: Command) -> None:
    """change the bins of a project's scorecard by hand, and say what that costs"""
    command.add_argument("saved", type=Path, metavar="PROJECT.discern")
    repeatable(command, "--cuts", "COL=A,B,…", "cut a number or a date here", type=assignment(str))
    repeatable(command, "--group", "COL=A,B,…", "one bin of categories", type=assignment(str))
    repeatable(command, "--drop", "COL", "take a column off the card")
    repeatable(command, "--automatic", "COL", "discard a column's edits")
    command.add_argument("--reset", action="store_true", help="discard all earlier edits")
    options.add_outputs(command, needs_model=False)


def _export(command: Command) -> None:
    """save a model as SQL or ONNX, or a project's model or report, without training"""
    command.add_argument("saved", type=Path, metavar="PROJECT.discern", help="or a MODEL.dmodel")
    group = command.add_argument_group("to run without Discern (each with a guide and check rows)")
    group.add_argument("--sql", type=Path, metavar="OUT.sql", help="one SELECT for a database")
    group.add_argument("--dialect", help="default: sqlite", **one_of(Dialect))
    group.add_argument("--table", metavar="NAME", help="the table to score (default: the file's)")
    repeatable(group, "--key", "COL", "a column for the query to pass on, such as an identifier")
    group.add_argument("--onnx", type=Path, metavar="OUT.onnx", help="any model, for a service")
    command.add_argument("--card", type=Path, metavar="OUT.xlsx", help="the scorecard's points")
    command.add_argument("--use", metavar="MODEL", help="another of its models, such as Rules")
    command.add_argument(
        "--run", type=within(int, 1, 10**9), metavar="N", help="an earlier run; see “history”"
    )
    options.add_policy(command)
    campaign.add_campaign(command)
    options.add_outputs(command, needs_model=False)


def _history(command: Command) -> None:
    """list a project's runs, or compare two of them"""
    command.add_argument("saved", type=Path, metavar="PROJECT.discern")
    command.add_argument("--compare", nargs=2, type=within(int, 1, 10**9), metavar=("N", "M"))


def _replay(command: Command) -> None:
    """train a project's model again, exactly"""
    _from_project(command)


def _rerun(command: Command) -> None:
    """train with a project's settings on a newer table"""
    _from_project(command)
    options.add_reading(command)
    add_steps(command, follows_project=True)
    add_related(command, is_new=False)
    options.add_budget(command, default="as in the project")
    add_holdout(command, default="as in the project")
    add_folds(command, default="as in the project")
    options.add_keep_rows(command, default=None)


def _resume(command: Command) -> None:
    """continue an evolution from a saved project"""
    _from_project(command)
    options.add_budget(command)


def _compare(command: Command) -> None:
    """run the comparison of the ensemble, evolution or correction article"""
    _study(command)
    options.add_budget(command, default="none; it runs to its end")
    options.add_cluster(command)
    articles = MethodName.ENSEMBLE, MethodName.EVOLUTION, MethodName.CORRECTION
    command.add_argument(
        "--method", default=MethodName.ENSEMBLE, **one_of({name.value: name for name in articles})
    )
    options.add_evolution(command, "evolution")
    options.add_correction(command, filters=False)


def _correlate(command: Command) -> None:
    """run the uncertainty article's study of six measures against accuracy"""
    command.add_argument(
        "folder", type=Path, nargs="?", metavar="FOLDER", help="your tables (default: generated)"
    )  # fmt: skip
    command.add_argument("--noise", action="store_true", help="add a third as many random rows")
    command.add_argument(
        "--draws", type=within(int, 1, 100), default=10, metavar="N", help="tables a setting"
    )  # fmt: skip
    options.add_budget(command, default="none; it runs to its end")
    options.add_cores(command)


def _selftest(command: Command) -> None:
    """check this installation by driving the window through a sample"""
    command.add_argument(
        "--screenshots", type=Path, metavar="FOLDER", help="save each step's picture"
    )


# Each command's module has its name; its function here says what it does and adds its options.
COMMANDS: dict[str, Callable[[Command], None]] = {
    grammar.__name__[1:]: grammar
    for grammar in (
        _inspect, _diagnose, _reduce, _train, _predict, _evaluate, _explain, _show, _card,
        _export, _replay, _rerun, _resume, _history, _compare, _correlate, _selftest,
    )
}  # fmt: skip


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="discern",
        description="Predict a column of a table. With no command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"Discern {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, grammar in COMMANDS.items():
        about = grammar.__doc__
        command = subparsers.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.add_argument("--json", action="store_true", help="print one JSON object")
        grammar(command)
    return parser
