"""Checks a recorded position, and names each rule that it breaks."""

from collections import Counter
from collections.abc import Iterator

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding, duplicate_names
from martians_sim.games.terraforming_mars.referee import history
from martians_sim.games.terraforming_mars.referee.position import (
    Tile,
    cards_by_name,
    position,
    tiles_of,
)
from martians_sim.games.terraforming_mars.rules import terms
from martians_sim.games.terraforming_mars.rules.board import AROUND, NAMES, Map
from martians_sim.games.terraforming_mars.rules.scoring import award_measure, milestone_measure
from martians_sim.games.terraforming_mars.rules.state import State
from martians_sim.games.terraforming_mars.scenario.model import Setting
from martians_sim.games.terraforming_mars.scenario.record import Record, space_of
from martians_sim.words import canonical, counted, suggestion

_PLAYERS: KeyPath = ("record", "players")
_MEASURED_BY = {
    "terraformer": ("TR", "tr"),
    "mayor": ("cities", "cities"),
    "gardener": ("greeneries", "greeneries"),
    "builder": ("building tags", "tags"),
}
_AWARD_KEYS = {
    "banker": ("mc_production",),
    "thermalist": ("heat",),
    "miner": ("steel", "titanium"),
}
_NEUTRAL_TILES = 2


def review(spec: Setting, record: Record) -> Iterator[Finding]:
    state = position(spec, record)
    yield from _parameters(state, record)
    yield from _tiles(state.board.map, record)
    yield from _players(spec, record)
    yield from _cards(spec, record)
    yield from _solo_or_not(record)
    yield from history.review(state, record)
    if not state.book.is_solo:
        yield from _milestones(spec, state, record)
        yield from _awards(state, record)


