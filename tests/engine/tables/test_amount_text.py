import numpy as np
import pandas as pd
import pytest

from engine.tables.amount_text import amount
from engine.tables.audit.number_target import format_with_sizes
from engine.tables.reading.reader import read_table
from engine.tables.table import Source


@pytest.mark.parametrize(
    ("cell", "value", "text"),
    [
        ("${},000.50", -18_437, "-$18,400"),
        ("R${}", 12.34, "R$12.3"),
        ("{} EUR", 12.34, "12.3 EUR"),
        ("{}.5%", 2.5, "2.50%"),
        ("{}‰", 2.5, "2.50‰"),
        ("{} kWh", 3.2, "3.20 kWh"),
        ("{} °C", 20.14, "20.1 °C"),
        ("10{:02}", 1013.24, "1,013.2"),
        ("10{:02}", 1.324, "1.32"),
    ],
)
def test_an_amount_is_written_as_its_column_is(cell, value, text):
    frame = pd.DataFrame({"y": [cell.format(n) for n in range(1, 30)]})
    (column,) = read_table(Source("frame", frame=frame)).columns
    assert amount(np.float64(value), format_with_sizes(column)) == text
