"""The disk image, signed and notarised if the environment says how."""

import os
import platform
from pathlib import Path

from build_spec.macos.bundle import APP, signing_identity
from build_spec.product import CONSOLE_PROGRAM, NAME, NOTICES, VERSION, fresh_folder
from build_spec.system import run

PROGRAM = Path(APP, "Contents", "MacOS", CONSOLE_PROGRAM)


def pack(work: Path) -> list[Path]:
    volume = fresh_folder(work / "volume")
    # ditto keeps the links and attributes that the signature covers.
    run("ditto", work / APP, volume / APP)
    run("codesign", "--verify", "--deep", "--strict", volume / APP)
    run("ditto", work / APP / "Contents" / "Resources" / NOTICES, volume / NOTICES)
    (volume / "Applications").symlink_to("/Applications")
    image = work / f"{NAME}-{VERSION}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-volname", NAME, "-srcfolder", volume, "-format", "ULMO", image)
    if identity := signing_identity():
        run("codesign", "--sign", identity, "--timestamp", image)
        if profile := os.environ.get("DISCERN_NOTARY_PROFILE"):
            run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
            run("xcrun", "stapler", "staple", image)
    return [image]
