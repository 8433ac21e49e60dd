from engine.base import clock
from engine.base.progress import Monitor


def test_a_step_stops_when_its_time_is_up_and_leaves_its_parent_running():
    seconds, parent = 50.0, Monitor()
    with clock.replaced_by(lambda: seconds):
        step = parent.for_step(seconds=2)
        inner = step.for_step()
        seconds += 1.9
        assert (step.stopped, inner.stopped) == (False, False)
        seconds += 0.2
        assert (parent.stopped, step.stopped, inner.stopped) == (False, True, True)


def test_a_step_stops_with_its_parent():
    parent = Monitor()
    step = parent.for_step()
    parent.stop()
    assert step.stopped
