"""How often a numeric target's honest tail is taken for a typo, and how often a typo is found."""

import argparse
import sys
from pathlib import Path

import numpy as np
import suite

sys.path.append(str(Path(__file__).parents[1]))

from heavy_tails import TAILS

from engine.tables.audit.wild_values import find_wild_values

SIZES, DRAWS = (100, 500, 3000), 100
HEADINGS = "Target", "Honest: left out", "Honest: noted", "100 × the largest", "1,000 × any"


def rates(draw):
    """Shares of draws: the two false alarms, then each typo's being left out."""
    found = []
    for seed in range(DRAWS * len(SIZES)):
        random = np.random.default_rng(seed)
        values = draw(random, SIZES[seed % len(SIZES)])
        honest = find_wild_values(values)
        typos = 100 * values.max(), 1000 * random.choice(values[values != 0])
        caught = [0 in find_wild_values(np.append(typo, values)).wild for typo in typos]
        found.append([len(honest.wild) + len(honest.codes) > 0, len(honest.odd) > 0, *caught])
    return [f"{share:.1%}" for share in np.mean(found, axis=0)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", nargs="?")
    folder = parser.parse_args().data_folder
    suite.print_table(HEADINGS, [(name, *rates(draw)) for name, draw in TAILS.items()])
    lines = []
    for name, path in (suite.numeric_paths(folder) if folder else {}).items():
        values = suite.load(path, numeric=True).iloc[:, -1].to_numpy()
        whole = find_wild_values(values)
        flagged = len(whole.codes) + len(whole.wild) + len(whole.odd)
        shares = rates(lambda random, n, values=values: random.permutation(values)[:n])
        lines.append((name, *shares, flagged))
    suite.print_table((*HEADINGS, "Rows flagged in the whole table"), lines)


if __name__ == "__main__":
    main()
