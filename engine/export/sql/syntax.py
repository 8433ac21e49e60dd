"""Names, values and terms as sqlglot's expressions, in one dialect."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import reduce

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect as Grammar

from engine.export.sql.dialects import Dialect
from engine.export.sql.names import table_parts
from engine.export.sql.readings import READINGS
from engine.export.sql.terms import Op, Term
from engine.export.sql.texts import TEXT_CALLS

Expression = exp.Expr
SOURCE = "t"

_SIGNS = {"<": exp.LT, "<=": exp.LTE, ">": exp.GT, ">=": exp.GTE, "=": exp.EQ, "<>": exp.NEQ}
# A backslash means what a server's settings say, and a client may change a line end.
_UNSAFE = re.compile(r"([\\\x00-\x1f])")
# Whole numbers up to this are written as integers, which no sum of them can overflow.
_SMALL = 1e6
# Oracle's NUMBER ends a little beyond these.
_LEAST_DECIMAL, _MOST_DECIMAL = 1e-100, 1e100
_PLAIN_DIGITS = 15
_SHORT_SUM = 3
# Veltkamp's factor splits a double after its first 24 bits, with halves going to the even number.
_SPLITTER = 2.0**29 + 1
# Below the least normal float32 the steps are 2^-149, as a double's are beside this shift.
_LEAST_NORMAL, _SHIFT = 2.0**-126, 1.5 * 2.0**-97


def _call(name: str, *args: Expression) -> Expression:
    return exp.Anonymous(this=name, expressions=list(args))


def _word(text: str) -> Expression:
    """SQL that holds nothing of the user's, or that sqlglot has already written."""
    return exp.Var(this=text)


def _case(branches: list[tuple[Expression, Expression]], default: Expression | None) -> Expression:
    return exp.Case(ifs=[exp.If(this=when, true=then) for when, then in branches], default=default)


