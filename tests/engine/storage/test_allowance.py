"""Small files that ask for much are refused cheaply, and whatever can be saved opens."""

import json
import struct
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from engine.base.errors import InputError
from engine.base.progress import Generation
from engine.storage.model_file import load_model, save_model
from engine.storage.project_file import open_project, save_project

FIXTURES = Path(__file__).parents[2] / "fixtures"
MODEL = FIXTURES / "ensemble-v1.dmodel"
with zipfile.ZipFile(MODEL) as original:
    MEMBERS = {name: original.read(name) for name in original.namelist()}


def altered(path, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in (MEMBERS | members).items():
            archive.writestr(name, data)
    return path


def refusal(path, most_bytes=10_000_000):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="damaged") as raised:
            load_model(path)
        assert tracemalloc.get_traced_memory()[1] < most_bytes
    finally:
        tracemalloc.stop()
    return str(raised.value)


@pytest.mark.parametrize("name", ["manifest.json", "content.json", "arrays.bin", "texts/0.txt"])
def test_a_huge_member_is_not_unpacked_whatever_size_it_declares(tmp_path, name):
    path = altered(tmp_path / "m", {name: MEMBERS[name] + b" " * 80_000_000})
    refusal(path)
    data = bytearray(path.read_bytes())
    # In the central directory, the size is 22 bytes before the name.
    struct.pack_into("<I", data, data.rindex(name.encode()) - 22, len(MEMBERS[name]))
    path.write_bytes(data)
    refusal(path)


@pytest.mark.parametrize("compression", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_compression_that_cannot_be_bounded_is_refused(tmp_path, compression):
    refusal(altered(tmp_path / "m", {}, compression))


@pytest.mark.parametrize("value", [b"0,", b"[],", b"{},", b"[", b'{"a":'])
def test_wasteful_json_is_not_parsed(tmp_path, value):
    path = altered(tmp_path / "m", {"content.json": b"[" + value * 3_000_000 + b"0]"})
    assert "over the limit" in refusal(path, 40_000_000)


def test_deep_json_is_damage(tmp_path):
    refusal(altered(tmp_path / "m", {"content.json": b"[" * 100_000 + b"]" * 100_000}))


def with_profiles(edges):
    content = json.loads(MEMBERS["content.json"])
    return json.dumps(content | {"profiles": [{"type": "profile", **each} for each in edges]})


@pytest.mark.parametrize("step", [0, 1])
def test_one_array_cannot_be_named_without_end(tmp_path, step):
    arrays = ({"dtype": "|u1", "shape": [2_000_000], "offset": step * at} for at in range(2000))
    fields = "edges", "counts", "stand_ins", "shares"
    content = with_profiles(
        {"name": "a", "spellings": [], **dict.fromkeys(fields, array)} for array in arrays
    )
    members = {"content.json": content, "arrays.bin": MEMBERS["arrays.bin"] + bytes(2_100_000)}
    assert ("over the limit" in refusal(altered(tmp_path / "m", members), 20_000_000)) == (not step)


@pytest.mark.parametrize("step", [0, 1])
def test_texts_are_limited_together(tmp_path, step):
    content = json.loads(MEMBERS["content.json"])
    content["columns_used"] = [{"text": 100 + step * at} for at in range(100)]
    texts = {f"texts/{100 + step * at}.txt": b"a" * 1_000_000 for at in range(100)}
    path = altered(tmp_path / "m", texts | {"content.json": json.dumps(content)})
    assert "over the limit" in refusal(path, 90_000_000)


def test_a_long_evolution_whose_front_stands_still_is_within_the_limits(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.storage.allowance._SPARE_BYTES", 0)
    monkeypatch.setattr("engine.storage.allowance._SPARE_VALUES", 0)
    front = tuple((float(size), 1 / (3 + size)) for size in range(12))
    events = tuple(Generation(number, front, 1 / 7, 1 / 3) for number in range(2000))
    work = replace(open_project(FIXTURES / "evolution-v1.discern"), events=events)
    save_project(work, path := tmp_path / "p")
    assert open_project(path).events == events


def test_what_packs_too_well_is_saved_so_that_it_opens(tmp_path):
    model = load_model(MODEL)
    model = replace(model, method="m" * 90_000_000)
    save_model(model, path := tmp_path / "m")
    assert load_model(path).method == model.method
