"""A prediction depends on the row and the model, and every cell comes out as it went in."""

import datetime
import functools
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import MethodName, ReadOptions, TargetSpec, TrainSettings
from engine.inference.scoring import score_table
from engine.inference.streaming import score_file
from engine.storage.model_file import load_model, save_model
from engine.tables import limits
from engine.tables.audit.problem import audit
from engine.tables.encoding.encoders import encode
from engine.tables.reading.formats import blocks, delimited
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

CASES = Path(__file__).parents[2] / "cases" / "scoring"
EXPORTS = (".csv", ".tsv", ".xlsx", ".parquet")


@functools.cache
def model_of(path):
    path = CASES / path
    table = read_table(Source.file(path))
    settings = TrainSettings(MethodName.ENSEMBLE, seconds=0.001, columns="all", cores=1)
    return study.train(audit(table, TargetSpec(table.names[-1])), settings).model


def scored(model, path):
    return score_table(model, Source.file(CASES / path))


def features(found):
    return encode(found.model.encoders, found.inputs, np.arange(found.table.rows)).matrix


def of_text(model, text):
    return score_table(model, Source("rows", text=text))


def exported(model, path, out):
    score_file(model, Source.file(CASES / path), ReadOptions(), out, Monitor())
    return out


def said(found):
    return " ".join(notice.text for notice in found.notices)


@pytest.mark.parametrize(
    ("train", "rows", "values"),
    [
        ("mill0.csv", "mill_new.csv", [2.5e6] * 4),
        ("kg.csv", "kg_new.csv", [55, 121 * 0.45359237]),
        ("de2.tsv", "de_one.tsv", [4200]),
        ("de2.tsv", "de_two.tsv", [4200, 900]),
        ("frac.csv", "frac_one.csv", [0.01]),
        ("frac.csv", "frac_two.csv", [0.01, 0.4]),
        ("pct.csv", "pct_one.csv", [1]),
        ("pct.csv", "pct_two.csv", [1, 40]),
        ("sav_train.sav", "sav_score.sav", [10, 10, 0, 0, 9, 3]),
        ("sav_train.sav", "sav_score.csv", [10, 10, 0, 0, 9, 3]),
    ],
)
def test_new_rows_are_read_in_the_models_conventions(train, rows, values):
    np.testing.assert_allclose(scored(model_of(train), rows).inputs[0].values, values)


@pytest.mark.parametrize(
    ("train", "rows", "count"),
    [
        ("credit.csv", "credit_new.csv", 5),
        ("credit.csv", "credit_new2.csv", 4),
        ("credit.csv", "credit_new3.csv", 3),
        ("rev.csv", "rev_new.csv", 50),
    ],
)
def test_as_many_rows_come_out_as_went_in(tmp_path, train, rows, count):
    found = pd.read_csv(exported(model_of(train), rows, tmp_path / "out.csv"), dtype=str)
    given = pd.read_csv(CASES / rows, dtype=str)
    assert len(found) == count
    pd.testing.assert_frame_equal(found.iloc[:, :2].set_axis(given.columns, axis=1), given)


def test_a_total_is_flagged_and_kept():
    found = of_text(model_of("mill0.csv"), "revenue,x\n" + "1000,0.5\n" * 8 + "Total,4\n")
    assert ["total" in review for review in found.review] == [False] * 8 + [True]


@pytest.mark.parametrize("rows", ["types_zip_stripped.csv", "types_bool_int.csv"])
def test_categories_respelled_by_a_spreadsheet_still_match(rows):
    model = model_of("types_train.csv")
    original = features(scored(model, "types_train.csv"))[:60]
    np.testing.assert_array_equal(features(scored(model, rows)), original)


def test_a_file_overrides_the_decimal_mark_only_by_proof_and_says_so():
    model = model_of("de2.tsv")
    english = of_text(model, "preis\tflaeche\n4,200\t12.5\n")
    assert english.inputs[0].values.tolist() == [4200]
    assert "another decimal mark" in said(english)
    assert not of_text(model, "preis\tflaeche\tother\n4.200\t12\t0.25\n").notices
    with_slip = of_text(model, "preis\tflaeche\n4.200\t30\n3.900\t12.5\n")
    assert with_slip.inputs[0].values.tolist() == [4200, 3900]
    assert with_slip.inputs[1].values.tolist() == [30, 12.5]


def test_one_row_is_read_in_the_training_files_encoding(tmp_path):
    rows = "".join(f"{n},{('юг', 'север', 'запад')[n % 3]},{n % 2}\n" for n in range(60))
    (tmp_path / "t.csv").write_text("номер,регион,итог\n" + rows, "cp1251")
    model = model_of(tmp_path / "t.csv")
    for encoding in ("cp1251", "utf-8", "utf-16"):
        (tmp_path / "one.csv").write_text("регион,x\nюг,1\n", encoding)
        assert scored(model, tmp_path / "one.csv").review.tolist() == [""]


