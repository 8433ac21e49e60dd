"""Discern's entry point: a command runs headless, anything else opens the window."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from argparse import Namespace

    from engine.cli.console import Answer, Console


def _selftest(given: "Namespace", console: "Console") -> "Answer":
    """The one command that needs the window, which the engine may not import."""
    from engine.cli.console import Answer
    from gui.selftest.command import selftest

    return Answer(selftest(given.screenshots, console.say), "Every step passed.")


def _save_pdf(html: str, path: Path, author: str) -> None:
    """Qt makes the PDF, and is loaded only if one is asked for."""
    from gui.app.pdf import save_pdf_without_window

    save_pdf_without_window(html, path, author)


def _is_one_file(arguments: list[str]) -> bool:
    from engine.cli.parser import COMMANDS

    return len(arguments) == 1 and arguments[0] not in COMMANDS and arguments[0][:1] != "-"


def _is_command(arguments: list[str]) -> bool:
    return bool(arguments) and not _is_one_file(arguments)


def main() -> int:
    arguments = sys.argv[1:]
    if _is_command(arguments):
        from engine.cli.run import run

        if arguments[0] == "selftest":
            return run(arguments, _selftest)
        return run(arguments, save_pdf=_save_pdf)
    from gui.app.launch import launch

    return launch(Path(arguments[0]) if arguments else None)


def main_and_exit() -> NoReturn:
    status = main()
    if _is_command(sys.argv[1:]):
        from engine.cli.run import exit_at_once

        exit_at_once(status)
    sys.exit(status)


if __name__ == "__main__":
    main_and_exit()
