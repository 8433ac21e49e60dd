"""`discern reduce` on a number."""

import pandas as pd
from helpers import priced_frame


def test_the_cost_is_in_the_target_s_units_and_dependency_on_its_ranges(ask):
    frame = priced_frame(120)
    frame.to_csv("prices.csv", index=False)
    one = ask("reduce prices.csv --target y --keep 2 --pin noise --metric mae --rules rules.csv")
    assert (one["task"], one["reduct"], one["verdict"]) == ("number", ["noise", "a"], "costs")
    assert one["accuracy"] is None
    assert 10_000 < one["full_score"] < one["score"] < (frame.y - frame.y.median()).abs().mean()
    assert [sets["rows"] for sets in one["approximations"].values()] == [30] * 4
    rules = pd.read_csv("rules.csv")
    assert list(rules) == ["If", "Then", "Low", "High", "Rows", "Overall", "Effect"]
    assert ((rules.Then > rules.Overall) == (rules.Effect > 0)).all()
