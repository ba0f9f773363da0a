"""Converts a record into a game state, so that the simulator's own code can score it."""

from collections.abc import Iterator
from dataclasses import dataclass

from martians_sim.files.tree import KeyPath
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.games.terraforming_mars.narration import MAP_KEY, drawn_map, shortfall
from martians_sim.games.terraforming_mars.rules import terms
from martians_sim.games.terraforming_mars.rules.scoring import scores
from martians_sim.games.terraforming_mars.rules.state import Player, State
from martians_sim.games.terraforming_mars.scenario.cards import Prelude
from martians_sim.games.terraforming_mars.scenario.lowering import card_from, rulebook
from martians_sim.games.terraforming_mars.scenario.model import Setting
from martians_sim.games.terraforming_mars.scenario.record import Record, RecordedPlayer, space_of
from martians_sim.words import canonical

_OWNED = {"cities": terms.CITY, "greeneries": terms.GREENERY, "special_tiles": terms.SPECIAL}
_UNOWNED = {
    "oceans": terms.OCEAN,
    "neutral_cities": terms.CITY,
    "neutral_greeneries": terms.GREENERY,
}


@dataclass(frozen=True)
class Tile:
    path: KeyPath
    kind: int
    space: int
    seat: int | None = None


def tiles_of(record: Record) -> Iterator[Tile]:
    for key, kind in _UNOWNED.items():
        for index, place in enumerate(getattr(record, key) or ()):
            yield Tile(("record", key, index), kind, space_of(place))
    for seat, player in enumerate(record.players):
        for key, kind in _OWNED.items():
            for index, place in enumerate(getattr(player, key)):
                yield Tile(("record", "players", seat, key, index), kind, space_of(place), seat)


def cards_by_name(spec: Setting) -> dict[str, Prelude]:
    return {canonical(card.name): card for _, card in spec.cards()}


def position(spec: Setting, record: Record) -> State:
    """The recorded state. Unknown cards are skipped, because `review` reports them."""
    state = State.opening(rulebook(spec.model_copy(update={"players": len(record.players)})))
    oceans = None if record.oceans is None else len(record.oceans)
    levels = zip((record.temperature, record.oxygen, oceans), state.book.goals, strict=True)
    state.levels = [goal if level is None else level for level, goal in levels]
    state.awards = list(record.awards)
    cards = cards_by_name(spec)
    for player, typed in zip(state.players, record.players, strict=True):
        _fill_in(player, typed, cards)
        state.milestones |= dict.fromkeys(typed.milestones, player)
    for tile in tiles_of(record):
        state.board.put(tile.kind, tile.space)
        if tile.seat is not None:
            state.players[tile.seat].own(tile.kind, tile.space)
    return state


def _fill_in(player: Player, typed: RecordedPlayer, cards: dict[str, Prelude]) -> None:
    player.name, player.tr, player.unlisted_vp = typed.name, typed.tr, typed.card_vp
    for resource, name in enumerate(terms.RESOURCES):
        player.stock[resource] = getattr(typed, name, None) or 0
    player.production[terms.MC] = typed.mc_production or 0
    player.counts[terms.CITY] = typed.off_map_cities
    held = {canonical(name): amount for name, amount in typed.resources.items()}
    for name in played_cards(typed):
        if name in cards:
            card = card_from(cards[name])
            player.lay(card).resources = held.pop(name, 0)
            player.turn_event_face_down(card)
    for tag, count in typed.tags.model_dump(exclude_unset=True).items():
        player.counts[terms.TAGS.index(tag)] = count


def played_cards(typed: RecordedPlayer) -> list[str]:
    """The names under `cards`, and any others that appear only under `resources`."""
    names = list(map(canonical, typed.cards))
    return names + [name for name in map(canonical, typed.resources) if name not in names]


def scoresheet(spec: Setting, record: Record) -> Scoresheet:
    state = position(spec, record)
    findings = []
    no_winner = _why_nobody_wins(state, record)
    if state.book.is_solo and not no_winner:
        findings.append("Mars is terraformed in time, so the solo game is won. [TM-26]")
    facts = dict(zip(terms.PARAMETERS, state.levels, strict=True))
    log = [f"The map ({MAP_KEY})", *drawn_map(state)] if state.board.taken else []
    return Scoresheet(
        "VP",
        scores(state),
        no_winner,
        log,
        findings,
        {**facts, "terraformed": state.is_terraformed},
    )


def _why_nobody_wins(state: State, record: Record) -> str:
    last, generation = state.book.generations, record.generation or state.book.generations
    if state.book.is_solo and generation > last:
        late = f"The solo game is lost: it ends with generation {last}, not {generation}. [TM-26]"
        return late + " If it had no preludes, set preludes = false." * bool(state.book.preludes)
    if state.is_terraformed:
        return ""
    if state.book.is_solo and generation == last:
        return f"The solo game is lost: Mars is {shortfall(state)}. [TM-26]"
    return f"The game is not over: Mars is {shortfall(state)}. [TM-23]"
