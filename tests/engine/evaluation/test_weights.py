import numpy as np
import pytest
from helpers import scored_rows
from sklearn import metrics as reference
from weighted_tables import number_rows, weighted

from engine.base.settings import Campaign, Metric, Policy, TaskKind
from engine.evaluation.band import Bands
from engine.evaluation.chance import shows_signal
from engine.evaluation.comparison import compare
from engine.evaluation.curves import curves_of
from engine.evaluation.decision import Sweep
from engine.evaluation.estimates import Separation
from engine.evaluation.gains import Gains, Ranking, gini_and_influences
from engine.evaluation.profit import ProfitCurve
from engine.evaluation.ranking import pairwise_aucs, top_share
from engine.evaluation.residuals import Residuals
from engine.evaluation.scores import assess_classes
from engine.evaluation.tasks import Classification
from engine.evaluation.top_rows import TopRows


def rows_for(metric, rows=600, seed=0, classes=2):
    is_number = metric.task is TaskKind.NUMBER
    return number_rows(rows, seed) if is_number else scored_rows(rows, classes, seed)


def named(outputs):
    return outputs[:, 0] if outputs.shape[1] == 1 else outputs.argmax(axis=1)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("metric", Metric)
def test_every_metric_agrees_with_scikit_learn(metric, classes):
    plain, outputs = rows_for(metric, classes=classes)
    # Some classes weigh less than one row in all.
    raw = np.random.default_rng(1).lognormal(0, 1.5, 600) * np.where(plain.truth == 1, 1e-4, 1e3)
    truth, predicted, given = plain.truth, named(outputs), {"sample_weight": raw}
    chances = outputs[:, -1] if classes == 2 else outputs
    expected = {
        Metric.LOG_LOSS: lambda: reference.log_loss(truth, outputs, **given),
        Metric.ACCURACY: lambda: reference.accuracy_score(truth, predicted, **given),
        Metric.BALANCED_ACCURACY: lambda: reference.balanced_accuracy_score(
            truth, predicted, **given
        ),
        Metric.F1: lambda: reference.f1_score(
            truth, predicted, average="binary" if classes == 2 else "macro", **given
        ),
        Metric.AUC: lambda: reference.roc_auc_score(truth, chances, multi_class="ovr", **given),
        Metric.RMSE: lambda: reference.root_mean_squared_error(truth, predicted, **given),
        Metric.MAE: lambda: reference.mean_absolute_error(truth, predicted, **given),
        Metric.R2: lambda: reference.r2_score(truth, predicted, **given),
    }[metric]()
    assert weighted(plain, raw).score(metric, outputs, predicted) == pytest.approx(expected, 1e-5)


@pytest.mark.parametrize("metric", Metric)
def test_an_influence_is_what_a_little_more_of_the_row_does_to_the_score(metric):
    plain, outputs = rows_for(metric, 200, classes=3)
    raw, given = np.random.default_rng(1).uniform(1, 9, 200), (metric, outputs, named(outputs))
    targets = weighted(plain, raw)
    for row in range(4):
        more = weighted(plain, raw * np.where(np.arange(200) == row, 1.01, 1))
        change = (more.score(*given) - targets.score(*given)) * 200 / 0.01
        assert targets.influences(*given)[row] == pytest.approx(change, rel=0.02, abs=1e-3)


def counted_and_repeated(plain, outputs):
    """Weights of 1 to 3 that average 2, and the rows repeated so often."""
    counts = np.random.default_rng(2).permutation(np.arange(len(outputs)) % 3 + 1)
    rows = np.arange(len(outputs)).repeat(counts)
    return (weighted(plain, counts), outputs), (plain.take(rows), outputs[rows])


def class_figures(targets, outputs):
    chances, hits, own = outputs[:, 1], targets.truth == 1, targets.sample_weight
    ranking, n_rows = Ranking.of(chances, own), len(hits)
    gains, separation = Gains.of(ranking, hits), Separation.of(ranking, hits)
    sweep, parts = Sweep.of(outputs, targets.truth, 1, own), gains.deciles
    costly = assess_classes(outputs, targets, Metric.F1, Policy(miss_cost=5, cheapest=True))
    band = Bands(outputs, np.ones(2), named(outputs), targets).above(0.8)
    plan, _ = ProfitCurve(outputs, targets, Campaign(3, 10), 1, 10_000).fit()
    return np.hstack(
        [
            [curve.figure for curve in curves_of(chances, hits, ranking).values()],
            [separation.auc, separation.ks, top_share(chances, hits, 0.1, own)],
            *(parts.mean_actual, parts.mean_score, gains.captured, gains.lift),
            *(sweep.misses / n_rows, sweep.alarms / n_rows, costly.confusion.ravel() / n_rows),
            *(
                targets.fit_decision(each, outputs)[0]
                for each in (Metric.F1, Metric.BALANCED_ACCURACY)
            ),
            [band.decided, band.accuracy, band.positives_lost, costly.baseline_accuracy],
            [plan.best.contacted, plan.best.profit, plan.best.at_random, plan.slope],
            pairwise_aucs(outputs, targets.truth, own).ravel(),
            [row.score for row in compare({"a": outputs}, targets, Metric.LOG_LOSS)],
        ]
    )


def number_figures(targets, outputs):
    predicted, own = outputs[:, 0], targets.sample_weight
    found = Residuals(predicted, targets.truth, outputs + np.array([-2, 3]), None, own)
    ranking = Ranking.of(predicted, own)
    gains = Gains.of(ranking, targets.truth)
    return np.hstack(
        [
            [found.bias, found.total_ratio, found.coverage, found.score(Metric.MAE)],
            [gini_and_influences(ranking, targets.truth)[0], gains.at_best[150] / gains.total],
            *(gains.deciles.mean_actual, gains.deciles.mean_score),
            [targets.best_guess(metric, 1)[0] for metric in (Metric.RMSE, Metric.MAE)],
        ]
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("rows", "figures"), [(scored_rows, class_figures), (number_rows, number_figures)]
)
def test_whole_weights_give_the_figures_of_repeated_rows(rows, figures, seed):
    counted, repeated = counted_and_repeated(*rows(seed=seed))
    np.testing.assert_allclose(figures(*counted), figures(*repeated), rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("metric", Metric)
def test_intervals_cover_the_populations_score(metric):
    everyone, outputs = rows_for(metric, 40_000)
    random, predicted = np.random.default_rng(0), named(outputs)
    truth = everyone.score(metric, outputs, predicted)
    rates = random.lognormal(0, 0.7, 40_000) * np.where(
        everyone.truth > everyone.truth.mean(), 4, 1
    )
    draws, covered = random.choice(40_000, (200, 500), p=rates / rates.sum()), 0
    for rows in draws:
        targets = weighted(everyone.take(rows), 1 / rates[rows])
        given = metric, outputs[rows], predicted[rows]
        low, high = targets.interval(metric, targets.score(*given), targets.influences(*given))
        covered += low <= truth <= high
    assert 0.9 <= covered / len(draws) <= 0.99


def test_luck_on_a_few_heavy_rows_is_no_signal():
    found = 0
    for seed in range(60):
        random = np.random.default_rng(seed)
        plain, outputs = scored_rows(400, seed=seed)
        targets, outputs = weighted(plain, random.lognormal(0, 2, 400)), random.permutation(outputs)
        found += shows_signal(Classification(2), outputs, plain.truth, None, targets.sample_weight)
        found += TopRows(outputs[:, 1], plain.truth == 1, targets).beats_chance()
        found += compare({"a": outputs}, targets, Metric.AUC)[0].beats_guessing
    assert found <= 3
