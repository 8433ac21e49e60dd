"""What is said about scored rows as a whole."""

from helpers import mixed_frame

from engine.inference.scoring import score_table
from engine.tables.table import Source


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


def test_drift_and_a_score_that_is_not_as_expected_are_said(run):
    model, new = run[1].model, mixed_frame(1000, seed=3)
    assert score(model, new).summary.cautions == []
    moved = score(
        model, new.assign(a=new.a + 1.5, colour=new.colour.replace("red", "pink"))
    ).summary
    assert {drift.column for drift in moved.drift} == {"a", "colour"}
    assert "clearly worse" in " ".join(moved.cautions)
