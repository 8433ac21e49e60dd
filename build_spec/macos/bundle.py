"""What the spec needs in order to make Discern.app."""

import os
import platform
from pathlib import Path

from build_spec.product import FILE_TYPES, NAME, VERSION, WINDOWED_PROGRAM
from build_spec.system import BuildError, output_of

APP = f"{NAME}.app"
IDENTIFIER = "app.discern.Discern"


def libomp() -> Path:
    """LightGBM's wheel looks for OpenMP in Homebrew's folders, which users do not have."""
    path = Path(output_of("brew", "--prefix", "libomp"), "lib", "libomp.dylib")
    if not path.is_file():
        raise BuildError("LightGBM needs OpenMP; run “brew install libomp”.")
    return path


def signing_identity() -> str | None:
    return os.environ.get("DISCERN_MACOS_IDENTITY") or None


def info_plist() -> dict[str, object]:
    return {
        # PyInstaller would take the first program, which is the console's.
        "CFBundleExecutable": WINDOWED_PROGRAM,
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.productivity",
        # Homebrew builds libomp for the release that it runs on.
        "LSMinimumSystemVersion": f"{platform.mac_ver()[0].partition('.')[0]}.0",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": description,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [f"{IDENTIFIER}.{suffix}"],
            }
            for suffix, description in FILE_TYPES.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": f"{IDENTIFIER}.{suffix}",
                "UTTypeDescription": description,
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
            }
            for suffix, description in FILE_TYPES.items()
        ],
    }
