"""Reading a column as dates: its order of day and month, its century and its time zone."""

import datetime
import re
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, by_slices, matches
from engine.tables.column import Column, Format, Hints
from engine.tables.notices import Notice, Topic
from engine.tables.reading.values import dates, zones
from engine.tables.reading.values.numbers import Numerals
from engine.tables.reading.values.spellings import Spellings

_BIRTH = re.compile(r"birth|born|\bdob\b|\bd\.o\.b|geb|naiss|nacim|nasc|出生|生日", re.IGNORECASE)
_YEARS_AHEAD = 30


def read_dates(name: str, cells: Cells, hints: Hints, monitor: Monitor) -> Column:
    if not (pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type)):
        if hints.gaps or (days := dates.from_iso(cells)) is None:
            return _spelled_dates(name, cells, hints, monitor)
        first_year = _first_year(name, cells[:0], "ymd", monitor)
        how = hints.trained or Format(Kind.DATE, zone="", first_year=first_year)
        order = hints.date_order.trained or hints.date_order.given(Counter())
        return Column(name, replace(how, date_order=order), cells, days)
    days, own = dates.from_typed(cells), getattr(cells.type, "tz", None) or ""
    how = hints.trained or Format(Kind.DATE, zone=own)
    notices = _on_zones(name, how, bool(own), own not in ("", how.zone), hints)
    values = zones.clock_days(days, how.zone or own) if own else days
    return Column(name, how, cells, values, notices=tuple(notices))


def _spelled_dates(name: str, cells: Cells, hints: Hints, monitor: Monitor) -> Column:
    spellings, known = Spellings.of(as_text(cells), hints.gaps, monitor), hints.date_order
    text = by_slices(dates.tidied, spellings.text, monitor)
    proofs = dates.order_proofs(text)
    settled = known.given(proofs) or dates.usual_order(text)
    if are_short := dates.are_six_digits(text):
        text = dates.with_dashes(text)
        starts_with_year = matches(text, r"^(?:3[2-9]|[4-9]\d)-").mean() >= 0.1
        settled = "ymd" if starts_with_year else known.forced or known.trained
    order = settled or "dmy"
    how = hints.trained or Format(Kind.DATE, first_year=_first_year(name, text, order, monitor))

    def read(order: str, chosen: Cells = text) -> Array:
        """Rows of the clock time in days and of the zone's offset in minutes."""
        parse = partial(dates.parse, order=order, first_year=how.first_year)
        found: Array = by_slices(parse, chosen, monitor)
        return found

    found, other = read(order), {"dmy": "mdy", "mdy": "dmy"}.get(order, "")
    unclear = dates.are_two_way(text) & np.isfinite(found[:, 0]) & bool(other)
    if proofs[other] and not known.forced:
        unread = np.isnan(found[:, 0])
        found[unread] = read(other, text.filter(unread))
    days, offsets = found.T
    notices, doubt = [], None
    if are_short and not settled:
        doubt = tr(
            "In “{name}”, {cell} could have the year, the day or the month first; choose the date "
            "order (--date-order ymd, dmy or mdy).",
            name=name,
            cell=spellings.first(np.ones(1, dtype=bool)),
        )
    elif unclear.any() and not settled:
        doubt = tr(
            "In “{name}”, {cell} could have the day or the month first; choose the date order "
            "(--date-order dmy or mdy).",
            name=name,
            cell=spellings.first(unclear),
        )
    elif len(proofs) > 1 and not known.forced:
        mixed = tr(
            "“{name}” has dates with the day first and dates with the month first; choose the "
            "date order (--date-order dmy or mdy) if the unclear ones are read wrongly.",
            name=name,
        )
        notices.append(Notice(Topic.CONVENTION, mixed, name))
    is_zoned = np.isfinite(offsets) & np.isfinite(days)
    how = how if hints.trained else replace(how, zone=zones.common_zone(offsets[is_zoned]))
    moved = days
    if how.zone and is_zoned.any():
        moved = np.where(is_zoned, zones.clock_days(days - offsets / 1440, how.zone), days)
    notices += _on_zones(name, how, is_zoned.any(), (np.abs(moved - days) > 1e-6).any(), hints)
    if (unread := np.isnan(moved)).any():
        moved[unread] = dates.from_serial(Numerals.of(text.filter(unread)).values(".", False))
    for chosen, remark in (
        (unread, marked("In “{name}”, a number such as {cell} is read as a date.")),
        (
            matches(spellings.text, dates.AS_OF),
            marked("In “{name}”, a cell such as {cell} counts as its first date."),
        ),
    ):
        if (chosen := chosen & np.isfinite(moved)).any():
            said = tr(remark, name=name, cell=spellings.first(chosen))
            notices.append(Notice(Topic.CONVENTION, said, name))
    is_telling = proofs or unclear.any() or not known.trained
    return Column(
        name,
        replace(how, date_order=settled if is_telling else known.trained),
        cells,
        spellings.values(moved),
        unreadable=spellings.rows(np.isnan(moved)),
        is_two_way=bool(unclear.any()),
        doubt=doubt,
        notices=tuple(notices),
    )


def _first_year(name: str, text: Cells, order: str, monitor: Monitor) -> int:
    """The hundred years in which the two-digit years lie closest together, and not far ahead."""
    years = np.unique(by_slices(partial(dates.short_years, order=order), text, monitor))
    now = datetime.date.today().year
    if _BIRTH.search(name.replace("_", " ")):
        return now - 99
    if not len(years):
        return Format.first_year
    holes = np.diff(years, append=years[0] + 100)
    latest = now + _YEARS_AHEAD - (now + _YEARS_AHEAD - years[holes.argmax()]) % 100
    return int(latest + holes.max() // 2 - 99)


def _on_zones(name: str, how: Format, is_zoned: bool, is_moved: bool, hints: Hints) -> list[Notice]:
    if how.zone and is_moved:
        text = tr("In “{name}”, times are converted to the zone {zone}.", name=name, zone=how.zone)
    elif hints.trained and is_zoned and not how.zone:
        text = tr(
            "“{name}” had no time zone in training, so its times are taken as their clocks show "
            "them.",
            name=name,
        )
    else:
        return []
    return [Notice(Topic.CONVENTION, text, name)]
