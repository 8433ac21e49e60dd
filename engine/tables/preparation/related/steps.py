"""The step that adds a related table's columns, as a project and as a model hold it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import Kind, ReadOptions
from engine.parallel.threads import in_parallel
from engine.tables.column import Format
from engine.tables.labels import find
from engine.tables.notices import Notice, Topic, counted
from engine.tables.preparation.effect import StepContext, StepEffect
from engine.tables.preparation.related.files import not_a_day, packed, parse_day, read_as_planned
from engine.tables.preparation.related.joining import Joiner
from engine.tables.preparation.related.matching import as_of_text, main_column
from engine.tables.preparation.related.plan import Plan
from engine.tables.preparation.related.planning import NONE, Planned
from engine.tables.preparation.related.times import NEVER
from engine.tables.table import Source, Table

_READY = "_joiner"


@stored("relate_step")
@dataclass(frozen=True)
class Relate:
    plan: Plan
    # The related table's cells, in the bytes of a Parquet file. A model keeps none.
    cells: bytes = field(default=b"", repr=False)
    # What was said of the file when it was read and planned for.
    remarks: tuple[str, ...] = ()

    @staticmethod
    def of(planned: Planned, monitor: Monitor) -> "Relate":
        """With the file's cells, so that the step outlives the file."""
        plan, related = planned.plan, planned.related
        remarks = *_on_reading(related, plan), *planned.remarks
        return Relate._holding(plan, related, remarks, monitor)

    @staticmethod
    def _holding(plan: Plan, related: Table, remarks: Sequence[str], monitor: Monitor) -> "Relate":
        jobs: list[Callable[[], Any]] = [
            partial(packed, related, plan, monitor),
            partial(Joiner, plan, related),
        ]
        cells, joiner = in_parallel(lambda job: job(), jobs)
        step = Relate(plan, cells, tuple(remarks))
        # Its first use need not read the cells back. After that the memory is given up.
        vars(step)[_READY] = joiner
        return step

    def with_file(self, source: Source, usual: ReadOptions, monitor: Monitor) -> "Relate":
        """The same columns, from a newer file."""
        plan = replace(self.plan, file=source.name)
        related = read_as_planned(source, plan, usual, monitor)
        return Relate._holding(plan, related, _on_reading(related, plan), monitor)

    def as_of(self, text: str | None) -> "Relate":
        """For other rows: at a date, or at those in a column. None keeps the column it had."""
        plan = self.plan
        if not plan.has_as_of or (plan.as_of is not None and text in (None, plan.as_of)):
            return self
        if text is None:
            # To keep the day of training would quietly leave out everything since.
            raise InputError(
                tr(
                    "In training, rows of “{file}” counted before {as_of}; give the date for "
                    "these rows (--as-of DATE or --as-of COL).",
                    file=plan.file,
                    as_of=as_of_text(plan),
                )
            )
        if (day := parse_day(text)) is not None:
            return replace(self, plan=replace(plan, as_of=None, as_of_day=day))
        if text[:1].isdigit() or text.lower() == NONE:
            raise not_a_day(text)
        how = plan.main_formats.get(plan.as_of or "", Format(Kind.DATE, zone=""))
        formats = {**plan.main_formats, text: how}
        return replace(self, plan=replace(plan, as_of=text, as_of_day=None, main_formats=formats))

    def with_kind(self, name: str, kind: Kind) -> "Relate":
        """`name` is one of the columns that it adds."""
        at, summaries = find(name, self.plan.outputs, marked("column")), [*self.plan.summaries]
        summaries[at] = replace(summaries[at], kind=kind)
        return replace(self, plan=replace(self.plan, summaries=tuple(summaries)))

    def describe(self) -> str:
        plan = self.plan
        if plan.is_lookup:
            text = tr("Look up {file} by {key}", file=plan.file, key=plan.key)
        else:
            text = tr("Summarise {file} by {key}", file=plan.file, key=plan.key)
        if plan.dated is None:
            return text
        return tr("{step}, before {as_of}", step=text, as_of=as_of_text(plan).strip("“”"))

    def check_stored(self) -> None:
        self.plan.check()
        if self.cells:
            raise ValueError("a model holds no rows")

    def apply_to(self, table: Table, context: StepContext) -> StepEffect:
        plan, monitor = self.plan, context.monitor
        plan.check()
        reads = tuple(dict.fromkeys(main_column(table, plan, name).name for name in plan.inputs))
        own = Source(plan.file, data=self.cells)
        source = context.related_table(plan.name) if context.is_scoring else own
        joiner = context.cache.get((Relate, plan.name))
        if joiner is None:
            ready = None if context.is_scoring else vars(self).pop(_READY, None)
            joiner = ready or Joiner(plan, read_as_planned(source, plan, table.options, monitor))
            monitor.begin(tr("Summarising {name}", name=source.name))
            if context.is_scoring:
                context.cache[Relate, plan.name] = joiner
        columns = joiner.columns(table, monitor, must_match=not context.is_scoring)
        matched, *said = joiner.report.sentences(plan, source.name) + _on_gaps(joiner)
        topic = Topic.ALL_MATCHED if joiner.report.share == 1 else Topic.PREPARATION
        said.extend(_on_reading(joiner.related, plan) if source.data is None else self.remarks)
        return StepEffect(
            reads=reads,
            columns=tuple(columns),
            notices=(Notice(topic, matched), *(Notice(Topic.PREPARATION, text) for text in said)),
            for_model=Relate(plan),
            related={} if context.is_scoring else {plan.name: own},
        )


def _on_reading(related: Table, plan: Plan) -> list[str]:
    """What the reader said of the layout and of the columns that are used."""
    columns = (column for column in related.columns if column.name in plan.formats)
    notices: Sequence[Notice] = [
        *(notice for notice in related.notices if notice.column is None),
        *(notice for column in columns for notice in column.notices),
    ]
    file = related.source.name
    return [tr("In “{file}”: {remark}", file=file, remark=notice.text) for notice in notices]


def _on_gaps(joiner: Joiner) -> list[str]:
    plan, side, file, said = joiner.plan, joiner.side, joiner.related.source.name, []
    lacking = {plan.related_key: side.keys.codes < 0}
    if plan.dated is not None and side.moments is not None:
        lacking[plan.dated] = side.moments == NEVER
    for name, rows in lacking.items():
        if count := int(np.count_nonzero(rows)):
            text = tr(
                "In “{file}”, “{name}” is missing in {rows}, which cannot count.",
                file=file,
                name=name,
                rows=counted(count, "row"),
            )
            said.append(text)
    return said
