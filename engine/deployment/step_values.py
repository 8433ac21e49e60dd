"""The values that a model's steps name, which its check rows should try."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from engine.base.settings import Kind
from engine.export.lowering.steps import repeated_steps
from engine.tables.column import Format
from engine.tables.preparation.formula.parsing import Form, Syntax, parse
from engine.tables.preparation.steps import Derive, MarkGaps, Recode
from engine.tables.preparation.tidying import typed_column
from engine.training.model import Model


def named_values(model: Model, formats: Mapping[str, Format]) -> dict[str, list[float | str]]:
    """By the input that the step reads. Dates are whole days, and none is a word for a gap."""
    typed: dict[str, list[str]] = defaultdict(list)
    for each in repeated_steps(model):
        for name in filter(formats.__contains__, each.reads):
            match each.step:
                case Recode(new_names=values) | MarkGaps(values=values):
                    typed[name] += values
                case Derive(formula=formula):
                    typed[name] += _literals(parse(formula), formats[name].kind)
    return {name: _read(model, name, formats[name], own) for name, own in typed.items() if own}


def _literals(syntax: Syntax, kind: Kind) -> Iterator[str]:
    if kind is Kind.NUMBER:
        if syntax.form is Form.NUMBER:
            yield syntax.text
        elif syntax.text in ("div", "mod") and syntax.form is Form.OPERATOR:
            yield "0"
    elif syntax.form is Form.TEXT and (kind is not Kind.DATE or syntax.text[:4].isdigit()):
        yield syntax.text.strip("%")
    for arg in syntax.args:
        yield from _literals(arg, kind)


def _read(model: Model, name: str, how: Format, texts: list[str]) -> list[float | str]:
    column = typed_column(name, how, [" ".join(each.split()) for each in texts], model.gaps)
    if column.is_coded:
        return [each for each in column.labels.to_pylist() if each.isprintable()]
    values = column.present // 1 if how.kind is Kind.DATE else column.present
    return list(dict.fromkeys(values.tolist()))
