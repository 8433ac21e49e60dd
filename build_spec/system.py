"""Running programs, on this system or on one that it hosts."""

import subprocess
import sys
from pathlib import Path
from typing import Any, Protocol

Argument = str | Path


class BuildError(Exception):
    """Why a build or a proof cannot go on, in a sentence."""


def run(*command: Argument, **options: Any) -> subprocess.CompletedProcess[str]:
    name = Path(command[0]).name
    try:
        done = subprocess.run(command, encoding="utf-8", errors="replace", **options)
    except FileNotFoundError:
        raise BuildError(f"{name} is not installed; see docs/installing.md.") from None
    except subprocess.TimeoutExpired as error:
        raise BuildError(f"{name} did not finish in {error.timeout:.0f} s.") from None
    if done.returncode:
        raise BuildError(f"{name} ended with status {done.returncode}. {done.stderr or ''}".strip())
    return done


def output_of(*command: Argument, **options: Any) -> str:
    return run(*command, capture_output=True, **options).stdout.strip()


class System(Protocol):
    """Where PyInstaller and the frozen app run."""

    python: Path

    def run(self, *command: Argument, timeout: float | None = None) -> None: ...


class Native:
    def __init__(self, environment: dict[str, str] | None = None) -> None:
        self.python = Path(sys.executable)
        self._environment = environment

    def run(self, *command: Argument, timeout: float | None = None) -> None:
        run(*command, timeout=timeout, env=self._environment)
