"""Whole models in ONNX Runtime, against Discern's own scores."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame, problem_of
from onnx_runs import assert_agrees, feeds, session_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import (
    Kind,
    MethodName,
    Policy,
    ReadOptions,
    Role,
    TargetSpec,
    TaskKind,
    TrainSettings,
)
from engine.export.errors import NotExportable
from engine.export.graph import Bins, Constant, Lookup, Trees
from engine.export.lowering.model import graph_of
from engine.export.onnx_file import onnx_bytes, output_names
from engine.storage.model_file import load_model
from engine.tables.audit.problem import audit
from engine.tables.cells import Codebook
from engine.tables.encoding.encoders import digest
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.training.delivery import choose
from engine.training.registry import PLUGINS
from tests.engine.test_odd_tables import odd_frame

ROOT = Path(__file__).parents[3]
TOWNS = ["McAllen", "Ростов-на-Дону", "北京（东）", "St. Louis.", " O'Fallon", "İzmir", "m²"]


def rich_frame(rows=320, seed=0):
    """Every kind of input, each of which tells something of `y`."""
    random, frame = np.random.default_rng([seed, 2]), mixed_frame(rows, seed)
    signal = 2.0 * (frame.y == "yes").to_numpy() + random.normal(size=(5, rows))
    towns = np.array(TOWNS, dtype=object)[(signal[0] + 2).clip(0, 6).astype(int) * 3 % 7]
    towns[:12] = ["Rare", "rarer", None, "N/a", "MCallen", "?"] * 2
    return frame.drop(columns="noise").assign(
        town=towns,
        shop=[f"Shop {int(n)}" for n in (signal[1] * 9) % 52],
        member=signal[2] > 1,
        serial=4e12 + signal[3].round(2),
        joined=pd.Timestamp("2020-02-20") + pd.to_timedelta((signal[4] * 900).round(), "h"),
    )


def inputs_of(frame, **more):
    return problem_of(frame, roles=dict.fromkeys(frame.columns.drop("y"), Role.INPUT), **more)


def on_cuts(model, frame):
    """Rows with each number on each threshold, and on either side where float32 rounds."""
    cuts = [np.empty(0, np.float32)]
    for node in graph_of(model).nodes:
        if isinstance(node, Trees | Bins | Constant):
            own = {Trees: "thresholds", Bins: "cuts", Constant: "values"}[type(node)]
            cuts += [found] if (found := getattr(node, own)).dtype == np.float32 else []
    cuts, random, pieces = np.unique(np.concatenate(cuts)), np.random.default_rng(0), [frame]
    for encoder in (each for each in model.encoders if each.format.kind is Kind.NUMBER):
        own = cuts[(encoder.low <= cuts + np.float64(encoder.offset)) & (cuts <= encoder.high)]
        own = random.permutation(own[own + np.float64(encoder.offset) <= encoder.high])[:40]
        steps = np.spacing(own).astype(float)[:, None] * [-1, -0.5, 0, 0.49, 0.5, 0.51, 1]
        values = (own[:, None] + steps).ravel() + encoder.offset
        rows = frame.iloc[random.integers(len(frame), size=len(values))]
        pieces.append(rows.assign(**{encoder.name: values}))
    return pd.concat(pieces, ignore_index=True)


def new_rows():
    frame = rich_frame(120, seed=1)
    frame.loc[:5, ["town", "shop", "colour"]] = "Never seen"
    frame.loc[6:9, ["a", "serial", "joined", "colour", "shop"]] = None
    frame.loc[10:13, "a"] = [np.inf, -np.inf, 1e308, -1e308]
    frame.loc[14:16, "colour"] = ["RED", "Green", "null"]
    return frame


@pytest.fixture(scope="module")
def trained():
    problem = inputs_of(rich_frame())
    return problem, study.train(problem, TrainSettings(seconds=3), policy=Policy(threshold=0.2))


@pytest.fixture(scope="module")
def boosted(trained):
    """One that reads every column."""
    model = choose(*trained, "Boosted trees").model
    assert len(model.columns_used) == len(model.encoders)
    return model


def test_every_contender_agrees_on_new_rows_and_on_its_cuts(trained):
    problem, result = trained
    assert len(result.candidates) >= 4
    for candidate in result.candidates:
        model = choose(problem, result, candidate.name).model
        assert_agrees(model, on_cuts(model, new_rows()))


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("method", PLUGINS)
def test_every_method_agrees(method, published, n_classes):
    frame = mixed_frame(120).fillna(0)
    if n_classes == 3:
        frame.loc[frame.b > 0.8, "y"] = "maybe"
    settings = TrainSettings(method, 0.3, published=published)
    model = study.train(problem_of(frame), settings).model
    assert_agrees(model, on_cuts(model, mixed_frame(100, seed=1)))


@pytest.mark.parametrize("step", [0.01, 50_000])
def test_a_number_and_its_range_agree(step):
    frame = priced_frame(200)
    problem = problem_of(frame.assign(y=(frame.y / step).round(step < 1)), task=TaskKind.NUMBER)
    result = study.train(problem, TrainSettings(seconds=1), policy=Policy(coverage=0.83))
    for candidate in result.candidates:
        model = choose(problem, result, candidate.name).model
        assert_agrees(model, on_cuts(model, priced_frame(100, seed=1)))


@pytest.mark.parametrize("seed", range(24))
def test_an_odd_table_agrees_or_its_text_is_named(seed):
    random = np.random.default_rng([seed, 21])
    frame, method, task = odd_frame(random), list(MethodName)[seed % len(MethodName)], None
    if seed >= 16:
        normal, method, task = random.normal(size=len(frame)), MethodName.AUTO, TaskKind.NUMBER
        frame["y"] = [1e12 + normal, 1e-20 * np.exp(normal), normal > 1, 1e28 * normal][
            seed % 4
        ] * 1
    try:
        model = study.train(inputs_of(frame, task=task), TrainSettings(method, 0.2)).model
    except InputError as refusal:
        assert "copies of one row" in str(refusal)
        return
    try:
        assert_agrees(model, frame)
    except NotExportable as refusal:
        assert refusal.columns == ("text",)


def test_the_threshold_decides(trained):
    model = trained[1].model
    session = session_of(onnx_bytes(graph_of(model)))
    names, chances = session.run(["prediction", "probabilities"], feeds(model, rich_frame(seed=3)))
    assert ((chances[:, 1] > 0.2) & (chances[:, 1] < 0.5)).any()
    assert list(names) == list(np.where(chances[:, 1] > 0.2, "yes", "no"))
    assert session.get_modelmeta().custom_metadata_map["classes"] == '["no", "yes"]'


def test_any_number_of_rows_is_scored_alike(trained):
    model = trained[1].model
    session, rows = session_of(onnx_bytes(graph_of(model))), new_rows()
    whole = session.run(None, feeds(model, rows))[1]
    for count in (0, 1):
        np.testing.assert_allclose(
            session.run(None, feeds(model, rows[:count]))[1], whole[:count], atol=1e-6
        )


def test_only_standard_operators_are_used_and_none_needs_a_locale(trained):
    file = onnx.load_from_string(onnx_bytes(graph_of(trained[1].model)))
    assert {each.domain: each.version for each in file.opset_import} == {"": 18, "ai.onnx.ml": 3}
    assert "StringNormalizer" not in {node.op_type for node in file.graph.node}


def test_categories_match_as_typed_without_a_profile(boosted):
    assert_agrees(replace(boosted, profiles=(), background=None), rich_frame())


def test_an_older_model_matches_in_any_case(boosted):
    encoders = tuple(replace(each, typed=None) for each in boosted.encoders)
    frame = new_rows()
    frame["town"] = np.resize(["mcALLEN", "РОСТОВ-на-Дону", "北京（东）", "nULL", "x"], len(frame))
    assert_agrees(replace(boosted, encoders=encoders), frame)


def test_no_rare_value_is_in_the_file(boosted):
    content = onnx_bytes(graph_of(boosted)).lower()
    assert b"mcallen" in content and b"rarer" not in content


def test_a_files_value_labels_and_codes_for_gaps_hold(boosted):
    books = {
        "colour": Codebook({"1": "Red", "2": "Green", "9": "Refused"}, ("9",)),
        "a": Codebook(gaps=("-1.5",), gap_range=(1.0, 2.0)),
    }
    encoders = tuple(
        replace(each, format=replace(each.format, codebook=books.get(each.name)))
        for each in boosted.encoders
    )
    frame = new_rows()
    frame["colour"] = np.resize(["1", "2", "9", "Refused", "Red", "blue", "7"], len(frame))
    frame["a"] = np.resize([-1.5, 1, 2, 2.001, 0.999], len(frame))
    assert_agrees(replace(boosted, encoders=encoders), frame)


def test_declared_gaps_and_case_hold():
    frame = mixed_frame(150).replace({"red": "Aa", "green": "AA", "blue": "aa"})
    frame.loc[:9, "a"], frame.loc[5:20, "colour"], frame.loc[30, "colour"] = -999, "Not Asked", "aA"
    options = ReadOptions(gaps=("-999", "not asked"), match_case={"colour": True})
    problem = audit(read_table(Source("frame", frame=frame), options), TargetSpec("y"))
    model = study.train(problem, TrainSettings(MethodName.ENSEMBLE, 0.3)).model
    (lookup,) = (node for node in graph_of(model).nodes if isinstance(node, Lookup))
    assert len({lookup.codes[key] for key in ("Aa", "AA", "aa")}) == 3
    assert_agrees(model, frame)


def test_inputs_keep_awkward_names_and_an_output_gives_way():
    names = {"a": "low", "b": 'a "b", [c]: {d}', "noise": "_0", "colour": "颜色 /:0"}
    frame = priced_frame(80).rename(columns=names).assign(low_2=lambda rows: rows.low**2)
    model = study.train(inputs_of(frame), TrainSettings(MethodName.ENSEMBLE, 0.3)).model
    graph = graph_of(model)
    session = session_of(onnx_bytes(graph))
    assert [each.name for each in session.get_inputs()] == [*names.values(), "low_2"]
    outputs = [each.name for each in session.get_outputs()]
    assert outputs == output_names(graph) == ["prediction", "low_3", "high"]
    assert_agrees(model, frame)


@pytest.mark.parametrize("name", ["rules-v1", "correction-v2", "published-v2"])
def test_a_released_file_agrees(name):
    path = ROOT / "tests" / "fixtures" / f"{name}.dmodel"
    assert_agrees(load_model(path), pd.read_csv(path.with_suffix(".csv")))


@pytest.mark.parametrize("name", ["ensemble-v1", "evolution-v1"])
def test_free_text_is_refused_by_name_and_the_rest_agrees(name):
    path = ROOT / "tests" / "fixtures" / f"{name}.dmodel"
    model, frame = load_model(path), pd.read_csv(path.with_suffix(".csv"))
    with pytest.raises(NotExportable, match="free text in “note”") as refusal:
        graph_of(model)
    assert refusal.value.columns == ("note",)
    frame["rate"] = frame.rate.str.removesuffix("%").astype(float)
    used = tuple(column for column in model.columns_used if column != "note")
    assert_agrees(replace(model, columns_used=used), frame)


def test_concealed_values_are_refused_by_name(boosted):
    encoders = tuple(
        replace(each, terms=tuple(map(digest, each.terms))) if each.name == "town" else each
        for each in boosted.encoders
    )
    with pytest.raises(NotExportable, match="trained again") as refusal:
        graph_of(replace(boosted, encoders=encoders))
    assert refusal.value.columns == ("town",)


def test_a_model_past_the_formats_limit_is_refused(boosted, monkeypatch):
    monkeypatch.setattr("engine.export.onnx_writer._MAX_BYTES", 1000)
    with pytest.raises(NotExportable, match="too large"):
        onnx_bytes(graph_of(boosted))


def test_onnx_is_not_loaded_until_a_file_is_written():
    code = "import sys, engine.export.onnx_file; sys.exit('onnx' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
