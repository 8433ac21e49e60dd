import numpy as np
from helpers import mixed_frame, problem_of
from scipy.stats import rankdata

from engine.tables.audit.relatives.similarity import Scale, Similarity, levels_of

ROWS = np.arange(300)


def test_levels_are_ranks_however_skewed_the_numbers():
    values = 1e6 + np.random.default_rng(0).standard_cauchy(300) ** 3
    column = problem_of(mixed_frame().assign(a=values)).table.column("a")
    levels = Scale(column, ROWS).levels(ROWS)
    assert np.abs(levels - rankdata(values) / 301 * 255).max() < 4


def test_listed_pairs_score_as_among_all_and_a_row_is_most_like_itself():
    scales = [Scale(column, ROWS) for column in problem_of(mixed_frame()).inputs]
    levels, others = levels_of(scales, ROWS), np.random.default_rng(0).permutation(300)
    similarity = Similarity.of(scales)
    scores = similarity.among(levels)
    assert (similarity.between(levels, levels[:, others]) == scores[ROWS, others]).all()
    assert (scores.diagonal() == scores.max(axis=1)).all()