def test_a_model_given_as_the_table_is_called_a_model(tmp_path):
    save_model(model_of("kg.csv"), tmp_path / "m")
    with pytest.raises(InputError, match="model, not a table"):
        scored(model_of("kg.csv"), tmp_path / "m")


def test_fractions_under_a_model_of_percentages():
    model = model_of("pct.csv")
    for rows, values in (("0.41,0\n", [41]), ("0.41,0\n40,0\n", [41, 40])):
        found = of_text(model, "utilisation,x\n" + rows)
        assert found.inputs[0].values.tolist() == values
        assert "fractions" in said(found)
    assert "uncertain unit" in of_text(model, "utilisation,x\n0.5,0\n40.2,0\n").review[0]


def test_an_amount_in_an_alien_unit_is_flagged():
    assert "unreadable" in of_text(model_of("kg.csv"), "weight,x\n55 cm,0\n").review[0]
    assert "uncertain unit" in of_text(model_of("mill0.csv"), "revenue,x\n55 kg,0\n").review[0]


def awkward_rows(count, seed):
    """The same rows as typed in Germany, and with types."""
    random = np.random.default_rng(seed)
    when = pd.Timestamp("2021", tz="Europe/Berlin") + pd.to_timedelta(
        random.integers(9000, size=count), "h"
    )
    typed = pd.DataFrame(
        {
            "price": random.integers(800, 9000, count),
            "ratio": random.integers(1001, 9000, count) / 1000,
            "share": random.integers(1, 999, count) / 10,
            "mass": random.integers(40, 120, count),
            "day": when.date,
            "when": when,
            "spent": pd.to_timedelta(random.integers(200_000, size=count), "s"),
            "zip": random.choice(["01234", "06520", "10001"], count),
            "member": random.random(count) < 0.5,
            "gene": random.choice(["AA", "Aa", "aa"], count),
            "sign": random.choice(["+", "-", "=x"], count),
            "y": random.choice(["+", "-"], count),
        }
    )
    seconds = typed.spent.dt.total_seconds().astype(int)
    text = typed.assign(
        price=[f"{price:,}".replace(",", ".") for price in typed.price],
        ratio=[str(ratio).replace(".", ",") for ratio in typed.ratio],
        share=[f"{share}%".replace(".", ",") for share in typed.share],
        mass=[f"{mass} kg" for mass in typed.mass],
        day=when.strftime("%m/%d/%y"),
        spent=[f"{s // 3600}:{s // 60 % 60:02d}:{s % 60:02d}" for s in seconds],
    )
    return text, typed


@pytest.fixture(scope="module", params=["text", "typed"])
def awkward_model(request, tmp_path_factory):
    """Through its file, which must hold every convention."""
    folder, (text, typed) = tmp_path_factory.mktemp("model"), awkward_rows(200, seed=0)
    if request.param == "text":
        text.to_csv(folder / "t", sep="\t", index=False)
    else:
        text.assign(when=typed.when, spent=typed.spent, member=typed.member).to_parquet(
            folder / "t"
        )
    save_model(model_of(folder / "t"), folder / "m.dmodel")
    model = load_model(folder / "m.dmodel")
    assert len(model.columns_used) == 11
    return model


@pytest.mark.parametrize("seed", [1, 2])
def test_a_row_scores_alike_alone_in_pieces_and_through_every_format(
    awkward_model, tmp_path, monkeypatch, seed
):
    model, (text, typed) = awkward_model, awkward_rows(300, seed)
    text.to_csv(tmp_path / "text.tsv", sep="\t", index=False)
    batch = scored(model, tmp_path / "text.tsv")
    expected = features(batch)
    assert not np.isnan(expected).any()

    def check(path, rows=slice(None)):
        found = scored(model, path)
        np.testing.assert_allclose(features(found), expected[rows], atol=1e-4, err_msg=path.name)
        np.testing.assert_allclose(found.probabilities, batch.probabilities[rows], atol=1e-6)
        assert found.summary.labelled == found.table.rows

    for row in range(8):
        text[row : row + 1].to_csv(tmp_path / "one.csv", sep=";\t,|"[row % 4], index=False)
        check(tmp_path / "one.csv", [row])
    typed.to_parquet(tmp_path / "typed.parquet")
    text.astype({"when": str}).to_excel(
        tmp_path / "text.xlsx",
        index=False,
        engine_kwargs={"options": {"strings_to_formulas": False}},
    )
    for name in ("text.tsv", "typed.parquet", "text.xlsx"):
        check(tmp_path / name)
        for suffix in EXPORTS:
            check(exported(model, tmp_path / name, tmp_path / f"{name}{suffix}"))
    monkeypatch.setattr(limits, "PIECE_BYTES", 3000)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(delimited, "_HEAD_BYTES", 2000)
    pieces = pd.read_parquet(exported(model, tmp_path / "text.tsv", tmp_path / "pieces.parquet"))
    np.testing.assert_allclose(pieces[["p_+", "p_-"]], batch.probabilities, atol=1e-6)


