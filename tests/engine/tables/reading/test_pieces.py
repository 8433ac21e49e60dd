"""A file read in tiny pieces is the file read whole."""

import csv
import gzip
import io
import zipfile
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pytest
from helpers import mixed_frame

from engine.base.errors import InputError
from engine.base.progress import Monitor, Stopped
from engine.base.settings import Kind, ReadOptions
from engine.tables import limits
from engine.tables.column import Format
from engine.tables.reading import layout
from engine.tables.reading.formats import blocks, delimited, dispatch, row_ends
from engine.tables.reading.pieces import read_pieces
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source

ROWS = 900
TEXT = mixed_frame(ROWS).to_csv(index=False)


@pytest.fixture
def save(tmp_path):
    def to_file(content):
        (tmp_path / "t").write_bytes(content.encode() if isinstance(content, str) else content)
        return Source.file(tmp_path / "t")

    return to_file


def in_pieces(source, expected=None, monitor=None, size=2500, limited=False, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "PIECE_BYTES", size)
        patch.setattr(blocks, "BLOCK_BYTES", size // 3)
        patch.setattr(delimited, "_HEAD_BYTES", 2000)
        patch.setattr(dispatch, "ARFF_HEAD_BYTES", 100)
        patch.setattr(row_ends, "_TAIL_BYTES", 60)
        patch.setattr(layout, "PREAMBLE_ROWS", 50)
        for limit, value in (("MAX_ROWS", 500), ("MAX_CELLS", 2500), ("MAX_BYTES", 500)) * limited:
            patch.setattr(limits, limit, value)
        return list(read_pieces(source, ReadOptions(**options), monitor or Monitor(), expected))


def meaning(column):
    if column.is_coded:
        return np.array([*column.keys.to_pylist(), None])[column.values].tolist()
    return np.where(column.gaps, None, column.values).tolist()


def assert_reads_as_whole(source, size=2500, **options):
    formats = {c.name: c.format for c in read_table(source, ReadOptions(**options)).columns}
    expected = Expected(tuple(formats), formats=formats)
    whole = read_table(source, ReadOptions(**options), expected=expected)
    pieces = in_pieces(source, expected, size=size, **options)
    assert len(pieces) > 1
    assert all(piece.names == whole.names for piece in pieces)
    for at, column in enumerate(whole.columns):
        parts = [piece.columns[at] for piece in pieces]
        assert [c for part in parts for c in part.cells.to_pylist()] == column.cells.to_pylist()
        assert [value for part in parts for value in meaning(part)] == meaning(column)
        assert not any(part.doubt for part in parts)
    assert [notice for piece in pieces for notice in piece.notices] == list(whole.notices)
    assert pieces[-1].options.encoding == whole.options.encoding
    return whole


def random_file(random):
    """A table with a random choice of the things that make files awkward."""

    def sometimes():
        return random.random() < 0.4

    delimiter, mark = random.choice(list(",;\t|")), random.choice(list(".,"))
    day = random.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y"])
    words = ["a b", "plain", "x,y", *['say "hi"', "two\nlines", '"\n"', "p;q\r\n"] * sometimes()]
    encoding = random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030"])
    rows = [
        [
            str(random.integers(100)),
            f"{random.normal(0, 50):.2f}".replace(".", mark),
            (pd.Timestamp("2020") + pd.Timedelta(days=random.integers(900))).strftime(day),
            random.choice(words),
        ]
        for _ in range(ROWS)
    ]
    total = sum(int(row[0]) for row in rows)
    header = ["count", "amount", "when", "word"]
    rows[-random.integers(1, 300)][3] = "北京" if encoding == "gb18030" else "Zürich"
    for at in random.integers(ROWS - 1, size=4 * sometimes()):
        rows[at][1] = "oops"
    for at in random.integers(ROWS - 1, size=4 * sometimes()):
        rows[at] = rows[at][:3]
    for extra in (header, ["Loans that do not meet the policy"], [], [""] * 4):
        for at in random.integers(5, ROWS, size=3 * sometimes()):
            rows.insert(at, extra)
    rows += [[random.choice(["Total", str(total)]), "", "", ""]] * sometimes()
    rows = (
        [["Loan report"], []] * sometimes() + [header, *rows] + [["Source: the bank"]] * sometimes()
    )
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if sometimes() else csv.QUOTE_MINIMAL
    end = "\r\n" if sometimes() else "\n"
    csv.writer(text, delimiter=delimiter, lineterminator=end, quoting=quoting).writerows(rows)
    data = text.getvalue().encode(encoding)
    return gzip.compress(data) if sometimes() else data


@pytest.mark.parametrize("seed", range(12))
def test_random_files(save, seed):
    random = np.random.default_rng(seed)
    whole = assert_reads_as_whole(save(random_file(random)), int(random.integers(2000, 7000)))
    assert whole.rows == ROWS


def zipped(text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("small.csv", "a,b\n1,2\n")
        archive.writestr("large.csv", text)
    return file.getvalue()


BODY = TEXT.partition("\n")[2]
FILES = {
    "zip with a late accent": zipped((TEXT + "1,2,3,rosé,no\n").encode("cp1252")),
    "parquet": mixed_frame(ROWS).to_parquet(row_group_size=400),
    "no header": BODY,
    "carriage returns": TEXT.replace("\n", "\r"),
    "spaces": mixed_frame(ROWS).to_csv(index=False, sep=" ", na_rep="?").replace(" ", "  \t"),
    "spaces before quotes": TEXT.replace(",red", ', "red,\ndark"'),
    "inch marks": TEXT.replace("red", '5" red').replace("blue", '"blue\nsky"'),
    "stray quotes": TEXT.replace(",red", ',"red', 40).replace(",blue", ',blue"', 3),
    "one stray quote": TEXT + '1,2,3,red,"no\n' + BODY,
    "backslashes": TEXT.replace("red", r'"a \"red\", \\ b"').replace("blue", '"\\"b\nc"'),
    "double colons": TEXT.replace(",", "::").replace("red", '"r::d"'),
    "subtotals": "k,x,z\n" + ("a,1,2\nb,3,4\n" * 20 + "Total,80,120\n") * 60,
    "long groups": "k,x,z\n" + ("a,1,2\nb,3,4\n" * 300 + "Total,1200,1800\n") * 4,
    "empty last column": TEXT.replace("\n", ",\n"),
    "unnamed column filled late": TEXT.replace("\n", ",\n") + "1,2,3,red,no,late\n",
    "unnamed column with only a total": "," + TEXT.replace("\n", "\n,")[:-1] + "Total,1,2,3,,\n",
    "header wider than the rows": TEXT.replace("\n", ",remark\n", 1) + "1,2,3,red,no,late\n",
    "total before the end": TEXT + "Total,1,2,,\n" + BODY,
    "many blank rows": TEXT + "Total,1,2,,\n" + ",,,,\n" * 1500 + "\n" * 6000,
    "orange": "a\tb\tn\tk\ty\nc\tc\tc\td\td\n\t\t\t\tclass\n" + BODY.replace(",", "\t"),
    "decimal commas start late": "x;y\n" + "12;a\n" * 1500 + "1,25;b\n" + "1.200;b\n" * 900,
}


@pytest.mark.parametrize("name", FILES)
def test_awkward_file(save, name):
    assert_reads_as_whole(save(FILES[name]))


def test_options_hold_for_every_piece(save):
    source = save("s,,,,\n" * 700 + TEXT + "Total,1,2,,\n")
    whole = assert_reads_as_whole(source, 9000, header_row=701, keep_notes=True)
    assert whole.rows == ROWS + 1


@pytest.mark.parametrize("name", ["parquet", "no header", "zip with a late accent"])
def test_limits_on_the_whole_file_do_not_apply(save, name):
    source = save(FILES[name])
    assert sum(p.rows for p in in_pieces(source, limited=True)) == read_table(source).rows


def test_a_small_file_or_a_workbook_is_one_piece(save):
    assert [piece.rows for piece in read_pieces(save(TEXT))] == [ROWS]
    book = io.BytesIO()
    mixed_frame(300).to_excel(book, index=False)
    assert [piece.rows for piece in in_pieces(save(book.getvalue()))] == [300]


@pytest.mark.parametrize(
    ("early", "late", "how", "option"),
    [
        ("03/04/2020", "04/25/2020", Format(Kind.DATE, date_order="dmy"), {"date_order": "mdy"}),
        ("1.200", "3,25", Format(Kind.NUMBER, "."), {"decimal": ","}),
    ],
)
def test_a_piece_that_contradicts_a_guess_is_in_doubt(save, early, late, how, option):
    source = save("x;y\n" + f"{early};a\n" * 1500 + f"{late};b\n" * 900)
    expected = Expected(("x", "y"), formats={"x": how})
    doubts = [piece.columns[0].doubt for piece in in_pieces(source, expected)]
    assert doubts[0] is None
    assert f"to 2,400 seem to have another {next(iter(option)).replace('_', ' ')}" in doubts[-1]
    assert_reads_as_whole(source, **option)


def test_the_date_order_is_kept_through_pieces_that_do_not_show_it(save):
    source = save("x,y\n" + "04/25/2020,a\n" * 10 + "03/04/2020,a\n" * ROWS)
    expected = Expected(("x", "y"), formats={"x": Format(Kind.DATE, date_order="dmy")})
    last = in_pieces(source, expected)[-1].columns[0]
    assert (last.doubt, last.values[-1]) == (None, np.datetime64("2020-03-04").astype(int))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT + "1,2", "truncated"),
        (TEXT + "1,2,3,red,no,extra\n", f"Row {ROWS + 2}"),
        (TEXT + '1,2,3,red,"no\n' + "and more\n" * 900, "never closed"),
        (gzip.compress(TEXT.encode())[:-30], "truncated"),
        (FILES["parquet"][:-30], "truncated"),
        (TEXT.encode("utf-16")[:-1], "not valid"),
    ],
    ids=["cut", "long row", "open quote", "cut gzip", "cut parquet", "cut character"],
)
def test_a_late_fault_gets_the_message_that_it_gets_whole(save, content, cause):
    with pytest.raises(InputError, match=cause) as whole:
        read_table(save(content))
    with pytest.raises(InputError) as streamed:
        in_pieces(save(content))
    assert str(streamed.value) == str(whole.value)


