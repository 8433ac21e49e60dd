import re

import pytest
from sklearn.metrics import accuracy_score

from engine.deployment.formats import OnnxFormat, SqlFormat
from engine.export.sql import Dialect
from engine.workspace.exporting import Exportable


def test_an_automatic_run_offers_its_best_boosted_member_with_the_measured_cost(run):
    problem, result = run
    source = Exportable.of_run(problem, result)
    assert source.offer(OnnxFormat()).obstacle is None
    offer = source.offer(SqlFormat(Dialect.POSTGRES, "t"))
    scores = {row.name: row.score for row in result.comparison}
    offered = [scores[each.name] for each in offer.alternatives]
    assert offer.obstacle and offered == sorted(offered, reverse=True)
    boosted = max(score for name, score in scores.items() if "boosted" in name.lower())
    assert boosted in [scores[e.name] for e in offer.alternatives if "boosted" in e.name.lower()]

    worst, truth = offer.alternatives[-1], result.targets.truth
    own, delivered = (
        accuracy_score(truth, each.oof_predictions.argmax(axis=1))
        for each in (source.using(worst.name).result, result)
    )
    signed = re.findall(r"[+−][\d.]+", worst.cost)
    change, low, high = (float(each.replace("−", "-")) for each in signed)
    assert change == pytest.approx(100 * (own - delivered), abs=0.051)
    assert low < change < high


def test_the_first_offer_is_never_one_that_is_too_long(run, monkeypatch):
    source, wanted = Exportable.of_run(*run), SqlFormat(Dialect.SQLITE, "t")
    names = [each.name for each in source.offer(wanted).alternatives]
    size = len(wanted.content(source.using("Rules").model))
    monkeypatch.setattr("engine.export.sql.query.MAX_QUERY_BYTES", size)
    first = source.offer(wanted).alternatives[0].name
    assert first != names[0] and wanted.content(source.using(first).model)
