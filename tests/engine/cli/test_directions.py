import pytest
from dated_tables import dated
from helpers import mixed_frame, priced_frame, problem_of

from engine.base.settings import Direction, Role
from engine.cli.run import run
from engine.tables.notices import Topic

TRAIN = "train t.csv --target y --seconds 0.5 --out m.dmodel"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--increasing colour", "“colour” is neither numbers nor dates"),
        ("--increasing a --kind a=text", "“a” is neither numbers nor dates"),
        ("--decreasing nothing", "no column “nothing”"),
        ("--increasing a --decreasing a", "“a” cannot be both"),
        ("--increasing a --decreasing A", "“a” cannot be both"),
        ("--increasing y", "“y” is the target"),
        ("--increasing a --ignore a", "“a” is not an input"),
        ("--increasing a --time a", "“a” is not an input"),
        ("--increasing a --target colour", "“colour” has 3 classes"),
        ("--increasing a --target noise --ranges 3", "“noise” is in 3 ranges"),
        ("--increasing a --method rules", "“Rules” cannot keep to the direction set for “a”"),
    ],
)
def test_a_direction_that_cannot_be_had_is_refused_in_a_sentence(options, cause, capsys):
    assert run(f"{TRAIN} {options}".split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_directions_are_reported_and_outlive_a_project_and_its_rerun(ask):
    bound = {"a": "increasing", "b": "increasing"}
    facts = ask(f"{TRAIN} --increasing A --increasing b --holdout 0.2 --project p.discern")
    assert facts["directions"] == bound
    assert "Rules" in facts["left_out_for_directions"]
    assert [each["column"] for each in facts["notices"] if each["topic"] == "direction"] == ["b"]
    assert ask("rerun p.discern t.csv --out again.dmodel")["directions"] == bound
    explained = ask("explain again.dmodel t.csv")
    assert explained["directions"] == bound
    # In the table, the chance falls as b grows.
    (b,) = [each for each in explained["columns"] if each["name"] == "b"]
    chances = [
        p[1] for p, value in zip(b["probabilities"], b["values"], strict=True) if value[0] != "("
    ]
    assert chances == pytest.approx(sorted(chances), abs=1e-6)


@pytest.mark.parametrize(
    ("table", "spec", "denied"),
    [
        (mixed_frame, {"positive": "yes"}, ["b"]),
        (mixed_frame, {"positive": "no"}, ["a"]),
        (priced_frame, {}, ["b"]),
        (priced_frame, {"ranges": 2}, ["b"]),
    ],
)
def test_a_notice_names_only_the_columns_that_plainly_run_the_other_way(table, spec, denied):
    directions = dict.fromkeys(["a", "b", "noise"], Direction.INCREASING)
    problem = problem_of(table(), directions=directions, **spec)
    assert [each.column for each in problem.notices if each.topic is Topic.DIRECTION] == denied


def test_of_two_ranges_the_direction_is_about_the_upper_one():
    table, directions = priced_frame(), {"a": Direction.INCREASING}
    cuts = (float(table.y.quantile(0.3)),)
    assert problem_of(table, cuts=cuts).labelling.positive == 0
    assert problem_of(table, cuts=cuts, directions=directions).labelling.positive == 1


def test_a_date_that_orders_the_rows_stays_an_input_if_it_has_a_direction():
    table = dated("rotation")[0]
    assert problem_of(table).roles["date"] is Role.TIME
    problem = problem_of(table, directions={"date": Direction.INCREASING})
    assert (problem.roles["date"], problem.time_column) == (Role.INPUT, "date")
    assert not problem.obstacle
