"""Which of a row's values can be changed, and which follow from others by a formula."""

from dataclasses import dataclass

from engine.inference.case import REASONED_COLUMNS
from engine.tables.preparation.lineage import sources_of
from engine.tables.preparation.steps import Derive
from engine.training.model import Model


@dataclass(frozen=True)
class WhatIfField:
    name: str
    # If it is not typed but follows from other fields.
    formula: str | None = None


def what_if_fields(model: Model) -> list[WhatIfField]:
    """The most telling inputs, each after the columns that its formula reads.

    A related table's summary is typed as it is, since its key says nothing of its value.
    """
    formulas = [each for each in model.steps if isinstance(each.step, Derive)]
    texts = {e.step.name: e.step.formula for e in formulas if isinstance(e.step, Derive)}
    known, fields = {*model.columns_used, *model.columns_needed}, []
    telling = [profile.name for profile in model.used_profiles] or model.columns_used
    for name in telling[:REASONED_COLUMNS]:
        sources = sources_of(formulas, [name])
        follows = name in texts and known.issuperset(sources)
        fields += [WhatIfField(source) for source in sources if source in known]
        fields.append(WhatIfField(name, texts[name] if follows else None))
    return list(dict.fromkeys(fields))
