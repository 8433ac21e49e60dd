from pathlib import Path

import pytest

from engine.cli.run import run


@pytest.mark.parametrize(
    "line",
    [
        "inspect t.csv",
        "diagnose t.csv --target y",
        "reduce t.csv --target y",
        "compare t.csv --target y --seconds 1",
        "train t.csv --target y --out m.dmodel --seconds 0.3",
    ],
)
def test_text_for_people(capsys, line):
    assert run(line.split()) == 0
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) > 4
    assert "Set aside “key”" in printed.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("inspect absent.csv", "absent.csv"),
        ("inspect t.csv --encoding klingon", "klingon"),
        ("train t.csv --target z --out m.dmodel", "“z”"),
        ("train t.csv --target a --task classes --out m.dmodel", "--ranges"),
        ("train t.csv --target y --out m.dmodel --seconds nan", "--seconds"),
        ("train t.csv --target y --out m.dmodel --metric speed", "log_loss"),
        ("train t.csv --target y --out t.csv", "input file"),
        ("train t.csv --target y --out nowhere/m.dmodel", "nowhere"),
        ("train t.csv --out m.dmodel", "--target"),
        ("predict t.csv t.csv --out s.csv", "not a Discern model"),
        ("predict m.dmodel t.csv --out ./t.csv", "input file"),
        ("inspect t.csv --target y --group y", "no other role"),
        ("trian t.csv", "trian"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(capsys, line, cause):
    before = Path("t.csv").read_bytes()
    assert run(line.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.count("\n") == 1
    assert cause in printed.err
    assert Path("t.csv").read_bytes() == before


def test_an_unexpected_error_goes_to_the_log(capsys, monkeypatch, private_log):
    monkeypatch.setattr("engine.cli.opening.audit", lambda *_: 1 / 0)
    assert run(["inspect", "t.csv"]) == 1
    assert "Traceback" not in capsys.readouterr().err
    assert "Traceback" in private_log.read_text()
