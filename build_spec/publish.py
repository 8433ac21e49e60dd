"""Moving finished packages into dist/, each with its checksum."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path

from build_spec.system import BuildError

MAX_BYTES = 150_000_000


def publish(packages: Sequence[Path], folder: Path) -> None:
    for package in packages:
        if (size := package.stat().st_size) > MAX_BYTES:
            raise BuildError(f"{package} has {size / 1e6:.0f} MB, over {MAX_BYTES / 1e6:.0f} MB.")
    folder.mkdir(exist_ok=True)
    for package in packages:
        target = Path(shutil.move(package, folder / package.name))
        with target.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        # As bytes, so that `sha256sum --check` can read a file that was written on Windows.
        Path(f"{target}.sha256").write_bytes(f"{digest}  {target.name}\n".encode())
        print(f"{target.name}: {target.stat().st_size / 1e6:.1f} MB")
