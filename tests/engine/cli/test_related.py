import json
import shlex
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from order_tables import shop
from sklearn.metrics import roc_auc_score

from engine.cli.run import run
from engine.tables import limits

TRAIN = "train customers.csv --target left --metric auc --method scorecard --seconds 0.4 --folds 3"
RELATED = "--related orders.csv --on customer --dated order_date --as-of snapshot"


def write_shop(n_customers, seed=0, prefix=""):
    customers, orders = shop(n_customers, seed)
    customers.to_csv(f"{prefix}customers.csv", index=False)
    orders.to_csv(f"{prefix}orders.csv", index=False)
    return customers, orders


@pytest.fixture
def refusal(capsys):
    def run_for_sentence(line):
        capsys.readouterr()
        assert run(shlex.split(line)) == 2
        (sentence,) = capsys.readouterr().err.splitlines()
        return sentence

    return run_for_sentence


def test_the_shown_score_is_a_fresh_samples_though_later_orders_give_the_label_away(ask):
    write_shop(2000)
    customers, orders = write_shop(4000, seed=1, prefix="new_")
    both = orders.merge(customers)
    is_later = both.order_date >= both.snapshot
    assert set(both.customer[is_later]) == set(customers.customer[customers.left == "no"])
    # On the day of a real prediction, the later orders have not been placed.
    orders[~is_later].to_csv("new_orders.csv", index=False)
    ask(f"{TRAIN} {RELATED} --out m.dmodel")
    shown = ask("predict m.dmodel new_customers.csv --related new_orders.csv --out s.csv")
    scored = pd.read_csv("s.csv")
    fresh = roc_auc_score(scored.left == "yes", scored.p_yes)
    assert fresh > 0.7 and shown["expected_auc"] == pytest.approx(fresh, abs=0.03)


def test_a_model_asks_for_its_tables_and_holds_none_of_their_rows(ask, refusal, monkeypatch):
    customers, orders = write_shop(400)
    ask(f"{TRAIN} {RELATED} --out m.dmodel")
    with zipfile.ZipFile("m.dmodel") as archive:
        held = b"".join(map(archive.read, archive.namelist()))
    assert b"C0-" not in held and b"PAR1" not in held
    for command in ("predict --out s.csv", "evaluate", "explain --row 2"):
        line = f"{command} m.dmodel customers.csv"
        assert "related rows from “orders”" in refusal(line)
        ask(f"{line} {RELATED}")
    line = "predict m.dmodel customers.csv --related orders.csv"
    assert "as it was in training" in refusal(f"{line} --on age --out s.csv")
    assert "orders.csv" in refusal(f"{line} --out orders.csv")
    whole = pd.read_csv("s.csv")
    assert whole.customer.tolist() == customers.customer.tolist()

    customers.assign(snapshot=customers.snapshot.mask(customers.index == 3)).to_csv("holed.csv")
    ask("predict m.dmodel holed.csv --related orders.csv --out holed_scored.csv")
    review = pd.read_csv("holed_scored.csv").review.fillna("")
    assert np.flatnonzero(review.str.contains("no key or date for orders")).tolist() == [3]

    some = customers[::-7]
    some.to_csv("some.csv", index=False)
    orders[orders.customer.isin(some.customer)].to_parquet("export.parquet")
    monkeypatch.setattr(limits, "PIECE_BYTES", 400)
    said = ask("predict m.dmodel some.csv --related export.parquet --out part.csv")["notices"]
    np.testing.assert_array_equal(pd.read_csv("part.csv").p_yes, whole.p_yes[::-7])
    assert any(f"of {len(some)} rows have a match" in notice["text"] for notice in said)


def test_a_project_opens_without_its_files_but_wants_new_ones_for_new_rows(ask, refusal):
    write_shop(200)
    write_shop(150, seed=1, prefix="new_")
    ask(f"{TRAIN} {RELATED} --holdout 0.2 --out m.dmodel --project p.discern")
    ask("predict p.discern customers.csv --related orders.csv --out before.csv")
    Path("customers.csv").unlink()
    Path("orders.csv").unlink()
    ask("predict p.discern --out own.csv")
    before, own = pd.read_csv("before.csv"), pd.read_csv("own.csv")
    assert "held_out" in set(own.scored_as) and own.p_yes.equals(before.p_yes)
    ask("replay p.discern --out again.dmodel")
    for name in ("m", "again"):
        ask(f"predict {name}.dmodel new_customers.csv --related new_orders.csv --out {name}.csv")
    assert Path("m.csv").read_text() == Path("again.csv").read_text()
    assert "“orders”" in refusal("predict p.discern new_customers.csv --out s.csv")
    rerun = "rerun p.discern new_customers.csv --out new.dmodel --project new.discern"
    assert "“orders”" in refusal(rerun)
    ask(f"{rerun} --related new_orders.csv")
    Path("new_orders.csv").unlink()
    assert ask("predict new.discern --out s.csv")["rows"] == 150


def test_a_model_of_one_date_asks_for_the_next(ask, refusal):
    customers, _ = write_shop(200)
    ask(f"{TRAIN} --related orders.csv --as-of 2023-10-01 --out m.dmodel --project p.discern")
    line = "predict p.discern customers.csv --related orders.csv"
    assert "before 2023-10-01; give the date" in refusal(f"{line} --out s.csv")
    assert "held_out" in ask(f"{line} --as-of 2023-10-01 --out s.csv")["scored_as"]
    assert not ask(f"{line} --as-of 2024-01-01 --out day.csv")["scored_as"]
    customers.assign(today="2024-01-01").to_csv("customers.csv", index=False)
    ask(f"{line} --as-of today --out column.csv")
    assert pd.read_csv("day.csv").p_yes.equals(pd.read_csv("column.csv").p_yes)


def test_details_go_with_the_table_before_them(capsys):
    customers, orders = write_shop(60)
    customers.assign(branch=customers.age % 3).to_csv("customers.csv", index=False)
    with pd.ExcelWriter("book.xlsx") as book:
        orders.to_excel(book, sheet_name="Sales", index=False)
        pd.DataFrame({"no": [0, 1, 2], "town": [5, 6, 7]}).to_excel(
            book, sheet_name="Shops", index=False
        )
    line = """inspect customers.csv --target left --as-of snapshot --json
        --related book.xlsx --related-sheet Sales --related-ignore channel
        --related home=book.xlsx --related-sheet Shops --on branch=no
        --kind "home: town=category" """
    assert run(shlex.split(line)) == 0
    facts = json.loads(capsys.readouterr().out)
    kinds = {column["name"]: column["kind"] for column in facts["columns"]}
    assert facts["rows"] == 60 and not [name for name in kinds if "channel" in name]
    assert (kinds["Sales: total amount"], kinds["home: town"]) == ("number", "category")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--related orders.csv", "--as-of COL or --as-of 2024-01-31"),
        ("--related orders.csv --on customer --dated order_date", "--as-of none"),
        ("--as-of snapshot", "name its file"),
        ("--related absent.csv", "absent.csv"),
        ("--related orders.csv --on customer --on age", "give it once"),
        ("--related orders.csv --on age=customer --as-of snapshot", "No key matches"),
    ],
)
def test_a_mistake_gets_one_sentence(refusal, options, said):
    write_shop(40)
    assert said in refusal(f"{TRAIN} --out m.dmodel {options}")
    assert not Path("m.dmodel").exists()
