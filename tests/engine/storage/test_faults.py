"""Damaged files, a kill in mid-save, a full disk, a read-only folder, and too little memory."""

import json
import os
import random
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame

from engine.base.errors import InputError
from engine.cli.run import run
from engine.inference.case import Case
from engine.inference.scoring import score_table
from engine.storage.model_file import load_model
from engine.storage.project_file import open_project
from engine.summaries import verdict
from engine.tables.table import Source

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests/fixtures"
SAVED = sorted([*FIXTURES.glob("*.dmodel"), *FIXTURES.glob("*.discern")])
on_unix = pytest.mark.skipif(os.name != "posix", reason="needs Unix's limits and signals")


def use(path, original):
    if path.suffix == ".discern":
        result = open_project(path).result
        return result and (
            verdict.headline(result),
            verdict.paragraphs(result),
            verdict.cautions(result),
        )
    model = load_model(path)
    scored = score_table(model, Source.file(original.with_suffix(".csv")))
    return scored.summary.cautions, model.profiles and Case.of(model, scored.inputs, 0).explain()


@pytest.mark.parametrize("original", SAVED, ids=lambda path: path.name)
def test_a_cut_or_bit_flipped_copy_is_refused_or_is_unharmed(original, tmp_path):
    draw, whole, path = random.Random(0), original.read_bytes(), tmp_path / original.name
    expected, refused = use(original, original), 0
    for trial in range(24):
        data, at = bytearray(whole), draw.randrange(len(whole))
        if trial % 3:
            data[at] ^= 1 << draw.randrange(8)
        path.write_bytes(data if trial % 3 else data[:at])
        try:
            assert use(path, original) == expected
        except InputError:
            refused += 1
    assert refused >= 16


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("original", SAVED, ids=lambda path: path.name)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_sound_zip_with_altered_content_never_crashes(original, tmp_path):
    draw, path, refused = random.Random(1), tmp_path / original.name, 0
    with zipfile.ZipFile(original) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(40):
        content = json.loads(members["content.json"])
        node, key = draw.choice(list(places(content)))
        node[key] = draw.choice([None, -1, 0, 7, 10**9, "", "text", [], {}, 1e308])
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in (members | {"content.json": json.dumps(content)}).items():
                archive.writestr(name, data)
        try:
            use(path, original)
        except InputError:
            refused += 1
    assert refused >= 10


@pytest.fixture
def work(tmp_path, monkeypatch):
    """A folder with a table, and earlier files that must stay as they are."""
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    mixed_frame().to_csv("t.csv", index=False)
    for name in ("m.dmodel", "p.discern", "s.csv", "r.html"):
        Path(name).write_bytes((FIXTURES / "rules-v1.dmodel").read_bytes())
    before = {path: path.read_bytes() for path in folder.iterdir()}
    yield folder
    folder.chmod(0o700)
    assert {path: path.read_bytes() for path in before} == before


def command(line, before=""):
    script = (
        f"import sys, os, resource, signal, engine.cli.train, main\n{before}\nmain.main_and_exit()"
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run(
        [sys.executable, "-c", script, *line.split()],
        capture_output=True,
        text=True,
        env=environment,
    )


PROJECT = FIXTURES / "correction-v2.discern"
SAVES = [
    "train t.csv --target y --seconds 0.2 --out m.dmodel",
    f"export {PROJECT} --project p.discern",
    f"export {PROJECT} --report r.html",
    f"predict {FIXTURES / 'rules-v1.dmodel'} {FIXTURES / 'rules-v1.csv'} --out s.csv",
]


@on_unix
@pytest.mark.parametrize("line", SAVES[:2])
def test_a_kill_in_mid_save_leaves_the_old_file_whole(work, line):
    killed = command(line, "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)")
    assert killed.returncode == -signal.SIGKILL


@on_unix
@pytest.mark.parametrize("line", SAVES)
def test_a_disk_that_fills_up_is_named_and_leaves_no_trace(work, line, capsys, monkeypatch):
    import resource

    # A late import must not leave its cached bytecode cut short.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (900, usual[1]))
    try:
        status = run(line.split())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (status, capsys.readouterr().err.splitlines()[-1][:11]) == (2, "Cannot save")
    assert len(list(work.iterdir())) == 5


@pytest.mark.parametrize("line", SAVES)
def test_a_read_only_folder_is_refused_before_any_work(work, line, capsys, monkeypatch):
    work.chmod(0o500)
    if os.access(work, os.W_OK):
        # The superuser may write anywhere.
        monkeypatch.setattr("os.access", lambda *_: False)
    assert run(line.split()) == 2
    assert capsys.readouterr().err.strip().endswith("is read-only.")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_running_out_of_memory_is_a_sentence(work):
    words = np.random.default_rng(0).integers(600, size=(60_000, 6)).astype(str)
    notes = ["w" + " w".join(row) for row in words]
    pd.DataFrame({"note": notes, "y": np.arange(60_000) % 2}).to_csv("big.csv", index=False)
    limit = """
from engine import study
prepare = study.prepare
def starved(*given):
    size = int(open("/proc/self/statm").read().split()[0]) * 4096
    resource.setrlimit(resource.RLIMIT_AS, (size + 60_000_000,) * 2)
    return prepare(*given)
study.prepare = starved
"""
    done = command("train big.csv --target y --out m.dmodel", limit)
    assert (done.returncode, done.stderr.splitlines()[-1][:25]) == (1, "Discern ran out of memory")
    assert "Traceback" not in done.stderr


@on_unix
def test_a_command_ends_before_a_shutdown_could_abort_it(work):
    done = command("inspect t.csv --json", "import atexit; atexit.register(os.abort)")
    assert (done.returncode, json.loads(done.stdout)["rows"]) == (0, 300)


def test_memory_running_out_for_one_member_costs_no_other(monkeypatch, capsys, work):
    def fail(_):
        raise MemoryError

    monkeypatch.setattr("engine.learners.network.NetworkLearner.advance", fail)
    assert run(["train", "t.csv", "--target=y", "--seconds=2", "--out=new.dmodel", "--json"]) == 0
    assert "ran out of memory" in json.loads(capsys.readouterr().out)["cautions"][0]
