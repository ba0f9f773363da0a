"""That the crews keep their order of skill, and that no action is better left out."""

from collections.abc import Iterator

import martians_sim
from benchmarks import Row
from benchmarks.crews import KNOWN, SKILLED, frozen
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS

_GAMES, _EXPERT_GAMES = 4000, 300


def measure() -> Iterator[Row]:
    for name in KNOWN:
        yield _lift(name, "standard", 5)
        yield _lift(name, "veteran", 2)
        yield _order(name)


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
