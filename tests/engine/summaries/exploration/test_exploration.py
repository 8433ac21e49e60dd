from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame, problem_of
from scipy import stats

from engine.base.progress import Monitor
from engine.base.settings import HoldoutSpec, Kind, Role
from engine.summaries.columns import learned_figures
from engine.summaries.exploration.columns import Explorer, ranked
from engine.summaries.exploration.link import LinkScorer
from engine.summaries.exploration.scatter import scatter
from engine.summaries.exploration.wording import bin_table, quartiles_text, short_names


def summaries_of(problem):
    return Explorer(problem).summaries(problem.table.columns, Monitor())


@pytest.mark.parametrize("make", [mixed_frame, priced_frame])
def test_quartiles_rates_and_means_agree_with_pandas(make):
    frame = make(400)
    found = summaries_of(problem := problem_of(frame))
    target = frame.y if problem.is_number else frame.y == "yes"
    b = found["b"]
    assert b.bins.quartiles == pytest.approx(frame.b.quantile([0.25, 0.5, 0.75]).tolist())
    assert (np.diff(b.bins.ends.ravel()) > 0).all()
    parts = [target[frame.b.between(*ends)] for ends in b.bins.ends] + [target[frame.b.isna()]]
    assert b.sizes.tolist() == [len(part) for part in parts]
    assert b.sizes.sum() == 400
    assert b.means[:, -1] == pytest.approx([part.mean() for part in parts])
    by_colour = dict(zip(found["colour"].bins.names, found["colour"].means[:, -1], strict=True))
    assert by_colour == pytest.approx(target.groupby(frame.colour).mean().to_dict())


def test_the_link_is_the_correlation_ratio_less_chance():
    random = np.random.default_rng(0)
    bins = random.integers(6, size=20_000)
    values = bins % 3 + random.normal(size=len(bins))
    share = stats.kruskal(*(values[bins == at] for at in range(6))).statistic / len(bins)
    assert LinkScorer(values, True).link(bins) == pytest.approx(share**0.5, abs=0.002)
    labels = (values > 1).astype(int)
    cramer = stats.contingency.association(pd.crosstab(bins, labels).to_numpy())
    assert LinkScorer(labels, False).link(bins) == pytest.approx(cramer, abs=0.002)
    assert LinkScorer(bins, False).link(bins) == pytest.approx(1)


@pytest.mark.parametrize("n_classes", [0, 2, 30])
@pytest.mark.parametrize("group_size", [1, 10])
def test_noise_has_no_link_however_many_its_values_or_related_its_rows(n_classes, group_size):
    random, groups = np.random.default_rng(1), np.arange(2000) // group_size
    labels = random.integers(n_classes or 10**6, size=2000)[groups]
    scorer = LinkScorer(labels, not n_classes, groups if group_size > 1 else None)
    links = [scorer.link(random.integers(n, size=2000)[groups]) for n in (2, 10, 200) * 15]
    assert np.mean(np.array(links) == 0) > 0.85


def test_kinds_are_comparable_and_identifiers_have_no_link():
    random = np.random.default_rng(0)
    level = random.integers(8, size=1000)
    frame = pd.DataFrame(
        {
            "number": level * 1.5,
            "category": np.array(list("qwertzui"))[level],
            "date": pd.Timestamp("2020-01-01") + pd.to_timedelta(level * 40, "D"),
            "noise": random.normal(size=1000),
            "y": np.where(abs(level - 3.5) + random.normal(size=1000) > 2, "yes", "no"),
        }
    ).sort_values("y")
    frame = frame.assign(row=range(1000), code=[f"C{n}" for n in range(1000)])
    problem = problem_of(frame, roles={"code": Role.INPUT})
    links = {each.column.name: each.link for each in ranked(summaries_of(problem), problem)}
    assert set(list(links)[:3]) == {"number", "category", "date"}
    assert links["number"] > 0.5
    assert [links["category"], links["date"]] == pytest.approx([links["number"]] * 2)
    assert (links["row"], links["code"], links["noise"]) == (0, 0, 0)


