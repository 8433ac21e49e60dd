"""Seeded tables whose rows are related, and tables that only look so."""

import numpy as np
import pandas as pd


def subjects(
    seed,
    count=100,
    size=8,
    *,
    noise=0.1,
    static=0,
    measured=6,
    varying=0,
    categories=0,
    changed=0.0,
    single=0.0,
    classes=2,
    rare=None,
    effect=None,
    code=None,
    is_number=False,
):
    """A frame with the target `y`, in a random order, and each row's subject.

    A subject has `size` rows (a range, if a pair), or one with the chance `single`. Its columns are
    `static`, `measured` again with `noise`, `varying` freely, or `categories`; a share `changed` of
    the cells is drawn anew. The label is the subject's own, or with `effect` each row's, shifted by
    so many deviations for each subject. `code` is "text" or "number". With `is_number`, the target
    is the score from which the label would be cut.
    """
    random = np.random.default_rng(seed)
    sizes = np.full(count, size) if np.isscalar(size) else random.integers(*size, count)
    who = random.permutation(
        np.repeat(np.arange(count), np.where(random.random(count) < single, 1, sizes))
    )
    traits = random.normal(size=(count, max(2, static + measured + categories)))
    cells = traits[who]
    cells = np.where(random.random(cells.shape) < changed, random.normal(size=cells.shape), cells)
    cells[:, static : static + measured] += random.normal(0, noise, (len(who), measured))
    frame = pd.DataFrame(cells[:, : static + measured].round(2)).add_prefix("x")
    for at in range(categories):
        levels = np.digitize(cells[:, static + measured + at], [-0.85, -0.25, 0.25, 0.85])
        frame[f"c{at}"] = np.array(list("abcde"))[levels]
    free = random.normal(size=(len(who), varying)).round(2)
    frame = frame.join(pd.DataFrame(free).add_prefix("v"))
    score = (0.7 * traits[:, 0] + 0.4 * traits[:, 1] + random.normal(0, effect or 1, count))[who]
    deviation = np.hypot(0.8, effect or 1)
    if effect:
        score, deviation = score + random.normal(0, 1, len(who)), np.hypot(deviation, 1)
    shares = [1 - rare] if rare else np.arange(1, classes) / classes
    edges = np.quantile(np.random.default_rng(0).normal(0, deviation, 100_000), shares)
    if code:
        # Another seed's subjects have other codes.
        numbers = seed * 10**7 + random.permutation(count)[who]
        frame.insert(0, "代码", [f"P{n}" for n in numbers] if code == "text" else numbers)
    labels = np.char.add("k", np.digitize(score, edges).astype(str))
    return frame.assign(y=(120 + 15 * score).round(1) if is_number else labels), who


# Keywords of `subjects` for each kind of relatives.
KINDS = {
    "repeated measurements": {},
    "noisier measurements": {"noise": 0.25},
    "pairs": {"count": 400, "size": 2},
    "static columns": {"static": 3, "measured": 0, "varying": 5},
    "a few cells changed": {"count": 400, "size": 2, "static": 10, "measured": 0, "changed": 0.1},
    "categories": {"count": 200, "size": 4, "measured": 0, "categories": 14, "changed": 0.05},
    "mixed, unequal sizes": {"size": (1, 16), "measured": 3, "categories": 4, "varying": 2},
    "only some rows": {"count": 500, "size": 4, "single": 0.8},
    "a rare class": {"count": 300, "size": 4, "rare": 0.08},
    "eight classes": {"count": 200, "size": 4, "classes": 8},
    "a label for each row": {"effect": 1.5},
    "few, large groups": {"count": 25, "size": 40},
    "text code": {"code": "text", "noise": 1.5},
    "number code": {"code": "number", "count": 250, "size": (1, 7), "noise": 1.5},
    "code, a label for each row": {
        "code": "text",
        "count": 200,
        "size": 4,
        "noise": 1,
        "effect": 1.5,
    },
    "code, few large groups": {"code": "number", "count": 15, "size": 60, "noise": 0.3},
}


def categories(seed, rows=900, values=40, *, as_number=False, attributes=0, skew=0.0):
    """Separate cases whose label depends on a category, which may bring `attributes` of its own."""
    random = np.random.default_rng(seed)
    odds = np.arange(1, values + 1) ** -float(skew)
    which = random.choice(values, rows, p=odds / odds.sum())
    frame = pd.DataFrame(random.normal(size=(rows, 3)).round(2)).add_prefix("x")
    for at in range(attributes):
        frame[f"a{at}"] = random.normal(size=values).round(2)[which]
    score = frame.x0 + random.normal(0, 2, values)[which] + random.normal(0, 0.7, rows)
    frame["customer_id"] = 4000 + 10 * which if as_number else [f"B{n}" for n in which]
    return frame.assign(y=np.where(score > 0, "yes", "no"))


def share_parted(groups, who):
    """The share of a row's relatives that are outside its group, on average."""
    groups = np.arange(len(who)) if groups is None else groups
    together = pd.Series(who).groupby([who, groups]).transform("size").to_numpy()
    sizes = np.bincount(who)[who]
    return float(np.sum((sizes - together) / np.maximum(sizes - 1, 1)) / max(1, np.sum(sizes > 1)))
