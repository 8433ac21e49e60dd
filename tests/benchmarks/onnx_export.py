"""Export models of real tables to ONNX: size, time, and agreement in ONNX Runtime.

python tests/benchmarks/onnx_export.py TABLE:TARGET ... [--seconds 30] [--method auto]
"""

import argparse
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

import numpy as np  # noqa: E402
from onnx_runs import assert_same, session_of  # noqa: E402

from engine import study  # noqa: E402
from engine.base.settings import MethodName, ReadOptions, TargetSpec, TrainSettings  # noqa: E402
from engine.export.lowering.model import graph_of  # noqa: E402
from engine.export.onnx_file import onnx_bytes  # noqa: E402
from engine.inference.scoring import score_table  # noqa: E402
from engine.tables.audit.problem import audit  # noqa: E402
from engine.tables.cells import as_text  # noqa: E402
from engine.tables.reading.reader import read_table  # noqa: E402
from engine.tables.table import Source  # noqa: E402


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def measure(model, source):
    """Categories go in as the file spells them. Times are of the processor."""
    content, writing = timed(lambda: onnx_bytes(graph_of(model)))
    session, loading = timed(lambda: session_of(content))
    scored, in_discern = timed(lambda: score_table(model, source))
    feeds = {
        column.name: np.array(as_text(column.cells).fill_null("").to_pylist(), dtype=object)
        if column.is_coded
        else column.values
        for column in filter(None, scored.inputs)
    }
    outputs, in_onnx = timed(lambda: session.run(None, feeds))
    return (
        f"{scored.table.rows:,} rows | {len(content) / 1e6:.1f} MB | export {writing:.1f} s | "
        f"check and load {loading:.1f} s | ONNX Runtime {in_onnx:.1f} s | "
        f"Discern {in_discern:.1f} s | difference {assert_same(model, scored, outputs):.0e}"
    )


def train(source, target, settings):
    problem = audit(read_table(source, ReadOptions()), TargetSpec(target))
    return study.train(problem, settings).model


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--method", type=MethodName, default=MethodName.AUTO)
    arguments = parser.parse_args()
    for table in arguments.tables:
        path, _, target = table.rpartition(":")
        source = Source.file(Path(path))
        model = train(source, target, TrainSettings(arguments.method, arguments.seconds))
        print(f"{Path(path).name} | {measure(model, source)}", flush=True)


if __name__ == "__main__":
    main()
