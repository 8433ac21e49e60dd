"""A model's terms as JSON, from which a script can compute its predictions."""

from typing import Any

import numpy as np

from engine.base.settings import Kind
from engine.evaluation.links import LogLink
from engine.inference.terms import Term, Terms
from engine.tables.encoding.encoders import ColumnEncoder


def term_facts(found: Terms) -> dict[str, Any]:
    model, (floor, cap) = found.model, found.bounds
    if model.is_number:
        link = "log" if isinstance(found.link, LogLink) else "identity"
    else:
        link = "logit" if len(found.labels) == 1 else "softmax"
    return {
        "link": link,
        "outputs": [model.classes[label] for label in found.labels] or [model.labelling.target],
        "intercept": found.intercept.tolist(),
        "floor": floor,
        "cap": cap,
        "exact": found.n_models == 1,
        "terms": list(map(_of_term, found.terms)),
    }


def feature_facts(encoder: ColumnEncoder, part: int) -> dict[str, Any]:
    """`part` is the feature's place among its column's."""
    kind = encoder.format.kind
    facts = {"name": encoder.feature_names[part], "column": encoder.name, "kind": kind}
    if kind is not Kind.TEXT:
        return facts | {"part": encoder.terms[part - 1] if part else None}
    return facts | (
        {"part": "word", "word": encoder.words[part - 1]} if part else {"part": "words"}
    )


def _of_term(term: Term) -> dict[str, Any]:
    encoder = term.encoder
    facts = feature_facts(encoder, term.part) | {"missing": term.missing.tolist()}
    if term.categories:
        other = term.heights[-1] if encoder.has_other else term.missing
        named = term.categories[: len(encoder.terms)]
        effects = term.heights[: len(named)].tolist()
        return facts | {"categories": named, "effects": effects, "other": other.tolist()}
    slope = None
    if len(term.knots) == 2 and not term.bends:
        slope = (np.diff(term.heights, axis=0)[0] / np.ptp(term.knots)).tolist()
    return facts | {
        "reference": term.reference,
        "slope": slope,
        "knots": term.knots.tolist(),
        "effects": term.heights.tolist(),
        "bends": [
            {"centre": bend.centre, "width": bend.width, "weight": bend.weight.tolist()}
            for bend in term.bends
        ],
    }
