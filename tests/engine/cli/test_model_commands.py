from functools import partial

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame

from engine.inference.scoring import matched


def test_explain(ask):
    ask("train t.csv --target y --out m.dmodel --seconds 0.7")
    assert ask("explain m.dmodel t.csv")["columns"][0]["name"] == "a"
    low, high = (ask(f"explain m.dmodel t.csv --row 5 --set a={value}") for value in (-3, 3))
    assert (low["prediction"], high["prediction"], high["reasons"][0]["column"]) == (
        "no",
        "yes",
        "a",
    )


@pytest.mark.parametrize("suffix", [".csv", ".parquet", ".xlsx"])
def test_predict_in_pieces_gives_what_it_gives_whole(ask, monkeypatch, suffix):
    ask("train t.csv --target y --out m.dmodel --seconds 0.5")
    codes = [*map(str, range(2999)), "007"]
    mixed_frame(3000, seed=1).assign(code=codes).to_csv("t.csv", index=False)
    whole = ask("predict m.dmodel t.csv --out whole.csv")
    monkeypatch.setattr("engine.tables.limits.PIECE_BYTES", 2000)
    monkeypatch.setattr("engine.tables.reading.formats.blocks.BLOCK_BYTES", 700)
    monkeypatch.setattr("engine.tables.reading.formats.delimited._HEAD_BYTES", 2000)
    monkeypatch.setattr("engine.tables.reading.formats.dispatch.ARFF_HEAD_BYTES", 100)
    pieces = []
    monkeypatch.setattr(
        "engine.inference.scoring.matched", lambda *given: pieces.append(1) or matched(*given)
    )
    answer = ask(f"predict m.dmodel t.csv --out pieces{suffix}")
    assert len(pieces) > 1
    assert (answer["rows"], answer["accuracy"]) == (whole["rows"], whole["accuracy"])
    if suffix == ".parquet":
        written = pd.read_parquet("pieces.parquet")
        assert (written.a.dtype, written.code.tolist()) == (float, codes)
    read = {
        ".csv": pd.read_csv,
        ".parquet": pd.read_parquet,
        ".xlsx": partial(pd.read_excel, engine="openpyxl"),
    }[suffix]
    np.testing.assert_allclose(
        read(f"pieces{suffix}").p_yes, pd.read_csv("whole.csv").p_yes, atol=1e-6
    )
