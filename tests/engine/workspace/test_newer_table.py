from helpers import mixed_frame, problem_of

from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.storage.project import ProjectState
from engine.tables.table import Source
from engine.workspace.newer_table import on_newer_table


def test_a_number_stays_one_in_a_table_that_has_fewer_values():
    frame = mixed_frame(60)
    state = ProjectState(problem_of(frame.assign(y=(10 * frame.a).round(1))))
    newer = Source("newer", frame=frame.assign(y=frame.a.round()))
    assert on_newer_table(state, newer, ReadOptions(), Monitor()).problem.is_number
