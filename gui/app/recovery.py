"""Where work is autosaved. A file whose lock no process holds was left by a crash."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from gui.app import preferences


class Recovery:
    """One autosave file, held for as long as this object has it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or preferences.recovery_folder() / f"{os.urandom(16).hex()}.discern"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # However old a lock is, it is stale only once its process has gone.
        self._lock.setStaleLockTime(0)

    @staticmethod
    def abandoned() -> "Recovery | None":
        """The latest file that a crash left behind."""
        with suppress(OSError):
            paths = preferences.recovery_folder().glob("*.discern")
            for path in sorted(paths, key=lambda path: -path.stat().st_mtime):
                if (found := Recovery(path)).claim():
                    return found
        return None

    def claim(self) -> bool:
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            # A crash in mid-save leaves a draft, which is a copy of the user's table too.
            if not any(lock.stem != self.path.stem for lock in self.path.parent.glob("*.lock")):
                for draft in self.path.parent.glob(".discern-*.part"):
                    draft.unlink()
        self.release()
