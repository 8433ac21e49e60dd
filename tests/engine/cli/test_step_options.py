import json
import shlex
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from loan_steps import loans
from reports import Page

from engine.cli.parser import build_parser
from engine.cli.run import run

STEPS = (
    "--where 'income > 0' --mark-gap age=-999 --recode region:north,east=upland "
    "--derive 'burden=debt / income' --derive 'late=days > 30' --stack more.csv --target late"
)
QUICK = "--method scorecard --seconds 0.2 --out m.dmodel"


@pytest.fixture(autouse=True)
def files(frame):
    for seed, (name, rows) in enumerate({"loans": 200, "more": 100, "new": 150}.items()):
        loans(rows, seed).to_csv(f"{name}.csv", index=False)


@pytest.fixture
def ask(capsys):
    def run_for_json(line):
        assert run([*shlex.split(line), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run_for_json


def kinds(facts):
    return [step["step"] for step in facts["steps"]]


def test_inspect_lists_the_steps_in_their_order_with_files_first(ask):
    facts = ask(f"inspect loans.csv {STEPS} --derive 'old=age > 60' --kind old=number")
    assert kinds(facts) == ["stack", "filter", "gaps", "recode", "derive", "derive", "derive"]
    columns = {column["name"]: column for column in facts["columns"]}
    both = pd.concat([loans(200, 0), loans(100, 1)])
    assert facts["rows"] == 300 and sum(facts["classes"].values()) == (both.income > 0).sum()
    assert columns["old"]["mean"] == pytest.approx((both.age[both.age > 0] > 60).mean())
    assert (columns["region"]["distinct"], columns["days"]["role"]) == (3, "ignored")


def test_every_command_repeats_the_steps(ask):
    trained = ask(f"train loans.csv {STEPS} {QUICK} --test new.csv --project p.discern")
    new = loans(150, 2)
    inside = new.income > 0
    tested = ask("evaluate m.dmodel new.csv --report r.html")
    assert (tested["rows"], tested["outside_filter"]) == (inside.sum(), (~inside).sum())
    assert tested["auc"] == pytest.approx(ask("evaluate p.discern")["auc"])
    prose = " ".join(Page(Path("r.html").read_text()).texts)
    assert "The target, “late”, was worked out as days > 30." in prose
    assert "“north”, “east” became “upland”" in prose

    assert ask("predict m.dmodel new.csv --out o.csv")["steps"] == trained["steps"]
    one = ask("explain m.dmodel new.csv --row 3")
    assert one["probabilities"]["true"] == pytest.approx(pd.read_csv("o.csv").p_true[2])
    assert ask("explain m.dmodel new.csv")["columns"][0]["name"] == "burden"

    own, both = ask("predict p.discern --out o.csv"), pd.concat([loans(200, 0), loans(100, 1)])
    written = pd.read_csv("o.csv")
    assert own["rows"] == 300 and np.array_equal(written.region, both.region)
    assert np.array_equal(written.scored_as == "held_out", both.income > 0)
    both.to_csv("both.csv", index=False)
    assert ask("predict p.discern both.csv --out o.csv")["scored_as"] == own["scored_as"]

    with zipfile.ZipFile("m.dmodel") as archive:
        assert b"PAR1" not in archive.read("arrays.bin")
    Path("more.csv").unlink()
    assert ask("replay p.discern --out m.dmodel")["identical"]
    assert ask("rerun p.discern loans.csv --out m.dmodel")["steps"] == trained["steps"]
    again = ask("rerun p.discern both.csv --unstack --where 'debt > 900' --out m.dmodel")
    assert kinds(again) == [*kinds(trained)[1:], "filter"]


def test_rerun_and_a_final_test_name_a_missing_source(ask, capsys):
    ask(f"train loans.csv {STEPS} {QUICK} --ignore debt --project p.discern")
    loans().drop(columns="debt").to_csv("less.csv", index=False)
    for line in (
        "rerun p.discern less.csv --out m.dmodel",
        f"train loans.csv {STEPS} {QUICK} --ignore debt --test less.csv",
    ):
        assert run(shlex.split(line)) == 2
        assert "lacks “debt”" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--where 'income > 1000000'", "leaves no rows"),
        ("--where 'wage > 0'", "wage"),
        ("--derive 'b=a * 2' --derive 'a=debt * 2'", "“a”"),
        ("--derive 'income >= 0'", "NAME=FORMULA"),
        ("--recode region=north", "COL:A,B,…=NEW"),
        ("--mark-gap age", "COL=A,B,…"),
        ("--stack t.csv", "cannot be stacked"),
        ("--stack loans.csv", "the table itself"),
        ("--stack more.csv --report more.csv", "more.csv"),
    ],
)
def test_a_bad_option_gets_one_line_and_saves_nothing(capsys, options, words):
    assert run(shlex.split(f"train loans.csv --target days {options} --out m.dmodel")) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line and not Path("m.dmodel").exists()


def test_names_and_values_with_marks_in_them_are_quoted():
    options = "--recode", '"a: b":"x, y","=5",z=<=5', "--derive", '"a=b" = c = 1'
    given = build_parser().parse_args(["inspect", "t.csv", *options])
    assert [each.values for each in given.step_options] == [
        ("a: b", dict.fromkeys(["x, y", "=5", "z"], "<=5")),
        ("a=b", "c = 1"),
    ]


def test_steps_know_codes_whose_leading_zeros_a_spreadsheet_dropped(ask):
    random = np.random.default_rng(0)
    plan, area = random.choice(["01", "02", "03", "10"], 300), random.choice(["007", "150"], 300)
    frame = pd.DataFrame({"plan": plan, "area": area, "x": random.random(300).round(2)})
    frame["y"] = np.where((plan < "03") & (area == "007"), "yes", "no")
    frame.to_csv("t.csv", index=False)
    pd.read_csv("t.csv").astype({"plan": float}).to_csv("saved.csv", index=False)
    steps = "--recode plan:01,02=low --mark-gap plan=03 --derive zone=LEFT(area,1) --ignore area"
    steps += " --target y --kind plan=category --kind area=category"
    ask(f"train t.csv {steps} --seconds 0.4 --out m.dmodel --project p.discern")
    for name in ("t", "saved"):
        ask(f"predict m.dmodel {name}.csv --out {name}_scored.csv")
    own, saved = (pd.read_csv(f"{name}_scored.csv", dtype=str) for name in ("t", "saved"))
    assert saved.p_yes.equals(own.p_yes) and saved.prediction.equals(saved.y)
    assert set(saved.area) == {"7", "150"}

    def n_values(line):
        columns = ask(f"inspect t.csv {steps} {line}")["columns"]
        return {column["name"]: column.get("distinct") for column in columns}

    assert n_values("--stack saved.csv") == n_values("")
    ask("rerun p.discern saved.csv --out n.dmodel --project n.discern")
    ask("predict n.discern --out again.csv")
    again = pd.read_csv("again.csv", dtype=str)
    assert set(again.zone) == {"0", "1"} and again.prediction.equals(again.y)


def test_a_fault_in_a_stacked_file_names_it(capsys):
    Path("more.csv").touch()
    assert run(["inspect", "t.csv", "--stack", "more.csv"]) == 2
    assert "“more.csv”" in capsys.readouterr().err
