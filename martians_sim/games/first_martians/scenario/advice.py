"""Warnings about what is valid in a scenario but probably a mistake."""

from collections.abc import Iterator, Mapping
from itertools import starmap

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.base import standing
from martians_sim.games.first_martians.scenario.best_case import BestCase
from martians_sim.games.first_martians.scenario.conditions import Conditional, Conditions, flag
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    DEFAULT_DELAY,
    Action,
    Event,
    EventOrCard,
    Loss,
    Objective,
    PawnAction,
    Repeatable,
    Response,
    WithEffects,
)
from martians_sim.games.first_martians.scenario.map_advice import advise_on_map
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import ONLY_TEMPORARY, RANDOM
from martians_sim.phrases import Either, Key, Term, phrase
from martians_sim.words import nearest


def advise(mission: Mission, carried: Mapping[str, float] | None = None) -> Iterator[Finding]:
    """`carried` is as for `BestCase`."""
    if mission.position:  # what is met or out of reach by now is no mistake
        return
    for finding in _decided_at_set_up(mission):
        entry = getattr(mission, str(finding.path[0]))[finding.path[1]]
        if not (carried and {*entry.lowest, *entry.highest} & carried.keys()):
            yield finding
    reach = BestCase(mission, carried)
    yield from _out_of_reach(mission, reach)
    yield from _never_done(mission, reach)
    yield from advise_on_map(mission, reach)
    yield from _decks(mission)
    yield from _unused(mission, reach)
    for path, entry in mission.entries():
        yield from _timing(mission, path, entry)
        yield from _ignored(path, entry)
        yield from _free_parts(mission, path, entry)


def _holds_at_set_up(mission: Mission, entry: Objective | Loss) -> bool:
    seat = mission.seat_of(entry.seat)
    seats = range(mission.astronauts) if seat in (hub.EACH, hub.ANY) else [max(0, seat)]
    return seat != hub.NOBODY and (all if seat == hub.EACH else any)(
        _all_hold(mission, entry, each)
        and any(_all_hold(mission, one, each) for one in entry.any_of or [entry])
        for each in seats
    )


def _all_hold(mission: Mission, entry: Conditions, seat: int) -> bool:
    start, opening = mission.start, mission.opening(seat)
    opening |= {flag("found", t.name): 1 for t in mission.tiles if getattr(t, "explored", False)}
    out = {*start.broken, *start.oxygen_tiles, *start.energy_tiles}
    damaged = {name.partition(".")[0] for name in out}
    named = {name.partition(".")[0] for name in (*entry.working, *entry.repaired)}
    if out & {*entry.working} or damaged & {*entry.repaired} or named & {*mission.base.unraised}:
        return False
    return (
        {*entry.broken} <= {*mission.broken_at_first}
        and all(opening[name] >= level for name, level in entry.lowest.items())
        and all(opening[name] <= level for name, level in entry.highest.items())
    )


def _unused(mission: Mission, reach: BestCase) -> Iterator[Finding]:
    if max(mission.start.extra_pawns, default=0) > (most := limits.PAWNS_EACH - hub.PAWNS_EACH):
        message = (
            f"only {most} can be used, since nobody places more than {limits.PAWNS_EACH} pawns."
        )
        yield Finding(("start", "extra_pawns"), message)
    raised = {key for _, effects in mission.all_effects() for key in effects.raise_}
    for index, row in enumerate(mission.base.added):
        if not reach.totals[standing(row.key)] and row.key not in raised:
            how = Either(f'Add raise = "{row.key}" to', phrase("Choose it under `raise` in"))
            message = phrase("nothing raises this facility. {} some effects.", how)
            yield Finding(("facilities", index), message)
        if row.stands and row.key in raised:
            how = Either("Add standing = false", phrase("Switch off `standing`"))
            message = phrase("something raises this facility, but it stands already. {}.", how)
            yield Finding(("facilities", index), message)
    dropped = {name for name, action in mission.rules.actions if action.drop}
    for index, upgrade in enumerate(mission.upgrades):
        for name in sorted(dropped & upgrade.edit.actions.keys()):
            message = "has no effect, since that action is out of the game."
            yield Finding(("upgrades", index, "edit", "actions", name), message)
    for index, goal in enumerate(mission.objectives):
        if goal.route and goal.optional:
            yield Finding(("objectives", index, "route"), "has no effect on an optional objective.")
        elif goal.route and len(mission.routes) == 1:
            yield Finding(("objectives", index, "route"), "is the only route, so it is no choice.")
        if mission.seat_of(goal.seat) == hub.NOBODY and not goal.optional:
            yield Finding(("objectives", index, "seat"), "nobody in this crew has that role.")


