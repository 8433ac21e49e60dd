"""Run each of the four articles' experiments, to set beside the figures that they publish."""

import correction
import difficulty
import evolution
import roughset
import suite

PARTS = {
    "roughset": roughset.beans,
    "evolution": evolution.article,
    "correction": correction.article,
    "difficulty": difficulty.correlations,
}

if __name__ == "__main__":
    given, parts = suite.arguments(__doc__, list(PARTS))
    for part in parts:
        PARTS[part](given)
