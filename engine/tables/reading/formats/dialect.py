"""What the head of delimited text shows: its delimiter, and how many cells a row has."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.tables.reading.layout.marks import COMMENT, PREAMBLE_ROWS, has_number, preamble_length

# On a tie the comma loses, since it may be a decimal mark.
_USUAL = {"\t": 1, ";": 1, "|": 1, ",": 0.9}
_UNUSUAL = re.compile(r"[:|^~¦§;\x1f]+|[@#*!$]{2,}")
_COMMENT = re.compile(COMMENT)
_JUDGED_ROWS = 200


@dataclass(frozen=True)
class Fit:
    """How well a delimiter divides the lines."""

    # The commonest number of cells in a row, the first row that has it, and the share that do.
    width: int
    first: int
    share: float
    # How many narrower rows stand above the table.
    preamble: int


def fit_of(head: str, delimiter: str) -> Fit:
    lines = _lines(head, delimiter)
    widths = np.array([line.count(delimiter) + 1 for line in lines] or [1])
    is_comment = np.array([bool(_COMMENT.match(line)) for line in lines] or [False])
    is_comment &= ~is_comment.all()
    widths[is_comment] = 1
    top = preamble_length(widths, lambda row: has_number(lines[row].split(delimiter)))
    counts = Counter(widths[top:][~is_comment[top:]][:_JUDGED_ROWS].tolist())
    # Titles can outnumber the rows of a short table. If no width recurs, the header's comes first.
    recurring = [n for n in counts if n > 1 and counts[n] > 1]
    width = max(recurring, key=lambda n: (counts[n], n), default=0)
    width = width or max(counts, key=lambda n: (counts[n], n > 1))
    share = counts[width] / (counts.total() + min(top, _JUDGED_ROWS / 10))
    return Fit(width, int(np.argmax(widths == width)), share, top)


def _lines(head: str, delimiter: str) -> list[str]:
    """The first rows, with a letter in place of each quoted cell."""
    mark = re.escape(delimiter)
    content = r'[^"]*+(?:""[^"]*+)*+|[^"\\]*+(?:\\.[^"\\]*+)*+'
    line = re.compile(r"[^\r\n]+")
    quoted = re.compile(rf'(?:(?<![^\r\n])|(?<={mark})) *"(?:{content})"(?= *(?:{mark}|[\r\n]|$))')
    text = quoted.sub("q", head) if '"' in head else head
    return [found[0] for found, _ in zip(line.finditer(text), range(PREAMBLE_ROWS), strict=False)]


def guess_delimiter(head: str) -> str:
    fits = {mark: fit for mark in _USUAL if mark in head and (fit := fit_of(head, mark)).width > 1}
    usual = max(fits, key=lambda mark: fits[mark].share * _USUAL[mark], default=None)
    if usual and fits[usual].share == 1 and usual in ",\t":
        return usual
    lines = _lines(head, usual or ",")[:_JUDGED_ROWS]
    text = "\n".join(line.strip() for line in lines)
    runs = Counter(_UNUSUAL.findall(text))
    others = [run for run, _ in runs.most_common(3) if run not in _USUAL]
    for mark in (*others, " "):
        fit = fit_of(re.sub(r"[ \t]+", " ", text) if mark == " " else head, mark)
        if fit.width > 1 and fit.share > 0.9 and _is_delimiter(mark, fit, text):
            if not usual or fit.first < fits[usual].first:
                return mark
            if usual in mark and text.count(usual) == text.count(mark) * mark.count(usual):
                return mark
    if usual == "," and _is_column_of_numbers(lines):
        return ";"
    return usual or ","


def _is_delimiter(mark: str, fit: Fit, text: str) -> bool:
    """Spaces part words, and colons the parts of a time or an address."""
    if mark == " ":
        return bool(re.search(r"\d", text))
    if mark == ":":
        return fit.first == 0 and not re.search(r"\d:\d\d|://", text.partition("\n")[0])
    return fit.first == 0 or fit.width > 2


def _is_column_of_numbers(lines: list[str]) -> bool:
    """One name over numbers, whose commas are not delimiters."""
    number = r"\W?\d[\d.]*(?:,\d+)?\W*"
    is_named = "," not in lines[0] and not has_number(lines[:1])
    return (
        is_named and len(lines[0].split()) < 4 and all(re.fullmatch(number, n) for n in lines[1:])
    )
