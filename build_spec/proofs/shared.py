"""What the proofs have in common."""

import sys
from collections.abc import Callable
from pathlib import Path

from build_spec.product import BUILD, DIST
from build_spec.system import BuildError
from engine.tables.samples import fictional_loans

FOLDER = BUILD / "proofs"
AWKWARD_NAME = "数据 分析 user"
TARGET = "--target=outcome"
# The title gains a file's name, in front, only once that file has opened.
TITLE_WITH_FILE = " Discern$"


def expect(holds: object, claim: str) -> None:
    if not holds:
        raise BuildError(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def package(pattern: str) -> Path:
    for path in DIST.glob(pattern):
        return path
    raise BuildError(f"dist/ has no {pattern}; build it first.")


def write_loans(path: Path) -> Path:
    fictional_loans(1000).to_csv(path, index=False)
    return path


def prove(proof: Callable[[], None]) -> None:
    try:
        proof()
    except BuildError as error:
        sys.exit(str(error))
