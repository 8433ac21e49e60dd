"""A whole model as a graph, from the table's columns to the decision or the range."""

from engine.base.language import tr
from engine.base.settings import Kind
from engine.export.errors import NotExportable
from engine.export.graph import Graph, Node, argmax, row_sum

# Importing these fills the table of lowerings.
from engine.export.lowering import correction, learners, prototypes, rules, transforms, trees  # noqa: F401
from engine.export.lowering.columns import features
from engine.export.lowering.dispatch import lower, lowers
from engine.export.lowering.intervals import bounds
from engine.export.lowering.scorecard import totals
from engine.export.lowering.steps import PreparedColumns
from engine.export.lowering.texts import TextSupport
from engine.export.sharing import shared
from engine.scorecard.card import Scorecard
from engine.tables.notices import quoted
from engine.training.model import DecisionRule, Model

ONNX = TextSupport("ONNX")


def graph_of(model: Model, support: TextSupport = ONNX) -> Graph:
    """Raises NotExportable, as `check_steps` does."""
    columns = check_steps(model, support)
    matrix = features(model, columns.used)
    found = lower(model.predictor, matrix).double()
    if model.is_number:
        outputs = {"prediction": found}
        if model.intervals:
            outputs["low"], outputs["high"] = bounds(model.intervals, matrix, found)
    else:
        found = found / row_sum(found)
        predicted = lower(model.decision_rule, found) if model.decision_rule else argmax(found)
        outputs = {"prediction": predicted, "probabilities": found}
    score = totals(model.predictor, matrix) if isinstance(model.predictor, Scorecard) else None
    return shared(Graph(columns.inputs, outputs, model.classes, score, model.holds_rows))


@lowers(DecisionRule)
def _decision_rule(rule: DecisionRule, probabilities: Node) -> Node:
    return argmax(probabilities * rule.class_weights)


def check_steps(model: Model, support: TextSupport = ONNX) -> PreparedColumns:
    """As `check_exportable`, and then for the steps that this format cannot repeat."""
    check_exportable(model)
    return PreparedColumns(model, support)


def check_exportable(model: Model) -> None:
    """Quickly raise NotExportable, with the columns that no export can read."""
    used = [model.places[name][0] for name in model.columns_used]
    if texts := [each.name for each in used if each.format.kind is Kind.TEXT]:
        message = tr(
            "The model reads words from the free text in {names}, which cannot be exported.",
            names=quoted(texts, 8),
        )
        raise NotExportable(message, texts)
    if concealed := [each.name for each in used if each.words != list(each.terms)]:
        message = tr(
            "The model is from an earlier Discern and keeps rare values of {names} hidden, so it "
            "must be trained again before it can be exported.",
            names=quoted(concealed, 8),
        )
        raise NotExportable(message, concealed)
