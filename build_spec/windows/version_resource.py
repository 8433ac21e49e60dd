"""The version that Windows shows in a file's properties. It imports on Windows only."""
# mypy: disable-error-code="import-not-found, import-untyped"

import pefile
from PyInstaller.utils.win32 import versioninfo

from build_spec.product import NAME, VERSION, numeric_version

_ENGLISH, _UNICODE = 0x0409, 1200


def read(path: str) -> tuple[int, ...]:
    with pefile.PE(path, fast_load=True) as file:
        file.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_RESOURCE"]])
        found = getattr(file, "VS_FIXEDFILEINFO", None)
        return (found[0].FileVersionMS, found[0].FileVersionLS) if found else ()


def ours() -> object:
    texts = {
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    strings = [versioninfo.StringStruct(key, text) for key, text in texts.items()]
    table = versioninfo.StringTable(f"{_ENGLISH:04X}{_UNICODE:04X}", strings)
    numbers = numeric_version(VERSION)
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            versioninfo.StringFileInfo([table]),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [_ENGLISH, _UNICODE])]),
        ],
    )
