"""The one kind of error that is the user's to mend, and the log for every other kind."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from engine.base.language import tr


class InputError(ValueError):
    """A problem with a file or a setting. Its text is one sentence that names the cause."""


class NoRows(InputError):
    """A table has only its header, with these `names`."""

    def __init__(self, text: str, names: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.names = names


def without_flags(text: str) -> str:
    """The engine's messages name a setting in words, then its command-line flag in brackets."""
    return re.sub(r" \(--[a-z-]+[^()]*\)", "", text)


def file_error(action: Literal["open", "save"], path: Path, error: OSError) -> InputError:
    if isinstance(error, PermissionError):
        cause = tr("it is locked by another program, or you lack permission")
    elif isinstance(error, FileNotFoundError):
        cause = tr("no such file or folder exists")
    else:
        cause = (error.strerror or str(error)).lower()
    if action == "open":
        return InputError(tr("Cannot open “{name}”: {cause}.", name=path.name, cause=cause))
    return InputError(tr("Cannot save “{name}”: {cause}.", name=path.name, cause=cause))


def log_path() -> Path:
    from platformdirs import user_log_path

    return user_log_path("Discern", appauthor=False) / "discern.log"


def explain(error: BaseException) -> str:
    """A sentence for the user. An unexpected error also goes to the log, with its traceback."""
    if isinstance(error, InputError):
        return " ".join(str(error).split())
    if isinstance(error, MemoryError):
        return tr("Discern ran out of memory; close other programs or use fewer rows or columns.")
    # Imported late, so as not to delay the first window.
    import logging
    from logging.handlers import RotatingFileHandler

    summary = " ".join(f"{type(error).__name__}: {error}".split())[:200]
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(log_path(), maxBytes=1 << 20, backupCount=1, encoding="utf-8")
    except OSError:
        return tr("Discern hit an unexpected error ({summary}).", summary=summary)
    log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    trace = (type(error), error, error.__traceback__)
    log.handle(logging.makeLogRecord({"msg": summary, "exc_info": trace}))
    log.close()
    return tr(
        "Discern hit an unexpected error ({summary}); the details are in {log}.",
        summary=summary,
        log=log_path(),
    )
