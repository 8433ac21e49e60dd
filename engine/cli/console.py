"""Progress on standard error, signals as Stop, and plain tables on standard output."""

import signal
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from tqdm import tqdm

from engine.base import clock
from engine.base.countdown import Countdown
from engine.base.progress import Event, Generation, Leaderboard, Monitor, Phase, TimeLeft
from engine.base.signals import termination_signals
from engine.cli.streams import discarding_if_closed

_LOG_INTERVAL = 2.0


@dataclass(frozen=True)
class Answer:
    """What a command says to a script, and to a person."""

    facts: dict[str, Any]
    text: str


class Console:
    """A terminal gets a bar. A log gets a line now and then, and none before `start_clock`, so
    that a refusal is the only thing in it."""

    def __init__(self) -> None:
        self.monitor = Monitor(self._show)
        self._is_signalled = False
        self._lock = threading.Lock()
        self._clock: Countdown | None = None
        self._next_line = float("inf")
        self._figure: Callable[[float], str] | None = None
        # tqdm's own lock starts a helper process on macOS, which would relaunch a frozen app.
        tqdm.set_lock(threading.RLock())
        self._bar = tqdm(
            total=100, bar_format="{desc} {percentage:3.0f}%|{bar}|", leave=False, disable=None
        )

    def __enter__(self) -> Self:
        numbers = signal.SIGINT, *termination_signals()
        self._previous = {number: signal.signal(number, self._on_signal) for number in numbers}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)
        self._bar.close()

    def _on_signal(self, number: int, _: object) -> None:
        """Only Ctrl+C aborts when repeated: shells and `timeout` send the others twice."""
        if not self._is_signalled:
            self._is_signalled = True
            self.monitor.stop()
        elif number == signal.SIGINT:
            raise KeyboardInterrupt

    def say(self, lines: Iterable[str]) -> None:
        for line in lines:
            with discarding_if_closed(sys.stderr):
                tqdm.write(printable(line), file=sys.stderr)

    def start_clock(
        self, seconds: float | None = None, figure: Callable[[float], str] | None = None
    ) -> None:
        """`figure` words a leaderboard's score."""
        now, self._figure = clock.now(), figure
        self._clock = Countdown(seconds, now) if seconds else None
        self._next_line = now if seconds else now + _LOG_INTERVAL

    def _show(self, event: Event) -> None:
        now, text, done = clock.now(), None, None
        if isinstance(event, Phase):
            text, done = event.text, event.done or 0.0
        elif isinstance(event, Leaderboard):
            text = f"Training: {self._figure(event.ensemble.score)}" if self._figure else "Training"
        elif isinstance(event, Generation):
            text = f"Generation {event.number}: error in one fold {event.validation_error:.1%}"
        if self._clock:
            if isinstance(event, TimeLeft):
                self._clock.update(event)
            done = self._clock.done
        with self._lock:
            if not self._bar.disable:
                if text:
                    self._bar.set_description_str(printable(text))
                if done is not None:
                    self._bar.update(100 * done - self._bar.n)
            elif text and now >= self._next_line and not (self._clock and isinstance(event, Phase)):
                self._next_line = now + _LOG_INTERVAL
                self.say([f"{text} [{done or 0:.0%}]"])


def printable(text: str) -> str:
    """A cell's control characters must not reach the terminal as commands."""
    return "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)


def tabulate(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)

    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (room - width(cell)) for cell, room in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    )
