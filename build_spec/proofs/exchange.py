"""Train each method on Linux and on Windows, and score every model on both."""

import shutil
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from build_spec.display import virtual_display
from build_spec.linux import packages as linux
from build_spec.product import fresh_folder
from build_spec.proofs.shared import FOLDER, TARGET, expect, package, prove, write_loans
from build_spec.system import Argument, BuildError, output_of, run
from build_spec.windows import packages as windows
from build_spec.windows.wine import fresh_windows
from engine.base.settings import MethodName

TOLERANCE = 1e-5


def _compare(first: Path, second: Path, model: str) -> None:
    one, other = pd.read_csv(first), pd.read_csv(second)
    gap = (one.filter(regex="^p_") - other.filter(regex="^p_")).abs().to_numpy().max()
    expect(
        one["prediction"].equals(other["prediction"]) and gap <= TOLERANCE,
        f"{model} predicts the same {len(one)} rows on both; probabilities differ by {gap:.1g}",
    )


def main() -> None:
    work = fresh_folder(FOLDER / "exchange")
    table = write_loans(work / "loans.csv")
    run("tar", "--extract", "--file", package(linux.ARCHIVE), cwd=fresh_folder(work / "linux"))
    shutil.unpack_archive(package(windows.ARCHIVE), work / "windows")
    with virtual_display() as environment, fresh_windows(work / "wine", environment) as wine:

        def on_linux(*arguments: Argument) -> None:
            output_of(work / "linux" / linux.PROGRAM, *arguments)

        def on_windows(*arguments: Argument) -> None:
            status, said = wine.ask(work / "windows" / windows.PROGRAM, *arguments)
            if status:
                raise BuildError(said)

        systems: dict[str, Callable[..., None]] = {"linux": on_linux, "windows": on_windows}
        for method in MethodName:
            for origin, train in systems.items():
                model = work / f"{method}-from-{origin}.dmodel"
                train("train", table, TARGET, f"--method={method}", "--seconds=4", "--out", model)
                for name, predict in systems.items():
                    predict("predict", model, table, "--out", work / f"{name}.csv")
                _compare(work / "linux.csv", work / "windows.csv", model.stem)


if __name__ == "__main__":
    prove(main)
