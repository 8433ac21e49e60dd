"""The JSON of `evaluate` as flat tables, for a workbook."""

from typing import Any

from engine.tables.writing.sheets import Record

_COUNTS = "rows", "unlabelled", "unknown_labels", "note_rows"


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """An interval takes two columns. Whatever else is nested has a sheet of its own."""
    flat = {}
    for key, value in record.items():
        if key.endswith("interval") and not isinstance(value, int):  # A class may be so named.
            stem = key.removesuffix("interval")
            flat[f"{stem}low"], flat[f"{stem}high"] = value or (None, None)
        elif not isinstance(value, list | tuple | dict):
            flat[key] = value
    return flat


def performance_sheets(facts: dict[str, Any]) -> dict[str, list[Record]]:
    classes, stability = facts.get("per_class", []), facts["stability"]
    measures = [key for key in facts if f"{key}_interval" in facts and facts[key] is not None]
    score = [{"column": "(score)", **stability["score"]}] if stability["score"] else []
    sheets = {
        "Scores": [
            *({"measure": key, "value": facts[key]} for key in _COUNTS),
            *(
                {"measure": key, "value": facts[key], "interval": facts[f"{key}_interval"]}
                for key in measures
            ),
        ],
        "Cautions": [{"caution": text} for text in facts["cautions"]],
        "Deciles": facts["deciles"],
        "Calibration": facts["calibration"]["bins"] if classes else [],
        "Classes": classes,
        "Deciles by class": [
            {"class": own["class"], **decile}
            for own in (classes if len(classes) > 2 else ())
            for decile in own["deciles"]
        ],
        "Confusion": [
            {"true class": own["class"]}
            | {f"predicted {name}": n for name, n in zip(facts["classes"], counts, strict=True)}
            for own, counts in zip(classes, facts.get("confusion", ()), strict=True)
        ],
        "Stability": score + stability["columns"],
        "Segments": facts["segments"],
        "Weak segments": facts["weak_segments"],
    }
    return {name: list(map(_flat, records)) for name, records in sheets.items()}
