"""The signals by which the system asks a process to end."""

import signal


def termination_signals() -> list[signal.Signals]:
    """Windows has no SIGHUP. A signal that is being ignored, as under nohup, is left out."""
    return [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN
    ]