def _decided_at_set_up(mission: Mission) -> Iterator[Finding]:
    for index, objective in enumerate(mission.objectives):
        others = [each for each in mission.mandatory if each is not objective]
        must_last = objective.keep and any(not _holds_at_set_up(mission, each) for each in others)
        if _holds_at_set_up(mission, objective) and not must_last:
            message = phrase(
                "this objective is already met at set-up. To make the crew hold it to the end, "
                "add {} to {}.",
                Either(f"sol = {mission.sols}", f"Sol {mission.sols}"),
                Key("at_least"),
            )
            yield Finding(("objectives", index), message)
    for index, loss in enumerate(mission.losses):
        if _holds_at_set_up(mission, loss):
            message = "this loss already holds at set-up, so the crew has one sol to avert it."
            yield Finding(("losses", index), message)


def _decks_drawn(mission: Mission) -> set[str]:
    drawn = {*hub.DECKS, *mission.stacks} - {"region", "adventure"}
    for path, entry in mission.entries():
        kind = path[-1] if path[:2] == ("rules", "actions") else getattr(entry, "type", None)
        kind = "build" if path[0] == "upgrades" else kind
        colour = ACTION_TYPES[str(kind)][1] if kind in ACTION_TYPES else None
        if colour and getattr(mission.rules.dice, colour)[-1]:
            drawn.add("adventure")
    draws = [(path, effects.draw) for path, effects in mission.all_effects() if effects.draw]
    replaced = (("rules", "actions", "explore", "effects"), "region")  # by laying a tile (R8)
    draws = [each for each in draws if not (mission.map and each == replaced)]
    while True:
        reached = {deck for path, deck in draws if path[0] != "decks" or path[1] in drawn}
        if reached <= drawn:
            return drawn
        drawn |= reached


def _endless_decks(mission: Mission) -> set[str]:
    dealt = {deck: [card for card in cards if card.copies] for deck, cards in mission.decks.items()}
    endless = {deck for deck, cards in dealt.items() if cards}
    while ending := {
        deck
        for deck in endless
        if any(card.has_conditions or card.effects.draw not in endless for card in dealt[deck])
    }:
        endless -= ending
    return endless


def _ignored(path: KeyPath, entry: Conditional) -> Iterator[Finding]:
    if isinstance(entry, EventOrCard) and not entry.later:
        if entry.later_chance < 1:
            yield Finding((*path, "later_chance"), phrase("has no effect without `later`."))
        if entry.delay != DEFAULT_DELAY and not entry.response:
            yield Finding(
                (*path, "delay"), phrase("has no effect without `later` or a `response`.")
            )
    is_once = isinstance(entry, Event) and len(entry.sols) == 1 and entry.seat != "each"
    if is_once and (getattr(entry, "times", None) or 1) > 1:
        yield Finding(
            (*path, "times"), phrase("has no effect, since `sol` lets it happen only once.")
        )
    if isinstance(entry, Repeatable) and entry.per_sol > (entry.times or entry.per_sol):
        yield Finding(
            (*path, "per_sol"), phrase("is never reached, since `times` is {}.", entry.times)
        )
    if (
        isinstance(entry, Action | Response)
        and "outdoors" in entry.model_fields_set
        and entry.outdoors != entry.is_outdoors(entry.type)
    ):
        what = "work with a rover or on the map" if entry.rover or entry.at else None
        message = phrase(
            "has no effect: {} is always outdoors (A4).", what or Term(str(entry.type))
        )
        yield Finding((*path, "outdoors"), message)
    is_sure = isinstance(entry, Action | Response) and not ACTION_TYPES[entry.type or "respond"][1]
    if is_sure and getattr(entry, "on_failure", None):
        message = phrase("has no effect: only an action whose `type` has dice can fail (A2).")
        yield Finding((*path, "on_failure"), message)


def _decks(mission: Mission) -> Iterator[Finding]:
    drawn = _decks_drawn(mission)
    for deck, cards in mission.decks.items():
        if cards and not any(card.copies for card in cards):
            yield Finding(("decks", deck), "every card has 0 copies, so this deck is empty.")
        if cards and deck not in drawn:
            how = Either(f'Add draw = "{deck}" to', phrase("Choose it under `draw` in"))
            message = phrase("the {} deck is never drawn. {} some effects.", Term(deck), how)
            if deck in hub.STACKS:
                add = Either("a [map]", "a map")
                message += phrase(" Or add {}, to make it a ring's stack of tiles.", add)
            elif deck == "region" and mission.map:
                message += " With a map, Explore lays a tile in its place (R8)."
            elif deck not in hub.DECKS and (meant := nearest(deck, hub.DECKS, cutoff=0.75)):
                message += phrase(' Or did you mean "{}"?', Term(meant))
            # Point at the last card: inherited cards come before the designer's own.
            yield Finding(("decks", deck, len(cards) - 1), message)
    for deck in sorted(_endless_decks(mission) & drawn):
        message = "every card of this deck draws another that does so too, for ever."
        yield Finding(("decks", deck), message)
    for path, effects in mission.all_effects():
        is_built_in = path[:2] == ("rules", "actions")
        if effects.draw and not is_built_in and not mission.decks.get(effects.draw):
            yield Finding((*path, "draw"), phrase("the {} deck has no cards.", Term(effects.draw)))


