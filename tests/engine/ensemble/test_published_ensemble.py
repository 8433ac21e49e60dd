import math
from dataclasses import replace

from helpers import mixed_frame, problem_of
from little_work import shorten_published_work

from engine import study
from engine.base import clock
from engine.base.progress import Monitor
from engine.base.settings import MethodName, TrainSettings
from engine.learners.plugin import RunContext
from engine.parallel.threads import one_thread_per_task
from engine.training.registry import PLUGINS


@one_thread_per_task()
def test_a_published_run_does_fixed_work_and_says_what_a_limit_left_undone(monkeypatch):
    shorten_published_work(monkeypatch)
    problem, settings = problem_of(mixed_frame(150)), TrainSettings(published=True)
    _, data = study.prepare(problem)
    plugin = PLUGINS[MethodName.ENSEMBLE]
    context = RunContext(problem, (), data, settings)
    started = clock.now()
    whole = plugin.learn(context, Monitor(), math.inf)
    took = clock.now() - started
    assert not whole.cut_short
    assert len(whole.record.members) == 6
    assert all(set(each.rounds) == {each.config.max_rounds} for each in whole.record.members)
    limited = replace(context, settings=replace(settings, seconds=took / 5))
    (shortfall,) = plugin.learn(limited, Monitor(), clock.now() + took / 5).cut_short
    assert shortfall.done < shortfall.planned == 6
