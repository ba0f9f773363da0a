"""A scenario as the rules read it: one record of fixed size, so that no scenario recompiles."""

from typing import Annotated

from martians_sim.compiled.records import Byte, Flag, Int, Long, Real, Record, Short
from martians_sim.games.first_martians.rules import hub, limits, quantities


class Span(Record):
    start: Short
    stop: Short


class Amount(Record):
    """One effect or cost. For a verb, the amount is the part, facility or deck."""

    quantity: Short
    amount: Short


class Bound(Record):
    """One condition."""

    quantity: Short
    low: Short
    high: Short


class Entry(Record):
    """An event, card, choice, action, objective or loss. What it lacks is empty or NONE."""

    key: Long
    chance: Real
    needs_parts: Long
    needs_running: Short
    names: Short  # the facilities that its effects name
    bounds: Span
    cost: Span
    effects: Span
    later: Span
    choices: Span  # of entries
    response: Short  # an action
    lasts: Short
    delay: Short
    sol: Short  # an event's only sol or an objective's deadline; 0 for none
    times: Short
    times_slot: Short  # in `Game.times_used`
    seat: Byte
    keep: Flag


class Action(Record):
    """One thing that pawns can do. A built-in action with options has one for each."""

    entry: Short
    family: Short  # options of one action share their limits and their dice
    work: Byte
    order: Byte
    facility: Byte
    dice: Byte
    rolls: Flag  # else its dice are used only under A7
    outdoors: Flag
    pawns: Byte
    per_sol: Byte
    improves: Byte  # the marker or the greenhouses that a Build raises
    cargo: Short  # the samples that a Gather brings in


class Card(Record):
    """One copy of a card."""

    key: Long
    entry: Short


class Memo(Record):
    note: Short
    figures: Annotated[list[Int], 4]


class Journal(Record):
    """The one part that rules write to. Each block of games has its own."""

    narrating: Flag
    memo_count: Short
    memos: Annotated[list[Memo], limits.NOTES]
    uses: Annotated[list[Long], limits.ENTRIES]


class Rules(Record):
    seed: Long
    sols: Short
    astronauts: Short
    threshold: Short
    machines: Short
    wounds_to_die: Short
    fight_at: Short
    portions: Short
    shutdown_stress: Short
    reserves_cover_shortfall: Flag
    wilt_per_part: Flag
    growth_when_wilt_halted: Flag
    parts: Long
    mandatory: Long  # objectives
    events: Span
    objectives: Span
    losses: Span
    adventure: Span  # the effect of drawing an adventure
    blank: Short  # the entry on a blank tile
    standing_actions: Short  # responses come after them
    die_size: Short
    ring_ends: Annotated[list[Short], hub.RINGS]
    dice: Annotated[list[Byte], 4 * 3]  # 3 * colour + die: the faces out of six that show
    lowest: Annotated[list[Short], quantities.COUNT]
    highest: Annotated[list[Short], quantities.COUNT]
    at_start: Annotated[list[Short], quantities.COUNT]
    is_wound_mark: Annotated[list[Byte], limits.TRACK + 1]
    malfunction_die: Annotated[list[Short], limits.DIE_FACES]
    decks: Annotated[list[Span], limits.DECKS]
    deck_keys: Annotated[list[Long], limits.DECKS]

    actions: Annotated[list[Action], limits.ACTIONS]
    entries: Annotated[list[Entry], limits.ENTRIES]
    cards: Annotated[list[Card], limits.CARDS]
    amounts: Annotated[list[Amount], limits.ROWS]
    bounds: Annotated[list[Bound], limits.ROWS]

    journal: Journal
