"""Which rows the results describe."""

from types import SimpleNamespace

from engine.inference.held_out import Origin
from engine.workspace.validation import ValidationState


def test_the_final_test_is_the_default_and_a_stopped_measurement_waits_to_be_chosen_again():
    folds, final = (SimpleNamespace(origin=each) for each in (Origin.FOLDS, Origin.FINAL_TEST))
    state, trained = ValidationState(), SimpleNamespace(held_out=folds, final_test=final)
    assert state.held_out(SimpleNamespace(held_out=folds, final_test=None)) is folds
    assert state.held_out(trained) is final
    state.measure(folds).rollback()
    assert state.measure(folds) is None
    state.choose(Origin.FOLDS)
    assert state.held_out(trained) is folds
    assert state.measure(folds) is not None
