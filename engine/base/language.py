"""Marking text for translation. The window supplies the translator; commands stay in English."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str, /, **values: object) -> str:
    """A whole phrase in the user's language, with its {named} places filled."""
    translated = _translate(text)
    return translated.format(**values) if values else translated


def marked(text: str) -> str:
    """Text that is kept in English, and given to `tr` only when it is shown."""
    return text
