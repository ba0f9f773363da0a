"""Generated missions, each made hard enough that better play shows."""

import random
import tempfile
from pathlib import Path
from typing import Any

import tomlkit

import martians_sim
from fitting.kinds import KINDS, Draft, chain, siege
from martians_sim.games.first_martians.crews import weights
from martians_sim.games.first_martians.crews.briefing import Briefing
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.first_martians.learning.trial import trial
from martians_sim.games.first_martians.scenario.lowering import Lowered

_HALVINGS = 6
_GAMES = 150
_HARDSHIPS = (
    *[{"heal": {"per_sol": 1}}] * 3,
    {"heal": {"cost": {"food": 1}}},
    {"heal": {"cost": {"oxygen": 1}}},
    {"heal": {"pawns": 2}},
    {"unwind": {"per_sol": 1}},
    {"unwind": {"per_sol": 3}},
)


def kind_of(number: int) -> str:
    return KINDS[number % len(KINDS)].__name__


def keys_of(number: int, pressure: float) -> dict[str, Any]:
    draft = Draft(random.Random(number), pressure)
    wounds = draft.dice.uniform(1, 5.5)
    draft.start["wounds"] = [max(0, draft.scale(wounds - 1, wounds + 0.5)) for _ in range(4)]
    draft.start |= {"stress": draft.dice.randint(0, 6), "spare_parts": draft.dice.randint(1, 3)}
    if draft.maybe(0.45):
        draft.keys["edit"] = {"actions": draft.dice.choice(_HARDSHIPS)}
    if draft.maybe(0.2):
        draft.keys["rules"]["fight_at"] = draft.dice.randint(11, 14)
    if draft.maybe(0.15):
        draft.keys["threshold"] = draft.dice.randint(1, 5)
    for _ in range(draft.dice.randint(0, 2)):
        draft.add("events", sol=draft.dice.randint(2, draft.sols), effects=draft.harm())
    KINDS[number % len(KINDS)](draft)
    if draft.maybe(0.3):
        errand = draft.dice.choice(
            [{"explored": 2}, {"explored": 3}, {"analysed": 1}, {"planted": 1}]
        )
        reward = draft.dice.choice([{"spare_parts": 2}, {"morale": 1, "stress": -3}, {"food": 3}])
        draft.add("objectives", at_least=errand, effects=reward, optional=True)
    if draft.maybe(0.25):  # a lighter second task
        draft.pressure /= 3
        draft.dice.choice([chain, siege])(draft)
    return {"name": f"{kind_of(number)} {number}", **draft.keys}


def _briefed(keys: dict[str, Any]) -> Briefing:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "generated.toml")
        path.write_text(tomlkit.dumps(keys), encoding="utf-8")
        return Briefing(Lowered(martians_sim.load_scenario(path).spec), weights.first_guesses())


def missions(numbers: range) -> dict[int, Briefing]:
    """Those of these missions that some pressure makes neither hopeless nor a walkover."""
    found = {number: _calibrated(number) for number in numbers}
    return {number: briefing for number, (briefing, wins) in found.items() if 0.03 < wins < 0.85}


def _calibrated(number: int) -> tuple[Briefing, float]:
    """The mission at the pressure where the first guesses win nearest to a share of 15 to 50%."""
    wanted, low, high = random.Random(-number).uniform(0.15, 0.5), 0.0, 2.0
    tried = []
    for _ in range(_HALVINGS):
        pressure = (low + high) / 2
        briefing = _briefed(keys_of(number, pressure))
        wins = float(trial(briefing, briefing.styles(BY_THE_BOOK), 0, _GAMES).wins.mean())
        tried.append((briefing, wins))
        low, high = (pressure, high) if wins > wanted else (low, pressure)
    return min(tried, key=lambda each: abs(each[1] - wanted) + (each[1] < 0.03))
