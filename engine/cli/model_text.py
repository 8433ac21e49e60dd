"""A scorecard or a table of coefficients, for the terminal."""

from engine.cli.console import printable, tabulate
from engine.summaries.readable import parts_of
from engine.training.model import Model


def model_text(model: Model) -> str:
    blocks = []
    for part in parts_of(model):
        blocks.append(printable(f"{part.title}. {' '.join(part.notes)}"))
        blocks.append(tabulate(part.table.headings, part.table.texts))
    return "\n\n".join(blocks)
