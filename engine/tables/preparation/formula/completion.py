"""What could finish the name that is being typed, and the function whose brackets are open."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.base.language import tr
from engine.tables.preparation.formula.functions import FUNCTIONS, SYNONYMS, Function
from engine.tables.preparation.formula.tokens import TokenKind, opens_text, spell_name, tokens_of


@dataclass(frozen=True)
class Completion:
    # A column's name, or a function's signature.
    label: str
    # It takes the place of `text[start:end]`.
    insertion: str
    start: int
    end: int
    # What a function does; empty for a column.
    summary: str = ""


def complete(text: str, cursor: int, names: Sequence[str]) -> list[Completion]:
    """Best first: what begins with the typed letters, then the columns that hold them."""
    start, end, typed, is_quoted = cursor, cursor, "", False
    last = next(reversed(list(tokens_of(text[:cursor]))), None)
    if last and last.span.end == cursor and last.kind is not TokenKind.SIGN:
        start, typed = last.span.start, last.text.lower()
        is_quoted = last.kind is TokenKind.UNCLOSED and not opens_text(text[start])
        if not is_quoted and last.kind is not TokenKind.WORD:
            return []
        whole = next(tokens_of(text[start:]))
        # An open quote may be closed by the one that begins a later name.
        if not is_quoted or whole.text in names or whole.span.end == cursor - start + 1:
            end = start + whole.span.end

    def columns(is_prefix: bool) -> list[Completion]:
        return [
            Completion(name, spell_name(name), start, end)
            for name in names
            if (at := name.lower().replace("_", " ").find(typed.replace("_", " "))) >= 0
            and (at == 0) == is_prefix
        ]

    bracket = "" if text[end : end + 1] == "(" else "("
    functions = [
        Completion(each.signature, name + bracket, start, end, tr(each.summary))
        for name, each in FUNCTIONS.items()
        if not is_quoted and name.lower().startswith(typed)
    ]
    return columns(is_prefix=True) + functions + columns(is_prefix=False)


def function_at(text: str, cursor: int) -> Function | None:
    """The innermost one that the cursor is within."""
    opened, last = list[Function | None](), ""
    for token in tokens_of(text[:cursor]):
        if token.key == "(":
            opened.append(FUNCTIONS.get(SYNONYMS.get(last, last)))
        elif token.key == ")":
            del opened[-1:]
        last = token.key
    return next(filter(None, reversed(opened)), None)
