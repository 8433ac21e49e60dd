"""Rendering each node of a graph in ONNX's standard operators."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from onnx import AttributeProto, ModelProto, TensorProto, helper, numpy_helper

from engine import __version__
from engine.base.arrays import Array
from engine.base.language import tr
from engine.export import graph as ops
from engine.export.errors import NotExportable
from engine.export.graph import Graph, Node, Op, Reduction, Type
from engine.export.onnx_trees import tree_attributes

_OPSET, _OPSET_WITH_PATTERNS = 18, 20
_ML, _ML_OPSET = "ai.onnx.ml", 3
_ML_OPERATORS = {"LabelEncoder", "TreeEnsembleRegressor"}
# Protocol Buffers hold less than 2 GiB.
_MAX_BYTES = 2_000_000_000
# With more, a pattern could outgrow the memory that RE2 allows itself.
_PATTERN_KEYS = 1023
_TYPES = {
    Type.BOOL: TensorProto.BOOL,
    Type.FLOAT: TensorProto.FLOAT,
    Type.DOUBLE: TensorProto.DOUBLE,
    Type.TEXT: TensorProto.STRING,
}
_OPERATORS = {
    **{op: op.name.capitalize() for op in Op},
    Op.AT_LEAST: "GreaterOrEqual",
}


# not translated: the names of operators
class OnnxWriter:
    def __init__(self, graph: Graph, output_names: Sequence[str]) -> None:
        self._graph, self._output_names = graph, output_names
        self._model = ModelProto(producer_name="Discern", producer_version=__version__)
        self._proto, self._opset = self._model.graph, _OPSET
        self._names: dict[Node, str] = {}
        self._constants: dict[Hashable, str] = {}
        # The nodes that read no input, and so have one row.
        self._fixed: set[Node] = set()
        # No column's name begins with it.
        self._prefix = "_"
        while any(column.name.startswith(self._prefix) for column in graph.inputs):
            self._prefix += "_"

    def write(self) -> bytes:
        graph, proto, model = self._graph, self._proto, self._model
        proto.name = "discern"
        for column in graph.inputs:
            info = helper.make_tensor_value_info(column.name, _TYPES[column.type], ["rows"])
            proto.input.append(info)
        for node in graph.nodes:
            self._names[node] = self._render(node)
            if not isinstance(node, ops.Input) and self._fixed.issuperset(node.sources):
                self._fixed.add(node)
        for name, (role, node) in zip(self._output_names, graph.outputs.items(), strict=True):
            self._output(name, role, node)
        if sum(part.ByteSize() for part in (*proto.node, *proto.initializer)) > _MAX_BYTES:
            raise NotExportable(tr("The model is too large for an ONNX file, which holds 2 GB."))
        versions = [helper.make_opsetid("", self._opset), helper.make_opsetid(_ML, _ML_OPSET)]
        model.opset_import.extend(versions)
        model.ir_version = helper.find_min_ir_version_for(versions)
        about = {"classes": graph.classes, "holds_rows": graph.holds_rows}
        helper.set_model_props(model, {key: json.dumps(own) for key, own in about.items() if own})
        content: bytes = model.SerializeToString()
        return content

    def _output(self, name: str, role: str, node: Node) -> None:
        value, kind, shape = self._every_row(node), Type.DOUBLE, list[str | int](["rows"])
        if role == "probabilities":
            shape.append(node.width)
        else:
            value = self._add("Squeeze", value, self._constant([1]))
        if role == "prediction" and self._graph.classes:
            classes = self._constant(np.array(self._graph.classes, dtype=object))
            value, kind = self._gather(classes, value), Type.TEXT
        self._proto.node.append(helper.make_node("Identity", [value], [name]))
        self._proto.output.append(helper.make_tensor_value_info(name, _TYPES[kind], shape))

    def _render(self, node: Node) -> str:
        """The name of its value, (n_rows, width), or (1, width) if that is the same for all."""
        add, sources = self._add, [self._names[source] for source in node.sources]
        match node:
            case ops.Input() if node.type is Type.TEXT:
                # Only a Lookup reads it, and as it comes.
                return node.name
            case ops.Input():
                # This is x if x is finite, and otherwise NaN.
                finite = add("Add", node.name, add("Sub", node.name, node.name))
                return add("Unsqueeze", finite, self._constant([1]))
            case ops.Lookup():
                return add("Unsqueeze", self._lookup(node), self._constant([1]))
            case ops.Derived():
                return sources[0]
            case ops.Constant():
                return self._constant(node.values[None])
            case ops.Take():
                return add("Gather", *sources, self._constant(node.columns), axis=1)
            case ops.Concat():
                if not self._fixed.issuperset(node.parts):
                    sources = [self._every_row(part) for part in node.parts]
                return add("Concat", *sources, axis=1)
            case ops.Cast():
                return self._cast(sources[0], node.to)
            case ops.Apply():
                return self._apply(node.op, sources)
            case ops.Where():
                return add("Where", *sources)
            case ops.Reduce(reduction=Reduction.ARGMAX):
                return self._cast(add("ArgMax", *sources, axis=1), node.type)
            case ops.Reduce():
                operator = "ReduceSum" if node.reduction is Reduction.SUM else "ReduceMax"
                return add(operator, *sources, self._constant([1]))
            case ops.Softmax():
                return add("Softmax", *sources, axis=1)
            case ops.Product():
                return add("MatMul", *sources, self._weights(node.weights))
            case ops.Bins():
                return self._bins(sources[0], node.cuts)
            case ops.Gather():
                index = add("Squeeze", *sources, self._constant([1]))
                return self._gather(self._constant(node.table), index)
            case ops.Trees():
                # Given doubles, runtimes add up the leaves in doubles too.
                inputs = self._cast(sources[0], Type.DOUBLE)
                attributes = tree_attributes(node)
                sums = add("TreeEnsembleRegressor", inputs, n_targets=node.width, **attributes)
                return self._cast(sums, Type.DOUBLE)
        raise TypeError(f"no ONNX for {type(node).__name__}")

    def _apply(self, op: Op, operands: Sequence[str]) -> str:
        first, last = operands[0], operands[-1]
        if op is Op.IS_NAN:
            # Not every runtime has IsNaN for doubles.
            return self._add("Not", self._add("Equal", first, first))
        if op in (Op.MIN, Op.MAX):
            # Runtimes differ in what Min, Max and Clip make of NaN.
            is_beyond = self._add("Less" if op is Op.MIN else "Greater", last, first)
            return self._add("Where", is_beyond, last, first)
        return self._add(_OPERATORS[op], *operands)

    def _bins(self, values: str, cuts: Array) -> str:
        # Every value but a gap reaches the first of these.
        edges = np.concatenate([np.array([-np.inf], cuts.dtype), cuts])
        reached = self._add("GreaterOrEqual", values, self._constant(edges))
        counts = self._add("ReduceSum", self._cast(reached, Type.DOUBLE), self._constant([1]))
        return self._gather(self._constant(np.roll(np.arange(len(cuts) + 2.0), 1)), counts)

    def _lookup(self, node: ops.Lookup) -> str:
        keys = np.array([spelling.encode() for spelling in node.codes], dtype=object)
        places = self._add(
            "LabelEncoder",
            self._names[node.source],
            keys_strings=keys,
            values_int64s=np.arange(1, 1 + len(keys)),
            default_int64=0,
        )
        listed = np.array([node.default, *node.codes.values()], dtype=np.float32)
        codes = self._add("Gather", self._constant(listed), places)
        if not node.caseless:
            return codes
        is_unlisted = self._add("Equal", places, self._constant([0]))
        loose = self._caseless(self._names[node.source], node.caseless, node.default)
        return self._add("Where", is_unlisted, loose, codes)

    def _caseless(self, column: str, codes: Mapping[str, float], default: float) -> str:
        """By patterns, since StringNormalizer needs a locale that the system may lack.

        Each pattern matches the keys whose number has one bit set, so ten tell 1,023 keys apart.
        """
        self._opset = _OPSET_WITH_PATTERNS
        folded = Counter(key.casefold() for key in codes)
        keys = [key for key in codes if folded[key.casefold()] == 1]
        found = self._constant(np.array([default], dtype=np.float32))
        for start in range(0, len(keys), _PATTERN_KEYS):
            some, number = keys[start : start + _PATTERN_KEYS], self._constant([0])
            for bit in (1 << place for place in range(len(some).bit_length())):
                chosen = sorted(re.escape(key) for at, key in enumerate(some, 1) if at & bit)
                is_match = self._add("RegexFullMatch", column, pattern=f"(?i){'|'.join(chosen)}")
                worth = self._add("Where", is_match, self._constant([bit]), self._constant([0]))
                number = self._add("Add", number, worth)
            table = self._constant(np.array([default, *map(codes.get, some)], dtype=np.float32))
            is_absent = self._add("Equal", number, self._constant([0]))
            found = self._add("Where", is_absent, found, self._add("Gather", table, number))
        return found

    def _every_row(self, node: Node) -> str:
        if node not in self._fixed or not self._graph.inputs:
            return self._names[node]
        rows = self._add("Shape", self._graph.inputs[0].name)
        shape = self._add("Concat", rows, self._constant([node.width]), axis=0)
        return self._add("Expand", self._names[node], shape)

    def _gather(self, table: str, index: str) -> str:
        return self._add("Gather", table, self._add("Cast", index, to=TensorProto.INT64))

    def _cast(self, value: str, kind: Type) -> str:
        return self._add("Cast", value, to=_TYPES[kind])

    def _weights(self, weights: Array) -> str:
        """In half the bytes, if that loses nothing."""
        with np.errstate(over="ignore"):
            short = weights.astype(np.float32)
        if not np.array_equal(short, weights):
            return self._constant(weights)
        return self._cast(self._constant(short), Type.DOUBLE)

    def _constant(self, values: Array | list[int]) -> str:
        array = np.array(values, dtype=np.int64) if isinstance(values, list) else values
        key = array.dtype, array.shape, array.tobytes()
        if key not in self._constants:
            self._constants[key] = name = f"{self._prefix}c{len(self._constants)}"
            self._proto.initializer.append(numpy_helper.from_array(array, name))
        return self._constants[key]

    def _add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{self._prefix}{len(self._proto.node)}"
        node = self._proto.node.add(op_type=operator, input=inputs, output=[name])
        if operator in _ML_OPERATORS:
            node.domain = _ML
        for key, value in attributes.items():
            if not isinstance(value, np.ndarray):
                node.attribute.append(helper.make_attribute(key, value))
            # make_attribute would look at each of a million values in Python.
            elif value.dtype.kind == "O":
                node.attribute.add(name=key, type=AttributeProto.STRINGS, strings=value.tolist())
            elif value.dtype.kind == "f":
                node.attribute.add(name=key, type=AttributeProto.FLOATS, floats=value.tolist())
            else:
                node.attribute.add(name=key, type=AttributeProto.INTS, ints=value.tolist())
        return name
