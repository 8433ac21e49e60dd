"""Rewriting quotation marks that a CSV parser would misread: stray ones, and those after “\\”."""

import re
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from engine.base.language import tr
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.reading.layout.marks import has_number

# A quoted cell of more lines than this is judged by these alone.
JUDGED_LINES = 50
_CONTENT = rb'[^"]*+(?:""[^"]*+)*+'
_ESCAPED_TO_END = re.compile(rb'"(?:[^"\\]++|\\.)*+\Z', re.DOTALL)
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n|\Z)")


@dataclass
class QuoteMender:
    """For text whose rows have `width` cells. `is_spaced` says that delimiters precede spaces."""

    delimiter: bytes
    width: int
    is_spaced: bool
    strays: list[str] = field(default_factory=list)
    # Whether the text has shown that it puts a backslash before a quotation mark in a cell.
    uses_backslashes: bool = False

    def __post_init__(self) -> None:
        mark = rb" \t" if self.delimiter == b" " else rb"\x%02x" % self.delimiter[0]
        self._mark, end = mark, rb"(?= *(?:[%b\r\n]|\Z))" % mark
        # A quoted cell hides no rows if it is one line, has no delimiter, or is punctuated by one.
        inside = rb'(?:[^"\\%b]|""|\\[^"\\%b])*'
        forms = [inside % (rb"\r\n", rb"\r\n"), inside % (mark, mark)]
        if not self.is_spaced and self.delimiter != b" ":
            forms.append(rb"%b[%b] %b" % (inside % (b"", b""), mark, inside % (b"", b"")))
        self._harmless = b'"(?:%b)"' % b"|".join(forms)
        self._harmless_text = re.compile(
            rb'(?:[^"]++|(?<=[^%b \r\n])"|"[^"\\\r\n]*+"%b|(?:%b)%b)*+'
            % (mark, end, self._harmless, end)
        )
        self._quoted = re.compile(rb'"%b"?' % _CONTENT)
        self._escaped = re.compile(rb'"((?:[^"\\]++|\\.)*+)"%b' % end, re.DOTALL)
        self._sure_escape = re.compile(rb'[%b\r\n]"[^"]*+(?<=\\)"[^"%b\s]' % (mark, mark))
        self._cell_end = re.compile(end)
        cell = rb'(?: *"%b" *|[^"%b\r\n]*+)' % (_CONTENT, mark)
        self._sound_row = re.compile(rb"%b(?:[%b]%b)*(?:[\r\n]|\Z)" % (cell, mark, cell))

    def is_sound(self, rows: bytes) -> bool:
        """A quick first look, by Arrow's regular expressions."""
        mark = self._mark
        cell = rb' *(?:(?:%b) *|[^" %b\r\n][^%b\r\n]*)?' % (self._harmless, mark, mark)
        pattern = (rb"\A%b(?:[%b\r\n]%b)*\z" % (cell, mark, cell)).decode()
        return bool(pc.match_substring_regex(pa.scalar(rows), pattern).as_py())

    def mended(self, data: bytes, is_last: bool) -> tuple[bytes, bytes]:
        """`data` starts a row. Returns the part that is settled, and what needs more text."""
        known = len(data) if is_last else max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        self.uses_backslashes |= b'\\"' in data and bool(self._sure_escape.search(data))
        parts, copied, at = [], 0, 0
        while (at := _end(self._harmless_text, data, at, known)) < known:
            if not self._opens_cell(data, at):
                at += 1
                continue
            end = _end(self._quoted, data, at, known)
            is_closed = data.count(b'"', at, end) % 2 == 0
            escaped = self._escaped.match(data, at, known)
            if escaped and (
                self.uses_backslashes
                or (b'\\"' in escaped[1] and not self._sound_row.match(data, at, known))
            ):
                content, end = re.sub(rb'\\(["\\])', rb"\1", escaped[1]), escaped.end()
            else:
                if self.uses_backslashes and _ESCAPED_TO_END.match(data, at, known):
                    end, is_closed = known, False
                lines = _lines(data, at, end)
                if not (is_closed or is_last or len(lines) > JUDGED_LINES):
                    known = at
                    break
                is_well_formed = is_closed and bool(self._cell_end.match(data, end, known))
                if not self._are_rows(lines, is_well_formed):
                    at = end
                    continue
                end = _end(re.compile(rb"[^%b\r\n]*" % self._mark), data, at, known)
                content = data[at:end]
                self.strays.append(content[:100].decode(errors="ignore"))
            parts += [data[copied:at], b'"', content.replace(b'"', b'""'), b'"']
            copied = at = end
        return b"".join([*parts, data[copied:known]]), data[known:]

    def _opens_cell(self, data: bytes, at: int) -> bool:
        before = data[max(0, at - 100) : at].rstrip(b" " * self.is_spaced)[-1:]
        return before in (b"", b"\r", b"\n", self.delimiter)

    def _are_rows(self, lines: list[bytes], is_well_formed: bool) -> bool:
        """Whether the lines that a quotation mark would join are each a row of the table."""
        if len(lines) < 2 or self.width < 2:
            return False
        rows = [self._cells(line) for line in lines[:JUDGED_LINES]]
        fitting = [row for row in rows if len(row) == self.width]
        if not is_well_formed and len(lines) <= JUDGED_LINES:
            return len(fitting) >= max(1 + (len(rows) > 2), len(rows) / 2) and (
                len(rows[-1]) == self.width or len(fitting) > 1
            )
        if len(fitting) < 0.8 * len(rows):
            return False
        columns = zip(*fitting, strict=True)
        numbers = (sum(has_number([cell]) for cell in cells) for cells in columns)
        if any(count >= 0.8 * len(fitting) for count in numbers):
            return True
        is_prose = not self.is_spaced and any(cell[:1] == " " for row in rows for cell in row[1:])
        return not is_prose and len(rows) * (self.width - 1) >= 6

    def _cells(self, line: bytes) -> list[str]:
        mark = self._mark
        whole = rb'(?<![^%b ])"%b"(?![^%b\r\n])' % (mark, _CONTENT, mark)
        text = re.sub(whole, b"q", line).decode(errors="ignore").strip("\r\n")
        return text.split(None if self.delimiter == b" " else self.delimiter.decode())

    def notices(self) -> list[Notice]:
        if not self.strays:
            return []
        text = tr(
            "Found {cells} with a stray quotation mark, which was kept as text: {examples}.",
            cells=counted(len(self.strays), "cell"),
            examples=quoted(self.strays),
        )
        return [Notice(Topic.CONVENTION, text)]


def _end(pattern: re.Pattern[bytes], data: bytes, start: int, limit: int) -> int:
    found = pattern.match(data, start, limit)
    return found.end() if found else start


def _lines(data: bytes, start: int, end: int) -> list[bytes]:
    """The lines that `data[start:end]` touches, up to one more than are judged."""
    newline = data.rfind(b"\n", 0, start) + 1
    lines = []
    for line in _LINE.finditer(data, max(newline, data.rfind(b"\r", newline, start) + 1)):
        if line[0].strip():
            lines.append(line[0])
        if line.end() >= end or len(lines) > JUDGED_LINES:
            break
    return lines
