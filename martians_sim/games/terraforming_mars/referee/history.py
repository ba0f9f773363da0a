"""Checks for positions whose parts are each legal, but which no game could have led to."""

from collections.abc import Iterator

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.terraforming_mars.referee.position import played_cards
from martians_sim.games.terraforming_mars.rules import terms
from martians_sim.games.terraforming_mars.rules.board import AROUND, NAMES, mask_of
from martians_sim.games.terraforming_mars.rules.cards import PLACE, RAISE, Card
from martians_sim.games.terraforming_mars.rules.state import Player, State
from martians_sim.games.terraforming_mars.scenario.record import Record, RecordedPlayer, space_of
from martians_sim.words import canonical, counted, listed

_PLAYERS: KeyPath = ("record", "players")
_RAISED_BY = (RAISE, terms.TEMPERATURE), (RAISE, terms.OXYGEN), (PLACE, terms.OCEAN)


def review(state: State, record: Record) -> Iterator[Finding]:
    yield from _steps_taken(state)
    yield from _room_for_oceans(state, record)
    if state.book.is_solo:
        yield from _neutral_tiles(state, record)
    for player, typed in zip(state.players, record.players, strict=True):
        yield from _opening_cards(state, player, typed)
        yield from _tags(player, typed)


def advise(state: State) -> Iterator[Finding]:
    """Warnings about what only a card from outside the scenario's decks could have allowed."""
    for player in state.players:
        path = (*_PLAYERS, player.seat, "cards")
        if len(_of_kind(player, "prelude")) > _preludes_kept(state):
            yield Finding(path, f"has a prelude more than the {_preludes_kept(state)} kept. [TM-4]")
        for card in (each.card for each in player.played):
            for parameter, level in card.requires.floors if card.requires else ():
                if state.levels[parameter] < level:
                    words = terms.LEVEL_WORDS[parameter].format(level)
                    yield Finding(path, f"{card} needs {words}, which was never reached. [TM-19]")


def _steps_taken(state: State) -> Iterator[Finding]:
    """A parameter must be at least as high as the tiles, bonuses and cards raised it."""
    book, rules = state.book, state.book.rules
    cards = [each.card for player in state.players for each in player.played]
    greeneries = sum(player.counts[terms.GREENERY] for player in state.players)

    def has_passed(parameter: int, mark: int) -> bool:
        return book.start_levels[parameter] < mark <= state.levels[parameter]

    others = (
        ("the oxygen bonus", has_passed(terms.OXYGEN, rules.temperature_bonus_at), "TM-10"),
        ("the players' greeneries", greeneries, "TM-12"),
        ("the temperature bonus", has_passed(terms.TEMPERATURE, rules.ocean_bonus_at), "TM-10"),
    )
    for parameter, (source, steps, rule) in enumerate(others):
        by_cards = sum(_guaranteed_steps(card, parameter) for card in cards)
        level, start = state.levels[parameter], book.start_levels[parameter]
        least = min(book.goals[parameter], start + (steps + by_cards) * terms.STEP_SIZES[parameter])
        if start <= level < least:
            sources = listed([source] * bool(steps) + ["the listed cards"] * bool(by_cards))
            reached = terms.LEVEL_WORDS[parameter].format(least)
            message = f"{sources} took Mars to {reached} at least, not {level}."
            path = ("record", terms.PARAMETERS[parameter])
            yield Finding(path, f"{message} [{rule if steps else 'TM-9'}]", (("record",),))


def _guaranteed_steps(card: Card, parameter: int) -> int:
    """The steps by which a card raises the parameter, whichever option its player chose."""
    return min(
        sum(step.amount for step in steps if step[:2] == _RAISED_BY[parameter])
        for steps in card.effect.options
    )


def _room_for_oceans(state: State, record: Record) -> Iterator[Finding]:
    """Oceans that are not listed need free ocean spaces, or empty land under `exceptions`."""
    board, excepted = state.board, mask_of(map(space_of, record.exceptions))
    room = ((board.map.ocean | excepted) & ~board.taken).bit_count()
    oceans = state.levels[terms.OCEANS]
    if record.oceans is None and room < oceans <= board.map.ocean.bit_count():
        message = (
            f"other tiles leave {counted(room, 'ocean space')}, too few for "
            f"{counted(oceans, 'ocean')}. [TM-13] List those placed under record.oceans."
        )
        yield Finding(("record", "exceptions") if excepted else _PLAYERS, message, (("record",),))


def _neutral_tiles(state: State, record: Record) -> Iterator[Finding]:
    """Neutral tiles are placed before any card is played, so `exceptions` never cover them."""
    ground, excepted = state.board.map, set(map(space_of, record.exceptions))
    for key in ("neutral_cities", "neutral_greeneries"):
        for index, space in enumerate(map(space_of, getattr(record, key))):
            is_reserved_city = key == "neutral_cities" and ground.reserved >> space & 1
            if is_reserved_city or (space in excepted and not ground.land >> space & 1):
                message = f"neutral tiles go on unreserved land, and {NAMES[space]} is not. [TM-27]"
                yield Finding(("record", key, index), message)
    cities, served = set(map(space_of, record.neutral_cities)), set[int]()
    for index, space in enumerate(map(space_of, record.neutral_greeneries[:2])):
        beside = cities.intersection(AROUND[space])
        served |= beside
        if not beside or len(served) <= index:
            message = f"the greenery on {NAMES[space]} needs a neutral city of its own beside it."
            path = ("record", "neutral_greeneries", index)
            yield Finding(path, f"{message} [TM-27]", (("record", "neutral_cities"),))
            return


def _of_kind(player: Player, kind: str) -> list[Card]:
    return [each.card for each in player.played if each.card.kind == kind]


def _preludes_kept(state: State) -> int:
    return state.book.start.preludes_kept if state.book.preludes else 0


def _opening_cards(state: State, player: Player, typed: RecordedPlayer) -> Iterator[Finding]:
    path = (*_PLAYERS, player.seat, "cards" if typed.cards else "resources")
    beginners = played_cards(typed).count(canonical(terms.BEGINNER))
    corporations = len(_of_kind(player, "corporation")) + beginners
    hint = "If a card allowed another, leave it out and add its points to card_vp."
    if corporations > 1:
        yield Finding(path, f"a player has one corporation, not {corporations}. [TM-2] {hint}")
    kept, preludes = _preludes_kept(state), len(_of_kind(player, "prelude"))
    # A corporation that is not listed may be a published one that plays a further prelude.
    if preludes > kept + (kept > 0 and not corporations):
        message = f"a player keeps {counted(kept, 'prelude')}, not {preludes}. [TM-4] {hint}"
        yield Finding(path, message, (("preludes",), ("start", "preludes_kept")))


def _tags(player: Player, typed: RecordedPlayer) -> Iterator[Finding]:
    face_up = [each.card for each in player.played if each.card.kind != "red"]
    for tag, count in typed.tags.model_dump(exclude_unset=True).items():
        if count < (shown := sum(card.tags.count(terms.TAGS.index(tag)) for card in face_up)):
            message = f"the listed cards alone have {counted(shown, f'{tag} tag')}, not {count}."
            here = (*_PLAYERS, player.seat)
            yield Finding((*here, "tags", tag), f"{message} [TM-21]", (here,))
