"""The words that stand beside numbers: units, currencies and multipliers."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

PERCENT, FRACTION, SECONDS = "%", "fraction", "s"
SHARE, TIME, MONEY = "share", "time", "money"
# Multipliers have a dimension so that, like units, they can settle what a word beside them means.
_LAKHS, _LEDGER = "lakhs", "ledger"
# Not dimensions, but kept with a column's: how it reads a clock of two parts, such as 25:11.
HOURS_MINUTES, MINUTES_SECONDS = "h:mm", "m:ss"
_YEAR = 365.25 * 86_400


@dataclass(frozen=True)
class Unit:
    """An amount in this unit is amount × size + zero in the dimension's base unit."""

    name: str
    dimension: str
    size: float = 1.0
    zero: float = 0.0


# By dimension: a unit's spellings in lower case, of which the first is its name, and its size.
# not translated: words to be read
_MEASURES: dict[str, dict[str, float]] = {
    SHARE: {"% percent pct": 0.01, "‰": 0.001, "bp bps": 0.0001, FRACTION: 1},
    TIME: {
        "ns": 1e-9, "μs": 1e-6, "ms msec millisecond": 1e-3, "s sec second 秒": 1,
        "min minute 分 分钟": 60, "h hr hour 小时 时": 3600, "d day 天": 86_400,
        "wk week 周": 604_800, "mo mth month 个月": _YEAR / 12, "yr year": _YEAR,
    },
    "length": {
        "nm": 1e-9, "μm": 1e-6, "mm millimetre millimeter 毫米": 1e-3,
        "cm centimetre centimeter 厘米": 0.01, "m metre meter 米": 1,
        "km kilometre kilometer 公里 千米": 1000, 'in inch inches " \'\' ′′ ”': 0.0254,
        "ft foot feet ' ′ ’": 0.3048, "yd yard": 0.9144, "mi mile": 1609.344,
    },
    "area": {
        "cm²": 1e-4, "m² sqm 平方米": 1, "km²": 1e6, "ft² sqft": 0.09290304, "ha hectare": 1e4,
        "acre": 4046.8564224,
    },
    "volume": {
        "ml cc cm³ 毫升": 1e-3, "cl": 0.01, "dl": 0.1, "l litre liter 升": 1, "m³": 1000,
    },
    "mass": {
        "μg mcg": 1e-6, "mg 毫克": 1e-3, "g gram 克": 1, "kg kilo kilogram 公斤 千克": 1000,
        "t tonne 吨": 1e6, "oz ounce": 28.349523125, "lb pound": 453.59237, "斤": 500,
    },
    "speed": {"m/s": 1, "km/h kph kmh": 1 / 3.6, "mph": 0.44704, "kn knot": 1852 / 3600},
    "data rate": {"kbps": 1e3, "mbps": 1e6, "gbps": 1e9},
    "power": {"w watt": 1, "kw": 1000},
    "energy": {"wh": 1, "kwh": 1e3, "mwh": 1e6, "gwh": 1e9},
    "data": {
        "b byte": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
        "kib": 2**10, "mib": 2**20, "gib": 2**30, "tib": 2**40,
    },
}  # fmt: skip
# not translated: words to be read
_MULTIPLIERS: dict[str, dict[str, float]] = {
    MONEY: {
        "k thousand tsd tys тыс 千": 1e3, "万 萬": 1e4, "million mn mln mio mill млн 百万": 1e6,
        "千万": 1e7, "亿 億": 1e8, "billion bn bln mrd mld млрд": 1e9, "trillion tn trn 万亿": 1e12,
    },
    _LAKHS: {"lakh lac": 1e5, "crore": 1e7},
}  # fmt: skip
# A currency's symbol, and the currencies that are written with it.
# not translated: words to be read
_CURRENCIES = {
    "$": ("USD us$", "CAD c$ ca$", "AUD a$ au$", "NZD nz$", "HKD hk$", "SGD s$", "TWD nt$",
          "MXN mx$", "ARS", "CLP", "COP"),
    "€": ("EUR euro",), "£": ("GBP", "EGP"), "¥": ("CNY rmb yuan 元 cn¥", "JPY yen 円"),
    "₹": ("INR",), "₩": ("KRW won 원",), "₽": ("RUB руб р",), "₺": ("TRY tl",),
    "₴": ("UAH грн",), "₪": ("ILS",), "₫": ("VND đ",), "฿": ("THB baht",), "₱": ("PHP",),
    "₦": ("NGN",), "R$": ("BRL",), "zł": ("PLN zl",), "Kč": ("CZK",), "Rs": ("PKR", "LKR"),
    "kr": ("SEK", "NOK", "DKK", "ISK"), "Rp": ("IDR",), "CHF": ("CHF sfr",), "HUF": ("HUF",),
    "RON": ("RON lei",), "ZAR": ("ZAR",), "AED": ("AED",), "SAR": ("SAR",), "MYR": ("MYR",),
    "KES": ("KES ksh",),
}  # fmt: skip


def _listed(table: dict[str, dict[str, float]]) -> dict[str, Unit]:
    return {
        spelling: Unit(spellings.split()[0], dimension, size)
        for dimension, units in table.items()
        for spellings, size in units.items()
        for spelling in spellings.split()
    }


