"""From a formula to an expression on a table's columns. It needs their formats, and no cell."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import isfinite

from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.column import Format
from engine.tables.labels import locate
from engine.tables.notices import quoted
from engine.tables.preparation.formula import building, dates
from engine.tables.preparation.formula.errors import FormulaError, Span
from engine.tables.preparation.formula.expression import DAY, Expr, Op, Type
from engine.tables.preparation.formula.functions import FUNCTIONS, REFUSED
from engine.tables.preparation.formula.operators import OPERATORS, Typed
from engine.tables.preparation.formula.parsing import Form, Syntax, parse
from engine.tables.preparation.formula.tokens import spell_name, spell_text
from engine.tables.preparation.formula.values import Value

_KEYWORDS = {"TRUE": True, "FALSE": False}
_CLOCKS = "CURRENT_DATE", "CURRENT_TIMESTAMP", "SYSDATE", "TODAY", "NOW"


@dataclass(frozen=True, eq=False)
class Formula:
    expr: Expr
    type: Type
    # The columns that it names, as the table spells them.
    reads: tuple[str, ...]
    # For each expression, the part of the text that it comes from.
    sources: Mapping[Expr, str]


def bind(text: str, formats: Mapping[str, Format]) -> Formula:
    """Raises InputError."""
    binder = _Binder(text, formats)
    value = binder.value(parse(text))
    return Formula(value.expr, value.type, tuple(binder.columns), binder.sources)


class _Binder:
    def __init__(self, text: str, formats: Mapping[str, Format]) -> None:
        self._text, self._formats = text, formats
        self.columns: dict[str, Typed] = {}
        self.sources: dict[Expr, str] = {}

    def value(self, syntax: Syntax, expects_text: bool = False) -> Value:
        """`expects_text` only words the refusal of an unknown name."""
        span, typed = syntax.span, self._text[syntax.span.start : syntax.span.end]
        if syntax.form is Form.BRACKETS:
            return replace(self.value(syntax.args[0], expects_text), span=span, typed=typed)
        if syntax.form is Form.NAME:
            name = self._name(syntax, expects_text)
            if name not in self.columns:
                self.columns[name] = self._column(name)
            return Value(*self.columns[name], span, typed, self._formats[name].matches_case)
        expr, kind = self._computed(syntax) if syntax.args else _literal(syntax)
        waiting = [expr]
        while waiting:
            if (part := waiting.pop()) not in self.sources:
                self.sources[part] = typed
                waiting += part.args
        return Value(expr, kind, span, typed)

    def _column(self, name: str) -> Typed:
        kind = self._formats[name].kind
        own = Type.NUMBER if kind in (Kind.NUMBER, Kind.DATE) else Type.TEXT
        column = Expr(Op.COLUMN, own, value=name)
        if kind is Kind.DATE:
            return dates.whole(building.multiply(column, DAY)), Type.DATE
        return column, own

    def _computed(self, syntax: Syntax) -> Typed:
        function = FUNCTIONS[syntax.text] if syntax.form is Form.CALL else None
        args: list[Value] = []
        for at, arg in enumerate(syntax.args):
            is_word = function and function.takes_word(at) and arg.form is Form.NAME
            expects_text = any(each.type is Type.TEXT for each in args)
            args.append(self.value(replace(arg, form=Form.TEXT) if is_word else arg, expects_text))
        return (function.build if function else OPERATORS[syntax.text])(*args)

    def _name(self, syntax: Syntax, expects_text: bool) -> str:
        name, names = syntax.text, list(self._formats)
        if name in self._formats:
            return name
        (last,), (first,) = locate([name], names), locate([name], names[::-1])
        if last is None or first is None:
            raise self._unknown(syntax, expects_text)
        if names[last] != names[~first]:
            problem = tr(
                "{name} could be any of {choices}; type one exactly.",
                name=quoted([name]),
                choices=quoted([names[~first], names[last]]),
            )
            raise FormulaError(problem, syntax.span)
        return names[last]

    def _unknown(self, syntax: Syntax, expects_text: bool) -> FormulaError:
        name, span = syntax.text, syntax.span
        if name.upper() in _CLOCKS:
            return FormulaError(tr(REFUSED[name.upper()], name=name.upper()), span)
        lowered = {each.lower(): each for each in self._formats}
        # Such as loan-amount, which was read as a subtraction.
        unquoted = [each for each in lowered if self._text[span.start :].lower().startswith(each)]
        if longer := [each for each in unquoted if len(each) > len(name)]:
            close, span = longer, Span(span.start, span.start + len(longer[0]))
        else:
            close = get_close_matches(name.lower(), lowered, 1, 0.85 if expects_text else 0.6)
        if close:
            problem = tr(
                "There is no column {name}; type {other} if you meant that.",
                name=quoted([name]),
                other=spell_name(lowered[close[0]]),
            )
        else:
            problem = tr(
                "There is no column {name}; if you meant a text, type {other} in single quotes.",
                name=quoted([name]),
                other=spell_text(" ".join(name[:60].split())),
            )
        return FormulaError(problem, span)


def _literal(syntax: Syntax) -> Typed:
    if syntax.form is Form.TEXT:
        return building.constant(syntax.text), Type.TEXT
    if syntax.form is Form.KEYWORD:
        value = _KEYWORDS.get(syntax.text)
        return building.constant(value), Type.GAP if value is None else Type.CONDITION
    if not isfinite(number := float(syntax.text)):
        raise FormulaError(tr("This number is too large."), syntax.span)
    return building.constant(number), Type.NUMBER
