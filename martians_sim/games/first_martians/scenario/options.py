"""What pawns can do in any sol: the built-in actions, option by option, and the mission's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, TypeVar

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.base import quantities_of
from martians_sim.games.first_martians.scenario.declarations import Upgrade
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    Action,
    PawnAction,
    Repeatable,
)
from martians_sim.games.first_martians.scenario.house_rules import (
    BUILT_IN_ACTIONS,
    WITH_OPTIONS,
    BuiltInAction,
)
from martians_sim.games.first_martians.scenario.model import Mission

Task = TypeVar("Task", bound=PawnAction)
UNBLOCK_SCORPIO = "unblock Scorpio"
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
    installs: bool = False
    """Whether it is the Build that installs the upgrade of its name."""
    edited_by: tuple[str, ...] = ()
    """The upgrades that edit its action, which has a version for each set of them."""
    upgrades: tuple[str, ...] = ()
    """Those whose edits this version has."""

    @property
    def title(self) -> str:
        """A built-in action's name is capitalised, and a designer's is kept."""
        return self.name.title() if self.name == self.type else self.name

    @property
    def is_skill(self) -> bool:
        return self.work >= Work.SKILL

    @property
    def unblocks(self) -> int:
        """The rover that it unblocks, if that is its work."""
        return hub.SCORPIO if self.option == UNBLOCK_SCORPIO else hub.FROGGY

    @property
    def facility(self) -> str | None:
        return self.task.facility or (ACTION_TYPES[self.type][0] if self.type else None)


def permanent_options(mission: Mission) -> Iterator[Option]:
    """Every action but responses, then the skills. Those of roles not in play are left out."""
    actions = [
        *((n, a) for n, a in mission.rules.actions if not a.drop),
        *((a.name, a) for a in mission.actions),
    ]
    for name, action in actions:
        yield from _versions(mission, name, action)
    for upgrade in mission.upgrades:
        if mission.seat_of(upgrade.seat) != hub.NOBODY:
            keys = {key: value for key, value in upgrade if key in PawnAction.model_fields}
            task = Repeatable.model_construct(**keys).model_copy(update={"facility": None})
            yield Option(upgrade.name, "", "build", Work.PLAIN, task, installs=True)
    for skill in mission.skills:
        if mission.seat_of(skill.role) != hub.NOBODY:
            keys = {key: value for key, value in skill if key in Repeatable.model_fields}
            task = Repeatable.model_construct(**keys, pawns=0, seat=skill.role)
            work = Work.REROLL if skill.reroll else Work.EXTRA_PAWN if skill.pawn else Work.SKILL
            yield Option(skill.name, "", None, work, task, helps=skill.reroll or skill.pawn)


def _versions(mission: Mission, name: str, action: Action | BuiltInAction) -> Iterator[Option]:
    """An action's options, once for each set of the upgrades that edit it."""
    edits = {
        each.name: each.edit.actions[name] for each in mission.upgrades if name in each.edit.actions
    }
    for count in range(len(edits) + 1):
        for upgrades in combinations(edits, count):
            task = action
            for upgrade in upgrades:
                task = _edited(task, edits[upgrade])
            if mission.seat_of(task.seat) != hub.NOBODY:
                options = _options_of(name, task, mission)
                yield from (replace(o, edited_by=(*edits,), upgrades=upgrades) for o in options)


def edits_in_full(mission: Mission, upgrade: Upgrade) -> dict[str, Any]:
    """An upgrade's edits, with the action's own value for each key that they leave out."""
    actions = {**dict(mission.rules.actions), **{each.name: each for each in mission.actions}}
    keys = {*Repeatable.model_fields} - {"times"}
    return {
        name: _edited(actions[name], edit).model_dump(include=keys, exclude_none=True)
        for name, edit in upgrade.edit.actions.items()
    }


def _edited(task: Task, edit: Repeatable) -> Task:
    """Tables merge key by key and anything else replaces, as under [edit]."""
    changes = {key: getattr(edit, key) for key in edit.model_fields_set}
    for key, new in changes.items():
        if isinstance(new, Effects):
            changes[key] = getattr(task, key).merged(new)
        elif isinstance(new, dict):
            changes[key] = getattr(task, key) | new
    return task.model_copy(update=changes)


def _options_of(name: str, action: Action | BuiltInAction, mission: Mission) -> Iterator[Option]:
    if isinstance(action, Action):
        yield Option(name, "", action.type, Work.PLAIN, action)
        return
    if name == "gather":
        cargo = max(0, action.effects.amounts.get("samples", 0))
        for kind in ("", *mission.sample_kinds[1:]):
            yield Option(name, kind, name, Work.GATHER, _with(action, {"samples": 0}), cargo)
        return
    if name == "explore" and mission.map and action.effects.draw == "region":
        tile_only = action.effects.model_copy(update={"draw": None})  # R8
        action = action.model_copy(update={"effects": tile_only})
    if name not in WITH_OPTIONS:
        for option in ["", *mission.base.farms[1:]] if name == "plant" else [""]:
            yield Option(name, option, name, _WORK.get(name, Work.PLAIN), action)
    else:
        yield from _alternatives(name, action, mission)


def _alternatives(name: str, action: BuiltInAction, mission: Mission) -> Iterator[Option]:
    """The usual effects are alternatives. Any that a scenario adds come with each of them."""
    none_taken = dict.fromkeys(BUILT_IN_ACTIONS[name]["effects"], 0)
    amounts = action.effects.amounts
    for row in mission.base.added:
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
        if mission.may_block_scorpio:
            yield Option(name, UNBLOCK_SCORPIO, name, Work.UNBLOCK, no_spare)


def _with(action: BuiltInAction, amounts: Mapping[str, int]) -> BuiltInAction:
    return action.model_copy(update={"effects": action.effects.with_amounts(amounts)})
