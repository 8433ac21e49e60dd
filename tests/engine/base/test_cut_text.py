import pytest

from engine.base.cut_text import parse_cuts
from engine.base.errors import InputError


@pytest.mark.parametrize(
    ("text", "cuts"),
    [("100,250", (100, 250)), ("5,", (5,)), ("1e5; -2 0.5", (-2, 0.5, 1e5)), ("9,2,2", (2, 9))],
)
def test_cuts(text, cuts):
    assert parse_cuts(text) == cuts


@pytest.mark.parametrize("text", ["1,000", "100,000,250,000", "250,100", "10 000", "", "a", "inf"])
def test_what_is_not_clearly_cuts_is_refused(text):
    with pytest.raises(InputError):
        parse_cuts(text)
