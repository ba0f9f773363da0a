import numpy as np
from scipy import stats

import martians_sim
from benchmarks import baseline


def test_the_benchmarks_baseline_plays_the_same_game_as_the_engine():
    games = martians_sim.simulate("production-drill", 40_000, seed=1, crew="idle").games
    ends = [
        np.where(won, 0, sol)
        for won, sol in (
            np.transpose(baseline.play(8000)),
            games[["won", "last_sol"]].to_numpy(int).T,
        )
    ]
    counts = np.array([np.bincount(each, minlength=11) for each in ends])
    assert stats.chi2_contingency(counts[:, counts.sum(axis=0) > 20]).pvalue > 0.01
