from importlib.util import find_spec

import pytest

from build_spec import contents
from build_spec.system import BuildError
from build_spec.windows.runtimes import REQUIRED, check_dlls, with_newest_runtimes


@pytest.mark.parametrize(
    ("place", "is_needed"),
    [
        ("PySide6/Qt/translations/qtbase_zh_CN.qm", True),
        ("PySide6\\translations\\qtbase_zh_CN.qm", True),
        ("PySide6\\translations\\qtbase_de.qm", False),
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6\\plugins\\imageformats\\qsvg.dll", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("pyarrow/libarrow.so.2400", True),
        ("pyarrow\\arrow_python_flight.dll", False),
        ("sklearn/datasets/data/iris.csv", True),
        ("sklearn/datasets/tests/data/openml/id_1.gz", False),
        ("resources/help/tests/flight.h", True),
        ("ucrtbase.dll", False),
    ],
)
def test_pruning(place, is_needed):
    assert contents.is_needed((place, f"/site-packages/{place}", "DATA")) is is_needed


@pytest.mark.parametrize("folder", ["/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu"])
def test_only_system_libraries_that_a_desktop_may_lack_are_carried(folder):
    names = ["libxcb-cursor.so.0", "libgomp.so.1", "libstdc++.so.6", "libreadline.so.8"]
    carried = [name for name in names if contents.is_needed((name, f"{folder}/{name}", "BINARY"))]
    assert carried == names[:2]


def test_the_parts_of_scipy_that_load_on_first_use_are_bundled():
    assert {"scipy.special", "scipy.sparse.csgraph"} <= set(contents.scipy_modules())
    assert all(map(find_spec, contents.scipy_modules()))


def test_commands_and_data_that_no_import_names_are_bundled():
    assert {"engine", "engine.cli.train", "gui.wizard"} <= set(contents.own_modules())
    sources = [source for source, _ in contents.own_data()]
    assert all(any(s.endswith(name) for s in sources) for name in ("reference.json", "theme.qss"))
    assert not any(source.endswith((".py", ".pyc")) for source in sources)


def test_every_copy_of_a_runtime_becomes_the_newest(tmp_path):
    (tmp_path / "vcomp140.dll").touch()
    versions = {"qt/msvcp140.dll": (14, 40), "sk/msvcp140.dll": (14, 9)}
    entries = [
        ("PySide6\\MSVCP140.dll", "qt/msvcp140.dll", "BINARY"),
        ("sklearn\\.libs\\msvcp140.dll", "sk/msvcp140.dll", "BINARY"),
        ("numpy.libs\\msvcp140-a4c2.dll", "np/msvcp140-a4c2.dll", "BINARY"),
    ]
    chosen = with_newest_runtimes(entries, [tmp_path], lambda source: versions.get(source, ()))
    assert {place: source for place, source, _ in chosen} == {
        "PySide6\\MSVCP140.dll": "qt/msvcp140.dll",
        "sklearn\\.libs\\msvcp140.dll": "qt/msvcp140.dll",
        "numpy.libs\\msvcp140-a4c2.dll": "np/msvcp140-a4c2.dll",
        "msvcp140.dll": "qt/msvcp140.dll",
        "vcomp140.dll": str(tmp_path / "vcomp140.dll"),
    }


def test_dlls_that_a_clean_windows_lacks_stop_the_build(tmp_path):
    for name in REQUIRED:
        (tmp_path / name).write_bytes(b"MZ")
    entries = [(name, str(tmp_path / name), "BINARY") for name in REQUIRED]
    check_dlls(entries, lambda _: ["KERNEL32.dll", "VCOMP140.DLL", "api-ms-win-crt-math.dll"])
    with pytest.raises(BuildError, match=r"needs zlib\.dll"):
        check_dlls(entries, lambda _: ["zlib.dll"])
    with pytest.raises(BuildError, match=f"{REQUIRED[0]} is missing"):
        check_dlls(entries[1:], lambda _: [])
    (tmp_path / REQUIRED[0]).write_bytes(bytes(64) + b"Wine builtin DLL")
    with pytest.raises(BuildError, match="is Wine's"):
        check_dlls(entries, lambda _: [])
