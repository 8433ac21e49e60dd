"""Dates as programs and people write them."""

import datetime

import numpy as np
import pandas as pd
import pytest

from engine.base.settings import Kind


def moments(read, cells, name="when"):
    column = read(pd.DataFrame({name: cells, "y": "a"}).to_csv(index=False)).columns[0]
    assert column.kind is Kind.DATE
    found = pd.to_datetime(np.round(column.values * 86_400), unit="s")
    return [str(moment) for moment in found], column


@pytest.mark.parametrize(
    ("cell", "zone"),
    [
        ("2021/02/04 8:23:20 PM EST", "-05:00"),
        ("Thu Feb 04 2021 20:23:20 GMT-0400 (Eastern Daylight Time)", "-04:00"),
        ("Thu Feb  4 20:23:20 CET 2021", "+01:00"),
        ("Thu, 04 Feb 2021 20:23:20 +0530", "+05:30"),
        ("2021-02-04T20:23:20+01:00[Europe/Paris]", "+01:00"),
        ("February 4, 2021 at 8:23:20 p.m. GMT+8", "+08:00"),
        ("2021-02-04 20:23:20 UTC", "UTC"),
        ("2021-02-04 20:23:20", ""),
    ],
)
def test_a_column_in_one_zone_keeps_its_clock_times(read, cell, zone):
    found, column = moments(read, [cell] * 3)
    assert (found[0], column.format.zone) == ("2021-02-04 20:23:20", zone)


def test_several_zones_become_one(read):
    found, column = moments(read, ["2021-01-04 07:00 EST", "2021-07-04 07:00 EDT"])
    assert found == ["2021-01-04 12:00:00", "2021-07-04 11:00:00"]
    assert "UTC" in column.notices[0].text


@pytest.mark.parametrize(
    ("name", "first", "span"),
    [("when", -97, 59), ("date_of_birth", -97, 25), ("when", -35, 30), ("due", -5, 34)],
)
def test_two_digit_years_stay_together(read, name, first, span):
    years = datetime.date.today().year + first + np.arange(span)
    found, _ = moments(read, [f"25/09/{year % 100:02d}" for year in years], name)
    assert [int(moment[:4]) for moment in found] == years.tolist()


def test_serial_numbers_and_later_dates_in_a_cell_are_explained(read):
    found, column = moments(read, ["03/22/2024 as of 03/01/2024", "03/03/2024", "45355", "45356"])
    assert [moment[:10] for moment in found] == [f"2024-03-{day:02d}" for day in (22, 3, 4, 5)]
    assert ["45355" in notice.text for notice in column.notices] == [True, False]
    assert "first date" in column.notices[1].text


def test_a_date_that_fits_only_the_other_order_is_read_and_announced(read):
    found, column = moments(read, ["04/25/2020", "04/26/2020", "04/05/2020", "27/04/2020"])
    assert [moment[5:10] for moment in found] == ["04-25", "04-26", "04-05", "04-27"]
    assert "--date-order" in column.notices[0].text
