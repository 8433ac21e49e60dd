"""The file format changes only on purpose. Run this file as a script to record the present one."""

import io
import json
import re
import types
import typing
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

import pytest

from engine.base import schema
from engine.base.arrays import Array
from engine.base.model_names import NAMES, ModelName
from engine.base.progress import Monitor
from engine.base.settings import MethodName
from engine.storage.allowance import Allowance
from engine.storage.archive import read_content, write_archive
from engine.storage.kept_runs import pack_runs
from engine.storage.migration import VERSION, migrate
from engine.storage.model_file import load_model, save_model
from engine.storage.project_file import open_project

FIXTURES = Path(__file__).parents[2] / "fixtures"
SNAPSHOT = FIXTURES / "schema.json"


def described(hint):
    origin, options = typing.get_origin(hint), typing.get_args(hint)
    if hint == ModelName:
        return "model id"
    if hint == Array:
        return "array"
    if origin in (types.UnionType, typing.Union):
        return " or ".join(map(described, options))
    if origin in (tuple, Mapping):
        return (
            f"list of {described(options[0])}"
            if origin is tuple
            else f"map to {described(options[1])}"
        )
    if hint in schema.PART_OF_KIND:
        return schema.PART_OF_KIND[hint].tag
    if hint is MethodName:
        return "method id"
    if issubclass(hint, Enum):
        return "|".join(str(member.value) for member in hint)
    return hint.__name__ if hint in (str, int, float, bool, type(None)) else "part"


def present_schema():
    parts = {
        tag: {
            key: described(typing.get_type_hints(part.kind, include_extras=True)[name])
            for key, name in part.fields.items()
        }
        for tag, part in sorted(schema.PART_OF_TAG.items())
        if part.kind.__module__.startswith("engine.")
    }
    return {
        "version": VERSION,
        "model ids": sorted(NAMES.keys() - set(MethodName)),
        "parts": parts,
    }


def package_of(tag):
    return schema.PART_OF_TAG[tag].kind.__module__.split(".")[1]


def test_the_schema_is_the_recorded_one():
    """A new method's parts are free to change until one of them has been recorded."""
    present, recorded = present_schema(), json.loads(SNAPSHOT.read_text())
    packages = {package_of(tag) for tag in recorded["parts"]}
    new_methods = set(MethodName) - packages
    parts = {t: keys for t, keys in present["parts"].items() if package_of(t) not in new_methods}
    assert {**present, "parts": parts} == recorded


def migrated_content(path):
    with zipfile.ZipFile(path) as archive:
        version = json.loads(archive.read("manifest.json"))["version"]
        return json.dumps(migrate(json.loads(archive.read("content.json")), version))


def test_every_recorded_part_is_in_a_fixture():
    saved = [*FIXTURES.glob("*.dmodel"), *FIXTURES.glob("*.discern")]
    # A kept run is a zip inside the project's own.
    kept = pack_runs(open_project(FIXTURES / "campaign-v3.discern").kept, Monitor())
    saved += [io.BytesIO(run.content.tobytes()) for run in kept]
    found = re.findall(r'"type": "(\w+)"', "".join(map(migrated_content, saved)))
    missing = json.loads(SNAPSHOT.read_text())["parts"].keys() - found
    assert not missing


@schema.stored("test_cat", lives="n")
@dataclass(frozen=True)
class Cat:
    lives: int


@schema.stored("test_dog")
@dataclass(frozen=True)
class Dog:
    name: str


@schema.stored("test_home")
@dataclass(frozen=True)
class Home:
    pets: tuple[Cat | Dog | None, ...]


def test_a_union_is_decoded_by_tag_and_a_field_is_saved_under_its_key():
    home, file = Home((Dog("a"), None, Cat(9))), io.BytesIO()
    write_archive(file, {}, home, Monitor())
    with zipfile.ZipFile(file) as archive:
        assert json.loads(archive.read("content.json"))["pets"][2] == {"type": "test_cat", "n": 9}
        assert read_content(archive, Home, VERSION, Allowance(1000)) == home


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("*-v[12].discern")), ids=lambda path: path.name
)
def test_every_model_of_an_older_project_has_its_name_again(path):
    then = json.loads(zipfile.ZipFile(path).read("content.json"))["result"]["leaderboard"]
    assert [row.name for row in open_project(path).result.leaderboard] == [r["name"] for r in then]


def test_a_saved_model_follows_a_change_of_its_name(tmp_path, monkeypatch):
    model = replace(load_model(FIXTURES / "rules-v1.dmodel"), method="Linear model, tuned 2")
    save_model(model, tmp_path / "m")
    monkeypatch.setitem(NAMES, "linear_model", "Logistic model")
    assert load_model(tmp_path / "m").method == "Logistic model, tuned 2"


def test_a_column_called_type_is_not_taken_for_a_part():
    target_spec = {"type": "question", "roles": {}, "merge": {"type": "model"}}
    assert migrate(target_spec, 1)["merge"] == {"type": "model"}


if __name__ == "__main__":
    SNAPSHOT.write_text(json.dumps(present_schema(), indent=1) + "\n")
