"""The functions that a formula may call. There are no others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.base.language import marked
from engine.tables.preparation.computed import MAX_TEXT_BYTES
from engine.tables.preparation.formula import building as b
from engine.tables.preparation.formula import dates, operators
from engine.tables.preparation.formula.expression import Expr, Op, Type
from engine.tables.preparation.formula.operators import Typed, arithmetic
from engine.tables.preparation.formula.values import Value, alike

NUMBERS, CHOICES = marked("Numbers"), marked("Conditions")
TEXTS, DATES, CONVERSIONS = marked("Text"), marked("Dates"), marked("Conversions")
# An argument with one of these names is a word, and not a column.
_WORDS = "unit", "part", "type"
_MOST_DECIMALS, _MOST_PARTS = 12, 10
_TYPES = {
    **dict.fromkeys(("number", "real", "float", "double", "numeric", "decimal"), Type.NUMBER),
    **dict.fromkeys(("integer", "int", "bigint"), Type.NUMBER),
    **dict.fromkeys(("text", "varchar", "string"), Type.TEXT),
    **dict.fromkeys(("date", "timestamp", "datetime"), Type.DATE),
    "boolean": Type.CONDITION,
}


@dataclass(frozen=True)
class Function:
    group: str
    # An argument in [brackets] may be left out, and … stands for any number more.
    signature: str
    # One line, marked for translation.
    summary: str
    build: Callable[..., Typed]

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    @property
    def _parameters(self) -> list[str]:
        listed = self.signature.partition("(")[2][:-1]
        return listed.replace(" AS ", ", ").replace(" FROM ", ", ").split(", ")

    def takes(self, count: int) -> bool:
        required = sum(each[0] not in "[…" for each in self._parameters)
        return count >= required and ("…" in self._parameters or count <= len(self._parameters))

    def takes_word(self, at: int) -> bool:
        return at < len(self._parameters) and self._parameters[at] in _WORDS


def _unary(op: Op, value: object = None) -> Callable[..., Typed]:
    return arithmetic(lambda number: b.number(op, number, value=value))


def _round(value: Value, decimals: Value | None = None) -> Typed:
    places = decimals.whole_number(-_MOST_DECIMALS, _MOST_DECIMALS) if decimals else 0
    number, unit = value.to(Type.NUMBER), 10.0**-places
    if places >= 0:
        return b.number(Op.ROUND, number, value=places), Type.NUMBER
    return b.multiply(b.number(Op.ROUND, b.divide(number, unit), value=0), unit), Type.NUMBER


def _sign(value: Expr) -> Expr:
    return b.case(b.less(0, value), 1, b.less(value, 0), -1, b.test(Op.EQUAL, value, 0), 0)


def _extreme(op: Op, *values: Value) -> Typed:
    kind = Type.DATE if any(each.type is Type.DATE for each in values) else Type.NUMBER
    return b.number(op, *(each.to(kind) for each in values)), kind


def _coalesce(*values: Value) -> Typed:
    found = alike(values)
    return b.coalesce(*(each.expr for each in found)), found[0].type


def _null_if(value: Value, other: Value) -> Typed:
    gap = b.constant(None, value.expr.type)
    return b.case(operators.among(value, other), gap, value.expr), value.type


def _on_text(op: Op, kind: Type = Type.TEXT) -> Callable[..., Typed]:
    build = b.text if kind is Type.TEXT else b.number
    return lambda text: (build(op, text.to(Type.TEXT)), kind)


def _place(value: Value | None, least: int) -> Expr:
    """A whole number that no database overflows on, or a gap if it is under `least`."""
    if value is None:
        return b.constant(MAX_TEXT_BYTES)
    if value.is_constant:
        return b.constant(value.whole_number(least, MAX_TEXT_BYTES))
    number = value.to(Type.NUMBER)
    return b.case(b.at_most(least, number), b.number(Op.LEAST, b.floor(number), MAX_TEXT_BYTES))


def _substring(text: Value, start: Value | None, count: Value | None = None) -> Typed:
    first = _place(start, 1) if start else 1
    return b.text(Op.SUBSTRING, text.to(Type.TEXT), first, _place(count, 0)), Type.TEXT


def _right(text: Value, count: Value) -> Typed:
    return b.text(Op.RIGHT, text.to(Type.TEXT), _place(count, 0)), Type.TEXT


def _concat(*values: Value) -> Typed:
    parts = (b.coalesce(each.to(Type.TEXT), b.constant("")) for each in values)
    return b.text(Op.CONCAT, *parts), Type.TEXT


def _replace(text: Value, old: Value, new: Value) -> Typed:
    pair = old.fixed_text(), new.fixed_text(may_be_empty=True)
    return b.text(Op.REPLACE, text.to(Type.TEXT), value=pair), Type.TEXT


def _position(text: Value, sought: Value) -> Typed:
    return b.number(Op.POSITION, text.to(Type.TEXT), value=sought.fixed_text()), Type.NUMBER


def _split_part(text: Value, separator: Value, number: Value) -> Typed:
    value = separator.fixed_text(), number.whole_number(1, _MOST_PARTS)
    return b.text(Op.SPLIT_PART, text.to(Type.TEXT), value=value), Type.TEXT


def _holds(pattern: str, text: Value, sought: Value) -> Typed:
    own = pattern.format(operators.escaped(sought.fixed_text()))
    return operators.matching(text.to(Type.TEXT), own), Type.CONDITION


def _part(name: str, moment: Value) -> Typed:
    return dates.part(name, moment.to(Type.DATE)), Type.NUMBER


def _date_diff(unit: Value, start: Value, end: Value) -> Typed:
    found = dates.boundaries(unit.word(dates.UNITS), start.to(Type.DATE), end.to(Type.DATE))
    return found, Type.NUMBER


def _full(months: int, start: Value, end: Value) -> Typed:
    return dates.full_months(start.to(Type.DATE), end.to(Type.DATE), months), Type.NUMBER


def _date_add(unit: Value, count: Value, moment: Value) -> Typed:
    found = dates.shifted(unit.word(dates.UNITS), count.to(Type.NUMBER), moment.to(Type.DATE))
    return found, Type.DATE


def _date_trunc(unit: Value, moment: Value) -> Typed:
    return dates.start_of(unit.word(dates.UNITS), moment.to(Type.DATE)), Type.DATE


def _cast(value: Value, name: Value) -> Typed:
    word = name.word(list(_TYPES))
    found = value.cast(_TYPES[word])
    if word in ("integer", "int", "bigint"):
        found = b.number(Op.TRUNC, found)
    return dates.start_of("day", found) if word == "date" else found, _TYPES[word]


# not translated: the signatures are code
_LISTED: dict[str, list[tuple[str, str, Callable[..., Typed]]]] = {
    NUMBERS: [
        ("ABS(number)", marked("The number without its sign."), _unary(Op.ABS)),
        ("SIGN(number)", marked("−1, 0 or 1."), arithmetic(_sign)),
        ("ROUND(number, [decimals])", marked("Rounded, with halves away from zero."), _round),
        ("FLOOR(number)", marked("Rounded down."), _unary(Op.FLOOR)),
        ("CEIL(number)", marked("Rounded up."), _unary(Op.CEIL)),
        ("TRUNC(number)", marked("Rounded towards zero."), _unary(Op.TRUNC)),
        (
            "MOD(number, divisor)",
            marked("The remainder, with the number's sign."),
            arithmetic(operators.modulo),
        ),
        (
            "POWER(number, exponent)",
            marked("The number raised to a power."),
            arithmetic(operators.power),
        ),
        ("SQRT(number)", marked("The square root."), _unary(Op.SQRT)),
        ("EXP(number)", marked("e raised to this power."), _unary(Op.EXP)),
        ("LN(number)", marked("The natural logarithm."), _unary(Op.LN)),
        ("LOG10(number)", marked("The logarithm to base 10."), _unary(Op.LOG, 10)),
        ("LOG2(number)", marked("The logarithm to base 2."), _unary(Op.LOG, 2)),
        (
            "LEAST(a, b, …)",
            marked("The least number or earliest date, skipping gaps."),
            partial(_extreme, Op.LEAST),
        ),
        (
            "GREATEST(a, b, …)",
            marked("The greatest number or latest date, skipping gaps."),
            partial(_extreme, Op.GREATEST),
        ),
    ],
    CHOICES: [
        (
            "IF(condition, then, [otherwise])",
            marked("One value where the condition is true, and the other elsewhere."),
            operators.case,
        ),
        ("COALESCE(a, b, …)", marked("The first value that is not a gap."), _coalesce),
        ("NULLIF(value, other)", marked("The value, or a gap if it equals the other."), _null_if),
        (
            "AND(a, b, …)",
            marked("Whether all the conditions are true."),
            partial(operators.connected, Op.AND),
        ),
        (
            "OR(a, b, …)",
            marked("Whether any of the conditions is true."),
            partial(operators.connected, Op.OR),
        ),
    ],
    TEXTS: [
        ("LENGTH(text)", marked("The number of characters."), _on_text(Op.LENGTH, Type.NUMBER)),
        ("LOWER(text)", marked("In lower case."), _on_text(Op.LOWER)),
        ("UPPER(text)", marked("In capitals."), _on_text(Op.UPPER)),
        ("TRIM(text)", marked("Without spaces around it."), _on_text(Op.TRIM)),
        (
            "LEFT(text, count)",
            marked("The first characters."),
            lambda text, count: _substring(text, None, count),
        ),
        ("RIGHT(text, count)", marked("The last characters."), _right),
        (
            "SUBSTR(text, start, [count])",
            marked("The characters from a place, counted from 1."),
            _substring,
        ),
        (
            "SPLIT_PART(text, 'separator', number)",
            marked("One of the parts between separators, counted from 1."),
            _split_part,
        ),
        ("CONCAT(a, b, …)", marked("The texts joined, skipping gaps."), _concat),
        (
            "REPLACE(text, 'old', 'new')",
            marked("With each old text replaced by the new; case counts."),
            _replace,
        ),
        (
            "INSTR(text, 'sought')",
            marked("Where a text is first found, or 0; case counts."),
            _position,
        ),
        (
            "CONTAINS(text, 'sought')",
            marked("Whether it holds a text, in any case."),
            partial(_holds, "%{}%"),
        ),
        (
            "STARTS_WITH(text, 'sought')",
            marked("Whether it begins with a text, in any case."),
            partial(_holds, "{}%"),
        ),
        (
            "ENDS_WITH(text, 'sought')",
            marked("Whether it ends with a text, in any case."),
            partial(_holds, "%{}"),
        ),
    ],
    DATES: [
        *(
            (f"{name.upper()}(date)", summary, partial(_part, name))
            for name, summary in {
                "year": marked("The year."),
                "quarter": marked("The quarter, from 1 to 4."),
                "month": marked("The month, from 1 to 12."),
                "week": marked("The ISO week, from 1 to 53."),
                "day": marked("The day of the month."),
                "weekday": marked("From 1 for Monday to 7 for Sunday."),
                "dayofyear": marked("The day of the year, from 1 to 366."),
                "hour": marked("The hour, from 0 to 23."),
                "minute": marked("The minute, from 0 to 59."),
            }.items()
        ),
        (
            "EXTRACT(part FROM date)",
            marked("A part of a date by its name, such as year or second."),
            lambda part, moment: _part(part.word(dates.PARTS), moment),
        ),
        (
            "DATEDIFF(unit, start, end)",
            marked("How many times a new year, month, day or other unit begins between two dates."),
            _date_diff,
        ),
        (
            "FULL_YEARS(start, end)",
            marked("The whole years between two dates, as in an age."),
            partial(_full, 12),
        ),
        (
            "FULL_MONTHS(start, end)",
            marked("The whole months between two dates."),
            partial(_full, 1),
        ),
        (
            "DATEADD(unit, count, date)",
            marked("The date so many years, months, days or other units later."),
            _date_add,
        ),
        (
            "DATE_TRUNC(unit, date)",
            marked("The start of the date's year, month, week or other unit."),
            _date_trunc,
        ),
        (
            "MAKE_DATE(year, month, day)",
            marked("A date from three numbers."),
            lambda *values: (dates.made_of(*operators.numbers(values)), Type.DATE),
        ),
    ],
    CONVERSIONS: [
        (
            "CAST(value AS type)",
            marked("As NUMBER, INTEGER, TEXT, DATE or BOOLEAN, or a gap if it is not one."),
            _cast,
        ),
        (
            "TO_DATE(text)",
            marked("The date in a text such as '2024-01-31' or '2024-01-31 09:30'."),
            lambda text: (text.cast(Type.DATE), Type.DATE),
        ),
    ],
}
FUNCTIONS = {
    function.name: function
    for function in (Function(group, *own) for group, listed in _LISTED.items() for own in listed)
}
SYNONYMS = {
    "CEILING": "CEIL", "POW": "POWER", "IIF": "IF", "IFNULL": "COALESCE", "NVL": "COALESCE",
    "LEN": "LENGTH", "SUBSTRING": "SUBSTR", "MID": "SUBSTR", "CONCATENATE": "CONCAT",
    "SUBSTITUTE": "REPLACE", "STRPOS": "INSTR", "DATE_PART": "EXTRACT", "DATEPART": "EXTRACT",
    "DATE_DIFF": "DATEDIFF", "DATEFROMPARTS": "MAKE_DATE",
}  # fmt: skip
_OTHER_ROWS = marked("{name} would need other rows, and a formula sees one row at a time.")
_CHANGING = marked(
    "{name} would change from one run to the next; use a column, or a value such as '2024-01-31'."
)
# What people may try that is left out on purpose, with a sentence that has a place {name}.
REFUSED = {
    **dict.fromkeys(
        ("SUM", "AVG", "AVERAGE", "MEAN", "MEDIAN", "COUNT", "STDDEV", "STDEV", "SELECT", "EXISTS"),
        _OTHER_ROWS,
    ),
    **dict.fromkeys(("LAG", "LEAD", "RANK", "ROW_NUMBER", "NTILE", "VLOOKUP"), _OTHER_ROWS),
    **dict.fromkeys(
        ("NOW", "TODAY", "GETDATE", "SYSDATE", "CURRENT_DATE", "CURRENT_TIMESTAMP"), _CHANGING
    ),
    **dict.fromkeys(("RAND", "RANDOM"), _CHANGING),
    **dict.fromkeys(
        ("MIN", "MAX"), marked("In place of {name}, write LEAST or GREATEST of a row's values.")
    ),
    **dict.fromkeys(
        ("ISNULL", "ISBLANK", "ISNA"),
        marked("In place of {name}, write value IS NULL, or COALESCE to fill a gap."),
    ),
    "LOG": marked("{name} has no agreed base; write LN, LOG10 or LOG2."),
    "DATE": marked("In place of {name}, write MAKE_DATE(year, month, day) or CAST(… AS DATE)."),
    "INTERVAL": marked("In place of {name}, add a number of days or use DATEADD."),
}
