"""What an .xlsx file's markup says beyond its values (ECMA-376, part 1, §18.3 and §18.8).

A worksheet is searched as bytes: parsing it a second time would double the time to read it.
"""

import io
import posixpath
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from xml.etree import ElementTree

from engine.base.progress import Monitor

# A row and a column, counted from 0.
Place = tuple[int, int]

_BOOK, _LINKS, _STYLES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"
_BUILT_IN_PERCENT = ("9", "10")
_HEAD_BYTES = 1 << 20
# Calamine takes memory for every cell of the rectangle around a sheet's values.
_SMALL_AREA = 500_000
_REFERENCE = rb"([A-Z]{1,3})(\d{1,7})"


@dataclass(frozen=True)
class Markup:
    merged: Sequence[tuple[Place, Place]] = ()
    # The columns whose numbers are shown as percentages.
    shares: Sequence[int] = ()
    # The first cell with a formula that was never calculated.
    unsaved: str | None = None
    # For a sheet with cells far apart, a workbook in which the space between them is closed up.
    compact: io.BytesIO | None = None


def read_markup(data: bytes, names: Sequence[str], monitor: Monitor) -> dict[str, Markup]:
    """For each of the named worksheets; nothing for a workbook of another format."""
    if not data.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = set(archive.namelist())
        if not {_BOOK, _LINKS} <= members:
            return {}
        book, links = (ElementTree.fromstring(archive.read(part)) for part in (_BOOK, _LINKS))
        # not translated: names in the markup
        paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
        percent = _percent_styles(archive.read(_STYLES)) if _STYLES in members else set()
        is_stale = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        found = {}
        for sheet in book.iterfind("{*}sheets/{*}sheet"):
            monitor.check()
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            name, path = sheet.get("name", ""), paths.get(link, "")[1:]
            if name in names and path in members:
                found[name] = _markup(archive, path, percent, is_stale)
        return found


def _markup(archive: zipfile.ZipFile, path: str, percent: set[bytes], is_stale: bool) -> Markup:
    xml = archive.read(path)
    if prefixed := re.search(rb"<(\w+:)worksheet\b", xml[:2000]):
        xml = xml.replace(b"<" + prefixed[1], b"<").replace(b"</" + prefixed[1], b"</")
    tail = xml[xml.rfind(b"</sheetData>") :]
    ranges = re.findall(rb'<mergeCell ref="%b:%b"' % (_REFERENCE, _REFERENCE), tail)
    merged = [(_place(*corners[:2]), _place(*corners[2:])) for corners in ranges]
    unsaved, compact = _unsaved_formula(xml, is_stale), None
    if _is_scattered(xml):
        xml, merged = _closed_up(xml, merged)
        compact = io.BytesIO()
        with zipfile.ZipFile(compact, "w") as copy:
            copy.writestr(path, xml)
            for member in set(archive.namelist()) - {path}:
                if not member.startswith("xl/worksheets/"):
                    copy.writestr(member, archive.read(member))
        compact.seek(0)
    return Markup(merged, _shares(xml, percent) if percent else (), unsaved, compact)


def _place(letters: bytes, digits: bytes) -> Place:
    column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(digits) - 1, column - 1


def _letters(column: int) -> bytes:
    return b"" if column < 0 else _letters(column // 26 - 1) + bytes([65 + column % 26])


def _percent_styles(xml: bytes) -> set[bytes]:
    styles = ElementTree.fromstring(xml)
    formats = dict.fromkeys(_BUILT_IN_PERCENT, "%") | {
        custom.get("numFmtId"): custom.get("formatCode", "")
        for custom in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    # A sign that is quoted, escaped or used as padding does not scale the number.
    return {
        b"%d" % at
        for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if "%" in re.sub(r'"[^"]*"|[\\_*].', "", formats.get(style.get("numFmtId", ""), ""))
    }


def _shares(xml: bytes, percent: set[bytes]) -> list[int]:
    """By most of the numbers in the first rows."""
    lead: Counter[bytes] = Counter()
    valued = rb"<c ([^>]*)>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>"
    for tag in re.findall(valued, xml[:_HEAD_BYTES]):
        given = dict(re.findall(rb'(\w+)="([^"]*)"', tag))
        if given.get(b"t", b"n") == b"n" and (place := re.match(_REFERENCE, given.get(b"r", b""))):
            lead[place[1]] += 1 if given.get(b"s", b"0") in percent else -1
    return [_place(letters, b"1")[1] for letters, count in lead.items() if count > 0]


def _unsaved_formula(xml: bytes, is_stale: bool) -> str | None:
    formula = rb"<f\b[^>]*(?:/>|>[^<]*</f>)"
    if not re.search(formula, xml):
        return None
    # A writer that cannot calculate leaves no value, or else zeros and a request to recalculate.
    has_zeros = is_stale and not re.search(formula + rb"<v>(?!0?<)", xml)
    value = rb"(?:<v ?/>|<v>%b</v>)?</c>" % (b"0?" if has_zeros else b"")
    for found in re.finditer(formula + value, xml):
        cell = xml[xml.rfind(b"<c ", 0, found.start()) : found.start()]
        # The saved value of a formula can be empty text.
        if b't="str"' not in cell and (place := re.search(rb'\br="(\w+)"', cell)):
            return place[1].decode()
    return None


def _is_scattered(xml: bytes) -> bool:
    """The declared dimension is optional and may be wrong, so the last cell counts too."""
    declared = re.search(rb'<dimension ref="\w+:%b"' % _REFERENCE, xml[:2000])
    last = re.search(rb' r="%b"' % _REFERENCE, xml[max(0, xml.rfind(b"<c ")) :][:200])
    corners = [_place(*found.groups()) for found in (declared, last) if found]
    if not declared:
        corners += [_place(far, b"1") for far in set(re.findall(rb' r="([A-Z]{2,3})\d', xml))]
    rows, columns = (max(side) + 1 for side in zip((0, 0), *corners, strict=True))
    area: int = rows * columns
    return area > _SMALL_AREA and area > 20 * xml.count(b"</c>")


def _closed_up(
    xml: bytes, merged: Iterable[tuple[Place, Place]]
) -> tuple[bytes, list[tuple[Place, Place]]]:
    """The sheet without its empty columns and its long runs of empty rows."""
    cell = re.compile(rb'(<c\b[^>]*? r=")%b("[^>]*(?<!/)>)' % _REFERENCE)
    places = [_place(letters, digits) for _, letters, digits, _ in cell.findall(xml)]
    rows, columns = (sorted({place[side] for place in places}) for side in (0, 1))
    numbers = [0]
    for above, row in pairwise(rows):
        numbers.append(numbers[-1] + (row - above if row - above < 100 else 2))

    def moved(found: re.Match[bytes]) -> bytes:
        row, column = _place(found[2], found[3])
        letters, number = _letters(bisect_left(columns, column)), numbers[bisect_left(rows, row)]
        return b"%b%b%d%b" % (found[1], letters, number + 1, found[4])

    def at_or_before(place: Place) -> Place:
        return numbers[bisect_right(rows, place[0]) - 1], bisect_right(columns, place[1]) - 1

    filled = set(places)
    ranges = [
        (at_or_before(first), at_or_before(last)) for first, last in merged if first in filled
    ]
    return cell.sub(moved, xml), ranges
