"""Bad input gets one sentence that names the cause."""

import gzip
import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of

from engine.base.errors import InputError
from engine.tables import limits
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

TEXT = mixed_frame(50).to_csv(index=False)


def saved(method):
    file = io.BytesIO()
    getattr(mixed_frame(50), method)(file)
    return file.getvalue()


def zipped(name, content, locked=False):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.infolist()[0].flag_bits |= locked
    return file.getvalue()


CASES = {
    "empty": (b"", "empty"),
    "blank": (b" \n\n", "empty"),
    "header only": (b"a,b,y\n", "no rows"),
    "binary": (np.random.default_rng(0).bytes(5000), "binary"),
    "html": (b"<!DOCTYPE html><html>", "not a table"),
    "cut csv": (TEXT[: TEXT.rindex(",", 0, -12)], "truncated"),
    "open quote": (TEXT + '1,2,3,red,"yes, and\nthen it', "never closed"),
    "long row": (TEXT + "1,2,3,red,no,extra\n", "Row 52"),
    "cut xlsx": (saved("to_excel")[:-300], "truncated"),
    "cut parquet": (saved("to_parquet")[:-300], "truncated"),
    "cut stata": (saved("to_stata")[:-300], "truncated"),
    "cut gzip": (gzip.compress(TEXT.encode())[:-30], "truncated"),
    "cut arff": ("@relation r\n@attribute a numeric\n", "truncated"),
    "locked workbook": (
        b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
        "is password",
    ),
    "locked zip": (zipped("t.csv", TEXT, locked=True), "password"),
    "zip without a table": (zipped("photo.jpg", "x"), "no table"),
}


@pytest.mark.parametrize("case", CASES)
def test_bad_file(read, case):
    content, cause = CASES[case]
    with pytest.raises(InputError, match=cause):
        read(content)


def test_absent_and_locked_files(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no such file"):
        read_table(Source.file(tmp_path / "absent.csv"))

    def refuse(*_):
        raise PermissionError(13, "in use")

    (tmp_path / "t.csv").write_text(TEXT)
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match="locked"):
        read_table(Source.file(tmp_path / "t.csv"))


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("MAX_ROWS", 20, TEXT),
        ("MAX_COLUMNS", 3, TEXT),
        ("MAX_CELLS", 100, TEXT),
        ("MAX_BYTES", 20_000, gzip.compress(TEXT.encode() * 50)),
        ("MAX_BYTES", 20_000, zipped("t.csv", TEXT * 50)),
    ],
    ids=["rows", "columns", "cells", "gzip", "zip"],
)
def test_limits(read, monkeypatch, limit, value, content):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match="over the limit"):
        read(content)


def test_missing_target_lists_the_columns():
    with pytest.raises(InputError, match=r"no column “z”.*“colour”"):
        problem_of(mixed_frame(), "z")


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (mixed_frame().assign(y="same"), "only one class"),
        (mixed_frame().assign(y=None), "no values"),
        (mixed_frame(6), "too few rows"),
        (mixed_frame().assign(y=7.5), "same value, 7.5,"),
        (mixed_frame(2400).assign(y=[f"c{n % 600}" for n in range(2400)]), "limit of 500"),
        (pd.DataFrame({"x": 1, "y": [0, 1] * 10}), "No column is left"),
    ],
)
def test_table_that_cannot_be_studied(frame, cause):
    with pytest.raises(InputError, match=cause):
        problem_of(frame).require_ready()


@pytest.mark.parametrize("method", ["to_excel", "to_parquet", "to_csv"])
def test_random_damage_reads_or_is_refused(read, method):
    random, refused = np.random.default_rng(0), 0
    for _ in range(40):
        damaged = np.frombuffer(saved(method), np.uint8).copy()
        damaged[random.integers(len(damaged), size=3)] = random.integers(256, size=3)
        try:
            assert read(damaged.tobytes()).rows > 0
        except InputError:
            refused += 1
    assert refused > 0
