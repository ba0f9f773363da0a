"""Checks that a position could arise in play. Each error names the rule that it breaks."""

from collections import Counter
from collections.abc import Iterable, Iterator

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.declarations import Skill
from martians_sim.games.first_martians.scenario.entries import Card, Event, Objective
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import ONLY_TEMPORARY, holds_tiles
from martians_sim.games.first_martians.scenario.position import Position, Waiting
from martians_sim.phrases import Key, Term, phrase
from martians_sim.words import counted, listed, match, suggestion


def review_position(mission: Mission, position: Position) -> Iterator[Finding]:
    if position.sol > mission.sols:
        yield _at("sol", f"comes after the last sol, which is {mission.sols} (C2).")
        return
    if (position.first_player or 1) > mission.astronauts:
        yield _at("first_player", f"is an empty seat: {_crew(mission)} (C1).")
    for check in (_objectives, _discards, _pending, _lasting, _times, _tiles):
        yield from check(mission, position)
    yield from _unknown("skills_used", position.skills_used, mission.skills, "skill")
    if position.skills_used and position.phase == "event":
        yield _at("skills_used", "must be empty at the start of a sol, when all are ready (X6).")
    for key in position.bay_tokens:
        if mission.base.row(key).like != "working_bay":
            yield _at("bay_tokens", Term(key) + " is no Working Bay, and gets no token (P19).")


def _at(path: str | KeyPath, message: str) -> Finding:
    return Finding(("position", *((path,) if isinstance(path, str) else path)), message)


def _crew(mission: Mission) -> str:
    return f"the crew has {counted(mission.astronauts, 'astronaut')}"


def _unknown(
    path: str | KeyPath,
    names: Iterable[str],
    entries: Iterable[Card | Objective | Skill],
    noun: str,
) -> Iterator[Finding]:
    known = [entry.name for entry in entries]
    for name in dict.fromkeys(names):
        if not match(name, known):
            yield _at(path, f'there is no {noun} "{name}". {suggestion(name, known)}')


def goals(mission: Mission, names: Iterable[str]) -> list[Objective]:
    return [goal for goal in mission.objectives if match(goal.name, names)]


def missed(mission: Mission, position: Position) -> list[Objective]:
    reached = goals(mission, [*position.objectives_met, *position.objectives_lapsed])
    late = (g for g in mission.objectives if (g.by_sol or limits.SOLS) < position.sol)
    return [*goals(mission, position.objectives_missed), *(g for g in late if g not in reached)]


def _objectives(mission: Mission, position: Position) -> Iterator[Finding]:
    keys = ("objectives_met", "objectives_lapsed", "objectives_missed")
    for key in keys:
        yield from _unknown(key, getattr(position, key), mission.objectives, "objective")
    met, lapsed, given_up = (goals(mission, getattr(position, key)) for key in keys)
    for goal in lapsed:
        if goal in met or not goal.keep:
            stays = '"{}" stays met, or is among {} too (C2).'
            yield _at(keys[1], phrase(stays, goal.name, Key(keys[0])))
    for goal in given_up:
        if goal in met or (goal.by_sol or limits.SOLS) >= position.sol:
            yield _at(keys[2], f'"{goal.name}" is met, or has no deadline that has passed (C2).')
            return
    late = missed(mission, position)
    if all(any(goal in late for goal in way) for way in mission.ways_to_win):
        names = listed(dict.fromkeys(f'"{goal.name}"' for goal in late if not goal.optional))
        message = f"is past the deadline of {names}, so the game was lost (C2). " + phrase(
            "If it was met, add it to {}.", Key(keys[0])
        )
        yield Finding(("position", "sol"), message, (("position", keys[0]),))
    elif mission.threshold is None and any(
        way and all(g in met for g in way) for way in mission.ways_to_win
    ):
        message = "holds all that is needed, so the game was won at the last Clean-up (C2)."
        yield _at(keys[0], message)


def _too_many(
    path: KeyPath, names: Iterable[str], cards: list[Card], rule: str
) -> Iterator[Finding]:
    copies = {card.name: card.copies for card in cards}
    for name, count in Counter(match(each, copies) for each in names).items():
        if name and count > copies[name]:
            has = counted(copies[name], "copy", "copies")
            yield _at(path, f'names "{name}" {count} times, and its deck has {has} ({rule}).')


def _discards(mission: Mission, position: Position) -> Iterator[Finding]:
    for typed, names in position.discards.items():
        path, deck = ("discards", typed), match(typed, mission.deck_names)
        if deck is None:
            yield _at(path, "there is no such deck. " + suggestion(typed, mission.decks))
        elif deck in mission.stacks:
            yield _at(path, "a ring's tiles are not discarded. List them with the map (R8).")
        elif holds_tiles(deck):
            yield _at(path, "a tile that is discarded goes back into its stack (A9).")
        else:
            yield from _unknown(path, names, mission.decks.get(deck, []), "card")
            yield from _too_many(path, names, mission.decks.get(deck, []), "H7")


