"""Saving a project that another window or command may have open too."""

from engine.base.files import Watched, free_name
from engine.base.manifest import SUFFIXES
from engine.base.progress import Monitor
from engine.storage.project import ProjectState
from engine.storage.project_file import save_project


def save_watched(state: ProjectState, file: Watched, monitor: Monitor) -> None:
    """Raises ChangedElsewhere, and leaves the file alone, if someone else has saved to it."""
    save_project(state, file.path, monitor, file)


def beside(file: Watched) -> Watched:
    """A new file in the same folder, for keeping both."""
    return Watched(free_name(file.path, SUFFIXES["project"]), is_new=True)
