"""From a formula's text to its syntax tree, whatever the table.

sqlglot parses an outline of the formula, in which each name, value and function is replaced by
its token's number. So no name can be taken for a keyword, and every part keeps its place.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from engine.base.language import marked, tr
from engine.tables.notices import quoted
from engine.tables.preparation.formula.errors import FormulaError, Span
from engine.tables.preparation.formula.functions import FUNCTIONS, REFUSED, SYNONYMS
from engine.tables.preparation.formula.tokens import (
    KEYWORDS,
    Token,
    TokenKind,
    spell_name,
    tokens_of,
)

MAX_LENGTH = 2000
# Brackets and CASEs, one inside another. sqlglot takes some 25 Python frames for each.
MAX_NESTING = 20
# Operations, each on the result of the last.
MAX_DEPTH = 120


class Form(Enum):
    # The comments say what `Syntax.text` is.
    NAME = auto()
    TEXT = auto()
    NUMBER = auto()
    KEYWORD = auto()  # NULL, TRUE or FALSE
    CALL = auto()  # a key of FUNCTIONS
    OPERATOR = auto()  # a key of OPERATORS
    BRACKETS = auto()


@dataclass(frozen=True, eq=False)
class Syntax:
    form: Form
    text: str
    span: Span
    args: tuple["Syntax", ...] = ()


_FORMS = {TokenKind.TEXT: Form.TEXT, TokenKind.NUMBER: Form.NUMBER}
_CONSTANTS = "NULL", "TRUE", "FALSE"
_SIGNS = "+", "-", "*", "/", "%", "^", "||", "=", "<>", "<", "<=", ">", ">="
_INFIXES = *_SIGNS, "AND", "OR", "IN", "IS", "BETWEEN", "LIKE", "ILIKE", "ESCAPE"
# What may come next in a CASE, after each of its words.
_CASE_ORDER = {"CASE": ("WHEN",), "WHEN": ("THEN",), "THEN": ("WHEN", "ELSE", "END")}
_CASE_ORDER["ELSE"] = ("END",)
# These stand for a comma in one function.
_SEPARATORS = {"AS": "CAST", "FROM": "EXTRACT"}
_COMPARISONS = "eq", "neq", "lt", "lte", "gt", "gte"
# sqlglot's nodes that are allowed, with the keys of their operands.
_OPERANDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        (*_COMPARISONS, "add", "sub", "mul", "div", "mod", "pow", "dpipe", "and", "or", "is"),
        ("this", "expression"),
    ),
    **dict.fromkeys(("like", "ilike", "nullsafeeq", "nullsafeneq"), ("this", "expression")),
    **dict.fromkeys(("not", "neg", "pos"), ("this",)),
    "between": ("this", "low", "high"),
    "in": ("this", "expressions"),
}
_LEADING = {"neg": ("-",), "not": ("NOT",), "case": ("CASE", "WHEN"), "switch": ("CASE",)}
_AND_ADVICE = marked("Write AND between conditions, or || to join texts.")
_ADVICE = {
    "&": _AND_ADVICE,
    "&&": _AND_ADVICE,
    "|": marked("Write OR between conditions, or || to join texts."),
    **dict.fromkeys("!~", marked("Write NOT before a condition.")),
    "::": marked("To convert a value, write CAST(value AS NUMBER), or AS TEXT or AS DATE."),
    ";": marked("Put commas between a function's values, and no semicolon."),
    ",": marked("This comma is in no function; write numbers as 1000 or 2.5."),
    "OVER": marked("A formula sees one row at a time, so it cannot use OVER."),
}


@lru_cache(maxsize=256)
def parse(text: str) -> Syntax:
    """Raises FormulaError."""
    # Imported late: most tables have no formula.
    import sqlglot

    if len(text) > MAX_LENGTH:
        problem = tr("A formula can have at most {limit} characters.", limit=f"{MAX_LENGTH:,}")
        raise FormulaError(problem, Span(MAX_LENGTH, len(text)))
    if broken := re.search("[\0\ud800-\udfff]", text):
        raise FormulaError(tr("This is not a character that can be typed."), Span(*broken.span()))
    outline = _Outline(text)
    try:
        # This dialect has ^ for a power.
        return outline.syntax(sqlglot.parse_one(" ".join(outline.words), dialect="postgres"), 1)
    except sqlglot.ParseError as error:
        if isinstance(error.__cause__, RecursionError):
            raise _too_deep(Span(0, len(text))) from None
        before = " ".join(outline.words)[: error.errors[0]["col"]]
        raise outline.misplaced(outline.tokens[before.count(" ")]) from None


def _too_deep(span: Span) -> FormulaError:
    problem = tr(
        "A formula can nest {nesting} brackets and chain {depth} operations; derive a part of it "
        "as a column of its own.",
        nesting=MAX_NESTING,
        depth=MAX_DEPTH,
    )
    return FormulaError(problem, span)


@dataclass
class _Open:
    """A bracket or a CASE that has yet to be closed."""

    # The number of its first token, which for a call is the function's name.
    at: int
    # Of a CASE, its latest word.
    word: str = ""


@dataclass
class _Outline:
    """It has a word for each token. sqlglot forgives a missing word, and so this checks for one."""

    text: str
    tokens: list[Token] = field(init=False)
    words: list[str] = field(default_factory=list)
    _open: list[_Open] = field(default_factory=list)
    # By the number of its first token, where each call or bracket ends.
    _ends: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.tokens = tokens = list(tokens_of(self.text))
        if tokens and tokens[0].key == "=":
            # As in a spreadsheet.
            del tokens[0]
        if not tokens:
            raise FormulaError(tr("The formula is empty."), Span(0, len(self.text)))
        if tokens[-1].kind is TokenKind.UNCLOSED:
            raise FormulaError(tr("This quote is never closed."), tokens[-1].span)
        needs_value = True
        while (at := len(self.words)) < len(tokens):
            needs_value = self._value(at) if needs_value else self._operator(at)
        if needs_value:
            problem = tr("A value must follow {word}.", word=self._shown(tokens[-1].span))
            raise FormulaError(problem, tokens[-1].span)
        if self._open:
            raise self._unclosed()

    def _key(self, at: int) -> str:
        return self.tokens[at].key if 0 <= at < len(self.tokens) else ""

    def _shown(self, span: Span) -> str:
        return quoted([self.text[span.start : span.end]])

    def _begin(self, at: int, word: str = "") -> None:
        self._open.append(_Open(at, word))
        if len(self._open) > MAX_NESTING:
            raise _too_deep(self.tokens[at].span)

    def _value(self, at: int) -> bool:
        """Reads where a value must begin. Returns whether one is still needed."""
        token, key, before = self.tokens[at], self._key(at), self.words[-1:]
        following = self.tokens[at + 1] if at + 1 < len(self.tokens) else None
        is_followed_by_value = following is not None and not (
            following.kind is TokenKind.SIGN or following.key in KEYWORDS
        )
        if before == ["IN"] and key != "(":
            raise FormulaError(tr("Put the list after IN in brackets: IN (1, 2)."), token.span)
        if before == ["ESCAPE"]:
            self.words.append(f"'t{at}'")
            return False
        if key == "(":
            self._begin(at)
            # Brackets are a call too, so that their place is known.
            self.words.append("(" if before == ["IN"] else f"t{at}(")
        elif key in ("-", "+", "NOT") or (key == "DISTINCT" and self._key(at + 1) == "FROM"):
            self.words += [key, "FROM"] if key == "DISTINCT" else [key]
        elif key == "WHEN" and before == ["CASE"]:
            return self._operator(at)
        elif key == "CASE" and (is_followed_by_value or self._key(at + 1) in ("WHEN", "(", "END")):
            self._begin(at, key)
            self.words.append(key)
        elif token.kind is TokenKind.WORD and self._key(at + 1) == "(":
            self._check_function(token)
            self._begin(at)
            self.words += f"t{at}", "("
        elif key in ("DATE", "TIMESTAMP") and following and following.kind is TokenKind.TEXT:
            self.tokens[at] = replace(token, text="TO_DATE")
            self._ends[at] = following.span.end
            self.words += f"t{at}(", f"t{at + 1})"
            return False
        elif key == ")" and before == ["("] and self.words[-2] != "IN":
            return self._operator(at)
        elif key in (",", ")", *_SIGNS) or (
            key in KEYWORDS - {*_CONSTANTS} and is_followed_by_value
        ):
            problem = tr("A value is missing before {word}.", word=self._shown(token.span))
            raise FormulaError(problem, token.span)
        elif token.kind is TokenKind.SIGN:
            raise self.misplaced(token)
        elif key in ("SELECT", "INTERVAL") and is_followed_by_value:
            raise FormulaError(tr(REFUSED[key], name=key), token.span)
        else:
            self.words.append(f"t{at}")
            return False
        return True

    def _operator(self, at: int) -> bool:
        """Reads what follows a value. Returns whether another is needed."""
        token, key = self.tokens[at], self._key(at)
        inner = self._open[-1] if self._open else None
        if key == "NOT" and self._key(at + 1) in ("IN", "BETWEEN", "LIKE", "ILIKE"):
            self.words.append(key)
            return False
        if key in _INFIXES:
            self.words.append(key)
        elif inner and inner.word:
            if key not in _CASE_ORDER[inner.word]:
                raise self._unclosed(token) if key in {*KEYWORDS, ")"} else self._stray(at)
            inner.word = key
            self.words.append(key)
        elif inner and (key == "," or _SEPARATORS.get(key) == self._key(inner.at)):
            if self._key(inner.at) == "(" and self._key(inner.at - 1) != "IN":
                raise self.misplaced(token)
            self.words.append(",")
        elif inner and key == ")":
            self._ends[inner.at] = token.span.end
            self.words.append(key)
        else:
            raise self._stray(at)
        if key in (")", "END"):
            self._open.pop()
        return key not in (")", "END")

    def _unclosed(self, instead: Token | None = None) -> FormulaError:
        inner = self._open[-1]
        if not inner.word:
            bracket = self.tokens[inner.at + (self._key(inner.at) != "(")]
            return FormulaError(tr("This bracket is never closed."), bracket.span)
        problem = tr(
            "This CASE lacks {word}; write CASE WHEN condition THEN value ELSE value END.",
            word=_CASE_ORDER[inner.word][-1],
        )
        return FormulaError(problem, (instead or self.tokens[inner.at]).span)

    def _stray(self, at: int) -> FormulaError:
        token, last = self.tokens[at], self.tokens[at - 1]
        if token.kind is TokenKind.SIGN or token.key in KEYWORDS or token.key in _ADVICE:
            return self.misplaced(token)
        bare = TokenKind.WORD, TokenKind.NUMBER
        if last.kind is not TokenKind.WORD or token.kind not in bare:
            problem = tr(
                "An operator such as + or AND is missing before {word}.",
                word=self._shown(token.span),
            )
            return FormulaError(problem, token.span)
        while at + 1 < len(self.tokens) and (following := self.tokens[at + 1]).kind in bare:
            if following.key in KEYWORDS:
                break
            at += 1
        span = Span(last.span.start, self.tokens[at].span.end)
        problem = tr(
            "Put a column's name in double quotes, as {name}, and a text in single quotes.",
            name=spell_name(self.text[span.start : span.end][:60]),
        )
        return FormulaError(problem, span)

    def misplaced(self, token: Token) -> FormulaError:
        if token.key in _ADVICE:
            return FormulaError(tr(_ADVICE[token.key]), token.span)
        problem = tr("{word} does not belong here.", word=self._shown(token.span))
        return FormulaError(problem, token.span)

    def _check_function(self, token: Token) -> None:
        name = token.key
        if name in FUNCTIONS or name in SYNONYMS:
            return
        if name in REFUSED:
            raise FormulaError(tr(REFUSED[name], name=name), token.span)
        if close := get_close_matches(name, [*FUNCTIONS, *SYNONYMS], 1, 0.7):
            problem = tr(
                "There is no function {name}; type {other} if you meant that.",
                name=self._shown(token.span),
                other=SYNONYMS.get(close[0], close[0]),
            )
        else:
            problem = tr(
                "There is no function {name}; if that begins a column's name, put the name in "
                "double quotes.",
                name=self._shown(token.span),
            )
        raise FormulaError(problem, token.span)

    def syntax(self, node: Any, depth: int) -> Syntax:
        """Of one of sqlglot's nodes."""
        if depth > MAX_DEPTH:
            raise _too_deep(Span(0, len(self.text)))
        if node.key == "paren":
            return self.syntax(node.this, depth)
        if node.key in ("column", "literal", "anonymous"):
            return self._numbered(node, depth)
        name, parts = self._operands(node)
        args = tuple(self.syntax(part, depth + 1) for part in parts)
        span = self._with_own_words(name, Span(args[0].span.start, args[-1].span.end))
        if name in _COMPARISONS and args[0].form is Form.OPERATOR and args[0].text in _COMPARISONS:
            raise FormulaError(tr("Compare two values at a time: a < b AND b < c."), span)
        if name == "pow" and args[0].form is Form.OPERATOR:
            # Spreadsheets and programming languages read -a ^ 2 and a ^ b ^ c in opposite ways.
            raise FormulaError(tr("Add brackets to show what is raised to this power."), span)
        found = Syntax(Form.OPERATOR, name, span, args)
        is_negated = (node.this if node.key == "escape" else node).args.get("negate")
        return Syntax(Form.OPERATOR, "not", span, (found,)) if is_negated else found

    def _with_own_words(self, operator: str, span: Span) -> Span:
        """`span` is that of its operands."""
        first = bisect_left(self.tokens, span.start, key=lambda token: token.span.start)
        after = bisect_left(self.tokens, span.end, key=lambda token: token.span.start)
        words = _LEADING.get(operator, ())
        if not words or self._key(first - len(words)) != words[0]:
            return span
        has_end = words[0] == "CASE" and self._key(after) == "END"
        end = self.tokens[after].span.end if has_end else span.end
        return Span(self.tokens[first - len(words)].span.start, end)

    def _operands(self, node: Any) -> tuple[str, list[Any]]:
        if node.key == "case":
            parts = [part for each in node.args["ifs"] for part in (each.this, each.args["true"])]
            parts = [*filter(None, [node.this, *parts, node.args.get("default")])]
            return "switch" if node.this else "case", parts
        if node.key == "escape":
            name, parts = self._operands(node.this)
            return name, [*parts, node.expression]
        if node.key not in _OPERANDS:
            raise self.misplaced(self.tokens[0])
        held = (node.args[key] for key in _OPERANDS[node.key])
        return node.key, [part for own in held for part in (own if type(own) is list else [own])]

    def _numbered(self, node: Any, depth: int) -> Syntax:
        token = self.tokens[at := int(node.name[1:])]
        if node.key != "anonymous":
            if token.key in _CONSTANTS:
                return Syntax(Form.KEYWORD, token.key, token.span)
            return Syntax(_FORMS.get(token.kind, Form.NAME), token.text, token.span)
        span = Span(token.span.start, self._ends[at])
        args = tuple(self.syntax(part, depth + 1) for part in node.expressions)
        if token.key == "(":
            return Syntax(Form.BRACKETS, "", span, args)
        function = FUNCTIONS[SYNONYMS.get(token.key, token.key)]
        if not function.takes(len(args)):
            raise FormulaError(tr("Write it as {signature}.", signature=function.signature), span)
        return Syntax(Form.CALL, function.name, span, args)