def _never_done(mission: Mission, reach: BestCase) -> Iterator[Finding]:
    for index, upgrade in enumerate(mission.upgrades):
        if not reach.totals[flag("installed", upgrade.name)]:
            why = "its conditions can never hold"
            if mission.seat_of(upgrade.seat) == hub.NOBODY:
                why = "nobody in this crew has the role that must install it"
            elif reach.can_hold(upgrade):
                why = "its cost or its pawns are more than the crew can ever have"
            yield Finding(("upgrades", index), f"nothing allows this upgrade: {why}.")
    for path, entry in mission.all_conditions():
        for key in ("done", "installed", "found"):
            for name in getattr(entry, key):
                if not reach.totals[flag(key, name)]:
                    yield Finding((*path, key), f'can never hold: "{name}" is out of reach.')


def _out_of_reach(mission: Mission, reach: BestCase) -> Iterator[Finding]:
    opening, bounds = mission.opening(), mission.bounds()
    for name, most in mission.tops.items():
        if not reach.totals[name]:
            yield Finding(("counters", name), f"nothing raises this counter from 0 to {most}.")
    for path, entry in mission.entries():
        if isinstance(entry, Action | Response) and not any(
            starmap(reach.has_pawns_for, reach.versions(path, entry))
        ):
            yield Finding((*path, "pawns"), "is more than the whole crew can place.")
    for path, conditions in mission.all_conditions():
        for name, level in conditions.at_most.items():
            if level < bounds[name][0]:
                message = phrase(
                    "can never hold: {} is never below {}.", Term(name), bounds[name][0]
                )
                yield Finding((*path, "at_most", name), message)
        for name, level in conditions.at_least.items():
            most = int(reach.totals[name])
            if level > bounds[name][1]:
                message = phrase("can never hold: {} stops at {}.", Term(name), bounds[name][1])
                yield Finding((*path, "at_least", name), message)
            elif level > most:
                why = phrase("at best, {} reaches {}", Term(name), most)
                if most == opening[name]:
                    why = phrase(
                        "nothing raises {} from {}, or nothing within reach", Term(name), most
                    )
                yield Finding((*path, "at_least", name), phrase("can never hold: {}.", why))


def _timing(mission: Mission, path: KeyPath, entry: Conditional) -> Iterator[Finding]:
    dates = {
        "sol": max(getattr(entry, "sols", ()), default=0),
        "by_sol": getattr(entry, "by_sol", 0),
    }
    for key, date in dates.items():
        if (date or 0) > mission.sols:
            yield Finding((*path, key), f"comes after the last sol, which is {mission.sols}.")
    if isinstance(entry, Objective) and entry.at_least.get("sol", 0) > (entry.by_sol or 999):
        yield Finding(
            (*path, "by_sol"),
            phrase("comes before {}, so it is always missed.", Key("at_least.sol")),
        )
    is_edit = path[0] == "upgrades" and "edit" in path  # its action has the effects
    if isinstance(entry, WithEffects) and entry.lasts and not is_edit:
        effects = [choice.effects for choice in getattr(entry, "choices", ())]
        effects += [each for _, each in entry if isinstance(each, Effects)]
        names = [name for each in effects for name in (*each.amounts, *each.set_)]
        if not any(name in mission.base.may_last for name in names):
            message = "has no effect: " + ONLY_TEMPORARY + "."
            yield Finding((*path, "lasts"), message)


def _free_parts(mission: Mission, path: KeyPath, entry: Conditional) -> Iterator[Finding]:
    """A crew can time a job that breaks a part so that the part is immune (P8)."""
    if not isinstance(entry, PawnAction):
        return
    for part in entry.effects.break_:
        facility = part.partition(".")[0]
        is_guarded = facility in (*entry.working, *entry.repaired, entry.facility, RANDOM)
        if not is_guarded and mission.base.row(facility).needs:
            message = phrase(
                "costs nothing while the {} is shut down, since its parts cannot break "
                'then (P8). To rule that out, add "{}" to {}.',
                Term(facility),
                Term(facility),
                Key("working"),
            )
            yield Finding((*path, "effects", "break"), message)
