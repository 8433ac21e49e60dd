import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import (
    ColumnChoice,
    Kind,
    MethodName,
    Metric,
    ReadOptions,
    Role,
    TargetSpec,
    TrainSettings,
)
from engine.inference.scoring import score_table
from engine.storage.project import ProjectState
from engine.storage.project_file import open_project, save_project
from engine.summaries import verdict
from engine.tables.audit import drift
from engine.tables.audit.drift_sample import ClassSample
from engine.tables.audit.time_order import reason
from engine.tables.column import Format
from engine.tables.notices import Topic
from engine.tables.table import Source
from engine.training.delivery import are_identical
from engine.workspace.newer_table import on_newer_table
from tests.dated_tables import CHANGING, DAYS, HARMLESS, START, dated
from tests.helpers import problem_of, topics
from tests.simulation import simulated_machine

FORMAT = Format(Kind.CATEGORY)
BRIEF = TrainSettings(seconds=1, method=MethodName.ENSEMBLE, columns=ColumnChoice.ALL)


def problem_with(kind, rows=1500, **target_spec):
    return problem_of(dated(kind, rows)[0], **target_spec)


@pytest.fixture(scope="module")
def trained():
    problem = problem_with("rotation")
    with simulated_machine():
        result = study.train(problem, BRIEF)
    return ProjectState(problem, target_spec=TargetSpec("y"), settings=BRIEF, result=result)


@pytest.mark.parametrize("kind", [kind for kind in CHANGING if kind != "rare base rate"])
def test_a_change_over_time_is_found_and_can_be_scored(kind):
    problem = problem_with(kind, 2000)
    (notice,) = (each for each in problem.notices if each.topic is Topic.TIME_ORDER)
    assert notice.column == "date"
    assert problem.time_order.forward < problem.time_order.at_random
    for fold in study.prepare(problem, cores=1)[1].plan.folds:
        assert problem.times[fold.train].max() < problem.times[fold.test].min()


@pytest.mark.parametrize("kind", HARMLESS)
def test_a_harmless_date_stays_an_input(kind):
    problem = problem_with(kind)
    assert problem.times is None
    assert not problem.with_role(Role.TIME)


@pytest.mark.parametrize(("kind", "share"), [("early change", 0.3), ("late change", 0.88)])
def test_an_abrupt_change_is_dated(kind, share):
    plan = problem_with(kind).time_order.plan
    changed = pd.Timestamp(plan.since, unit="D") - START
    assert changed.days == pytest.approx(share * DAYS, abs=20)
    assert plan.memory == 1


def test_a_date_whose_weekday_helps_stays_an_input_in_time_order():
    assert problem_with("weekday and rotation").roles["date"] is Role.INPUT
    assert problem_with("rotation").roles["date"] is Role.TIME


def test_a_shuffled_year_counts_for_a_new_pattern_but_not_for_new_shares():
    def by_year(kind):
        table = dated(kind)[0].sample(frac=1, random_state=0)
        return problem_of(table.assign(date=table.date.dt.year))

    assert by_year("rotation").time_order
    assert not by_year("steep base rate").time_order


def test_a_large_table_shows_how_alike_its_neighbours_are():
    assert problem_with("slow series", 30_000).time_order


@pytest.mark.parametrize("kind", ["rotation", "early change"])
def test_naming_the_time_column_scores_the_same_rows_as_finding_it(kind):
    found, named = problem_with(kind), problem_with(kind, roles={"date": Role.TIME})
    assert named.time_order == found.time_order is not None


def test_a_change_along_plain_numbers_is_placed_among_those_numbers():
    frame = dated("middle change", 1500)[0]
    frame["date"] = pd.to_datetime(frame["date"]).rank(method="first")
    found = problem_of(frame, roles={"date": Role.TIME}).time_order
    assert found.plan.since == pytest.approx(0.6 * 1500, abs=50)
    assert f"around {found.plan.since:.0f}," in reason(found, FORMAT)


