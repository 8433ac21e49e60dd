"""ARFF files read as Weka's specification has them."""

import datetime
import io

import numpy as np
import pytest
import scipy.io.arff

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables.notices import Topic
from engine.tables.reading.formats.dispatch import read_sheet

MIXED = ["x numeric", "t string", "y {no,yes}"]


def arff(attributes, rows):
    return "\n".join(["@relation r", *(f"@attribute {a}" for a in attributes), "@data", rows])


def sheet_of(text):
    return read_sheet(text.encode(), ReadOptions(), Monitor())


def rows_of(text):
    return list(zip(*(cells.to_pylist() for cells in sheet_of(text).columns), strict=True))


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("1,a,yes % it's a comment, {2}", (1, "a", "yes")),
        ("1,a,yes%comment", (1, "a", "yes")),
        ("1 , '50% {off}, \"now\"' , yes", (1, '50% {off}, "now"', "yes")),
        ("1\t'a b'  yes", (1, "a b", "yes")),
        ("1,a,yes,", (1, "a", "yes")),
        (r"1,'a\n\t\\n\'\101\u00e9\%',yes", (1, "a\n\t\\n'Aé%", "yes")),
        ("?,'?',?", (None, "?", None)),
        ("1,New York,yes", (1, "New York", "yes")),
        ("1,O'Brien 50%,yes", (1, "O'Brien 50%", "yes")),
        ("{}", (0, None, "no")),
        ("{ 1 '2 b, }' , 2 yes } % sparse", (0, "2 b, }", "yes")),
        ("{0 ?,2 ?}", (None, None, None)),
        ("1,a,yes,{1}", (1, "a", "yes")),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_row_among_others(line, row, end):
    text = arff(MIXED, f"7,'p',no\n% note\n{line}\n\n{{0 8,1 \"q\"}}").replace("\n", end)
    assert rows_of(text) == [(7, "p", "no"), row, (8, "q", "no")]
    assert not sheet_of(text).notices


@pytest.mark.parametrize("line", ["1,a,yes,{2}", "1,a,yes { .5 }", "{0 1,1 a,2 yes}, {3e0} % w"])
def test_weights_are_announced(line):
    assert rows_of(arff(MIXED, line)) == [(1, "a", "yes")]
    assert "weights" in sheet_of(arff(MIXED, line)).notices[0].text


@pytest.mark.parametrize(
    "line", ["1,a", "1,a,yes,no", "{0 1", "{3 1}", "{0}", "{x 1}", "1,'a,yes", "1,'a'b,yes"]
)
def test_a_damaged_row_is_named(line):
    with pytest.raises(InputError, match="at row 2,"):
        sheet_of(arff(MIXED, f"1,a,no\n{line}\n2,b,no"))


def test_a_relational_attribute_is_named():
    with pytest.raises(InputError, match="“bag” is relational"):
        sheet_of(arff(["bag relational\n@attribute f numeric\n@end bag"], "'1\\n2'"))


@pytest.mark.parametrize(
    ("pattern", "cell", "moment"),
    [
        ("", "2021-03-04T05:06:07", "2021-03-04 05:06:07"),
        ("MM/dd/yyyy", "3/4/2021", "2021-03-04"),
        ('"dd.MM.yy" % short', "03.04.21", "2021-04-03"),
        ("yyyyMMddHHmm", "202103041506", "2021-03-04 15:06"),
        ("ddMMMyyyy", "4MAR1921", "1921-03-04"),
        ("\"EEE, MMMM d, ''yy 'at' h:mm a\"", "Thu, March 4, '21 at 12:30 AM", "2021-03-04 00:30"),
        ("'yyyy-DDD HH:mm:ss.SSS'", "2020-366 01:02:03.045", "2020-12-31 01:02:03.045"),
        ("'yyyy-MM-dd HH:mmXXX'", "2021-03-04 01:00-03:30", "2021-03-04 04:30+00:00"),
        ("yyyy年M月", "2021年3月", "2021-03-01"),
    ],
)
def test_declared_date_formats(pattern, cell, moment):
    found = rows_of(arff([f"d date {pattern}"], f'"{cell}"\n?\n{{}}'))
    assert found[:2] == [(datetime.datetime.fromisoformat(moment),), (None,)]
    assert found[2][0].date() == datetime.date(1970, 1, 1)


@pytest.mark.parametrize(
    ("pattern", "cells", "kept"),
    [
        ("MM/dd/yyyy", "03/04/2021\n02/30/2021", ["2021-03-04", "02/30/2021"]),
        ("yyyy-mm-dd", "2021-03-04", ["2021-03-04"]),
    ],
)
def test_a_date_that_does_not_fit_is_kept_and_announced(pattern, cells, kept):
    sheet = sheet_of(arff([f"d date {pattern}"], cells))
    assert sheet.columns[0].to_pylist() == kept
    assert [notice.topic for notice in sheet.notices] == [Topic.CONVENTION]


@pytest.mark.parametrize("seed", range(5))
def test_sparse_and_dense_rows_in_steps_agree_with_scipy(monkeypatch, seed):
    monkeypatch.setattr("engine.tables.reading.formats.arff_rows._STEP_BYTES", 1)
    monkeypatch.setattr("engine.tables.reading.formats.arff_rows._STEP_CELLS", 500)
    random = np.random.default_rng(seed)
    values = random.normal(size=(1500, 3)).round(3) * (random.random((1500, 3)) < 0.5)
    table = [[*map(str, row), random.choice(["'a b'", "'c d'"])] for row in values]
    attributes = ["p real", "q real", "r real", "y {'a b','c d'}"]

    def sparse(row):
        pairs = (f"{at} {v}" for at, v in enumerate(row) if v not in ("0.0", "-0.0", "'a b'"))
        return "{" + ", ".join(pairs) + "}"

    dense, _ = scipy.io.arff.loadarff(
        io.StringIO(arff(attributes, "\n".join(map(",".join, table))))
    )
    mixed = "\n".join(sparse(row) if random.random() < 0.5 else ",".join(row) for row in table)
    assert rows_of(arff(attributes, mixed)) == [
        (*row[:3], row[3].decode()) for row in dense.tolist()
    ]
