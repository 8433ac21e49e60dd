"""Make this system's packages in dist/."""

import argparse
import sys

from build_spec.display import virtual_display
from build_spec.product import BUILD
from build_spec.steps import TARGETS, build
from build_spec.system import BuildError, Native
from build_spec.windows.python import install_locked_packages
from build_spec.windows.wine import fresh_windows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m build_spec", description=__doc__)
    parser.add_argument("--wine", action="store_true", help="make the Windows packages on Linux")
    if parser.parse_args().wine:
        with virtual_display() as environment, fresh_windows(BUILD / "wine", environment) as wine:
            install_locked_packages()
            build(TARGETS["win32"], wine)
    elif sys.platform == "linux":
        with virtual_display() as environment:
            build(TARGETS["linux"], Native(environment))
    else:
        build(TARGETS[sys.platform], Native())


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(str(error))