class Syntax:
    def __init__(self, dialect: Dialect, names: Mapping[Term, str] | None = None) -> None:
        """`names` are those of the terms that an earlier step computes."""
        self._dialect, self._names = dialect, names or {}
        self.grammar = "tsql" if dialect is Dialect.SQLSERVER else dialect.value
        self._generator = Grammar.get_or_raise(self.grammar).generator()
        self._written: dict[Term, str] = {}

    def write(self, expression: Expression) -> str:
        return self._generator.generate(expression, copy=False)

    def name(self, text: str) -> exp.Identifier:
        return exp.Identifier(this=text, quoted=True)

    def table(self, text: str) -> exp.Table:
        parts = map(self.name, reversed(table_parts(text)))
        return exp.Table(**dict(zip(("this", "db", "catalog"), parts, strict=False)))

    def text(self, value: str) -> Expression:
        pieces = [self._piece(piece) for piece in _UNSAFE.split(value) if piece] or [
            self._piece("")
        ]
        if len(pieces) == 1:
            return pieces[0]
        if self._dialect in (Dialect.MYSQL, Dialect.SQLSERVER):
            return _call("CONCAT", *pieces)
        return exp.Paren(this=reduce(lambda a, b: exp.DPipe(this=a, expression=b), pieces))

    def _piece(self, text: str) -> Expression:
        dialect = self._dialect
        if _UNSAFE.fullmatch(text):
            if dialect is Dialect.MYSQL:
                # not translated: SQL
                return _word(f"CHAR({ord(text)} USING utf8mb4)")
            function = {Dialect.SQLITE: "CHAR", Dialect.SQLSERVER: "NCHAR"}.get(dialect, "CHR")
            return _call(function, self.number(ord(text)))
        if dialect is Dialect.SQLSERVER:
            return exp.National(this=text)
        literal = exp.Literal.string(text)
        if dialect is Dialect.MYSQL and not text.isascii():
            return exp.Introducer(this=_word("_utf8mb4"), expression=literal)
        return literal

    def number(self, value: float) -> Expression:
        """One that the database reads back as the same double."""
        value, dialect = float(value), self._dialect
        text = repr(value)
        if value.is_integer() and abs(value) <= _SMALL:
            text = str(int(value))
        elif dialect is Dialect.SQLITE and float(f"{value:.{_PLAIN_DIGITS}g}") != value:
            # SQLite can misread the shortest spelling by one bit.
            text = f"{value:#.19g}"
        elif dialect in (Dialect.MYSQL, Dialect.SQLSERVER) and "e" not in text:
            # Without an exponent it would be a decimal.
            text += "e0"
        elif dialect is Dialect.ORACLE and not _LEAST_DECIMAL < abs(value) < _MOST_DECIMAL:
            # With no decimal mark, which would depend on the session's language.
            sign, digits, exponent = Decimal(text).as_tuple()
            plain = f"{'-' * sign}{''.join(map(str, digits))}e{exponent}"
            return _call("TO_BINARY_DOUBLE", exp.Literal.string(plain))
        return exp.Literal(this=text, is_string=False)

    def double(self, value: Expression) -> Expression:
        if self._dialect is Dialect.ORACLE:
            # Its DOUBLE PRECISION is a decimal type.
            return _call("TO_BINARY_DOUBLE", value)
        return exp.Cast(this=value, to=exp.DataType(this=exp.DataType.Type.DOUBLE))

    def of(self, term: Term) -> Expression:
        """By its name, if it has one."""
        if term in self._names:
            return _word(self._names[term])
        if term.op in (Op.COMPARISON, Op.AMONG, Op.CASE):
            # Trees repeat their conditions, and a large model's expressions would fill the memory.
            text = self._written.get(term) or self.write(self.defined(term))
            if term.op is not Op.CASE:
                self._written[term] = text
            return _word(text)
        return self.defined(term)

    def defined(self, term: Term) -> Expression:
        args, value = term.args, term.value
        match term.op:
            case Op.NUMBER:
                return self.number(value)
            case Op.CUT:
                return _word(f"{self.write(self.number(value[0]))} /* {value[1]} */")
            case Op.TEXT:
                return self.text(value)
            case Op.NULL:
                return exp.Null()
            case Op.NAMED:
                return self.of(args[0])
            case Op.SUM:
                return self._sum(args)
            case Op.ARITHMETIC:
                return self._arithmetic(value, *args)
            case Op.FLOAT32:
                return self._float32(*args)
            case Op.CALL:
                return self._function(value, args)
            case Op.DOUBLE:
                return self.double(self.of(args[0]))
            case Op.TEXT_CALL:
                operands = (self.write(self.of(each)) for each in args)
                return _word(TEXT_CALLS[self._dialect][value].format(*operands))
            case Op.REPLACE | Op.COALESCE:
                return _call(term.op.name, *map(self.of, args))
            case Op.CASE:
                *parts, default = map(self.of, args)
                return _case(list(zip(parts[::2], parts[1::2], strict=True)), default)
            case Op.COMPARISON | Op.AMONG:
                return self._test(term)
            case Op.IS_NULL:
                return _word(f"{self.write(self.of(args[0]))} IS {'' if value else 'NOT '}NULL")
            case Op.ALL:
                return reduce(lambda a, b: exp.And(this=a, expression=b), map(self.of, args))
            case Op.ANY:
                return _either([self.of(each) for each in args])
        # It is qualified, or SQLite would take the name of a column that it lacks for a string.
        column = self.write(exp.column(self.name(value), SOURCE))
        return _word(READINGS[self._dialect][term.op].format(column))

    def _operand(self, term: Term, sign: str) -> Expression:
        """In brackets, if the order of the operations would change without them."""
        is_loose = term.op is Op.SUM or (
            term.op is Op.ARITHMETIC and (term.value == "-" or sign in "*/")
        )
        written = self.of(term)
        return exp.Paren(this=written) if is_loose and term not in self._names else written

    def _sum(self, addends: tuple[Term, ...]) -> Expression:
        """A long one has a line for each addend, since some clients cannot read long lines."""
        first, *others = (self.write(self._operand(each, "+")) for each in addends)
        signed = (f"- {each[1:]}" if each.startswith("-") else f"+ {each}" for each in others)
        return _word(("\n    " if len(addends) > _SHORT_SUM else " ").join([first, *signed]))

    def _arithmetic(self, sign: str, left: Term, right: Term) -> Expression:
        first, second = (self._operand(each, sign) for each in (left, right))
        if not (left.is_double or right.is_double):
            first = self.double(first)
        return _word(f"{self.write(first)} {sign} {self.write(second)}")

    def _float32(self, term: Term) -> Expression:
        """By arithmetic, since SQLite has no such cast and PostgreSQL's fails on a minute value."""
        value = self._operand(term, "*")
        x = self.write(value if term.is_double else self.double(value))
        least, shift, factor = (
            self.write(self.number(each)) for each in (_LEAST_NORMAL, _SHIFT, _SPLITTER)
        )
        # not translated: SQL
        return _word(
            f"CASE WHEN ABS({x}) < {least} THEN ({x} + {shift}) - {shift} "
            f"ELSE {x} * {factor} - ({x} * {factor} - {x}) END"
        )

    def _function(self, name: str, args: tuple[Term, ...]) -> Expression:
        values = [self.of(each) if each.is_double else self.double(self.of(each)) for each in args]
        if self._dialect is Dialect.SQLSERVER and name == "GREATEST":
            # Its own GREATEST came only in 2022.
            rows = ", ".join(f"({self.write(each)})" for each in values)
            # not translated: SQL
            return _word(f"(SELECT MAX(v) FROM (VALUES {rows}) AS each_value (v))")
        own = {(Dialect.SQLITE, "GREATEST"): "MAX", (Dialect.SQLSERVER, "LN"): "LOG"}
        return _call(own.get((self._dialect, name), name), *values)

    def _test(self, term: Term) -> Expression:
        (how, gap_passes), (left, *others) = term.value, term.args
        subject, values = self.of(left), [self.of(each) for each in others]
        test: Expression
        if term.op is Op.COMPARISON or len(values) == 1:
            sign = how if term.op is Op.COMPARISON else "=" if how else "<>"
            test = _SIGNS[sign](this=subject, expression=values[0])
        else:
            test = exp.In(this=subject, expressions=values)
            test = test if how else exp.Not(this=test)
        if not gap_passes:
            return test
        gaps = (each for each in term.args if each.may_be_null)
        tests = (exp.Is(this=self.of(each), expression=exp.Null()) for each in gaps)
        return _either([test, *tests])


def _either(conditions: list[Expression]) -> Expression:
    return exp.Paren(this=reduce(lambda a, b: exp.Or(this=a, expression=b), conditions))
