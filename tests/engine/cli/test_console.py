import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine.cli.console import Console
from engine.storage.model_file import load_model
from engine.storage.project_file import open_project

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs Unix's signals")
MAIN = Path(__file__).parents[3] / "main.py"


@pytest.fixture
def training():
    """A long run that has reported its first model."""
    line = "train t.csv --target y --out m.dmodel --project p.discern --seconds 600 --json"
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, MAIN, *line.split()], stdout=pipe, stderr=pipe, encoding="utf-8"
    ) as process:
        assert process.stderr.readline().startswith("Training")
        yield process
        process.kill()


def test_sigterm_keeps_the_best_model_so_far(training):
    training.terminate()
    printed, _ = training.communicate(timeout=60)
    assert training.returncode == 0
    assert json.loads(printed)["stopped"]
    assert load_model(Path("m.dmodel")).classes == ("no", "yes")


def test_a_hangup_keeps_the_project_though_nothing_can_be_printed(training):
    training.stdout.close()
    training.stderr.close()
    training.send_signal(signal.SIGHUP)
    assert training.wait(timeout=60) == 0
    assert open_project(Path("p.discern")).result.stopped


def test_only_a_second_ctrl_c_gives_up_the_work():
    before = signal.getsignal(signal.SIGTERM)
    with Console() as console:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGTERM):
            signal.raise_signal(number)
            assert console.monitor.stopped
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGTERM) == before


def test_a_hangup_under_nohup_is_ignored():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with Console() as console:
            signal.raise_signal(signal.SIGHUP)
    finally:
        signal.signal(signal.SIGHUP, before)
    assert not console.monitor.stopped
