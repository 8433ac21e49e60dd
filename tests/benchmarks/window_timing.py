"""Take one table through the window, and print each step's time and the event loop's delays."""

import json
import resource
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer

from gui.app import preferences
from gui.app.launch import attend, start_application

TICK = 0.005
STOP_AFTER = (0.15, 0.9, 4)


class Watch:
    def __init__(self, window):
        self.window, self.seconds, self.delays, self.stops = window, {}, {}, {}
        self._step, self._last = "start", time.perf_counter()
        self._timer = QTimer(interval=int(1000 * TICK), timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self):
        before, self._last = self._last, time.perf_counter()
        self.delays.setdefault(self._step, []).append(max(0, self._last - before - TICK))

    def wait(self, until=None):
        until = until or (lambda: not self.window.runner.topics)
        loop, poll = QEventLoop(), QTimer(interval=2)
        poll.timeout.connect(lambda: until() and loop.quit())
        poll.start()
        loop.exec()
        poll.stop()
        assert not self.window.error.text, self.window.error.text

    def time(self, step, act, until=None):
        self._step, started = step, time.perf_counter()
        act()
        self.wait(until)
        self.seconds[step] = time.perf_counter() - started
        self.pause(0.1)

    def pause(self, seconds):
        end = time.perf_counter() + seconds
        self.wait(lambda: time.perf_counter() > end)

    def stop(self, step, act):
        """The longest that Stop takes, pressed at several moments of a job."""
        self._step = step
        for delay in STOP_AFTER:
            act()
            end = time.perf_counter() + delay
            self.wait(lambda end=end: time.perf_counter() > end or not self.window.runner.topics)
            if not self.window.runner.topics:
                return
            pressed = time.perf_counter()
            self.window.wizard.session.stop()
            self.wait()
            self.stops[step] = max(self.stops.get(step, 0), time.perf_counter() - pressed)


def main(table, folder):
    application = start_application("en")
    preferences.keep_in(folder)
    from gui.window import MainWindow

    window = MainWindow()
    attend(application, window)
    window.resize(1280, 720)
    window.show()
    watch = Watch(window)
    watch.wait(lambda: window.wizard)
    wizard = window.wizard
    from engine.tables.table import Source
    from gui.tabs.results import PAGES

    def analyse(step):
        wizard.go_to(step)
        wizard.session.analyses.clear()
        wizard.session.retry_analyses()

    def every_page():
        for page in PAGES:
            if page.suits(wizard.training.trained.result):
                wizard.results.open_page(page)
                watch.wait(lambda: window.runner.is_idle)
                watch.pause(0.05)

    jobs = {
        "open": lambda: wizard.session.open(lambda: Source.file(table)),
        "diagnose": lambda: analyse("difficulty"),
        "reduce": lambda: analyse("reduce"),
        "train": wizard.run,
        "results": every_page,
        "predict": lambda: (wizard.go_to("predict"), wizard.drop(table)),
        "report": lambda: wizard.reporting.save(folder / "report.pdf"),
        "save": lambda: wizard.project_controller.save_project(folder / "project.discern"),
    }
    for step, act in jobs.items():
        watch.time(step, act)
        if step == "train":
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
        if step == "predict":
            case, times = wizard.predict.case, []
            watch.wait(lambda case=case: case.answer.text())
            field = next(iter(case.fields.values()))
            for digit in "1234567":
                watch.wait(lambda: window.runner.is_idle)
                case.answer.setText("")
                watch.time("what-if", lambda d=digit, f=field: f.setText(d), case.answer.text)
                times.append(watch.seconds["what-if"])
            watch.seconds["what-if"] = sorted(times)[len(times) // 2]
    del jobs["results"]
    for step in reversed(jobs):
        watch.stop(step, jobs[step])
        wizard.go_to("data")
    window.close_for_good()
    delays = sorted(delay for each in watch.delays.values() for delay in each)
    worst = {step: max(each) for step, each in watch.delays.items()}
    typical = delays[int(0.99 * len(delays))]
    print(
        json.dumps(
            {
                "seconds": watch.seconds,
                "p99": typical,
                "worst": worst,
                "stops": watch.stops,
                "peak": peak,
            }
        )
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
