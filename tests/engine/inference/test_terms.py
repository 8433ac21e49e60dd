"""The terms that `discern show` gives add up to the model's own output."""

import json
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
from helpers import problem_of
from readable_tables import awkward_frame, awkward_problem, outputs_for, value_of

from engine import study
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.cli.term_facts import term_facts
from engine.ensemble import classifier
from engine.ensemble.portfolio import BOOSTED, SIMPLE
from engine.inference.terms import terms_of
from engine.learners.predictors.bag import Bag
from engine.summaries.coefficients import Coefficients
from engine.summaries.numbers import numbers_of
from engine.summaries.readable import additive_models, model_named, parts_of


@cache
def trained(target):
    return train_linear(awkward_problem(target))


def train_linear(problem):
    """An ensemble of the linear members alone."""

    def linear_only(portfolio, *given):
        return [each for each in portfolio(*given) if each.config.name in SIMPLE - {BOOSTED}]

    with pytest.MonkeyPatch.context() as patch:
        for name in ("class_portfolio", "number_portfolio"):
            patch.setattr(classifier, name, partial(linear_only, getattr(classifier, name)))
        untuned = partial(classifier.EnsembleClassifier, tune=False, max_members=3)
        patch.setattr("engine.ensemble.method.EnsembleClassifier", untuned)
        settings = TrainSettings(MethodName.ENSEMBLE, seconds=9, columns=ColumnChoice.ALL)
        return study.train(problem, settings)


def effect_of(term, value):
    if pd.isna(value):
        return np.array(term["missing"])
    if "categories" in term:
        effects = dict(zip(map(str.lower, term["categories"]), term["effects"], strict=True))
        return np.array(effects.get(value.lower(), term["other"]))
    effect = np.array(
        [np.interp(value, term["knots"], each) for each in np.array(term["effects"]).T]
    )
    for bend in term["bends"]:
        z = (value - bend["centre"]) / bend["width"]
        effect += np.array(bend["weight"]) * z / np.sqrt(1 + z * z / 9)
    return effect


def added_up(facts, frame):
    scores = np.array(facts["intercept"]) + [
        sum(effect_of(term, value_of(term, row)) for term in facts["terms"])
        for row in frame.to_dict("records")
    ]
    if facts["link"] == "logit":
        return 1 / (1 + np.exp(-scores))
    if facts["link"] == "softmax":
        return np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
    return np.clip(
        np.exp(scores) if facts["link"] == "log" else scores, facts["floor"], facts["cap"]
    )


@pytest.mark.parametrize(("target", "count"), [("two", 2), ("three", 2), ("price", 3)])
def test_the_terms_add_up_to_each_models_output(target, count):
    result, rows = trained(target), awkward_frame(target, 80, seed=1, is_new=True)
    assert len(additive_models(result)) == count
    for name in additive_models(result):
        model = model_named(result, name)
        facts = json.loads(json.dumps(term_facts(terms_of(model)), allow_nan=False))
        assert facts["exact"]
        assert {term["kind"] for term in facts["terms"]} == {"number", "category", "date", "text"}
        wanted = outputs_for(model, rows)
        if model.classes:
            wanted = wanted[:, [model.classes.index(each) for each in facts["outputs"]]]
        np.testing.assert_allclose(
            added_up(facts, rows), wanted, rtol=1e-5, atol=2e-6 * wanted.mean()
        )


def test_a_straight_line_has_its_slope_in_the_columns_units():
    random = np.random.default_rng(0)
    kg, colour = random.uniform(40, 100, 300).round(1), random.choice(["Red", "Red", "Blue"], 300)
    y = (500 + 2.5 * kg - 30 * (colour == "Blue") + random.normal(0, 6, 300)).round(2)
    frame = pd.DataFrame({"mass": [f"{each} kg" for each in kg], "colour": colour, "y": y})
    result = train_linear(problem_of(frame))
    rows = Coefficients(terms_of(model_named(result, "Linear model"))).table().texts
    assert [row[:2] for row in rows] == [
        ["mass", "each +10 kg"],
        ["colour", "Red"],
        ["colour", "Blue"],
    ]
    assert [float(row[2]) for row in rows] == pytest.approx([25, 0, -30], abs=1.5)


def test_a_curve_is_the_change_in_the_models_own_prediction():
    model = model_named(trained("price"), "Multiplicative model")
    found = terms_of(model)
    at = [term.name for term in found.terms].index("income")
    (curve,) = (chart := Coefficients(found).chart(at)).series
    rows = awkward_frame("price").iloc[[0] * (len(curve.x) + 1)]
    outputs = outputs_for(model, rows.assign(income=[*curve.x, found.terms[at].reference]))[:, 0]
    np.testing.assert_allclose(curve.y, outputs[:-1] / outputs[-1], rtol=1e-4)
    assert numbers_of(chart)


def test_a_bag_from_an_earlier_version_says_that_its_terms_are_means():
    model = model_named(trained("two"), "Linear model")
    older = replace(model, predictor=Bag(model.method, model.predictor.models * 5))
    assert not term_facts(terms_of(older))["exact"]
    assert "mean terms of 5 models" in parts_of(older)[0].notes[0]
    assert parts_of(older)[0].table.texts == parts_of(model)[0].table.texts
    assert not parts_of(model_named(trained("two"), "Ensemble"))
