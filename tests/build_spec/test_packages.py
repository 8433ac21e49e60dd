import configparser
import hashlib
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImageReader

from build_spec import icons, publish
from build_spec.linux.deb import debian_version
from build_spec.product import FILE_TYPES, ROOT, numeric_version
from build_spec.system import BuildError, run


@pytest.mark.parametrize(
    ("version", "windows", "debian"),
    [
        ("0.1.0", (0, 1, 0, 0), "0.1.0"),
        ("1.12rc2", (1, 12, 0, 0), "1.12~rc2"),
        ("2.0.1.dev3", (2, 0, 1, 0), "2.0.1~dev3"),
    ],
)
def test_versions(version, windows, debian):
    assert (numeric_version(version), debian_version(version)) == (windows, debian)


@pytest.mark.parametrize("kind", ["ico", "icns"])
def test_qt_reads_the_icons_back(qapp, tmp_path, kind):
    path = tmp_path / f"icon.{kind}"
    path.write_bytes(getattr(icons, kind)({size: icons.png(size) for size in (128, 256)}))
    reader = QImageReader(str(path))
    images = [reader.read() for number in range(reader.imageCount()) if reader.jumpToImage(number)]
    assert [image.width() for image in images] == [128, 256]
    assert all(i.pixelColor(0, 0).alpha() == 0 < i.pixelColor(64, 64).alpha() for i in images)


def test_every_system_claims_the_same_file_types():
    types = ElementTree.parse(ROOT / "build_spec/linux/mime.xml").getroot()
    assert [kind.find("{*}glob").get("pattern") for kind in types] == [f"*.{s}" for s in FILE_TYPES]
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(ROOT / "build_spec/linux/discern.desktop", encoding="utf-8")
    assert entry["Desktop Entry"]["MimeType"] == "".join(f"{kind.get('type')};" for kind in types)
    script = (ROOT / "build_spec/windows/installer.nsi").read_text("utf-8")
    assert all(
        f'{verb} ".{s}"' in script for s in FILE_TYPES for verb in ("Associate", "Dissociate")
    )


def test_packages_get_checksums_unless_one_is_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "MAX_BYTES", 5)
    small, large, dist = tmp_path / "small.zip", tmp_path / "large.exe", tmp_path / "dist"
    small.write_bytes(b"12345")
    large.write_bytes(b"123456")
    with pytest.raises(BuildError, match=r"large\.exe"):
        publish.publish([small, large], dist)
    assert not dist.exists()
    publish.publish([small], dist)
    digest = hashlib.sha256((dist / "small.zip").read_bytes()).hexdigest()
    assert (dist / "small.zip.sha256").read_bytes() == f"{digest}  small.zip\n".encode()


def test_a_missing_or_failing_tool_is_named():
    with pytest.raises(BuildError, match="no-such-tool is not installed"):
        run("no-such-tool")
    with pytest.raises(BuildError, match="status 3"):
        run(sys.executable, "-c", "raise SystemExit(3)")
