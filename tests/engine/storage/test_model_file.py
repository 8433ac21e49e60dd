import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import TrainSettings
from engine.inference.scoring import score_table
from engine.storage.model_file import load_model, save_model
from engine.tables.table import Source
from engine.training.registry import PLUGINS

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAVED = sorted(FIXTURES.glob("*.dmodel"))


@pytest.mark.parametrize("method", PLUGINS)
def test_a_reloaded_model_scores_identically(tmp_path, method):
    model = study.train(problem_of(mixed_frame()), TrainSettings(method, 1)).model
    save_model(model, tmp_path / "模型 é.dmodel")
    rows = Source("new", frame=mixed_frame(seed=1))
    reloaded = score_table(load_model(tmp_path / "模型 é.dmodel"), rows)
    np.testing.assert_array_equal(reloaded.probabilities, score_table(model, rows).probabilities)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_a_released_file_still_gives_its_probabilities(path):
    scored = score_table(load_model(path), Source.file(path.with_suffix(".csv")))
    names = [f"p_{name}" for name in scored.model.classes] or ["prediction"]
    then = pd.read_csv(path.with_suffix(".csv"))[names]
    np.testing.assert_allclose(scored.probabilities, then, rtol=1e-5, atol=1e-4)


def rewritten(tmp_path, member, change):
    path = tmp_path / "changed.dmodel"
    with zipfile.ZipFile(FIXTURES / "ensemble-v1.dmodel") as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return path


def test_a_newer_format_is_refused(tmp_path):
    newer = rewritten(
        tmp_path, "manifest.json", lambda text: json.dumps({**json.loads(text), "version": 99})
    )
    with pytest.raises(InputError, match="newer Discern"):
        load_model(newer)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("content.json", lambda text: text.replace(b'"type": "network"', b'"type": "os.system"')),
        ("content.json", lambda text: text.replace(b'"type": "network"', b'"type": "plain"')),
        ("content.json", lambda text: text.replace(b'"<f4"', b'"|O"')),
        ("content.json", lambda text: text[:-50]),
        ("arrays.bin", lambda data: data[:-50]),
        ("arrays.bin", lambda data: data[::-1]),
        ("texts/0.txt", lambda text: text[: len(text) // 2]),
    ],
)
def test_altered_content_is_refused(tmp_path, member, change):
    with pytest.raises(InputError, match="damaged"):
        load_model(rewritten(tmp_path, member, change))


@pytest.mark.parametrize(
    ("change", "key"),
    [
        (lambda text: text.replace(b'"sharpness"', b'"temperature"'), "sharpness"),
        (lambda text: text.replace(b'"sharpness"', b'"extra": 1, "sharpness"'), "extra"),
    ],
)
def test_a_renamed_or_unknown_key_is_refused_by_name(tmp_path, change, key):
    with pytest.raises(InputError, match=f"“blend”, the key “{key}”"):
        load_model(rewritten(tmp_path, "content.json", change))


def test_a_cut_file_or_a_table_is_refused(tmp_path):
    for content in (SAVED[0].read_bytes()[:-40], b"a,b\n1,2\n", b""):
        (tmp_path / "m.dmodel").write_bytes(content)
        with pytest.raises(InputError, match="damaged"):
            load_model(tmp_path / "m.dmodel")
