"""Running one command: its output, its errors and its exit status."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from engine.base.errors import InputError, explain
from engine.base.progress import Stopped
from engine.cli.parser import build_parser
from engine.cli.streams import discarding_if_closed
from engine.report.options import PdfWriter

if TYPE_CHECKING:
    from engine.cli.console import Answer, Console

INTERRUPTED = 130


def _from_module(given: Namespace, console: "Console") -> "Answer":
    answer: Answer = import_module(f"engine.cli.{given.command}").run(given, console)
    return answer


def _cluster(address: str | None) -> AbstractContextManager[None]:
    if address is None:
        return nullcontext()
    try:
        from engine.parallel.cluster import cluster_at
    except ImportError:
        raise InputError(
            "--cluster needs Dask, which the installers leave out; install Discern from its "
            "source with the “cluster” extra."
        ) from None
    return cluster_at(address)


def run(
    arguments: Sequence[str],
    command: Callable[[Namespace, "Console"], "Answer"] = _from_module,
    save_pdf: PdfWriter | None = None,
) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or pipe in a narrow code page would lose a Chinese column name.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        given = build_parser().parse_args(arguments, Namespace(save_pdf=save_pdf))
        from engine.cli.console import Console

        with _cluster(getattr(given, "cluster", None)), Console() as console:
            answer = command(given, console)
        text = json.dumps(answer.facts, allow_nan=False) if given.json else answer.text
        with discarding_if_closed(sys.stdout):
            print(text, flush=True)
    except (Stopped, KeyboardInterrupt):
        print("Stopped before there was a result.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        print(explain(error), file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    return 0


def exit_at_once(status: int) -> NoReturn:
    """End the process without shutting the interpreter down.

    Arrow's threads free a call's inputs after it has returned. One that needs the interpreter for
    that while it is shutting down aborts the process, and the exit status is lost.
    """
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)
