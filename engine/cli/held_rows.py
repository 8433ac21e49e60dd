"""Saying, in a command's answer, whether its model holds training rows."""

from engine.cli.console import Answer
from engine.summaries.held_rows import about_held_rows
from engine.training.model import Model


def noting_held_rows(model: Model, answer: Answer) -> Answer:
    """A run's cautions may have said it already."""
    unsaid = [text for text in about_held_rows(model) if text not in answer.text]
    return Answer(
        answer.facts | {"holds_rows": model.holds_rows}, "\n".join([answer.text, *unsaid])
    )
