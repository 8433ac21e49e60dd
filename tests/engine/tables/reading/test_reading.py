"""However a table is saved, it reads as the clean one does."""

import csv
import datetime
import gzip
import io
import threading
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from helpers import contents, topics

from engine.base.progress import Monitor, Stopped
from engine.base.settings import Kind, Role
from engine.tables.notices import Topic
from engine.tables.reading.formats.blocks import stoppable
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source

HEADER = ["code", "amount", "rate", "city", "when", "label"]
CITIES = ["Zürich", "São Paulo", "Köln, Nord"]
ROWS = [
    [
        f"{index * 7:05d}",
        1200.5 + 1000 * index,
        None if index == 4 else 2.25 + index,
        CITIES[index % 3],
        datetime.date(2021, 1 + index % 12, 1 + index),
        "Fully Paid" if index % 4 else "Charged Off",
    ]
    for index in range(24)
]
KINDS = ["category", "number", "number", "category", "date", "category"]


def expected():
    def value(cell):
        return (cell - datetime.date(1970, 1, 1)).days if isinstance(cell, datetime.date) else cell

    return [(name, KINDS[at], [value(row[at]) for row in ROWS]) for at, name in enumerate(HEADER)]


def as_text(delimiter=",", header=HEADER, end="\n", gap="", **spellings):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=end)
    writer.writerows([header] if header else [])
    for row in ROWS:
        cells = zip(HEADER, row, strict=True)
        writer.writerow([gap if c is None else spellings.get(name, str)(c) for name, c in cells])
    return text.getvalue()


