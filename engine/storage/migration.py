"""Bringing an older file's JSON up to the current format, before anything is built from it.

Each step is about files as they were released, so it names keys and values and never the code.
"""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

VERSION = 3
Node: TypeAlias = dict[str, Any]

# Their keys are the user's words, of which "type" may be one.
_MAPPINGS = {
    ("read_options", "kinds"),
    ("question", "roles"),
    ("question", "merge"),
    ("reduce_settings", "cuts"),
}
_NO_NUMBERS = {"dtype": "<i8", "shape": [0], "offset": 0}
_SOFTMAX = {"type": "softmax"}
_ADDED_IN_2: dict[str, Node] = {
    "model": {
        "policy": {
            "type": "policy",
            "threshold": None,
            "miss_cost": 1.0,
            "alarm_cost": 1.0,
            "cheapest": False,
            "decided": 1.0,
        },
        "least_confidence": 0.0,
        "profiles": [],
    },
    "project": {"effects": None, "history": [], "earlier_options": None, "earlier_question": None},
    "train_settings": {
        "correction": {
            "type": "correction_settings",
            "network": [],
            "forest": [],
            "correlation": None,
        }
    },
    "result": {
        "answers": {
            "type": "answers",
            "truth": _NO_NUMBERS,
            "folds": _NO_NUMBERS,
            "units": None,
            "positive": None,
        },
        "contenders": [],
        "comparison": [],
        "skipped": [],
        "disputes": None,
        "trace": None,
        "versions": [],
    },
    "scores": {"predicted": _NO_NUMBERS},
    "recipe": {"features": []},
    "worded_rule": {"clauses": []},
    "evolved": {"is_picked": False},
    "search_state": {"explorer": None},
}
_ADDED_IN_3: dict[str, Node] = {
    "model": {
        "encoding": None,
        "expectation": None,
        "row_sketch": None,
        "background": None,
        "intervals": None,
        "score_profile": None,
        "profit_plan": None,
        "weight_column": None,
        "steps": [],
        "source_formats": {},
        "directions": {},
    },
    "answers": {"sample_weight": None},
    "labelling": {"task": "classes", "left_out": []},
    "policy": {"coverage": 0.9, "campaign": None, "best_cut": False},
    "past_run": {"rmse": None, "mae": None, "unit": None},
    "network": {"link": _SOFTMAX, "is_smooth": False},
    "boosted_trees": {"link": _SOFTMAX},
    "forest": {"link": None},
    "bag": {"holds_rows": False},
    "effect": {"target": None, "unit": ""},
    "rule_book": {"link": _SOFTMAX},
    "format": {
        "dimensions": [],
        "sizes": None,
        "zone": "UTC",
        "first_year": 1950,
        "matches_case": False,
        "codebook": None,
        "digits": 0,
    },
    "encoder": {"has_other": False, "checksums": [], "typed": None},
    "read_options": {"units": {}},
    "question": {
        "finds_relatives": None,
        "finds_time_order": None,
        "task": None,
        "cuts": [],
        "drops_wild_values": True,
        "holdout": None,
        "steps": [],
        "directions": {},
    },
    "project": {"relatives": None, "earlier_relatives": None, "kept": []},
    "train_settings": {
        "folds": None,
        "keeps_rows": False,
        "scorecard": {
            "type": "scorecard_settings",
            "base_score": 600,
            "base_odds": 50.0,
            "double_odds": 20,
            "card_columns": 12,
            "by_hand": [],
        },
    },
    "reduce_settings": {"keep": None},
    "worded_rule": {"lift": None},
    "evolved": {"encoders": []},
    "search_state": {"parents": None},
    "result": {
        "time_order": None,
        "cut_short": [],
        "oof_intervals": None,
        "oof_scales": None,
        "final_test": None,
    },
}
# For each key of a trace: the method whose record it was, and its key in that record.
_RECORDS_IN_2 = {
    "members": ("ensemble", "members"),
    "rules": ("rules", "max_rules"),
    "parts": ("correction", "parts"),
    "generations": ("evolution", "generations"),
}
# The key under which each part held a model's English name, and the ids that are not its words.
_NAMED_IN_2 = {
    "model": "method",
    "bag": "name",
    "standing": "name",
    "recipe": "name",
    "curve_point": "model",
    "contender": "name",
    "compared": "name",
    "past_run": "model",
    "disputes": "better",
}
_METHOD_IDS = {"corrected_network": "correction"}


