"""Steps that several commands take."""

import time
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from engine.cli import parser
from engine.cli.console import Console
from engine.tables.audit import Problem, audit
from engine.tables.notices import Notice
from engine.tables.table import Expected, Source, read_table


def open_problem(given: Namespace, console: Console) -> tuple[Problem, float]:
    """The audited table, and the moment at which it was in memory."""
    table = read_table(
        Source.file(given.table),
        parser.read_options(given),
        console.monitor,
        Expected(target=given.target or ""),
    )
    in_memory = time.perf_counter()
    return audit(table, parser.question(given), console.monitor), in_memory


def announce(notices: Sequence[Notice], console: Console) -> list[dict[str, Any]]:
    """Say the notices, once the command has succeeded, and return them for its JSON."""
    console.say(notice.text for notice in notices)
    return [asdict(notice) for notice in notices]
