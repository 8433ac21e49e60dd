"""SAS, SQLite and JSON lines give what a CSV file of the same rows gives."""

import datetime
import gzip
import json
import random
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from helpers import contents, mixed_frame
from small_pieces import read_in_small_pieces

import resources
from engine.base.errors import InputError
from engine.base.progress import Monitor, Stopped
from engine.base.settings import ReadOptions
from engine.tables.reading.formats.epochs import sas_times
from engine.tables.reading.pieces import read_pieces
from engine.tables.reading.reader import read_table
from engine.tables.samples import fictional_loans
from engine.tables.table import Expected, Source


def read(path, expected=None, **options):
    return read_table(Source.file(path), ReadOptions(**options), expected=expected)


def database(path, script="", **frames):
    with closing(sqlite3.connect(path)) as connection:
        for name, frame in frames.items():
            frame.to_sql(name, connection, index=False)
        connection.executescript(script)
    return path


WRITERS = {
    "t.db": lambda frame, path: database(path, rows=frame),
    "t.jsonl": lambda frame, path: frame.to_json(
        path, orient="records", lines=True, date_format="iso"
    ),
    "t.xpt": lambda frame, path: pyreadstat.write_xport(frame, str(path)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_the_same_rows_read_as_from_csv(name, tmp_path):
    frame = mixed_frame(60).assign(
        when=pd.date_range("2021-03-04 05:06", periods=60, freq="37h"),
        code=[f"{n % 7:05d}" for n in range(60)],
        town=["Zürich", "北京", None] * 20,
        price=["$1,200.50", "$7", "n/a"] * 20,
        whole=range(60),
    )
    frame.to_csv(tmp_path / "t.csv", index=False)
    WRITERS[name](frame, path := tmp_path / name)
    (packed := tmp_path / "packed").write_bytes(gzip.compress(path.read_bytes()))
    assert contents(read(path)) == contents(read(packed)) == contents(read(tmp_path / "t.csv"))


@pytest.mark.parametrize("name", [*WRITERS, "loans.sas7bdat"])
def test_a_damaged_file_gets_one_sentence(name, tmp_path):
    path, draw = tmp_path / name, random.Random(0)
    if name in WRITERS:
        WRITERS[name](mixed_frame(20), path)
    data = (path if name in WRITERS else resources.FOLDER / "selftest" / name).read_bytes()
    path.write_bytes(data[: len(data) // 2 + 3])
    with pytest.raises(InputError):
        read(path)
    for _ in range(15):
        at = draw.randrange(min(len(data), 1500))
        path.write_bytes(data[:at] + draw.randbytes(3) + data[at + 3 :])
        try:
            assert read(path).rows
        except InputError as error:
            assert "\n" not in str(error)


def test_a_sas_data_set():
    frame = fictional_loans(40)[["amount", "home", "outcome"]].fillna({"home": "rents"})
    table = read(resources.FOLDER / "selftest" / "loans.sas7bdat")
    assert contents(table) == contents(read_table(Source("frame", frame=frame)))


@pytest.mark.parametrize(
    ("display", "count", "expected"),
    [
        *((f, 21_915, datetime.date(2020, 1, 1)) for f in ("DATE9", "yymmddn8.", "E8601DA")),
        *((f, 86_460, datetime.datetime(1960, 1, 2, 0, 1)) for f in ("DATETIME20.3", "DTDATE9")),
        ("TIME8", 60, datetime.time(0, 1)),
        ("HHMM", 90_000, datetime.timedelta(hours=25)),
        *((f, 5, None) for f in ("BEST12", "DOLLAR8.2", "")),
    ],
)
def test_sas_dates(display, count, expected):
    cells = sas_times(np.array([count, np.nan]), display)
    assert cells is None if expected is None else cells.to_pylist() == [expected, None]


@pytest.mark.parametrize("version", [5, 8])
def test_a_transport_file_with_two_tables(version, tmp_path):
    path, parts = tmp_path / "t.xpt", []
    for name, rows in (("SMALL", 20), ("LARGE", 50)):
        frame = mixed_frame(rows)
        pyreadstat.write_xport(frame, str(path), table_name=name, file_format_version=version)
        parts.append(path.read_bytes())
    path.write_bytes(parts[0] + parts[1][240:])
    assert (read(path).rows, read(path).sheets) == (50, ("SMALL", "LARGE"))
    assert read(path, sheet="small").rows == 20


def test_a_databases_table_is_chosen_like_a_sheet(tmp_path):
    script = '''CREATE VIEW "a ""view""" AS SELECT a, y FROM people LIMIT 7;
        CREATE VIEW broken AS SELECT * FROM gone; CREATE TABLE bare (x);
        CREATE INDEX covering ON events (n DESC)'''
    events = pd.DataFrame({"n": np.arange(900) * 7 % 900})
    path = database(tmp_path / "t #1?%20.db", script, people=mixed_frame(30), events=events)
    table = read(path)
    assert table.column("n").values.tolist() == events.n.tolist()
    assert "people" in table.notices[0].text
    assert read(path, Expected(target="y")).options.sheet == "people"
    assert read(path, sheet='a "view"').rows == 7
    for name, words in {"x; DROP": "no table", "broken": "gone", "bare": "no rows"}.items():
        with pytest.raises(InputError, match=words):
            read(path, sheet=name)


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_database_and_its_folder_are_left_as_they_were(journal, tmp_path):
    path = database(tmp_path / "t.db", f"PRAGMA journal_mode = {journal}", rows=mixed_frame(30))
    before = path.read_bytes(), path.stat().st_mtime_ns
    assert read(path).rows == read_table(Source("t", data=before[0])).rows == 30
    assert ([*tmp_path.iterdir()], path.read_bytes(), path.stat().st_mtime_ns) == ([path], *before)
    with closing(sqlite3.connect(path)) as writer:
        writer.executescript("INSERT INTO rows SELECT * FROM rows")
        assert read(path).rows == 60


def test_a_locked_database_and_an_endless_view(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.tables.reading.formats.sqlite._BUSY_SECONDS", 0)
    monkeypatch.setattr("engine.tables.limits.MAX_ROWS", 1000)
    counting = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT"
    script = f"CREATE VIEW v AS {counting} n FROM c; CREATE VIEW w AS {counting} max(n) FROM c"
    path = database(tmp_path / "t.db", script)
    with pytest.raises(InputError, match="over the limit"):
        read(path, sheet="v")

    class StoppedInTheQuery(Monitor):
        asked = 0

        @property
        def stopped(self):
            self.asked += 1
            return self.asked > 30

    with pytest.raises(Stopped):
        read_table(Source.file(path), ReadOptions(sheet="w"), StoppedInTheQuery())
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match="Another program"):
            read(path)


def test_json_keys_come_and_go_and_values_change_type(tmp_path, monkeypatch):
    rows = [{"n": n, "id": 2**60 + n, "home": None, "size": 850} for n in range(300)]
    rows[-1] = {"n": 0.5, "home": {"city": "Oslo"}, "tags": ["a", 1], "size": 1.234}
    rows[-2]["size"] = "n/a"
    (path := tmp_path / "t").write_text("\r\n\r\n".join(map(json.dumps, rows)), "utf-8-sig")
    table = read(path)
    last = {name: values[-1] for name, _, values in contents(table)}
    assert last == {"n": 0.5, "id": None, "size": 1.234, "home.city": "Oslo", "tags": '["a", 1]'}
    assert table.column("id").distinct == 299
    read_in_small_pieces(monkeypatch)
    pieces = list(read_pieces(Source.file(path)))
    assert len(pieces) > 2
    for at, column in enumerate(table.columns):
        assert {piece.columns[at].cells.type for piece in pieces} == {column.cells.type}
        cells = [cell for piece in pieces for cell in piece.columns[at].cells.to_pylist()]
        assert cells == column.cells.to_pylist()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"a": 1}\n\n[2]', "Line 3 is not"),
        ('[{"a": 1}, {"a": 2}]', "Line 1 is not"),
        ('{\n "a": 1\n}', "Line 1 is not"),
        ('{"a": ' + "[" * 100_000, "Line 1 is not"),
        ('{"a.b": 1, "a": {"b": 2}}', "same key twice"),
        ('{"a": "\\ud800"}', "not valid Unicode"),
        ('{"\\ud800": 1}', "not valid Unicode"),
    ],
    ids=range(7),
)
def test_what_is_not_json_lines_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_table(Source("t", data=text.encode()))
