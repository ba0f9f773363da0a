"""What pawns can do in any sol: the built-in actions, option by option, and the mission's."""

from collections.abc import Iterator
from dataclasses import dataclass

from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.entries import Effects, PawnAction
from martians_sim.games.first_martians.scenario.house_rules import (
    BUILT_IN_ACTIONS,
    WITH_OPTIONS,
    BuiltInAction,
)
from martians_sim.games.first_martians.scenario.model import Mission

_WORK = {"explore": Work.EXPLORE, "plant": Work.PLANT, "restart": Work.RESTART}


@dataclass(frozen=True)
class Option:
    name: str
    """The action's name or, for a response, its card's."""
    option: str
    """Which of a built-in action's options this is, if it has several."""
    type: str | None
    work: Work
    task: PawnAction
    cargo: int = 0


def standing_options(mission: Mission) -> Iterator[Option]:
    for name, built_in in mission.rules.actions:
        if not built_in.drop:
            yield from _options_of(name, built_in)
    for action in mission.actions:
        yield Option(action.name, "", action.type, Work.PLAIN, action)


def _options_of(name: str, action: BuiltInAction) -> Iterator[Option]:
    if name == "gather":
        cargo = max(0, action.effects.amounts.get("samples", 0))
        yield Option(name, "", name, Work.GATHER, _with(action, {"samples": 0}), cargo)
        return
    if name not in WITH_OPTIONS:
        yield Option(name, "", name, _WORK.get(name, Work.PLAIN), action)
        return

    # The usual effects are alternatives. Any that a scenario adds come with each of them.
    none_taken = dict.fromkeys(BUILT_IN_ACTIONS[name]["effects"], 0)
    work = Work.IMPROVE if name == "build" else Work.PLAIN
    for option in none_taken:
        if amount := action.effects.amounts.get(option):
            yield Option(name, option, name, work, _with(action, none_taken | {option: amount}))
    if name == "build":
        plain = _with(action, none_taken)
        no_spare = plain.model_copy(update={"cost": action.cost | {"spare_parts": 0}})
        yield Option(name, "repair", name, Work.REPAIR, plain)
        yield Option(name, "strip", name, Work.STRIP, no_spare)
        yield Option(name, "unblock", name, Work.UNBLOCK, no_spare)


def _with(action: BuiltInAction, amounts: dict[str, int]) -> BuiltInAction:
    effects: Effects = action.effects.model_copy(update=amounts)
    return action.model_copy(update={"effects": effects})
