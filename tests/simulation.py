"""A simulated two-core machine, on which a budget buys the same work on every real one.

Time passes only as work is done: a task's step when it checks for Stop, and other work when it
reports progress. Tasks run one after another, and finish in the order that two cores would give.
"""

import threading
from collections import deque
from concurrent.futures import Future
from contextlib import contextmanager

import numpy as np
import pytest

from engine.base import clock
from engine.base.progress import Monitor
from engine.learners.costs import estimate
from engine.learners.scheduler import Job
from engine.parallel import speed
from engine.parallel.executor import Deadline, Executor, TaskPool

CORES = 2
# Its cores are this much slower than the estimates assume, so a budget takes less real time.
SLOWNESS = speed.ByKind(3.5, 3.5, 3.5)
EVENT_SECONDS = 0.005
TASK_SECONDS = 0.01
# For a task that is not a learner's fold, which has an estimate of its own.
STEP_SECONDS = 0.015


class Clock:
    def __init__(self):
        self._seconds, self._lock = 1000.0, threading.Lock()

    def __call__(self):
        return self._seconds

    def set(self, seconds):
        self._seconds = seconds

    def advance(self, seconds):
        with self._lock:
            self._seconds += seconds


def costs(arguments, slowness):
    """The seconds that a task takes to set up, and for each step."""
    match arguments:
        case [shared, Job(config=config), int(number), *_]:
            data = shared().data
            features = data.allowed_among(config.features, number)
            fixed, per_round = estimate(config, data.shape(features), slowness)
            return TASK_SECONDS + fixed, per_round
        case [*_, Deadline(left=left)] if left < 0:
            return 0, 0
    return TASK_SECONDS, STEP_SECONDS


class TaskMonitor(Monitor):
    def __init__(self, monitor, time, step_seconds):
        super().__init__()
        self._monitor, self._time, self._step_seconds = monitor, time, step_seconds

    def report(self, event):
        before = self._time()
        self._monitor.report(event)
        self._time.set(before)

    def check(self):
        self._monitor.check()

    @property
    def stopped(self):
        self._time.advance(self._step_seconds)
        return self._monitor.stopped


class Pool(TaskPool):
    def __init__(self, size, monitor, time, slowness):
        super().__init__(None, monitor)
        self._time, self._queue, self._running = time, deque(), []
        self._free_at, self._slowness = [time()] * size, slowness

    def submit(self, key, task, *arguments):
        self.pending[future := Future()] = key
        self._queue.append((future, task, arguments, self._time()))

    def _wait(self):
        now = self._time()
        while self._queue and len(self._running) < len(self._free_at):
            self._start(*self._queue.popleft())
        first = min(self._running, key=lambda task: task[0])
        self._running.remove(first)
        end, future, result = first
        self._time.set(max(now, end))
        future.set_result(result)
        return True

    def _start(self, future, task, arguments, submitted):
        core = np.argmin(self._free_at)
        self._time.set(max(submitted, self._free_at[core]))
        setting_up, step = costs(arguments, self._slowness)
        result = task(*arguments, TaskMonitor(self._monitor, self._time, step))
        self._free_at[core] = self._time() + setting_up
        self._running.append((self._free_at[core], future, result))


@contextmanager
def simulated_machine(slowness=SLOWNESS, measured=speed.REFERENCE):
    """`slowness` is what learners' folds really take, and `measured` what the estimates go by."""
    time, report = Clock(), Monitor.report

    def report_slowly(monitor, event):
        time.advance(EVENT_SECONDS)
        report(monitor, event)

    @contextmanager
    def pool(executor, monitor):
        yield Pool(executor.size, monitor, time, slowness)

    with (
        pytest.MonkeyPatch.context() as patch,
        clock.replaced_by(time),
        speed.replaced_by(lambda: measured),
    ):
        patch.setattr(Monitor, "report", report_slowly)
        patch.setattr(Executor, "pool", pool)
        patch.setattr("engine.parallel.threads._cores", lambda: CORES)
        patch.setattr("time.thread_time", time)
        # Reasons need fixed work and not a budget, and the window asks for them at every scoring.
        for name, size in {"_POOL_ROWS": 512, "_MIXTURES": 1024, "_TREES": 12}.items():
            patch.setattr(f"engine.inference.explainer.{name}", size)
        yield
