"""That crews keep their order of skill, groups agree, and no gift or extra action does harm."""

import math
from collections.abc import Iterator

import martians_sim
from benchmarks import Row
from benchmarks.crews import BUNDLED, FROZEN, SKILLED, frozen, source_of
from fitting.kinds import KINDS
from fitting.missions import gifts, keys_of, scenario_of
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS

_GAMES, _EXPERT_GAMES = 4000, 300


def measure() -> Iterator[Row]:
    yield from map(_spread, (*BUNDLED, "second-landing"))
    yield _gifts()
    for name in FROZEN:
        yield _lift(name, "standard", 5)
        yield _lift(name, "veteran", 2)
        yield _order(name)


def _spread(name: str) -> Row:
    games = martians_sim.simulate(source_of(name), 32_000, seed=1).games
    groups = games.groupby((games["game"] - 1) % 16)["won"]
    variance = groups.mean().var() - (groups.var() / groups.size()).mean()
    words = f"{name}: standard deviation of `standard`'s groups, beyond the luck of their games"
    return words, f"{100 * math.sqrt(max(0, variance)):.1f} points", "2" if name in BUNDLED else "4"


def _gifts() -> Row:
    """With 95% intervals, one comparison in 40 looks harder by luck if the gift does nothing."""
    harder, count = [], 0
    for number in range(2000, 2000 + len(KINDS), 2):
        scenario = scenario_of(keys := keys_of(number, 0.8))
        kinder = dict(gifts(keys, scenario.spec))
        variants = map(scenario_of, kinder.values())
        found = martians_sim.compare(scenario, *variants, games=_GAMES, seed=1, groups=8)
        for gift, variant in zip(kinder, found.variants[1:], strict=True):
            count += 1
            if variant.difference.high < 0:
                harder.append(f"{gift} in {scenario.name}, {100 * variant.difference.value:.1f}")
    return f"Gifts that are clearly harder, of {count}", "; ".join(harder) or "none", "none"


def _lift(name: str, crew: str, most: int) -> Row:
    """The crew rehearses or learns each variant afresh."""
    scenario = frozen(name)
    actions = [*BUILT_IN_ACTIONS, *(action.name for action in scenario.spec.actions)]
    variants = [{f'actions."{action}".drop': True} for action in actions]
    found = martians_sim.compare(scenario, *variants, games=_GAMES, seed=1, crew=crew)
    lifts = {action: v.difference for action, v in zip(actions, found.variants[1:], strict=True)}
    action = max(lifts, key=lambda each: lifts[each].value)
    words = f"{found.metric.change_words(lifts[action])}, without {action}"
    return f"{name}: the most that dropping an action lifts `{crew}`", words, f"{most} points"


def _order(name: str) -> Row:
    scenario = frozen(name)
    upsets = []
    for seats in range(1, 5):
        table = scenario.changed({"astronauts": seats})
        for crews, games in ((SKILLED[:3], _GAMES), (SKILLED[2:], _EXPERT_GAMES)):
            rating = martians_sim.rate(table, games=games, seed=1, crew=list(crews))
            upsets += [f"{a} beats {b} ({at.label})" for at, a, b in rating.out_of_order]
    return f"{name}: a crew clearly beats a more skilled one", "; ".join(upsets) or "never", "never"
