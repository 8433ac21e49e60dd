from dataclasses import replace

import pytest
from helpers import mixed_frame, problem_of

from engine.base.settings import (
    CorrectionSettings,
    Kind,
    MethodName,
    Metric,
    ReadOptions,
    ReduceSettings,
    Role,
    TargetSpec,
    TaskKind,
    TrainSettings,
)
from engine.workspace.choices import Choices

CHOICES = Choices(
    ReadOptions(decimal=".", kinds={"b": Kind.NUMBER}, gaps=("?",)),
    TargetSpec("y", "no", {"noise": Role.IGNORED, "colour": Role.INPUT}, leave_out=("maybe",)),
    TrainSettings(seconds=9, metric=Metric.F1, cores=1, reduce=ReduceSettings(pinned=("a",))),
)
HOW_TO_TRAIN = TrainSettings(seconds=9, cores=1)


@pytest.fixture(scope="module")
def problem():
    return problem_of(mixed_frame(60), roles={"noise": Role.IGNORED})


def test_another_table_or_sheet_keeps_only_the_cores(problem):
    afresh = Choices(settings=TrainSettings(cores=1))
    assert CHOICES.for_another_table(ReadOptions(), TargetSpec()) == afresh
    on_sheet = replace(afresh, options=ReadOptions(sheet="other"))
    assert CHOICES.with_options(problem, sheet="other") == on_sheet


@pytest.mark.parametrize("change", [{"encoding": "cp1252"}, {"delimiter": ";"}, {"header_row": 0}])
def test_another_layout_keeps_nothing_that_names_a_column(problem, change):
    options = ReadOptions(decimal=".", gaps=("?",), **change)
    changed = CHOICES.with_options(problem, **change)
    assert changed == Choices(options, TargetSpec(), HOW_TO_TRAIN)
    chosen_again = replace(CHOICES, options=options)
    assert chosen_again.with_options(problem, **change) == chosen_again


def test_another_way_of_reading_values_keeps_everything(problem):
    options = replace(CHOICES.options, date_order="dmy")
    assert CHOICES.with_options(problem, date_order="dmy") == replace(CHOICES, options=options)


def test_another_target_keeps_the_other_roles_and_how_to_train(problem):
    target_spec = TargetSpec("colour", roles={"noise": Role.IGNORED})
    expected = Choices(CHOICES.options, target_spec, HOW_TO_TRAIN)
    assert CHOICES.with_target(problem, "colour") == expected
    assert CHOICES.with_role(problem, "colour", Role.TARGET) == expected
    assert CHOICES.with_target(problem, "y").settings == CHOICES.settings


def test_a_role_goes_with_a_target_that_is_still_being_applied(problem):
    choices = CHOICES.with_target(problem, "colour").with_role(problem, "a", Role.IGNORED)
    assert choices.target_spec.target == "colour"


def test_only_one_column_orders_the_rows(problem):
    choices = Choices().with_role(problem, "a", Role.TIME).with_role(problem, "b", Role.TIME)
    assert choices.target_spec == TargetSpec("y", roles={"b": Role.TIME})


def test_only_the_targets_own_kind_resets_its_classes(problem):
    assert CHOICES.with_kind(problem, "a", Kind.TEXT).target_spec == CHOICES.target_spec
    changed = CHOICES.with_kind(problem, "y", Kind.TEXT)
    assert changed.target_spec == TargetSpec("y", roles=CHOICES.target_spec.roles)
    assert changed.options.kinds == {"b": Kind.NUMBER, "y": Kind.TEXT}


def test_settings_forget_columns_that_are_not_inputs(problem):
    cuts = {"a": (0.0,), "colour": (1.0,), "noise": (0.0,)}
    choices = Choices().with_settings(
        reduce=ReduceSettings(cuts=cuts, pinned=("A", "noise"), barred=("y", "gone", "b")),
        correction=CorrectionSettings(("noise", "a"), ("gone",)),
    )
    assert choices.restricted_to(problem).settings == TrainSettings(
        reduce=ReduceSettings(cuts={"a": (0.0,)}, pinned=("A",), barred=("b",)),
        correction=CorrectionSettings(("a",)),
    )


def test_another_task_drops_what_does_not_apply_to_it(problem):
    spec = TargetSpec("a", "1", merge={"2": "1"}, leave_out=("3", "-1"), ranges=3, cuts=(2.0,))
    settings = TrainSettings(MethodName.CORRECTION, 9, Metric.AUC, published=True)
    choices = Choices(target_spec=spec, settings=settings).with_task(problem, TaskKind.NUMBER)
    assert choices.target_spec == TargetSpec("a", leave_out=("3", "-1"), task=TaskKind.NUMBER)
    number = problem_of(mixed_frame(60).assign(a=[1, 2, 3] * 20), "a", task=TaskKind.NUMBER)
    assert choices.restricted_to(number).settings == TrainSettings(seconds=9)
    assert choices.restricted_to(problem).settings == settings
    assert choices.with_task(number, TaskKind.CLASSES).target_spec.leave_out == ("3",)
    assert choices.with_settings(metric=Metric.MAE).restricted_to(problem).settings.metric is None
