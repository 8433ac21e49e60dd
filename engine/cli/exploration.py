"""What `discern inspect` adds for --explore and --scatter."""

from datetime import datetime
from typing import Any

from engine.base.arrays import cross_count
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.cli.console import Answer, printable, tabulate
from engine.summaries.exploration.bins import bin_rows
from engine.summaries.exploration.columns import ColumnSummary, Explorer, ranked
from engine.summaries.exploration.scatter import scatter
from engine.summaries.exploration.wording import bin_table, link_text, quartiles_text
from engine.tables.audit.problem import Problem
from engine.tables.column import spell
from engine.tables.notices import counted


def explored(problem: Problem, monitor: Monitor) -> Answer:
    explorer = Explorer(problem)
    monitor.begin("Comparing the columns")
    ranking = ranked(explorer.summaries(problem.table.columns, monitor), problem)
    rows = counted(len(explorer.rows), "row")
    parts = [
        printable(f"Link with “{problem.target.name}”, from 0 to 1, in {rows}:"),
        tabulate(
            ("Column", "Link", "Role", ""),
            (
                (s.column.name, link_text(s), problem.roles[s.column.name], quartiles_text(s))
                for s in ranking
            ),
        ),
    ]
    for summary in ranking:
        table = bin_table(problem, summary)
        parts.append(tabulate(table.headings, table.texts))
    facts = {"rows": len(explorer.rows), "columns": [_facts(problem, each) for each in ranking]}
    return Answer({"exploration": facts}, "\n\n".join(parts))


def _facts(problem: Problem, summary: ColumnSummary) -> dict[str, Any]:
    bins, column = summary.bins, summary.column

    def written(values: list[float]) -> list[Any]:
        return [spell(v, column.kind) for v in values] if column.kind is Kind.DATE else values

    listed: list[dict[str, Any]] = []
    for at, (name, means) in enumerate(zip(bins.names, summary.means.tolist(), strict=True)):
        is_gaps = bins.has_gaps and at == len(bins.names) - 1
        is_others = bins.has_others and at == len(bins.names) - 1 - bins.has_gaps
        holds = "missing" if is_gaps else "others" if is_others else "values"
        listed.append(found := {"name": name, "holds": holds, "rows": int(summary.sizes[at])})
        if bins.ends is not None and not is_gaps:
            found["from"], found["to"] = written(bins.ends[at].tolist())
        if means and problem.is_number:
            found["mean"] = means[0]
        elif means:
            found["rates"] = dict(zip(problem.classes, means, strict=True))
    quartiles = None if bins.quartiles is None else written(bins.quartiles.tolist())
    return {"name": column.name, "link": summary.link, "quartiles": quartiles, "bins": listed}


def scattered(problem: Problem, across: str, up: str) -> Answer:
    """In text, the number of rows in each pair of bins stands for the dots."""
    explorer, x, y = Explorer(problem), problem.table.column(across), problem.table.column(up)
    dots = scatter(explorer, x, y).numbers.rows
    points = [
        [cell.isoformat(" ") if isinstance(cell, datetime) else cell for cell in row]
        for row in dots
    ]
    keys = ("row", "x", "y", "target")
    facts = {"x": x.name, "y": y.name, "points": [dict(zip(keys, p, strict=False)) for p in points]}
    (x_bins, x_places), (y_bins, y_places) = bin_rows(x, explorer.rows), bin_rows(y, explorer.rows)
    counts = cross_count(y_places, len(y_bins.names), x_places, len(x_bins.names))
    lines = (
        (name, *(f"{n:,}" for n in row)) for name, row in zip(y_bins.names, counts, strict=True)
    )
    heading = printable(f"Rows by “{y.name}” (down) and “{x.name}” (across):")
    return Answer({"scatter": facts}, f"{heading}\n\n{tabulate(('', *x_bins.names), lines)}")