@pytest.mark.parametrize("choice", [{"finds_time_order": False}, {"roles": {"date": Role.INPUT}}])
def test_the_users_choice_switches_the_check_off(choice):
    problem = problem_with("rotation", **choice)
    assert problem.time_order is None
    assert Topic.TIME_ORDER not in topics(problem)


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table[["date", "y"]],
        lambda table: table.assign(date=table.date.where(table.index == 0, table.date.max())),
        lambda table: table.assign(y=np.where(table.index < 150, "old", "new")),
        lambda table: table.assign(y=np.where(table.index % 150 == 9, "rare", "usual")),
        lambda table: table.assign(y=[f"kind {row // 4}" for row in table.index]),
        lambda table: table.assign(a=table.a * 1e300, b=table.b.where(table.index > 200)),
        lambda table: table.assign(customer_id=np.where(table.index < 280, -1, table.index)),
    ],
)
def test_an_odd_table_can_still_be_split(change):
    problem = problem_of(change(dated("steep base rate", 300)[0]))
    assert len(study.prepare(problem, cores=1)[1].plan.scored) >= 20


def test_the_finding_does_not_depend_on_the_threads():
    with threadpool_limits(1):
        alone = problem_with("six classes", 5000).time_order
    with threadpool_limits(4):
        assert problem_with("six classes", 5000).time_order == alone


def test_the_quick_auc_is_scikit_learns():
    random = np.random.default_rng(0)
    labels = random.integers(3, size=200)
    chances = np.eye(3)[labels] + random.integers(3, size=(200, 3))
    expected = roc_auc_score(np.eye(3)[labels], chances)
    rows = np.arange(200)
    sample = ClassSample([], rows, labels, rows.astype(float), None)
    assert sample.measure(chances, rows, Metric.AUC)[0] == pytest.approx(expected)


def test_the_shown_score_holds_on_later_rows_without_a_date(trained):
    result, fresh = trained.result, dated("rotation", 1500, fresh=2000)[1].drop(columns="date")
    chances = score_table(result.model, Source("fresh", frame=fresh)).probabilities
    later = np.mean(np.array(result.model.classes)[chances.argmax(axis=1)] == fresh.y)
    low, high = result.scores.accuracy_interval
    # A model of all the rows gets under half right.
    assert 0.65 < low < later < high
    assert "The table changes with “date”" in verdict.detail(result)
    assert f"{result.time_order.forward:.1%}" in reason(result.time_order, FORMAT)


def test_a_project_keeps_its_protocol_whatever_the_check_finds_later(
    trained, tmp_path, monkeypatch
):
    save_project(trained, tmp_path / "p.discern")
    monkeypatch.setattr(drift, "CLEAR", np.inf)
    opened = open_project(tmp_path / "p.discern")
    assert opened.problem.time_order == trained.problem.time_order
    assert opened.problem.notices[-1].text == reason(trained.problem.time_order, FORMAT)
    assert are_identical(study.replay(opened.problem, opened.result), trained.result)


@pytest.mark.parametrize(("old", "new"), [("steady", "rotation"), ("rotation", "late change")])
def test_a_newer_table_is_checked_afresh(old, new, tmp_path):
    state = ProjectState(problem_with(old), target_spec=TargetSpec("y"))
    save_project(state, tmp_path / "p.discern")
    source = Source("newer", frame=dated(new, 1500)[0])
    newer = on_newer_table(open_project(tmp_path / "p.discern"), source, ReadOptions(), Monitor())
    assert newer.problem.time_order == problem_with(new).time_order is not None


@pytest.mark.parametrize("kind", ["late change", "fading"])
def test_repeated_rows_do_not_hide_a_change(kind):
    cases = dated(kind, 1200)[0]
    repeated = pd.concat([cases.assign(key=[f"K{n}" for n in cases.index])] * 3)
    repeated[list("abcde")] += np.random.default_rng(0).normal(0, 0.1, (len(repeated), 5))
    problem = problem_of(repeated)
    assert problem.keeps_relatives
    assert problem.time_order


def test_more_rows_let_a_fading_signal_be_scored_nearer_its_end():
    few, many = (problem_with("fading", rows).time_order.plan for rows in (1500, 4000))
    assert many.scored_blocks / many.blocks < 0.6 * few.scored_blocks / few.blocks


@pytest.mark.parametrize(("kind", "is_said"), [("fading", True), ("rotation", False)])
def test_a_score_that_keeps_falling_is_said_to(kind, is_said):
    assert ("kept falling" in reason(problem_with(kind, 4000).time_order, FORMAT)) == is_said
