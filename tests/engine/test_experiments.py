"""The articles' experiments."""

from helpers import mixed_frame, problem_of

from engine.base.settings import TrainSettings
from engine.experiments import compare_conditions


def test_published_comparison_has_three_conditions_of_three_models():
    conditions = compare_conditions(problem_of(mixed_frame()), TrainSettings(seconds=6))
    assert [condition.name for condition in conditions] == [
        "Untuned",
        "Tuned",
        "Tuned on the reduct",
    ]
    for condition in conditions:
        assert set(condition.curves) == {"LightGBM", "Wide network", "Deep network"}
        assert all(condition.curves.values())
        assert condition.standings[0].accuracy > 0.8
