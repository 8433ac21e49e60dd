"""Text in the order that a person expects."""

import re

import numpy as np
import pyarrow as pa
import pytest

from engine.tables.views.order import natural_ranks


@pytest.mark.parametrize(
    "ordered",
    [
        ["", "9", "10", "a", "A2", "a010", "a11", "a11b", "Ébène", "echo", "Zoe", "中"],
        ["-10", "-2", "1.25", "1.5", "1e3"],
        ["90071992547409921", "90071992547409922", "100000000000000000"],
    ],
)
def test_worked_examples(ordered):
    assert (np.diff(natural_ranks(pa.array(ordered))) > 0).all()


def test_any_text_is_ordered_as_if_its_numbers_were_padded():
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("0019aB-"), rng.integers(7))) for _ in range(600)]
    ranks = natural_ranks(pa.chunked_array([texts[:250], texts[250:]])[3:])
    keys = [re.sub(r"\d+", lambda run: run[0].zfill(9), text.lower()) for text in texts[3:]]
    assert ranks.tolist() == [1 + sorted(keys).index(key) for key in keys]
