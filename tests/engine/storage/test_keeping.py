"""Files are known by their content, and no save costs anyone else's work."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from engine.base.errors import InputError
from engine.base.files import ChangedElsewhere, Watched, replacing, write_bytes
from engine.base.manifest import kind_to_open
from engine.cli.run import run
from engine.storage.project_file import open_project

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    for suffix, name in ((".discern", "churn.v1"), (".dmodel", "model"), (".csv", "t.csv")):
        shutil.copyfile(FIXTURES / f"correction-v2{suffix}", name)


def test_the_content_counts_before_the_name():
    shutil.copyfile("model", "m.discern")
    shutil.copyfile("churn.v1", "p.csv")
    Path("cut.discern").write_bytes(Path("churn.v1").read_bytes()[:500])
    names = "m.discern", "p.csv", "cut.discern", "t.csv", "absent"
    kinds = [kind_to_open(Path(name)) for name in names]
    assert kinds == ["model", "project", "project", "table", "table"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("inspect churn.v1", "is a Discern project, not a table"),
        ("train model --target y --out m.dmodel", "is a Discern model, not a table"),
        ("rerun churn.v1 model --out m.dmodel", "is a Discern model, not a table"),
        ("export model --report r.html", "needs a project, and “model” is a model"),
        ("explain model churn.v1", "is a Discern project, not a table"),
        ("train t.csv --target y --out churn.v1", "is a project"),
    ],
)
def test_a_file_of_another_kind_is_called_what_it_is(line, message, capsys):
    assert run(line.split()) == 2
    assert message in capsys.readouterr().err


def test_a_project_of_any_name_is_saved_over_itself():
    assert run(["export", "churn.v1", "--decide=0.5", "--project=churn.v1"]) == 0
    assert open_project(Path("churn.v1")).result.model.policy.decided == 0.5


@pytest.mark.parametrize(
    "line",
    [
        "train absent.csv --target y --out o.dmodel",
        "train absent.csv --target y --out m.dmodel --project o.discern",
        "train absent.csv --target y --out m.dmodel --report o.html",
        "train absent.csv --target y --out m.dmodel --method rules --rules o.xlsx",
        "predict model absent.csv --out o.parquet",
        "diagnose absent.csv --target y --suspects o.csv",
    ],
)
def test_a_read_only_output_is_refused_before_the_table_is_read(line, capsys):
    (path := Path(line.split()[-1])).write_text("mine")
    path.chmod(0o444)
    assert run(line.split()) == 2
    assert "the file is read-only" in capsys.readouterr().err
    assert path.read_text() == "mine"


def test_a_file_that_turns_read_only_in_mid_save_is_kept():
    write_bytes(path := Path("o"), b"mine")
    with pytest.raises(InputError, match="read-only"), replacing(path):
        path.chmod(0o444)
    assert path.read_bytes() == b"mine"


def test_of_many_who_save_at_once_only_one_succeeds():
    write_bytes(path := Path("p"), b"old")
    watchers = [Watched(path) for _ in range(8)]

    def save(number):
        try:
            with replacing(path, watchers[number]) as file:
                file.write(b"%d" % number)
        except ChangedElsewhere:
            return None
        return b"%d" % number

    with ThreadPoolExecutor(8) as pool:
        assert list(filter(None, pool.map(save, range(8)))) == [path.read_bytes()]
    assert not list(Path().glob(".*"))


def test_a_command_keeps_both_when_the_project_changes_under_it(monkeypatch, capsys):
    theirs = (FIXTURES / "rules-v1.discern").read_bytes()

    def choose(_, result, __):
        Path("churn.v1").write_bytes(theirs)
        return result

    monkeypatch.setattr("engine.training.delivery.choose", choose)
    assert run(["export", "churn.v1", "--use=any", "--decide=0.5", "--project=churn.v1"]) == 2
    assert "“churn.v1 (2).discern”" in capsys.readouterr().err
    assert Path("churn.v1").read_bytes() == theirs
    assert open_project(Path("churn.v1 (2).discern")).result.model.policy.decided == 0.5
