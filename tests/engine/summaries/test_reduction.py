"""What Reduce says follows from its figures."""

from dataclasses import replace

import pytest

from engine.base.settings import Kind, Metric
from engine.roughset.evidence import Cost
from engine.roughset.reduction import ColumnVerdict, EvidencePoint, Reduction
from engine.summaries.reduction import detail, headline
from engine.tables.column import Format

DOLLARS = Format(Kind.NUMBER, unit="$")
FLAT = Cost(Metric.ACCURACY, 0.858, 0.858, 0, -0.001, 0.001, 0.005)
WORSE = Cost(Metric.AUC, 0.664, 0.687, 0.023, 0.018, 0.028, 0.005)


def reduction(kept, *costs):
    columns = tuple(
        ColumnVerdict(f"c{at}", at < kept, False, 0, 1, None, None, None, {}) for at in range(15)
    )
    return Reduction(columns, 0, 0, 0, 0, False, costs[-1].verdict, costs, False, (), (), ())


@pytest.mark.parametrize(
    ("found", "said", "figures"),
    [
        (reduction(4, FLAT), "4 of 15 columns do as well as all of them", "85.8%, against 85.8%"),
        (reduction(4, WORSE), "Keeping 4 of 15 columns costs 0.023 of AUC", "up to 0.028 of AUC"),
        (reduction(4, FLAT, WORSE), "Keeping 4 of 15 columns costs 0.023 of AUC", "AUC 0.664"),
        (
            reduction(4, Cost(Metric.ACCURACY, 0.7396, 0.7544, 0.0148, 0.002, 0.03, 0.005)),
            "Keeping 4 of 15 columns costs 1.4 points of accuracy",
            "74.0%, against 75.4%",
        ),
        (
            reduction(4, Cost(Metric.ACCURACY, 0.74, 0.74, 0, -0.02, 0.02, 0.005)),
            "Too few rows to tell whether 4 of 15 columns will do",
            "up to 2.0 points of accuracy",
        ),
        (reduction(15, FLAT), "Keep all 15 columns", "85.8%."),
        (
            reduction(4, Cost(Metric.RMSE, 18_440, 17_160, 1280, 900, 1745, 172)),
            "Keeping 4 of 15 columns adds $1,200 to the error",
            "off by $18,400 (RMSE), against $17,200 with all. The error may grow by up to $1,700.",
        ),
        (
            reduction(4, Cost(Metric.RMSE, 1062.2, 1060.1, 2.1, 1, 3.5, 0.3)),
            "Keeping 4 of 15 columns adds $2 to the error",
            "off by $1,062 (RMSE), against $1,060",
        ),
        (
            reduction(4, Cost(Metric.R2, 0.8, 0.85, 0.05, 0.04, 0.06, 0.003)),
            "Keeping 4 of 15 columns costs 0.050 of R²",
            "0.800, against 0.850",
        ),
    ],
)
def test_headline_and_detail(found, said, figures):
    assert headline(found, DOLLARS) == said
    assert figures in detail(found, DOLLARS)


@pytest.mark.parametrize(
    ("score", "ending"), [(0.8, "80.0%."), (0.87, "87.0%, but a loss cannot be ruled out.")]
)
def test_keeping_every_column_is_squared_with_the_best_score_of_fewer(score, ending):
    scores = {1: score, 8: 0.7, 15: FLAT.score}
    curve = tuple(EvidencePoint(size, 0, 0, each, 0, 0) for size, each in scores.items())
    found = replace(reduction(15, FLAT), curve=curve)
    assert detail(found, DOLLARS).endswith(f"With 1 column it is {ending}")
