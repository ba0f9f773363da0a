"""Errors that involve more than one key. Each is reported at the key to correct."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding, duplicate_names
from martians_sim.games.on_mars.referee.contradictions import contradictions
from martians_sim.games.on_mars.referee.events import RecordError, follow
from martians_sim.games.on_mars.referee.limits import impossible
from martians_sim.games.on_mars.referee.notation import RESERVED
from martians_sim.games.on_mars.rules.holdings import Holdings, final_holdings
from martians_sim.games.on_mars.rules.state import Colony
from martians_sim.games.on_mars.rules.terms import BUILDING_NAMES, stem
from martians_sim.games.on_mars.scenario.model import OnMarsSpec, Player, Record
from martians_sim.games.on_mars.scenario.values import Rules
from martians_sim.words import counted, listed

_RULES: KeyPath = ("rules",)
_PLAYERS: KeyPath = ("record", "players")
_EVENT_KEYS = (_RULES, *(("record", key) for key in ("events", "rewards", "missions", "level")))


def review(spec: OnMarsSpec) -> Iterator[Finding]:
    """Check in stages, and stop at a stage with errors, since later stages depend on it."""
    rules, record = spec.rules, spec.record
    findings = [*_resting_on(_tables(rules), _RULES)]
    if record is None:
        yield from findings
        return
    if spec.players not in (None, len(record.players)):
        message = f"is {spec.players}, but the record has {len(record.players)}."
        yield Finding(("players",), message, (_PLAYERS,))
    findings += _resting_on(duplicate_names(_PLAYERS, record.players, "player"), _RULES)
    findings += _resting_on((*_tiles(record), *_missions(record, rules)), _RULES)
    if findings:
        yield from findings
        return
    try:
        colony = follow(record, rules)
    except RecordError as error:
        names = ((*_PLAYERS, seat, "name") for seat in range(len(record.players) + 1))
        yield from _resting_on(error.findings, *_EVENT_KEYS, *names)
    else:
        yield from _resting_on(_position(record, colony), *_EVENT_KEYS)


def _resting_on(findings: Iterable[Finding], *paths: KeyPath) -> Iterator[Finding]:
    return (replace(finding, depends_on=(*finding.depends_on, *paths)) for finding in findings)


def _tables(rules: Rules) -> Iterator[Finding]:
    limits, start, columns = rules.limits, rules.start, len(rules.tech)
    housed = min(limits.colonists, rules.capacity(limits.shelters))
    for key, most, noun in (("progress", limits.cubes, "cube"), ("housing", housed, "Colonist")):
        if len(getattr(rules, key)) < most:
            yield Finding(("rules", key), f"must give the OP for 1 to {counted(most, noun)}.")
    if len(rules.tech_room) != columns:
        message = f"must have an entry for each of the {columns} columns of rules.tech."
        yield Finding(("rules", "tech_room"), message)
    elif start.tech_column > columns or not rules.tech_room[start.tech_column - 1]:
        yield Finding(("rules", "start", "tech_column"), "must be a column with room for a tile.")
    for key, most in (
        ("bots", limits.bots),
        ("shelters", limits.shelters),
        ("crystals", rules.depot),
    ):
        if getattr(start, key) > most:
            yield Finding(
                ("rules", "start", key), f"is more than the {most} that a player can hold."
            )
    for key in ("progress_levels", "countdown_levels"):
        if 1 in getattr(rules, key):
            yield Finding(("rules", key), "cannot hold level 1: the colony starts there. [OM-2]")


def _tiles(record: Record) -> Iterator[Finding]:
    if record.events and record.rewards is None:
        example = '{ generator = "bots", water = "ships", greenhouse = "tech", oxygen = "mines" }'
        message = f"is missing. Events need the Reward tiles, as in {example}. [OM-5]"
        yield Finding(("record", "rewards"), message)
    columns: dict[str, str] = {}
    for kind, tile in record.rewards or ():
        if columns.setdefault(tile, kind) != kind:
            message = f"there is one {tile} tile, and {columns[tile]} has it. [OM-5]"
            yield Finding(("record", "rewards", kind), message)


def _missions(record: Record, rules: Rules) -> Iterator[Finding]:
    usual, path = rules.missions, ("record", "missions")
    if len(record.missions) > usual.in_play:
        message = f"lists {len(record.missions)}, but a game has {usual.in_play} Missions. [OM-11]"
        yield Finding(path, message)
    words: dict[str, str] = {}
    for word, mission in record.missions.items():
        if stem(word) in RESERVED:
            yield Finding((*path, word), "means something else in an event. Choose another word.")
        elif words.setdefault(stem(word), word) != word:
            yield Finding((*path, word), f"counts the same as {words[stem(word)]}. [OM-11]")
        for key, least, most in (
            ("target", usual.least_target, usual.most_target),
            ("crystals", usual.least_crystals, usual.most_crystals),
        ):
            if not least <= getattr(mission, key) <= most:
                message = f"must be from {least} to {most}, unless rules.missions says so. [OM-11]"
                yield Finding((*path, word, key), message)


def _position(record: Record, colony: Colony) -> Iterator[Finding]:
    rules, path = colony.rules, ("record", "level")
    level = colony.level if record.events else record.level or rules.top_level
    if level > rules.top_level:
        yield Finding(path, f"is {level}, but the top level is {rules.top_level}. [OM-7]")
    elif record.level not in (None, level):
        yield Finding(path, f"is {record.level}, but the events reach level {level}. [OM-7]")
    everyone = []
    for seat, (company, typed) in enumerate(zip(colony.companies, record.players, strict=True)):
        everyone.append(held := final_holdings(colony, company, typed, level))
        faults: dict[str, str] = {}
        for key, message in (
            *impossible(held, rules, level),
            *contradictions(colony, company, typed),
        ):
            faults.setdefault(_key_to_report(key, typed, held), message)
        for key, message in faults.items():
            yield Finding((*_PLAYERS, seat, key), message, _related_keys(seat, key))
    yield from _scientists(record, everyone)


def _key_to_report(key: str, typed: Player, held: Holdings) -> str:
    """The key to report. An error in an inferred `ships_taken` goes to the key it came from."""
    if key == "ships_taken" and typed.ships_taken is None:
        return "ships" if held.ships == held.ships_taken else "crystals"
    return key


def _related_keys(seat: int, key: str) -> tuple[KeyPath, ...]:
    other = {"colonists": "shelters", "contracts": "built", "unbuilt": "built"}.get(key, key)
    return ((*_PLAYERS, seat, other),)


def _scientists(record: Record, everyone: list[Holdings]) -> Iterator[Finding]:
    path = ("record", "advanced")
    on_mars = sum(count or 0 for _, count in record.advanced)
    built = sum(len(held.built) for held in everyone)
    is_complete = all(count is not None for _, count in record.advanced)
    if on_mars > built or (is_complete and on_mars < built):
        message = f"adds up to {on_mars}, but the players built {counted(built, 'Blueprint')}."
        yield Finding(path, f"{message} [OM-24]", (_PLAYERS,))
    owners: dict[frozenset[str], str] = {}
    for seat, held in enumerate(everyone):
        for index, kinds in enumerate(held.scientists):
            here = (*_PLAYERS, seat, "scientists", index)
            unknown = [kind for kind in kinds if getattr(record.advanced, kind) is None]
            if owner := owners.get(frozenset(kinds)):
                names = listed(BUILDING_NAMES[kind] for kind in kinds)
                yield Finding(here, f"there is one {names} Scientist, and {owner} has it. [OM-26]")
            elif unknown and on_mars < built:
                message = (
                    "say how many Advanced Buildings of this type are on Mars, whoever owns them: "
                    f"advanced.{unknown[0]} = 2, say, under [record]. [OM-24]"
                )
                yield Finding(here, message, (path,))
            owners.setdefault(frozenset(kinds), held.name)
