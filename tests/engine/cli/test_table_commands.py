import pandas as pd
import pytest
from helpers import mixed_frame


def test_inspect(ask, frame):
    answer = ask("inspect t.csv --target y --ignore noise")
    assert answer["rows"] == 300
    assert [(c["name"], c["kind"], c["role"]) for c in answer["columns"]] == [
        ("a", "number", "input"),
        ("b", "number", "input"),
        ("noise", "number", "ignored"),
        ("colour", "category", "input"),
        ("y", "category", "target"),
        ("key", "category", "ignored"),
    ]
    assert answer["columns"][1]["missing"] == frame.b.isna().sum()
    assert answer["columns"][1]["mean"] == pytest.approx(frame.b.mean())
    assert answer["columns"][4]["distinct"] == 2


def test_inspect_a_number(ask, frame):
    answer = ask("inspect t.csv --target a")
    assert (answer["task"], answer["classes"], answer["obstacle"]) == ("number", {}, None)
    summary = answer["target_summary"]
    assert (summary["rows"], summary["maximum"]) == (300, frame.a.max())
    assert summary["lower_quartile"] == pytest.approx(frame.a.quantile(0.25))


@pytest.mark.parametrize(
    ("ranges", "cuts"), [("-1,0.5", [-1, 0.5]), ("0", [0]), ("2.0", [2]), ("1,-1", [-1, 1])]
)
def test_ranges_at_the_users_own_cuts(ask, frame, ranges, cuts):
    answer = ask(f"inspect t.csv --target a --ranges {ranges}")
    expected = pd.cut(frame.a, [-99, *cuts, 99], right=False).value_counts(sort=False)
    assert list(answer["classes"].values()) == expected.tolist()


def test_reduce(ask):
    exact = ask("reduce t.csv --target y --tolerance 0 --rules rules.csv")
    assert set(exact["core"]) <= set(exact["reduct"])
    assert exact["dependency"] == exact["full_dependency"]
    assert set(pd.read_csv("rules.csv").Then) == {"yes", "no"}
    assert "noise" not in ask("reduce t.csv --target y --discretiser entropy")["reduct"]
    one = ask("reduce t.csv --target y --keep 1 --metric auc")
    assert (len(one["reduct"]), one["metric"], one["verdict"]) == (1, "auc", "costs")
    assert one["score"] == one["curve"][0]["score"] < one["full_score"]


def test_diagnose(ask, frame):
    answer = ask("diagnose t.csv --target y --with-reduct --suspects suspects.csv")
    assert (
        list(answer["measures"])
        == list(answer["reduct_measures"])
        == [
            "inconsistency",
            "boundary_complexity",
            "output_uncertainty",
            "linear_separability",
            "attribute_overlap",
            "feature_space_uncertainty",
        ]
    )
    assert (
        0.8
        < answer["forecast"]["low"]
        < answer["forecast"]["expected"]
        < answer["forecast"]["high"]
    )
    assert (answer["metric"], answer["score_forecast"]) == ("accuracy", answer["forecast"])
    assert answer["learning_curve"][-1]["rows"] == len(frame)
    assert answer["next_step"] == answer["findings"][0]["step"]
    suspects = pd.read_csv("suspects.csv")
    assert suspects.row.tolist() == answer["suspect_rows"]
    assert suspects.a.tolist() == frame.a[suspects.row - 1].tolist()


def test_correlate(ask):
    for seed in range(2):
        mixed_frame(80, seed).to_csv(f"{seed}.csv", index=False)
    answer = ask("correlate .")
    assert len(answer["tables"]) == 3
    assert len(answer["with_accuracy"]["inconsistency"]) == len(answer["against"])
