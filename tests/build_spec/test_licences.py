from pathlib import Path

import numpy
import PySide6
import pytest

import engine
from build_spec.licences.notices import check_qt_modules, is_gpl_only, notices
from build_spec.licences.owners import Component, owners
from build_spec.system import BuildError


@pytest.mark.parametrize(
    ("licence", "expected"),
    [
        ("GPL-3.0-only", True),
        ("AGPL-3.0-or-later", True),
        ("MIT AND GPL-2.0-only", True),
        ("GNU General Public License v3 (GPLv3)", True),
        ("LGPL-3.0-only OR GPL-2.0-only", False),
        ("GPL-3.0-only WITH GCC-exception-3.1", False),
        ("MPL-2.0 AND MIT", False),
    ],
)
def test_gpl_only(licence, expected):
    assert is_gpl_only(licence) is expected


def test_files_are_traced_to_the_texts_of_their_owners():
    text = notices(owners(Path(module.__file__) for module in (numpy, PySide6, engine)))
    assert f"numpy {numpy.__version__}" in text
    assert "NumPy Developers" in text
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert "pandas" not in text


def test_doubtful_licences_stop_the_build(tmp_path):
    with pytest.raises(BuildError, match="unknown"):
        owners([tmp_path / "stray.so"])
    with pytest.raises(BuildError, match="no licence text"):
        notices([Component("silent", "1", "MIT", ())])
    with pytest.raises(BuildError, match="GPL alone"):
        notices([Component("readline", "8", "GPL-3.0-only", (Path(__file__),))])


@pytest.mark.parametrize(
    "place",
    ["libQt6Charts.so.6", "PySide6\\Qt6Charts.dll", "PySide6/Qt/lib/QtCharts.framework/QtCharts"],
)
def test_qt_modules_under_the_gpl_alone_stop_the_build(place):
    check_qt_modules([place.replace("Charts", "Svg")])
    with pytest.raises(BuildError, match="Charts"):
        check_qt_modules([place])