@pytest.mark.parametrize("name", ["parquet", "no header", "zip with a late accent"])
def test_progress_rises_and_stop_ends_the_reading(save, name):
    events = []
    in_pieces(save(FILES[name]), monitor=Monitor(events.append))
    shares = [event.done for event in events[1:]]
    assert shares[0] == 0 and 0.7 < shares[-1] <= 1
    assert all(before <= after for before, after in pairwise(shares))
    monitor = Monitor(lambda event: event.done and monitor.stop())
    with pytest.raises(Stopped):
        in_pieces(save(FILES[name]), monitor=monitor)


def test_text_is_cut_only_where_arrow_ends_a_row(monkeypatch):
    monkeypatch.setattr(row_ends, "_TAIL_BYTES", 12)

    def rows(data):
        found = []
        pyarrow.csv.read_csv(
            pa.BufferReader(data + b"\n"),
            pyarrow.csv.ReadOptions(use_threads=False, column_names=list(map(str, range(60)))),
            pyarrow.csv.ParseOptions(invalid_row_handler=lambda r: found.append(r.text) or "skip"),
        )
        return found

    random, cuts = np.random.default_rng(0), 0
    for _ in range(150):
        data = "".join(random.choice(list('aa,,"""\n\n'), 50)).encode()
        end = row_ends.last_row_end(data, b",\r\n")
        first, rest = data[:end], data[end:]
        assert rows(first) + rows(rest) == rows(data)
        assert len(rows(rest)) <= 1
        cuts += bool(first)
    assert cuts > 100
