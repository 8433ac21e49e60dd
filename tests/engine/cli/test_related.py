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


def test_an_as_of_date_in_digits_is_a_date_and_scored_forward_if_the_table_changes(ask):
    customers, orders = write_shop(600)
    is_late = customers.snapshot > customers.snapshot.median()
    left = np.where((customers.age > 50) ^ is_late, "yes", "no")
    customers = customers.assign(snapshot=customers.snapshot.dt.strftime("%Y%m%d"), left=left)
    for old, new in (("2023", "98"), ("2024", "99")):
        customers["snapshot"] = customers.snapshot.str.replace(f"^{old}", new, regex=True)
    customers.to_csv("customers.csv", index=False)
    orders.assign(order_date=orders.order_date - pd.DateOffset(years=25)).to_csv(
        "orders.csv", index=False
    )
    for more, kind in (("", "date"), ("--where snapshot>0", "number")):
        facts = ask(f"inspect customers.csv --target left {RELATED} {more}")
        assert {c["name"]: c["kind"] for c in facts["columns"]}["snapshot"] == kind
        assert any("forward in time" in notice["text"] for notice in facts["notices"])


def test_another_as_of_date_also_stands_for_trainings_where_that_is_an_input(ask, refusal):
    customers, _ = write_shop(200)
    months = customers.snapshot.dt.month
    customers.assign(left=np.where(months == 12, "yes", "no")).to_csv("customers.csv", index=False)
    steps = f"{RELATED} --derive month=MONTH(snapshot) --input month --input snapshot"
    ask(f"train customers.csv --target left --seconds 0.4 {steps} --out m.dmodel")
    bare = customers.drop(columns="snapshot")
    bare.to_csv("bare.csv", index=False)
    bare.assign(today="2023-12-05").to_csv("today.csv", index=False)
    bare.assign(snapshot="2023-12-05").to_csv("own.csv", index=False)
    line = "predict m.dmodel {}.csv --related orders.csv --out s.csv"
    assert "“snapshot”" in refusal(line.format("bare"))
    found = []
    for name, more in (("own", ""), ("bare", "--as-of 2023-12-05"), ("today", "--as-of today")):
        ask(f"{line.format(name)} {more}")
        found.append(pd.read_csv("s.csv").p_yes.tolist())
    assert found[0] == found[1] == found[2]


def test_a_related_file_with_only_its_header_has_no_rows_for_any_key(ask, refusal):
    customers, orders = write_shop(200)
    shops = pd.DataFrame({"age": range(18, 80), "band": [*"ab"] * 31, "rent": range(62)})
    shops.to_csv("shops.csv", index=False)
    line = f"{RELATED} --related shops.csv --on age"
    ask(
        f"train customers.csv --target left --seconds 0.4 {line} --out m.dmodel --project p.discern"
    )
    line = "predict m.dmodel customers.csv --out s.csv --related orders={} --related shops={}"
    orders.assign(customer="C-none").to_csv("others.csv", index=False)
    shops[:1].assign(age=5).to_csv("far.csv", index=False)
    ask(line.format("others.csv", "far.csv"))
    unmatched = pd.read_csv("s.csv")
    orders[:0].to_csv("none.csv", index=False)
    shops[:0].to_parquet("none.parquet")
    said = ask(line.format("none.csv", "none.parquet"))["notices"]
    assert pd.read_csv("s.csv").equals(unmatched)
    assert any(notice["text"].startswith(f"0 of {len(customers)} rows") for notice in said)
    assert "no rows" in refusal(line.format("none.parquet", "far.csv"))
    rerun = "rerun p.discern customers.csv --out n.dmodel --related shops.csv"
    assert "empty" in refusal(f"{rerun} --related orders=none.csv")


def inputs_of(line, capsys):
    assert run([*shlex.split(line), "--json"]) == 0
    columns = json.loads(capsys.readouterr().out)["columns"]
    return {column["name"] for column in columns if column["role"] == "input"}


def test_rows_that_the_target_is_counted_from_give_no_inputs(capsys):
    write_shop(300)
    line = f"""inspect customers.csv {RELATED} --related all=orders.csv --on customer --dated none
        --derive 'gone="all: count" = "orders: count"' --target gone """
    inputs = inputs_of(line, capsys)
    assert "orders: mean amount" in inputs and not [n for n in inputs if n.startswith("all: ")]
    assert "all: mean items" in inputs_of(f"{line} --input 'all: mean items'", capsys)


def test_a_table_that_is_related_to_itself_does_not_summarise_its_own_answers(capsys):
    customers, _ = write_shop(300)
    customers.assign(house=np.arange(300) // 3).drop(columns="snapshot").to_csv(
        "all.csv", index=False
    )
    for target in ("--target left", "--derive \"gone=left = 'yes'\" --target gone"):
        inputs = inputs_of(f"inspect all.csv --related all.csv --on house {target}", capsys)
        assert "all: mean age" in inputs and not [name for name in inputs if "left" in name]