def _model_id(name: str) -> str:
    parent, _, trial = name.partition(", tuned ")  # not translated: as it was saved
    words = re.sub(r"\W+", "_", parent.lower())
    return "/".join(filter(None, [_METHOD_IDS.get(words, words), trial]))


def _to_version_2(node: Node) -> Node:
    return {**_ADDED_IN_2.get(node["type"], {}), **node}


def _to_version_3(node: Node) -> Node:
    node = {**node, **_ADDED_IN_3.get(node["type"], {})}
    if key := _NAMED_IN_2.get(node["type"]):
        node[key] = _model_id(node[key])
    match node["type"]:
        case "format":
            # No other unit was recorded.
            node["unit"] = "%" if node.pop("percent") else None
        case "encoder" if node["format"]["kind"] == "number":
            most = max(abs(node["low"]), abs(node["high"]))
            sizes = {"least": max(node["low"], 0), "typical": most / 3, "most": most, "decimals": 2}
            node["format"]["sizes"] = {"type": "sizes", **sizes}
            node["format"]["decimal"] = node["format"]["decimal"] or "."
        case "read_options":
            # Case never told categories apart.
            merged = [name for name, kind in node["kinds"].items() if kind == "category"]
            node["match_case"] = dict.fromkeys(merged, False)
        case "question" if node.get("ranges"):
            # No value was left out of ranges.
            node["leave_out"] = []
        case "train_settings" if node["seconds"] == 30:
            # The default was saved as if it had been asked for.
            node["seconds"] = None
        case "model":
            rule = {key: node.pop(key) for key in ("policy", "class_weights", "least_confidence")}
            node["decision_rule"] = {"type": "decision_rule", **rule}
        case "project":
            for number, run in enumerate(node["history"], 1):
                is_last = number == len(node["history"])
                run.update(number=number, is_current=is_last and node["result"] is not None)
        case "trace":
            node["records"] = {
                method: {"type": f"{method}_record", key: value}
                for old_key, (method, key) in _RECORDS_IN_2.items()
                if (value := node.pop(old_key))
            }
        case "result":
            node["answers"]["in_time_order"] = node["scheme"] == "time"
            node["comparisons"] = {node["scores"]["metric"]: node.pop("comparison")}
            node["skipped"] = [_model_id(name) for name in node["skipped"]]
            members, rules = node.pop("record"), node.pop("rules")
            outputs = [
                members and {"type": "ensemble_record", "members": members},
                rules and {"type": "worded_rules", "rules": rules},
                node.pop("evolved"),
                node.pop("disputes"),
            ]
            node["outputs"] = [output for output in outputs if output]
            node["model_description"] = node.pop("cases")
    return node


_STEP_FROM: dict[int, Callable[[Node], Node]] = {1: _to_version_2, 2: _to_version_3}


def migrate(document: Any, version: int) -> Any:
    for older in range(version, VERSION):
        document = _each_part(document, _STEP_FROM[older])
    return document


def _each_part(value: Any, step: Callable[[Node], Node]) -> Any:
    """`step` gets each tagged object once those within it are done."""
    if isinstance(value, list):
        return [_each_part(item, step) for item in value]
    if not isinstance(value, dict):
        return value
    if "type" not in value:
        return {key: _each_part(item, step) for key, item in value.items()}
    return step(
        {
            key: item if (value["type"], key) in _MAPPINGS else _each_part(item, step)
            for key, item in value.items()
        }
    )