_SYMBOL_OF = {each.split()[0]: symbol for symbol, own in _CURRENCIES.items() for each in own}
_MULTIPLIER_WORDS = _listed(_MULTIPLIERS)
_WORDS = {
    **_listed(_MEASURES),
    **_MULTIPLIER_WORDS,
    **{symbol.lower(): Unit(symbol, MONEY) for symbol in _CURRENCIES},
    **{
        spelling.lower(): Unit(each.split()[0], MONEY)
        for own in _CURRENCIES.values()
        for each in own
        for spelling in each.split()
    },
    "dollar": Unit("$", MONEY),
    "°c": Unit("°C", "temperature"),
    "kelvin": Unit("kelvin", "temperature", 1, -273.15),
    "°f": Unit("°F", "temperature", 5 / 9, -160 / 9),
    **{word: Unit("DR", _LEDGER, -1) for word in ("dr", "debit")},
    **{word: Unit("CR", _LEDGER) for word in ("cr", "credit")},
}
# Words with several meanings. The first holds unless a capital or the column suggests another.
_SENSES = {
    "m": ("metre", "minute", "million"),
    "mm": ("millimetre", "million"),
    "k": ("thousand", "kelvin"),
    "b": ("byte", "billion"),
    "t": ("tonne", "trillion"),
    "l": ("litre", "lakh"),
    "cr": ("credit", "crore"),
    "ft": ("foot", "huf"),
}
_DAY_TO_YEAR = {"w": "week", "y": "year"}


def unit_called(word: str, dimensions: Collection[str] = (), multiplies: bool = True) -> Unit:
    """`dimensions` are those of the column's other words. An unknown word is a unit of its own.

    With `multiplies`, M, B and T in capitals are multipliers where nothing else settles them.
    """
    if re.fullmatch("[AC-JN-SU-VX-Z]", word):
        # Seat 12D and size 4S are not lengths of time.
        return Unit(word, word)
    key = _key(word)
    if key in _DAY_TO_YEAR and TIME in dimensions:
        return _WORDS[_DAY_TO_YEAR[key]]
    if key in _SENSES:
        senses = [_WORDS[sense] for sense in _SENSES[key]]
        is_capital = multiplies and word.isupper() and senses[-1].dimension == MONEY
        usual = senses[-1] if is_capital and is_multiplier(senses[-1]) else senses[0]
        return next((sense for sense in senses if sense.dimension in dimensions), usual)
    if len(key) == 1 and unicodedata.category(key) == "Sc":
        return _WORDS.get(key, Unit(key, MONEY))
    return _WORDS.get(key, Unit(key, key))


def _key(word: str) -> str:
    key = word.lower().replace(".", "").replace(" ", "")
    # Plurals: “lbs” and “apples”, but “ms” and “gas” stay.
    is_plural = re.search("[^s]s$", key) and (key[:-1] in _WORDS or len(key) > 3)
    return key[:-1] if is_plural and key not in _WORDS else key


def dimensions_of(words: Collection[str]) -> frozenset[str]:
    """What some words show by themselves. L beside Cr is a lakh, though neither is so alone."""
    are_indian = {"l", "cr"} <= set(map(_key, words))
    return frozenset(filter(None, [*map(plain_dimension, words), _LAKHS if are_indian else None]))


def may_lead(word: str, is_attached: bool) -> bool:
    """Whether a word can stand before an amount. Rs500 is one, but RS500 and rs500 are codes."""
    unit = unit_called(word)
    if is_attached and word.isalpha() and word != unit.name:
        return False
    return is_currency(unit) or unit.name == PERCENT or (is_sign(unit) and not is_attached)


def plain_dimension(word: str) -> str | None:
    """The dimension of a known word that has only one meaning."""
    unit = unit_called(word)
    return unit.dimension if is_known(unit) and _key(word) not in _SENSES.keys() - {"k"} else None


@lru_cache(maxsize=4096)
def named(name: str) -> Unit:
    """The unit that a model or the user names."""
    return unit_called(name, multiplies=False)


def is_known(unit: Unit) -> bool:
    return unit.dimension != unit.name


def is_multiplier(unit: Unit) -> bool:
    return _MULTIPLIER_WORDS.get(unit.name) == unit


def is_sign(unit: Unit) -> bool:
    return unit.dimension == _LEDGER


def is_currency(unit: Unit) -> bool:
    return unit.dimension == MONEY and not is_multiplier(unit)


def is_symbol(unit: Unit) -> bool:
    """Whether several currencies may be written so."""
    return unit.name in _CURRENCIES and unit.name not in _SYMBOL_OF


def conversion(source: Unit, target: Unit) -> tuple[float, float] | None:
    """The factor and the addend that take an amount from one unit to the other, if any do."""
    if source.dimension != target.dimension:
        return None
    names = {source.name, target.name}
    is_same_money = len(names) == 1 or any({name, _SYMBOL_OF.get(name)} == names for name in names)
    if source.dimension == MONEY and not is_same_money:
        return None
    return source.size / target.size, (source.zero - target.zero) / target.size
