"""A part of a formula with its type, and what it is worth where another type is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.base.language import marked, tr
from engine.tables.notices import quoted
from engine.tables.preparation.formula import building as b
from engine.tables.preparation.formula.errors import FormulaError, Span
from engine.tables.preparation.formula.expression import Expr, Op, Type

_YES, _NO = ("true", "yes", "y", "t", "1"), ("false", "no", "n", "f", "0")
_WRONG_TYPE = {
    (Type.TEXT, Type.NUMBER): marked(
        "{part} is text, where a number is needed; write CAST(… AS NUMBER) or, for true and false, "
        "IF(…, 1, 0)."
    ),
    (Type.DATE, Type.NUMBER): marked(
        "{part} is a date, where a number is needed; take a part such as YEAR(…), or subtract "
        "another date."
    ),
}
_NOT_A_DATE = marked("{part} is not a date; write one in single quotes, as '2024-01-31'.")
_NOT_A_CONDITION = marked("{part} is not true or false; compare it with something, as in a > 0.")


@dataclass(frozen=True)
class Value:
    expr: Expr
    type: Type
    # Where it stands in the formula, and as it is typed there.
    span: Span
    typed: str
    # It is a column whose categories are told apart by case.
    matches_case: bool = False

    @property
    def is_constant(self) -> bool:
        return self.expr.op is Op.CONSTANT

    def error(self, problem: str, **values: object) -> FormulaError:
        """`problem` is marked for translation, and has a place {part}."""
        return FormulaError(tr(problem, part=quoted([self.typed]), **values), self.span)

    def to(self, wanted: Type) -> Expr:
        """Only by a conversion that nobody could mean otherwise."""
        own, is_column = self.type, self.expr.op is Op.COLUMN
        if own in (wanted, Type.GAP) or wanted is Type.TEXT:
            return self.cast(wanted)
        if wanted is Type.CONDITION:
            if not is_column:
                raise self.error(_NOT_A_CONDITION)
        elif wanted is Type.DATE:
            if own is not Type.TEXT or not self.is_constant:
                raise self.error(_NOT_A_DATE)
        elif own is Type.TEXT and self.is_constant:
            raise self.error(
                marked(
                    "{part} is text, where a number is needed; write a number without quotes, and "
                    "a column's name in double quotes."
                )
            )
        elif own is not Type.CONDITION:
            raise self.error(_WRONG_TYPE[own, wanted])
        return self.cast(wanted)

    def cast(self, wanted: Type) -> Expr:
        expr = self.expr
        match self.type, wanted:
            case own, _ if own is wanted:
                return expr
            case Type.GAP, _:
                return b.constant(None, Type.NUMBER if wanted is Type.DATE else wanted)
            case Type.CONDITION, Type.NUMBER:
                return b.number(Op.AS_NUMBER, expr)
            case Type.CONDITION, Type.TEXT:
                return b.case(expr, b.constant("true"), b.negated(expr), b.constant("false"))
            case Type.NUMBER, Type.TEXT:
                return b.text(Op.NUMBER_TO_TEXT, expr)
            case Type.NUMBER, Type.CONDITION:
                return b.negated(b.test(Op.EQUAL, expr, 0))
            case Type.DATE, Type.TEXT:
                return b.text(Op.DATE_TO_TEXT, expr)
            case Type.TEXT, Type.NUMBER:
                return b.number(Op.TEXT_TO_NUMBER, expr)
            case Type.TEXT, Type.CONDITION:
                yes, no = (b.test(Op.TEXT_AMONG, expr, value=(own, False)) for own in (_YES, _NO))
                return b.case(yes, b.constant(True), no, b.constant(False))
            case Type.TEXT, Type.DATE:
                moment = b.number(Op.TEXT_TO_DATE, expr)
                if not self.is_constant or moment.value is not None:
                    return moment
        if wanted is Type.NUMBER:
            raise self.error(_WRONG_TYPE[Type.DATE, wanted])
        raise self.error(_NOT_A_DATE if wanted is Type.DATE else _NOT_A_CONDITION)

    def fixed_text(self, may_be_empty: bool = False) -> str:
        found = self.to(Type.TEXT)
        if found.op is not Op.CONSTANT or found.value is None or not (found.value or may_be_empty):
            raise self.error(marked("In place of {part}, write some text in single quotes."))
        return str(found.value)

    def whole_number(self, least: int, most: int) -> int:
        found = self.to(Type.NUMBER)
        if found.op is not Op.CONSTANT or found.value not in range(least, most + 1):
            problem = marked("In place of {part}, write a whole number from {least} to {most}.")
            raise self.error(problem, least=least, most=most)
        return int(found.value)

    def word(self, choices: Sequence[str]) -> str:
        """In any case, and singular or plural."""
        word = str(self.expr.value).lower()
        if self.is_constant and (found := {word, word.removesuffix("s")} & set(choices)):
            return found.pop()
        problem = marked("In place of {part}, write one of these: {choices}.")
        raise self.error(problem, choices=", ".join(choices))


def alike(values: Sequence[Value]) -> list[Value]:
    """Of one type, for a comparison or as the results of a choice."""
    types = {each.type for each in values} - {Type.GAP}
    wanted = next((t for t in (Type.DATE, Type.NUMBER, Type.CONDITION) if t in types), Type.TEXT)
    if not types:
        return list(values)
    if wanted is Type.NUMBER and Type.TEXT in types:
        texts = [each for each in values if each.type is Type.TEXT]
        numbers = [each for each in values if each.type is Type.NUMBER and each.is_constant]
        if numbers and not all(each.is_constant for each in texts):
            raise numbers[0].error(
                marked(
                    "{part} is a number beside text; write it in single quotes, or as TRUE or "
                    "FALSE."
                )
            )
    return [replace(each, expr=each.to(wanted), type=wanted) for each in values]
