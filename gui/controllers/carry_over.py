"""Which choices outlive a change of table, layout or target. All others start afresh."""

from typing import TypeVar

from engine.base.settings import ReadOptions, TrainSettings

Choices = TypeVar("Choices", ReadOptions, TrainSettings)


def _keeping(choices: Choices, *names: str) -> Choices:
    return type(choices)(**{name: getattr(choices, name) for name in names})


def to_another_table(settings: TrainSettings) -> TrainSettings:
    """Only what is about the computer."""
    return _keeping(settings, "cores")


def to_another_target(settings: TrainSettings) -> TrainSettings:
    """How to train, but nothing about which columns matter or what to aim for."""
    return _keeping(settings, "cores", "seconds", "seed", "method", "published", "evolution")


def to_another_layout(options: ReadOptions) -> ReadOptions:
    """What is about the whole file, but nothing that names a column."""
    layout = "sheet", "encoding", "delimiter", "header_row", "keep_notes"
    return _keeping(options, *layout, "decimal", "date_order", "gaps")
