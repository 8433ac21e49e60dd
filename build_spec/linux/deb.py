"""The Debian package: the frozen folder in /opt, and what a desktop needs to find it."""

import re
import shutil
from pathlib import Path

from build_spec import icons
from build_spec.product import (
    CONSOLE_PROGRAM,
    NAME,
    NOTICES,
    RUNTIME_FOLDER,
    SUMMARY,
    VERSION,
    fresh_folder,
)
from build_spec.system import output_of, run

_HERE = Path(__file__).parent
_HOME = Path("opt", "discern")
# Qt loads these only on desktops that have their libraries, and does without them elsewhere.
_OPTIONAL = re.compile("wayland|wlshell|gtk3", re.IGNORECASE)
_ANY_FONT = "fonts-dejavu-core | fonts-noto-core | fonts-liberation"


def debian_version(version: str) -> str:
    """A tilde makes 1.0rc1 sort before 1.0."""
    return re.sub(r"\.?(a|b|rc|dev)(?=\d)", r"~\1", version)


def control(architecture: str, depends: str, kibibytes: int) -> str:
    fields = {
        "Package": "discern",
        "Version": debian_version(VERSION),
        "Architecture": architecture,
        "Maintainer": f"{NAME} maintainers",
        "Installed-Size": kibibytes,
        "Depends": f"{depends}, {_ANY_FONT}",
        "Suggests": "fonts-noto-cjk",
        "Section": "science",
        "Priority": "optional",
        "Description": f"{SUMMARY}\n"
        " Discern reads a table, says how hard the problem is and which columns\n"
        " matter, trains and compares models, and scores new rows.",
    }
    return "".join(f"{key}: {value}\n" for key, value in fields.items())


def _is_elf(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _system_dependencies(tree: Path) -> str:
    """The packages, with their least versions, that hold what the binaries link to."""
    binaries = [
        path
        for path in sorted(tree.rglob("*"))
        if _is_elf(path) and not _OPTIONAL.search(str(path.relative_to(tree)))
    ]
    # dpkg-shlibdeps insists on being run in a source package.
    source = tree.parents[1]
    stanzas = "Source: discern\n\nPackage: discern\nArchitecture: any\n"
    (source / "debian" / "control").write_text(stanzas)
    # What the bundle carries needs no package, even if this machine has it in one.
    carried = (path.name.partition(".so.") for path in (tree / _HOME / RUNTIME_FOLDER).iterdir())
    overrides = "".join(f"{name} {version}\n" for name, _, version in carried if version)
    (source / "debian" / "shlibs.local").write_text(overrides)
    private = sorted({f"-l{path.parent}" for path in binaries})
    options = ("-O", "--warnings=0", "--ignore-missing-info", "-xdiscern", *private)
    return output_of("dpkg-shlibdeps", *options, *binaries, cwd=source).partition("=")[2]


def make_deb(frozen: Path, work: Path) -> Path:
    tree = fresh_folder(work / "debian" / "discern")

    def place(path: str) -> Path:
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        return tree / path

    shutil.copytree(frozen, tree / _HOME, symlinks=True)
    place(f"usr/bin/{CONSOLE_PROGRAM}").symlink_to(Path("/", _HOME, CONSOLE_PROGRAM))
    place(f"usr/share/doc/discern/{NOTICES}").symlink_to(Path("/", _HOME, NOTICES))
    # The desktop's own packages watch these folders, so no maintainer script is needed.
    shutil.copy(_HERE / "discern.desktop", place("usr/share/applications/discern.desktop"))
    shutil.copy(_HERE / "mime.xml", place("usr/share/mime/packages/discern.xml"))
    shutil.copy(icons.SOURCE, place("usr/share/icons/hicolor/scalable/apps/discern.svg"))
    place("usr/share/icons/hicolor/48x48/apps/discern.png").write_bytes(icons.png(48))

    size = sum(path.lstat().st_size for path in tree.rglob("*")) // 1024
    architecture = output_of("dpkg", "--print-architecture")
    place("DEBIAN/control").write_text(control(architecture, _system_dependencies(tree), size))
    run("chmod", "-R", "u+w,go-w,a+rX", tree)
    package = work / f"discern_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, package)
    return package