def continental(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


def with_line(text, position, line):
    lines = text.splitlines()
    return "\n".join([*lines[:position], line, *lines[position:]]) + "\n"


CLEAN = as_text()
VARIANTS = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    **{f"delimiter {mark!r}": as_text(mark) for mark in ";\t|"},
    "crlf": as_text(end="\r\n"),
    "cr": as_text(end="\r"),
    "no final newline": CLEAN.rstrip(),
    "sep line": "sep=;\n" + as_text(";"),
    "decimal commas": as_text(";", amount=continental, rate=continental),
    "thousands": as_text(amount="{:,}".format),
    "thousands spaces": as_text(";", amount=lambda n: f"{n:,}".replace(",", "\xa0")),
    "dollars and percent": as_text(amount="${:,.2f}".format, rate="{}%".format),
    "units": as_text(rate="{} kg".format),
    **{f"gap {gap!r}": as_text(gap=gap) for gap in ("?", "n/a", "#N/A", " ", "NA", "-", "NULL")},
    "titles": "Loan report\nExported:,3 May\n\n" + CLEAN,
    "padded titles": "Loan report,,,,,\n,,,,,\n" + CLEAN,
    "title as wide as the table": "Loans, north, Q1, 2021, 3, 4\n" + CLEAN,
    "filled totals row": CLEAN + "Totals:,304812,5,3,24,24\n",
    "units row": with_line(CLEAN, 1, ",(USD),(%),,,"),
    "footer": CLEAN + "\n\nTotal amount funded in policy code 1: 460296150\n",
    "totals row": CLEAN + "Total,304812,,,,\n",
    "bare totals row": CLEAN + f",{sum(row[1] for row in ROWS)},,,,\n",
    "note amid rows": with_line(CLEAN, 9, "Loans that do not meet the credit policy"),
    "repeated header": with_line(CLEAN, 9, ",".join(HEADER)),
    "blank rows": with_line(with_line(CLEAN, 5, ""), 9, ",,,,,"),
    "blank columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "spaces after commas": CLEAN.replace(",", ", ").replace("Köln,  Nord", "Köln, Nord"),
    "label with a stop": CLEAN.replace("Fully Paid", "Fully Paid.", 2),
    "label case and spaces": CLEAN.replace("Fully Paid", " fully  PAID ", 2),
    **{
        f"dates {spelling}": as_text(when=lambda day, spelling=spelling: day.strftime(spelling))
        for spelling in (
            "%d/%m/%Y",
            "%m/%d/%Y",
            "%d.%m.%Y",
            "%Y/%m/%d",
            "%d %b %Y",
            "%B %d, %Y",
            "%d-%b-%y",
            "%Y%m%d",
            "%Y-%m-%dT00:00:00Z",
            "%Y年%m月%d日",
        )
    },
    "gzip": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_text_variant_reads_as_the_clean_table(read, variant):
    assert contents(read(VARIANTS[variant], "数据 é.txt")) == expected()


@pytest.mark.parametrize("variant", ["decimal commas", "dollars and percent", "dates %d/%m/%Y"])
def test_columns_read_alike_in_slices(read, monkeypatch, variant):
    monkeypatch.setattr("engine.tables.cells.SLICE_CELLS", 2)
    assert contents(read(VARIANTS[variant])) == expected()


def frame():
    return pd.DataFrame(ROWS, columns=HEADER).astype({"when": "datetime64[ns]"})


def workbook_after_notes(path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame(
            {"Notes": ["This workbook lists the loans made during the year."] * 30}
        ).to_excel(book, sheet_name="About", index=False)
        frame().to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)


def zipped(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("readme.txt", "words " * 5000)
        archive.writestr("data/loans.csv", CLEAN)


WRITERS = {
    "t.xlsx": workbook_after_notes,
    "t.ods": workbook_after_notes,
    "t.parquet": lambda path: frame().to_parquet(path),
    "t.sav": lambda path: pyreadstat.write_sav(frame(), path),
    "t.dta": lambda path: frame().to_stata(path, write_index=False, version=118),
    "t.zip": zipped,
}


@pytest.mark.parametrize("name", WRITERS)
def test_other_formats_read_as_the_clean_table_whatever_their_name(tmp_path, read, name):
    WRITERS[name](tmp_path / name)
    assert contents(read((tmp_path / name).read_bytes(), "misnamed.csv")) == expected()


def test_a_workbook_is_read_in_batches_of_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.tables.reading.formats.workbook._BATCH_CELLS", 1)
    original = pd.DataFrame({"x": np.arange(130) / 2, "y": ["a", "b"] * 65})
    original.to_excel(tmp_path / "t.xlsx", index=False, startrow=70, startcol=3)
    found = contents(read_table(Source.file(tmp_path / "t.xlsx")))
    assert {name: values for name, _, values in found} == original.to_dict("list")


def test_stop_does_not_wait_for_a_library_to_finish_reading():
    monitor, release = Monitor(), threading.Event()
    with pytest.raises(Stopped):
        stoppable(lambda: (monitor.stop(), release.wait(30)), monitor)
    release.set()


def test_of_several_tables_the_sheet_with_the_target_is_read(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        frame().to_excel(book, sheet_name="Loans", index=False)
        frame().add_prefix("old ").to_excel(book, sheet_name="Earlier", index=False)
    source = Source.file(tmp_path / "t.xlsx")
    assert read_table(source).options.sheet == "Loans"
    assert read_table(source, expected=Expected(target="old label")).options.sheet == "Earlier"


def test_pasted_cells():
    assert contents(read_table(Source("paste", text=as_text("\t", end="\r\n")))) == expected()


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_value_labels_replace_codes(tmp_path, write):
    codes = pd.DataFrame({"sex": [1, 2, 2, 1], "age": [20.0, 30, 40, 50]})
    write(codes, tmp_path / "t", variable_value_labels={"sex": {1: "man", 2: "woman"}})
    table = read_table(Source.file(tmp_path / "t"))
    assert contents(table)[0] == ("sex", "category", ["man", "woman", "woman", "man"])


@pytest.mark.parametrize("rows", ["1.5,'a, b',1\n?,c,0\n0,c,0", "{0 1.5,1 'a, b',2 1}\n{0 ?}\n{}"])
def test_arff_dense_and_sparse(read, rows):
    header = (
        "% note\n@RELATION r\n@attribute 'my x' REAL\n@attribute k {c,'a, b'}\n@attribute y {0,1}"
    )
    assert contents(read(f"{header}\n@DATA\n% note\n{rows}\n", "t.arff")) == [
        ("my x", "number", [1.5, None, 0]),
        ("k", "category", ["a, b", "c", "c"]),
        ("y", "category", ["1", "0", "0"]),
    ]


def test_orange_header_gives_kinds_and_roles(read):
    table = read("name\ty\tx\nstring\t0 1\tc\nmeta\tclass\t\nann\t0\t1.5\nbo\t1\t?\n", "t.tab")
    assert contents(table)[1:] == [("y", "category", ["0", "1"]), ("x", "number", [1.5, None])]
    assert table.declared_roles == {"name": Role.IGNORED, "y": Role.TARGET}


@pytest.mark.parametrize(
    "text", ["年龄,类别\n" + "31,a\n45,b\n" * 200, "age,label\n" + "31,是\n45,否\n" * 200]
)
def test_gb18030_with_few_chinese_characters(read, text):
    assert contents(read(text.encode("gb18030"))) == contents(read(text))


def test_one_accent_far_down_a_file(read):
    table = read(("x,city\n" + "1,Bern\n" * 100_000 + "2,Zürich\n").encode("cp1252"))
    assert table.column("city").labels.to_pylist() == ["Bern", "Zürich"]


def test_no_header(read):
    found = contents(read(as_text(header=None)))
    assert found == [(f"column_{at}", *rest) for at, (_, *rest) in enumerate(expected(), 1)]


@pytest.mark.parametrize(
    ("first", "is_header"), [("colour,size", True), ("red,big", False), ("y,n", True)]
)
def test_header_of_a_table_without_numbers(read, first, is_header):
    table = read(first + "\n" + "red,big\nblue,small\nred,small\n" * 5)
    assert table.rows == 16 - is_header


@pytest.mark.parametrize("header", ["0,1,2,label", "2019,2020,2021,label", "0,1,2,3"])
def test_numbers_as_column_names(read, header):
    rows = "".join(
        f"{n}.5,{n * 7},{90 - n}.1,{'ab'[n % 2] if 'l' in header else n % 2}\n" for n in range(30)
    )
    assert read(f"{header}\n{rows}").names == header.split(",")


def test_repeated_and_empty_headers(read):
    assert read("a,a,,a_2\n1,2,3,4\n5,6,7,8\n").names == ["a", "a_3", "column_3", "a_2"]


def test_r_writes_no_name_over_its_row_names(read):
    table = read('"x" "y"\n' + "".join(f'"{n}" {n % 7}.5 "{"uv"[n % 2]}"\n' for n in range(30)))
    assert table.names == ["column_1", "x", "y"]


def test_a_time_alone_is_a_share_of_a_day(read):
    assert read("t,y\n6:00,a\n6:00 PM,b\n").columns[0].values.tolist() == [0.25, 0.75]


def test_space_separated(read):
    assert contents(read(" 1.5   2  a\n-3.0  14  b\n 2.0   7  a\n"))[1][2] == [2, 14, 7]


def test_na_and_none_are_categories_among_categories(read):
    table = read("region,x\nNA,1\nEU,NA\nNone,3\n?,4\n")
    assert [values for _, _, values in contents(table)] == [
        ["NA", "EU", "None", None],
        [1, None, 3, 4],
    ]


def test_code_far_down_a_column_keeps_its_zeros(read):
    table = read("zip,x\n" + "".join(f"{10_000 + n},1\n" for n in range(9000)) + "00123,1\n")
    assert contents(table)[0][2][-1] == "00123"


def test_word_among_few_numbers_is_a_category_but_among_many_is_reported(read):
    table = read(
        "doors,weight\n" + "".join(f"{n % 3 + 2},{n}.5\n" for n in range(40)) + "5more,oops\n" * 4
    )
    assert [column.kind for column in table.columns] == [Kind.CATEGORY, Kind.NUMBER]
    assert topics(table) == {Topic.UNREADABLE_CELLS}
    assert "oops" in table.notices[0].text


@pytest.mark.parametrize(
    ("cell", "value"),
    [("(1,200.50)", -1200.5), ("−3.5", -3.5), ("4.5-", -4.5), ("１２", 12), ("1e3", 1000)],
)
def test_unusual_numbers(read, cell, value):
    assert read(f'x,y\n"{cell}",a\n2.5,b\n').columns[0].values[0] == value


def test_times_and_zones_agree_with_pandas(read):
    moments = ["2021-03-04 13:05:06+02:00", "2021-03-04T01:00:00-03:30", "4 Mar 2021 1:15 PM"]
    days = read("t,y\n" + "".join(f"{moment},a\n" for moment in moments)).columns[0].values
    seconds = [pd.to_datetime(moment, utc=True).timestamp() for moment in moments]
    np.testing.assert_allclose(days * 86_400, seconds, rtol=0, atol=1e-3)


def test_ambiguous_dates_name_the_setting_that_resolves_them(read):
    text = "when,y\n03/04/2020,a\n05/06/2020,b\n"
    assert "03/04/2020" in read(text).columns[0].doubt
    assert "--date-order" in read(text).notices[0].text
    settled = read(text, date_order="mdy").columns[0]
    assert settled.doubt is None
    assert settled.values[0] == np.datetime64("2020-03-04").astype(int)


def test_ambiguous_marks_are_settled_by_a_setting_or_by_another_column(read):
    assert "--decimal" in read("x;y\n1.200;a\n3.400;b\n").columns[0].doubt
    assert read("x;y\n1.200;a\n3.400;b\n", decimal=".").columns[0].values[0] == 1.2
    assert read("x;z\n1.200;0,5\n3.400;1,25\n").columns[0].values[0] == 1200


def test_workbook_with_real_numbers_beside_continental_text(tmp_path):
    cells = pd.DataFrame(
        {"real": [1.234, 2.345], "text": ["0,5", "1,25"], "big": ["1.200", "3.400"]}
    )
    cells.to_excel(tmp_path / "t.xlsx", index=False)
    table = read_table(Source.file(tmp_path / "t.xlsx"))
    assert [column.values[0] for column in table.columns] == [1.234, 0.5, 1200]


def test_units_under_a_header_of_categories(read):
    assert read("colour,size\n(name),(cm)\n" + "red,big\nblue,small\n" * 5).rows == 10


def test_every_guess_can_be_overridden(read):
    table = read(
        "skip;me\na;b\n1;-999\n2;5\nTotal;\n",
        header_row=2,
        gaps=("-999",),
        keep_notes=True,
        kinds={"a": Kind.CATEGORY},
    )
    assert contents(table) == [
        ("a", "category", ["1", "2", "Total"]),
        ("b", "number", [None, 5, None]),
    ]


def test_rows_that_only_look_like_notes_are_kept(read):
    table = read("plan,x,y\n" + "total care,1,a\nbasic,2,b\n" * 5 + "basic,,\ntotal care,3,a\n")
    assert table.rows == 12


@pytest.mark.parametrize("seed", range(25))
def test_random_tables_survive_a_round_trip(read, seed):
    random = np.random.default_rng(seed)
    rows = int(random.integers(5, 80))
    words = ["a b", 'say "hi"', "x,y", "p;q", "two\nlines", "né", "plain"]
    original = pd.DataFrame(
        {
            "whole": random.integers(-500, 500, rows),
            "word": random.choice(words, rows),
            "real": random.normal(0, 10, rows).round(2),
        }
    ).sample(frac=1, axis=1, random_state=seed)
    delimiter = random.choice(list(",;\t|"))
    text = original.to_csv(index=False, sep=delimiter, decimal=random.choice([".", ","]))
    found = {name: values for name, _, values in contents(read(text))}
    assert found == original.to_dict("list")
