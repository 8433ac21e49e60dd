"""What is raised for a model that an export cannot hold."""

from collections.abc import Sequence

from engine.base.errors import InputError


class NotExportable(InputError):
    """A model that is trained without `columns` can be exported."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.columns = tuple(columns)
