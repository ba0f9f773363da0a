"""Small scenarios whose true odds can be worked out, and the proofs that rest on them."""

from math import comb

import martians_sim

CHANCE = "events.Fall.chance"


def falls(chance=0.3, sols=4, fatal=2):
    """A lone astronaut may fall on each sol, and dies of the `fatal`-th wound."""
    return {
        "name": "Falls",
        "sols": sols,
        "astronauts": 1,
        "rules": {"wounds_to_die": fatal, "wound_marks": [], "fight_at": 200},
        "events": [{"name": "Fall", "chance": chance, "effects": {"wound": 1}}],
    }


def odds(chance=0.3, sols=4, fatal=2):
    """The true win rate of `falls`."""
    return sum(
        comb(sols, n) * chance**n * (1 - chance) ** (sols - n) for n in range(min(fatal, sols + 1))
    )


def odds_of(scenario):
    spec = scenario.spec
    return odds(spec.events[0].chance, spec.sols, spec.rules.wounds_to_die)


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def run_coverage(scenario, seeds, **options):
    """The share of seeds for which the interval of `run` holds the truth."""
    runs = (
        martians_sim.simulate(scenario, seed=seed, crew="idle", jobs=1, keep_games=False, **options)
        for seed in range(seeds)
    )
    return sum(holds(run.win_rate, odds_of(scenario)) for run in runs) / seeds


def compare_coverage(first, second, seeds, **options):
    truth = odds_of(second) - odds_of(first)
    results = (
        martians_sim.compare(first, second, seed=seed, crew="idle", jobs=1, **options)
        for seed in range(seeds)
    )
    return sum(holds(result.variants[1].difference, truth) for result in results) / seeds


def tuning_errors(scenario, vary, target, seeds):
    """For each seed, how far the tuned scenario's true win rate is from the target."""
    results = (
        martians_sim.tune(scenario, vary, target, seed=s, crew="idle", quick=True)
        for s in range(seeds)
    )
    return [abs(odds_of(result.tuned) - target) for result in results]


def games_saved(comparison):
    """The games that pairing needs, as a share of those for two independent batches."""
    first, second = comparison.variants
    apart = first.measured.win_rate.margin**2 + second.measured.win_rate.margin**2
    return second.difference.margin**2 / apart
