"""How many random cases the slow tests try."""

import os


def seeds(usual):
    """DISCERN_TEST_DEPTH=5 tries five times as many."""
    return range(usual * int(os.environ.get("DISCERN_TEST_DEPTH", "1")))