def sources(mission: Mission, waiting: Waiting) -> list[tuple[str, Event | Card]]:
    """The events and cards that a `pending` item could name, each with its deck or "events"."""
    return [
        (deck, entry)
        for deck, entry in _with_follow_ups(mission)
        if match(waiting.name, [entry.name]) and match(waiting.deck or deck, [deck])
    ]


def _with_follow_ups(mission: Mission) -> Iterator[tuple[str, Event | Card]]:
    lists: list[tuple[str, Iterable[Event | Card]]] = [
        ("events", mission.events),
        *mission.decks.items(),
        ("places", mission.map.places if mission.map else []),
    ]
    return ((deck, e) for deck, entries in lists for e in entries if e.later or e.response)


def _pending(mission: Mission, position: Position) -> Iterator[Finding]:
    is_under_way = position.phase == "action"
    for index, waiting in enumerate(position.pending):
        path, found = ("pending", index), sources(mission, waiting)
        if not found:
            known = (entry.name for _, entry in _with_follow_ups(mission))
            hint = suggestion(waiting.name, known)
            message = phrase("no such event or card has a `later` or a response (E2). {}", hint)
            yield _at((*path, "name"), message)
            continue
        entry, first = found[0][1], position.sol + is_under_way
        if len(found) > 1:
            decks = listed(deck for deck, _ in found)
            yield _at((*path, "name"), phrase("is in {}. Say which, with `deck`.", decks))
        elif not first <= waiting.due < first + entry.delay:
            sols = listed(dict.fromkeys((first, first + entry.delay - 1)), "to")
            delay = counted(entry.delay, "sol")
            yield _at((*path, "due"), f"must be sol {sols}: it comes {delay} after its card (E2).")
        elif (waiting.seat or 1) > mission.astronauts:
            yield _at((*path, "seat"), f"is an empty seat: {_crew(mission)} (E2).")
        elif waiting.seat is None and mission.seat_of(entry.seat) < hub.NONE:
            yield _at(
                (*path, "name"), phrase("picks an astronaut. Say whom it struck, with `seat` (E2).")
            )


def _lasting(mission: Mission, position: Position) -> Iterator[Finding]:
    for index, change in enumerate(position.lasting):
        path = ("lasting", index)
        if change.quantity not in mission.base.may_last:
            message = ONLY_TEMPORARY + " (E1)."
            yield _at((*path, "quantity"), message)
        if change.until < position.sol - (position.phase == "event"):
            yield _at((*path, "until"), "is past, so the change has been undone (E1).")
        if change.seat > mission.astronauts:
            yield _at((*path, "seat"), f"is an empty seat: {_crew(mission)} (E1).")
    if sum(change.until < mission.sols for change in position.lasting) > limits.LASTING:
        yield _at("lasting", f"is longer than the limit of {limits.LASTING}.")


def _times(mission: Mission, position: Position) -> Iterator[Finding]:
    actions = {**dict(mission.rules.actions), **{each.name: each for each in mission.actions}}
    events = {each.name: each for each in mission.events}
    skills = {each.name: each for each in mission.skills}
    kinds = (("events", events, "E1"), ("actions", actions, "A1"), ("skills", skills, "X6"))
    for key, entries, rule in kinds:
        most = {name: entry.times for name, entry in entries.items() if entry.times}
        for typed, uses in getattr(position.times, key).items():
            path = ("times", key, typed)
            if not (name := match(typed, most)):
                yield _at(
                    path, phrase("none of that name has `times`. {}", suggestion(typed, most))
                )
            elif uses > most[name]:
                yield _at(path, phrase("must be at most its `times`, {} ({}).", most[name], rule))


def _tiles(mission: Mission, position: Position) -> Iterator[Finding]:
    seen = set()
    for index, tile in enumerate(position.face_up):
        key = f"{tile.resource}_tiles"
        if tile.facility not in getattr(mission.start, key) or (key, tile.facility) in seen:
            message = phrase("has no such tile to turn over: see {} (P5, A9).", Key(f"start.{key}"))
            yield Finding(("position", "face_up", index, "facility"), message, (("start", key),))
        seen.add((key, tile.facility))
        if tile.name:
            fronts = mission.decks.get(key, [])
            yield from _unknown(("face_up", index, "name"), [tile.name], fronts, "tile")
    for resource in hub.RESOURCES:
        names = [tile.name for tile in position.face_up if tile.name and tile.resource == resource]
        yield from _too_many(("face_up",), names, mission.decks.get(f"{resource}_tiles", []), "A9")
