"""What pawns can do in any sol: the built-in actions, option by option, and the mission's."""

from collections.abc import Iterator
from dataclasses import dataclass

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.base import Base, quantities_of
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    Effects,
    PawnAction,
    Repeatable,
)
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
    helps: str | None = None
    """The type of action to which a skill gives a reroll or a pawn."""

    @property
    def title(self) -> str:
        """A built-in action's name is capitalised, and a designer's is kept."""
        return self.name.title() if self.name == self.type else self.name

    @property
    def is_skill(self) -> bool:
        return self.work >= Work.SKILL

    @property
    def facility(self) -> str | None:
        return self.task.facility or (ACTION_TYPES[self.type][0] if self.type else None)


def permanent_options(mission: Mission) -> Iterator[Option]:
    """Every action but responses, then the skills. Those of roles not in play are left out."""
    for name, built_in in mission.rules.actions:
        if not built_in.drop and mission.seat_of(built_in.seat) != hub.NOBODY:
            yield from _options_of(name, built_in, mission.base)
    for action in mission.actions:
        if mission.seat_of(action.seat) != hub.NOBODY:
            yield Option(action.name, "", action.type, Work.PLAIN, action)
    for skill in mission.skills:
        if mission.seat_of(skill.role) != hub.NOBODY:
            keys = {key: value for key, value in skill if key in Repeatable.model_fields}
            task = Repeatable.model_construct(**keys, pawns=0, seat=skill.role)
            work = Work.REROLL if skill.reroll else Work.EXTRA_PAWN if skill.pawn else Work.SKILL
            yield Option(skill.name, "", None, work, task, helps=skill.reroll or skill.pawn)


def _options_of(name: str, action: BuiltInAction, base: Base) -> Iterator[Option]:
    if name == "gather":
        cargo = max(0, action.effects.amounts.get("samples", 0))
        yield Option(name, "", name, Work.GATHER, _with(action, {"samples": 0}), cargo)
        return
    if name not in WITH_OPTIONS:
        for option in ["", *base.farms[1:]] if name == "plant" else [""]:
            yield Option(name, option, name, _WORK.get(name, Work.PLAIN), action)
        return

    # The usual effects are alternatives. Any that a scenario adds come with each of them.
    none_taken = dict.fromkeys(BUILT_IN_ACTIONS[name]["effects"], 0)
    amounts = action.effects.amounts
    for row in base.added:
        if name == "build" and row.like in hub.MAKERS:  # improved like the HUB's own
            own, usual = (quantities_of(each)[0] for each in (row, hub.ROWS[hub.LIKES[row.like]]))
            none_taken[own], amounts = 0, {own: amounts.get(usual, 0)} | amounts
    work = Work.IMPROVE if name == "build" else Work.PLAIN
    for option in none_taken:
        if amount := amounts.get(option):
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