def test_a_final_tests_rows_are_never_read():
    frame = mixed_frame()
    problem = problem_of(frame, holdout=HoldoutSpec(share=0.3))
    is_held = ~np.isin(np.arange(300), problem.rows)
    assert is_held.sum() > 80
    frame.loc[is_held, ["a", "b", "colour", "y"]] = 1e6, np.nan, "secret", "no"
    changed = replace(problem, table=problem_of(frame).table)

    def everything(each):
        dots = scatter(Explorer(each), each.table.column("a"), each.table.column("colour"))
        found = summaries_of(each).values()
        return dots.numbers, [(s.link, quartiles_text(s), bin_table(each, s)) for s in found]

    assert everything(changed) == everything(problem)


@pytest.mark.parametrize("target", ["y", "price", "code"])
def test_odd_columns_are_summarised_and_plotted_against_any_other(target):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "y": random.choice(["a", "b", "c"], 60),
            "price": random.lognormal(size=60),
            "code": [f"C{n}" for n in range(60)],
            "empty": np.nan,
            "constant": 0,
            "huge": random.choice([-1e305, 1e305], 60) * random.random(60),
            "zeros": np.where(np.arange(60) < 45, 0, random.random(60)),
            "moment": pd.date_range("2020-01-01", periods=60, freq="min"),
            "note": [None, *("some words here " + "x" * n for n in range(59))],
        }
    )
    explorer = Explorer(problem := problem_of(frame, target, {"note": Kind.TEXT}))
    for column in problem.table.columns:
        summary = explorer.summary(column)
        assert summary.sizes.sum() == 60
        assert len(set(summary.bins.names)) == len(short_names(summary)) == len(summary.sizes)
        assert summary.link is None or 0 <= summary.link <= 1
        found = scatter(explorer, column, problem.table.column("note"))
        dots = [len(each.x) for each in found.chart.series]
        assert sum(dots) == len(found.numbers.rows)
        assert all(np.isfinite(each.x).all() for each in found.chart.series)


def test_a_scatter_holds_a_sample_of_the_rows_own_values(monkeypatch):
    monkeypatch.setattr("engine.summaries.exploration.scatter.MAX_DOTS", 100)
    table = (problem := problem_of(frame := mixed_frame())).table
    found = scatter(Explorer(problem), table.column("colour"), table.column("b"))
    rows = [row[0] - 1 for row in found.numbers.rows]
    expected = frame.loc[rows, ["colour", "b", "y"]].to_numpy().tolist()
    assert [row[1:] for row in found.numbers.rows] == expected
    drawn = [
        [found.chart.x.names[round(x)], y, each.name]
        for each in found.chart.series
        for x, y in zip(each.x, each.y, strict=True)
    ]
    assert sorted(drawn) == sorted(expected)
    gaps = frame.b.isna().sum()
    assert found.caption == f"100 of {300 - gaps} rows · {gaps} with a gap not drawn"


@pytest.mark.parametrize("make", [mixed_frame, priced_frame])
def test_weights_count_as_repeated_rows_would_but_lend_noise_no_link(make):
    frame, random = make(4000), np.random.default_rng(1)
    target = frame.y == "yes" if make is mixed_frame else frame.y > frame.y.median()
    frame["w"] = np.where(target & (frame.colour == frame.colour[0]), 6, 1)
    frame["noise"] = random.integers(10, size=len(frame))
    found = summaries_of(problem_of(frame, roles={"w": Role.WEIGHT}))
    repeated = frame.loc[frame.index.repeat(frame.w)].drop(columns="w")
    expected = summaries_of(problem_of(repeated))["colour"]
    assert found["colour"].means == pytest.approx(expected.means)
    assert found["colour"].link == pytest.approx(expected.link, abs=0.01)
    assert (found["colour"].sizes.sum(), found["noise"].link) == (4000, 0)


def test_a_columns_figures_leave_out_the_final_test():
    frame = mixed_frame()
    problem = problem_of(frame, holdout=HoldoutSpec(0.5))
    learned = frame.a[problem.rows]
    text = learned_figures(problem, problem.table.column("a"))
    assert float(text.split()[-1]) == pytest.approx(learned.mean(), rel=1e-3)