def test_cells_shown_as_percentages_score_as_those_typed_so(tmp_path):
    model, book = model_of("pct.csv"), openpyxl.Workbook()
    book.active.append(["utilisation", "x"])
    book.active.append([1, 0.1])
    book.active["A2"].number_format = "0%"
    book.save(tmp_path / "t.xlsx")
    paths = [exported(model, tmp_path / "t.xlsx", tmp_path / f"out{suffix}") for suffix in EXPORTS]
    for path in (tmp_path / "t.xlsx", *paths):
        assert scored(model, path).inputs[0].values.tolist() == [100]


def cells_of(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pydict()
    columns = zip(*openpyxl.load_workbook(path).active.values, strict=True)
    return {name: cells for name, *cells in columns}


@pytest.mark.parametrize("suffix", [".xlsx", ".parquet"])
def test_codes_pass_through_as_typed_and_numbers_as_numbers(tmp_path, suffix):
    found = cells_of(exported(model_of("credit.csv"), "typed.csv", tmp_path / f"t{suffix}"))
    given = pd.read_csv(CASES / "typed.csv", dtype=str).to_dict("list")
    assert {name: list(map(str, found[name])) for name in given} == given
    assert found["income"] == [50, 60]


@pytest.mark.parametrize("suffix", [".xlsx", ".parquet"])
def test_amounts_with_closing_zeros_or_gaps_stay_numbers(tmp_path, suffix):
    (tmp_path / "t.csv").write_text("income,credit,paid,n\n50,Good,12.50,NA\n60,Poor,0.57,1e-05\n")
    found = cells_of(exported(model_of("credit.csv"), tmp_path / "t.csv", tmp_path / f"o{suffix}"))
    assert found["paid"] == [12.5, 0.57]
    assert found["n"] == ["NA" if suffix == ".xlsx" else None, 1e-5]


TYPED = {
    "id": pa.array([Decimal("123456789012345678")]),
    "long": pa.array([123456789012345679]),
    "amount": pa.array([Decimal("0.57")]),
    "single": pa.array([5.1], pa.float32()),
    "code": pa.array(["123"]),
    "flag": pa.array([True]),
    "day": pa.array([datetime.date(2021, 3, 4)]),
    "old": pa.array([datetime.date(1850, 3, 4)]),
    "moment": pa.array([datetime.datetime(2021, 3, 4, 5, 6, 7)]),
    "clock": pa.array([datetime.time(5, 6, 7)]),
    "spent": pa.array([datetime.timedelta(hours=30, seconds=1)]),
    "tags": pa.array([[1, 2]]),
}


def test_typed_cells_keep_their_types(tmp_path):
    given = pa.table({"income": [50], "credit": ["Good"], **TYPED})
    pq.write_table(given, tmp_path / "t.parquet")
    parquet, workbook, text = (
        exported(model_of("credit.csv"), tmp_path / "t.parquet", tmp_path / f"out{suffix}")
        for suffix in (".parquet", ".xlsx", ".csv")
    )
    assert pq.read_table(parquet).select(given.column_names).to_pydict() == given.to_pydict()
    assert [cells_of(workbook)[name][0] for name in TYPED] == [
        "123456789012345678", "123456789012345679", 0.57, 5.1, "123", True,
        datetime.datetime(2021, 3, 4), "1850-03-04", datetime.datetime(2021, 3, 4, 5, 6, 7),
        datetime.time(5, 6, 7), datetime.timedelta(hours=30, seconds=1), "[1, 2]",
    ]  # fmt: skip
    assert pd.read_csv(text, dtype=str).loc[0, list(TYPED)].tolist() == [
        "123456789012345678", "123456789012345679", "0.57", "5.1", "123", "true", "2021-03-04",
        "1850-03-04", "2021-03-04 05:06:07", "05:06:07", "30:00:01", "[1, 2]",
    ]  # fmt: skip


def test_a_workbooks_cells_keep_their_types_even_in_a_mixed_column(tmp_path):
    rows = [
        ["income", "credit", "when", "flag", "code", "mixed"],
        [50, "Good", datetime.datetime(2021, 3, 4, 5), True, "123", datetime.datetime(2021, 3, 4)],
        ["n/a", "Poor", datetime.datetime(2021, 3, 5), False, "456", "soon"],
        [60.5, "Poor", None, True, "789", 7],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    found = cells_of(exported(model_of("credit.csv"), tmp_path / "t.xlsx", tmp_path / "out.xlsx"))
    assert [[name, *found[name]] for name in rows[0]] == [list(c) for c in zip(*rows, strict=True)]
