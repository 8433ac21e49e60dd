"""A formula's words, as people type them, and the spelling of a name or a text in a formula."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from engine.tables.preparation.formula.errors import Span


class TokenKind(Enum):
    WORD = auto()
    QUOTED_NAME = auto()
    TEXT = auto()
    NUMBER = auto()
    SIGN = auto()
    # From a quote that is never closed to the end.
    UNCLOSED = auto()


@dataclass(frozen=True)
class Token:
    kind: TokenKind
    # Without its quotes.
    text: str
    span: Span

    @property
    def key(self) -> str:
        """What it is as a keyword or a sign."""
        return self.text.upper() if self.kind in (TokenKind.WORD, TokenKind.SIGN) else ""


# not translated: SQL
KEYWORDS = frozenset({
    "AND", "OR", "NOT", "IN", "IS", "BETWEEN", "LIKE", "ILIKE", "ESCAPE", "DISTINCT", "FROM", "AS",
    "CASE", "WHEN", "THEN", "ELSE", "END", "NULL", "TRUE", "FALSE",
})  # fmt: skip
# As word processors and Chinese keyboards write them.
_LOOKALIKES = str.maketrans(
    dict(zip("（），＝＜＞！＋－−–＊×／÷％", "(),=<>!+---**//%", strict=True))
    | {"≥": ">=", "≤": "<=", "≠": "<>"}
)
_SYNONYMS = {"==": "=", "!=": "<>", "**": "^"}
_CLOSERS = {"'": "'", "‘": "’", "’": "’", '"': '"', "“": "”“", "”": "”", "„": "“”", "[": "]"}
_CLOSERS |= {"`": "`", "【": "】"}
_MARKS = re.escape("".join([*_CLOSERS, *_CLOSERS.values(), *map(chr, _LOOKALIKES)]))
# Not \w, which lacks the vowel signs of Hindi and Thai.
_LETTER = rf"(?:[A-Za-z0-9_]|[^\x00-\x7f\s{_MARKS}])"
_PATTERNS = {
    TokenKind.NUMBER: re.compile(
        rf"(?>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)(?!{_LETTER}|\.)"
    ),
    TokenKind.WORD: re.compile(rf"{_LETTER}(?:{_LETTER}|\.)*"),
    TokenKind.SIGN: re.compile(r"(?s)[<>=!＜＞＝！][=＝]|[<＜][>＞]|\|\||\*\*|&&|::|."),
}


def tokens_of(text: str) -> Iterator[Token]:
    """Any text has them, so that an unfinished formula can be completed."""
    at = 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        token = _quoted(text, at) if text[at] in _CLOSERS else _bare(text, at)
        yield token
        at = token.span.end


def _quoted(text: str, start: int) -> Token:
    """A closing quote is doubled to stand for itself."""
    closer = f"[{re.escape(_CLOSERS[text[start]])}]"
    found = re.compile(rf"(?s)((?:{closer}{{2}}|(?!{closer}).)*+){closer}").match(text, start + 1)
    if not found:
        return Token(TokenKind.UNCLOSED, text[start + 1 :], Span(start, len(text)))
    kind = TokenKind.TEXT if opens_text(text[start]) else TokenKind.QUOTED_NAME
    return Token(kind, re.sub(f"({closer}){closer}", r"\1", found[1]), Span(start, found.end()))


def _bare(text: str, start: int) -> Token:
    kind, found = next(
        (kind, found)
        for kind, pattern in _PATTERNS.items()
        if (found := pattern.match(text, start))
    )
    plain = found[0].translate(_LOOKALIKES)
    return Token(kind, _SYNONYMS.get(plain, plain), Span(*found.span()))


def opens_text(quote: str) -> bool:
    return quote in "'‘’"


def spell_name(name: str) -> str:
    """A column's name as a formula takes it: in quotes only if it needs them."""
    is_word = list(tokens_of(name)) == [Token(TokenKind.WORD, name, Span(0, len(name)))]
    return name if is_word and name.upper() not in KEYWORDS else '"' + name.replace('"', '""') + '"'


def spell_text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"