def advise(spec: Setting, record: Record) -> Iterator[Finding]:
    state = position(spec, record)
    book = state.book
    moved = zip(state.levels, book.start_levels, terms.STEP_SIZES, strict=True)
    steps = sum((level - start) // step_size for level, start, step_size in moved)
    gained = sum(player.tr - book.start_tr for player in state.players)
    if gained < steps:
        message = f"{counted(steps, 'step')} of terraforming give as much TR, but the players "
        yield Finding(_PLAYERS, message + f"have gained only {gained}. [TM-9]")
    for index, award in enumerate(record.awards):
        if award not in _AWARD_KEYS and not any(award_measure(p, award) for p in state.players):
            needs = "tiles" if award == "landlord" else "science tags, as in tags.science = 3"
            yield Finding(("record", "awards", index), f"all tie at 0, as nobody has any {needs}.")
    yield from history.advise(state)


def _parameters(state: State, record: Record) -> Iterator[Finding]:
    book = state.book
    for name, level, low, high in zip(
        terms.PARAMETERS, state.levels, book.start_levels, book.goals, strict=True
    ):
        if name == "oceans" and level > high:
            message = f"there are only {counted(high, 'ocean tile')}, not {level}. [TM-9]"
            yield Finding(("record", name), message)
        elif not low <= level <= high and getattr(record, name) is not None:
            yield Finding(("record", name), f"runs from {low} to {high}, not to {level}. [TM-9]")


def _tiles(ground: Map, record: Record) -> Iterator[Finding]:
    excepted = set(map(space_of, record.exceptions))
    placed: dict[int, Tile] = {}
    for tile in tiles_of(record):
        name = NAMES[tile.space]
        if other := placed.get(tile.space):
            message = f"{name} already holds {terms.TILE_WORDS[other.kind]}: one tile to a space."
            yield Finding(tile.path, f"{message} [TM-13]")
            continue
        placed[tile.space] = tile
        if tile.space in excepted:
            continue
        cities = [s for s in AROUND[tile.space] if s in placed and placed[s].kind == terms.CITY]
        if fault := _fault(ground, tile, [space for space in cities if space not in excepted]):
            hint = "If a card allowed it, list the space under record.exceptions."
            yield Finding(tile.path, f"{fault} {hint}", (("record", "exceptions"), ("map",)))


def _fault(ground: Map, tile: Tile, cities_beside: list[int]) -> str:
    name, is_ocean_space = NAMES[tile.space], ground.ocean >> tile.space & 1
    if tile.kind == terms.OCEAN:
        return "" if is_ocean_space else f"{name} is land, and oceans go on ocean spaces. [TM-12]"
    if is_ocean_space:
        return f"{name} is an ocean space, which takes no other tile. [TM-13]"
    if tile.kind != terms.CITY:
        is_reserved = ground.reserved >> tile.space & 1
        return f"{name} is reserved for a card's city. [TM-13]" if is_reserved else ""
    if cities_beside:
        return f"the city on {name} touches the city on {NAMES[cities_beside[0]]}. [TM-12]"
    return ""


def _players(spec: Setting, record: Record) -> Iterator[Finding]:
    yield from duplicate_names(_PLAYERS, record.players, "player")
    floor = spec.rules.lowest_mc_production
    for seat, player in enumerate(record.players):
        if (player.mc_production or 0) < floor:
            yield Finding((*_PLAYERS, seat, "mc_production"), f"cannot be below {floor}. [TM-8]")


def _cards(spec: Setting, record: Record) -> Iterator[Finding]:
    cards, seen = cards_by_name(spec), Counter[str]()
    for seat, player in enumerate(record.players):
        here, in_list = (*_PLAYERS, seat), set(map(canonical, player.cards))
        named: list[tuple[KeyPath, str]]
        named = [((*here, "cards", index), name) for index, name in enumerate(player.cards)]
        named += [((*here, "resources", name), name) for name in player.resources]
        for path, name in named:
            key, is_holding = canonical(name), path[-2] == "resources"
            seen[key] += not (is_holding and key in in_list)
            if key == canonical(terms.BEGINNER) and not is_holding:
                continue
            if (card := cards.get(key)) is None:
                hint = suggestion(name, (each.name for each in cards.values()))
                message = f'no card is named "{name}". {hint} Or add its points to card_vp.'
            elif is_holding and not card.holds:
                message = f'"{card.name}" holds no resources. [TM-31]'
            elif seen[key] > getattr(card, "copies", 1):
                message = f'"{card.name}" is played more often than the deck has it. [TM-19]'
            else:
                continue
            yield Finding(path, message, (("decks",),))


def _solo_or_not(record: Record) -> Iterator[Finding]:
    is_solo = len(record.players) == 1
    for key in ("neutral_cities", "neutral_greeneries"):
        if getattr(record, key) and not is_solo:
            message = "only a solo game has neutral tiles. [TM-27]"
            yield Finding(("record", key), message, (_PLAYERS,))
        elif len(getattr(record, key)) > _NEUTRAL_TILES:
            yield Finding(("record", key), "the neutral player has only two. [TM-27]")
    if is_solo and record.awards:
        yield Finding(("record", "awards"), "a solo game has no awards. [TM-26]", (_PLAYERS,))
    if is_solo and record.players[0].milestones:
        message = "a solo game has no milestones. [TM-26]"
        yield Finding((*_PLAYERS, 0, "milestones"), message, (_PLAYERS,))


def _milestones(spec: Setting, state: State, record: Record) -> Iterator[Finding]:
    owners: dict[str, str] = {}
    for seat, typed in enumerate(record.players):
        for index, name in enumerate(typed.milestones):
            path = (*_PLAYERS, seat, "milestones", index)
            if name in owners:
                yield Finding(path, f"{owners[name]} has already claimed {name.title()}. [TM-16]")
                continue
            owners[name] = typed.name
            if len(owners) > spec.milestones.limit:
                most = counted(spec.milestones.limit, "milestone")
                yield Finding(path, f"only {most} can be claimed in a game. [TM-16]")
            least = getattr(spec.milestones, name)
            reached = milestone_measure(state.players[seat], name, least)
            if reached < least and _never_fell(spec, name, typed.tags.model_fields_set):
                noun, key = _MEASURED_BY[name]
                message = f"{name.title()} takes {least} {noun}, and {typed.name} has {reached}."
                yield Finding(path, f"{message} [TM-16]", ((*_PLAYERS, seat, key),))


def _never_fell(spec: Setting, milestone: str, tags_given: set[str]) -> bool:
    """Whether the record shows the highest that a milestone's measure has ever been."""
    if milestone == "terraformer":
        return not any(part.tr < 0 for _, card in spec.cards() for _, part in card.parts())
    return milestone != "builder" or "building" in tags_given


def _awards(state: State, record: Record) -> Iterator[Finding]:
    most = len(state.book.awards.costs)
    for index, award in enumerate(record.awards):
        path, keys = ("record", "awards", index), _AWARD_KEYS.get(award, ())
        if award in record.awards[:index]:
            yield Finding(path, f"{award.title()} can be funded only once. [TM-17]")
        elif len(set(record.awards[: index + 1])) > most:
            yield Finding(path, f"only {counted(most, 'award')} can be funded in a game. [TM-17]")
        elif keys and all(getattr(each, key) is None for each in record.players for key in keys):
            message = f"{award.title()} needs each player's {' and '.join(keys)}. [TM-17]"
            yield Finding(path, message, (_PLAYERS,))
