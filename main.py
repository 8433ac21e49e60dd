"""Discern's entry point: a command runs headless, anything else opens the window."""

import sys
from pathlib import Path


def main() -> int:
    from engine.cli.parser import COMMANDS

    arguments = sys.argv[1:]
    is_one_file = len(arguments) == 1 and arguments[0] not in COMMANDS and arguments[0][:1] != "-"
    if arguments and not is_one_file:
        from engine.cli.run import run

        return run(arguments)
    from gui.launch import launch

    return launch(Path(arguments[0]) if arguments else None)


if __name__ == "__main__":
    sys.exit(main())
