"""Logs drawn from crews whose true odds are known, judged against a simulation with its own luck.

`python -m tests.studies.known_logs` prints the figures of docs/guides/statistics.md.
"""

import numpy as np

from martians_sim.files.sheets.playtests import Playtest
from martians_sim.studies.endings import Played
from martians_sim.studies.pooling import Pool

CREWS = ("novice", "standard", "veteran", "expert")
TABLES = [(None, 2), (None, 4), ("easy", 4), ("hard", 4), ("hard", 1)]
"""No log holds the last, so its win rate is a pure prediction."""
WINS = np.array(
    [
        [0.30, 0.15, 0.50, 0.02, 0.10],
        [0.60, 0.45, 0.80, 0.15, 0.40],
        [0.80, 0.70, 0.93, 0.40, 0.55],
        [0.90, 0.80, 0.99, 0.55, 0.75],
    ]
)
CAUSES = ("starvation", "fight", "timeout", "threshold")
WHY = np.array(
    [[0.5, 0.2, 0.3, 0], [0.15, 0.25, 0.59, 0.01], [0.03, 0.2, 0.75, 0.02], [0.01, 0.1, 0.87, 0.02]]
)
WHEN = np.array(
    [
        [0.01, 0.09, 0.2, 0.2, 0.2, 0.3],
        [0, 0.02, 0.08, 0.1, 0.2, 0.6],
        [0, 0, 0.05, 0.05, 0.15, 0.75],
        [0, 0, 0.02, 0.03, 0.1, 0.85],
    ]
)
SIMULATED = (4000, 4000, 4000, 250)


def simulation(rng, games=SIMULATED):
    """One seed's games. All crews and tables meet the same luck, so they all err the same way."""
    luck, crews = rng.random(max(games)), {}
    for crew, name in enumerate(CREWS):
        crews[name] = []
        for chance in WINS[crew]:
            lost = int((luck[: games[crew]] >= chance).sum())
            causes = dict(zip(CAUSES, rng.multinomial(lost, WHY[crew]), strict=True))
            rounds = list(rng.multinomial(lost, WHEN[crew]))
            crews[name].append(Played(games[crew], games[crew] - lost, causes, rounds))
    return Pool({table: str(table) for table in TABLES}, crews, CREWS)


def draw(rng, level, games, *, group="", tables=(0, 1, 2, 3), wins=WINS, why=WHY, when=WHEN):
    """At level 1.25, veteran plays a game in four, and standard the others."""
    log = []
    for table in rng.choice(tables, games):
        crew = int(level) + (rng.random() < level % 1)
        if rng.random() < wins[crew, table]:
            log.append(Playtest(TABLES[table], True, group=group))
        else:
            sol, cause = rng.choice(6, p=when[crew]) + 1, CAUSES[rng.choice(4, p=why[crew])]
            log.append(Playtest(TABLES[table], False, sol, cause, group))
    return log


def true_rate(level, table):
    return np.interp(level, range(len(CREWS)), WINS[:, table])


def warnings_of(found):
    return {
        "no crew": found.pooled.fit in ("above", "below"),
        "tables": found.misfit is not None,
        "groups": found.groups_differ,
        "causes": any(each.too_many for each in found.causes),
        "sols": any(each.differs for each in found.rounds),
    }


def trials(count, make_log, games=SIMULATED, seed=1):
    """`make_log` is given the luck and a level: a crew's own, or half the time one in between."""
    rng = np.random.default_rng(seed)
    for number in range(count):
        level = rng.uniform(0, 3) if number % 2 else float(rng.integers(4))
        yield level, simulation(rng, games).analyse(make_log(rng, level), {})


def record(results):
    """How often each interval held the truth, and each warning was given."""
    rows = []
    for level, found in results:
        standing, tables = found.pooled.standing, found.pooled.tables
        held = {"standing": standing.low <= level <= standing.high}
        for name, table in (("played", 1), ("unplayed", 4)):
            rate = tables[table].win_rate
            held[name] = rate.low <= true_rate(level, table) <= rate.high
        rows.append(held | warnings_of(found))
    return {key: float(np.mean([row[key] for row in rows])) for key in rows[0]}


def two_groups(games):
    return lambda rng, level: [g for name in "AB" for g in draw(rng, level, games // 2, group=name)]


def broken_rule(what, games):
    """A table that has one rule wrong."""
    wrong = {
        "causes": {"why": 0.5 * WHY + [0, 0, 0, 0.5]},  # half its losses have a rare cause
        "sols": {"when": 0.5 * WHEN + [0, 0.5, 0, 0, 0, 0]},  # half come on sol 2
        "tables": {"wins": WINS[:, [0, 1, 3, 2, 4]]},  # it mixes up easy and hard
    }
    return lambda rng, level: draw(rng, level, games, **wrong[what])


if __name__ == "__main__":
    for size in (10, 30, 100):
        print(size, "games:", record(trials(1000, two_groups(size))))
        for kind in ("tables", "causes", "sols"):
            print(f"  wrong {kind}, found:", record(trials(200, broken_rule(kind, size)))[kind])
