import subprocess
import sys
from pathlib import Path

import pytest

MAIN = Path(__file__).parents[3] / "main.py"


@pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries"
)
@pytest.mark.parametrize("setting", [{}, {"QT_QPA_PLATFORM": "absent"}])
def test_a_window_that_cannot_open_says_so_in_a_sentence(setting):
    done = subprocess.run(
        [sys.executable, MAIN], env=setting, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 2
    assert done.stderr.startswith("Discern cannot open its window")
    assert done.stderr.count("\n") == 1
