import gc
import os
from contextlib import nullcontext

# Idle threads would otherwise spin, and starve the other test process. Read once, on import.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

import pytest
from simulation import simulated_machine

from engine.base.settings import ReadOptions
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def pytest_collection_modifyitems(items):
    # The longest test starts first, so that no core idles at the end.
    items.sort(key=lambda item: item.path.name != "test_random_use.py")


def pytest_collection_finish():
    # The window's tests each collect garbage, which need not walk all that was imported.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A hook and not a fixture, so that fixtures of every scope are set up inside it."""
    with nullcontext() if item.get_closest_marker("real_time") else simulated_machine():
        return (yield)


@pytest.fixture(autouse=True)
def private_log(tmp_path, monkeypatch, request):
    path = tmp_path / "logs" / "discern.log"
    monkeypatch.setattr("engine.base.errors.log_path", lambda: path)
    # For the windows that tests start in other processes.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "logs"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "logs"))
    yield path
    expects_an_error = "private_log" in request.function.__code__.co_varnames
    assert expects_an_error or not path.exists(), path.read_text()


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read that file."""

    def save_and_read(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(Source.file(path), ReadOptions(**options))

    return save_and_read
