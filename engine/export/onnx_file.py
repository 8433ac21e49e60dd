"""A graph as an ONNX file. The onnx package is loaded only when a file is written."""

from engine.export.graph import Graph
from engine.tables.table import unique_names


def output_names(graph: Graph) -> list[str]:
    """ONNX has one set of names, so beside a column “low” that output is “low_2”."""
    return unique_names(list(graph.outputs), [column.name for column in graph.inputs])


def onnx_bytes(graph: Graph) -> bytes:
    """Every input and output has shape (n_rows,), but `probabilities`, (n_rows, n_classes)."""
    from engine.export.onnx_writer import OnnxWriter

    return OnnxWriter(graph, output_names(graph)).write()
