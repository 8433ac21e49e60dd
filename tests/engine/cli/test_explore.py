import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from small_pieces import read_in_small_pieces

from engine.base.progress import Monitor
from engine.cli.run import run
from engine.storage.project_file import open_project


def test_inspect_ranks_the_columns_and_gives_their_bins(ask, frame, capsys):
    found = ask("inspect t.csv --target y --explore --scatter a colour")
    columns = {each["name"]: each for each in found["exploration"]["columns"]}
    assert next(iter(columns)) == "a"
    assert (columns["noise"]["link"], columns["key"]["link"]) == (0, 0)
    assert columns["a"]["quartiles"] == pytest.approx(frame.a.quantile([0.25, 0.5, 0.75]).tolist())
    gaps = columns["b"]["bins"][-1]
    assert (gaps["holds"], gaps["rows"]) == ("missing", frame.b.isna().sum())
    rate = (frame.y[frame.b.isna()].str.lower() == "yes").mean()
    assert gaps["rates"]["yes"] == pytest.approx(rate)
    assert [point["x"] for point in found["scatter"]["points"]] == frame.a.tolist()
    assert run(["inspect", "t.csv", "--target", "y", "--explore", "--scatter", "a", "b"]) == 0
    assert f"{rate:.1%}" in capsys.readouterr().out
    assert run(["inspect", "t.csv", "--scatter", "a", "nothing"]) == 2


def test_a_database_and_json_lines_are_scored_in_pieces_as_csv_is(ask, frame, monkeypatch):
    with closing(sqlite3.connect("t.db")) as database:
        pd.DataFrame({"other": range(5000)}).to_sql("larger", database, index=False)
        frame.to_sql("people", database, index=False)
    frame.to_json("t.jsonl", orient="records", lines=True)
    ask("train t.db --target y --method rules --seconds 0.2 --out m.dmodel --project p.discern")
    read_in_small_pieces(monkeypatch)
    monkeypatch.setattr("engine.tables.reading.formats.sqlite._BATCH_CELLS", 1)
    for name in ("t.csv", "t.db", "t.jsonl"):
        ask(f"predict m.dmodel {name} --out {name}.parquet")
        scored = pd.read_parquet(f"{name}.parquet").iloc[:, frame.shape[1] :]
        assert scored.shape[1] > 1
        assert scored.equals(pd.read_parquet("t.csv.parquet").iloc[:, frame.shape[1] :])
    assert open_project(Path("p.discern"), Monitor()).problem.table.rows == len(frame)
