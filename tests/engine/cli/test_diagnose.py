import pytest
from helpers import mixed_frame, priced_frame


def test_a_number_is_diagnosed_on_its_values_and_measured_on_ranges(ask):
    frame = priced_frame(160)
    frame.loc[20, "y"] /= 20
    frame.to_csv("p.csv", index=False)
    answer = ask("diagnose p.csv --target y --with-reduct --published")
    assert (answer["task"], answer["metric"], answer["forecast"]) == ("number", "rmse", None)
    assert answer["baseline_score"] == pytest.approx(frame.y.std(ddof=0))
    assert answer["score_forecast"]["high"] < 0.6 * answer["baseline_score"]
    ranges = answer["ranges"]
    counts = [frame.y.between(each["low"], each["high"]).sum() for each in ranges]
    assert counts == [160 * each["share"] for each in ranges] == [40] * 4
    squares = sum(each["share"] * each["error"] ** 2 for each in ranges)
    assert squares**0.5 == pytest.approx(answer["learning_curve"][-1]["score"])
    assert "a" in answer["reduct"]
    assert list(answer["reduct_measures"]) == list(answer["measures"])
    (suspect,) = answer["suspect_values"]
    assert (suspect["row"], suspect["actual"]) == (21, frame.y[20])
    assert suspect["expected"] == pytest.approx(20 * frame.y[20], rel=0.4)


def test_correlate_takes_a_number_in_ranges(ask, tmp_path):
    (tmp_path / "tables").mkdir()
    for name, make in zip("abc", (mixed_frame, mixed_frame, priced_frame), strict=True):
        make(40, ord(name))[["a", "y"]].to_csv(f"tables/{name}.csv", index=False)
    assert ask("correlate tables")["tables"][-1]["name"] == "c.csv, in ranges"
