"""A scenario as the rules read it: one record of fixed size, so that no scenario recompiles."""

from typing import Annotated

from martians_sim.compiled.records import Byte, Flag, Int, Long, Real, Record, Short
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.rules.sets import Parts


class Span(Record):
    """A range of rows in one of the tables of `Rules`."""

    start: Short
    stop: Short


class Amount(Record):
    """One effect or cost. For a verb such as "break", `amount` is the part, facility or deck."""

    quantity: Short
    amount: Short
    sets: Flag  # the quantity to `amount`


class Bound(Record):
    """One condition."""

    quantity: Short
    low: Short
    high: Short


class Entry(Record):
    """An event, card, choice, action, objective or loss. What it lacks is empty or NONE."""

    key: Long
    chance: Real
    later_chance: Real
    needs_parts: Parts
    needs_broken: Parts
    needs_running: Int
    names: Int  # the facilities that its effects name
    raises: Int
    bounds: Span
    any_of: Span  # of entries
    cost: Span
    effects: Span
    later: Span  # for an action, its effects on a failure
    choices: Span  # of entries
    response: Short  # an action
    lasts: Short
    delay: Short
    sol: Short  # an objective's deadline; 0 for none
    dates: Span  # of bounds: an event's sols, if it has any
    flag: Short  # the quantity that records that it is done, installed or found
    times: Short
    times_slot: Short  # in `Game.times_used`
    seat: Byte  # or one of `hub.SEAT_WORDS`
    terrain: Byte  # for a tile
    keep: Flag
    is_personal: Flag  # its conditions read a personal quantity
    needs_facilities: Flag  # or parts


class Action(Record):
    """One thing that pawns can do. A built-in action with options has one for each."""

    hosts: Int  # its facility, and those that are like it
    edited_by: Long  # upgrades. It has a version for each set of them,
    upgrades: Long  # and this one is in force while just these work
    entry: Short
    family: Short  # options of one action share their limits and their dice
    work: Byte
    type: Byte  # for a skill, the type that it helps
    order: Byte
    facility: Byte
    dice: Byte
    rolls: Flag  # else its dice are used only under A7
    outdoors: Flag
    travels: Flag  # its jobs have a space and a trail
    rovers: Byte  # as a mask: it needs one of these
    pawns: Byte
    per_sol: Byte
    improves: Byte  # the marker or greenhouses that a Build raises, or the plants that are sown
    unblocks: Byte  # a rover
    seeks: Byte  # the kind of sample that it gathers, or the site at which it is done
    cargo: Short  # the samples that a Gather brings in, or the regions that an Explore does


class Facility(Record):
    block: Byte
    like: Byte  # the first of the HUB's own that it is like, or NONE
    makes: Byte  # the reserve that it fills, or NONE
    level: Byte  # the quantity that is its marker or its plants
    standing: Byte  # the quantity that raises it


class Upgrade(Record):
    flag: Short
    facility: Byte  # or NONE


class Space(Record):
    # Sets of spaces.
    neighbours: Int
    inward: Int  # those of them in the ring before
    outward: Int  # and in the next
    ring: Byte
    stack: Byte  # its ring's deck
    icons: Byte
    site: Byte  # if an action is done at it. Sites are numbered after the kinds of sample.


class Terrain(Record):
    """A tile of the map."""

    entry: Short
    passing: Short  # the entry that holds those effects, or NONE
    pawns: Byte
    site: Byte
    rough: Flag
    cliff: Flag
    samples: Annotated[list[Byte], limits.SAMPLE_KINDS]


class Place(Record):
    key: Long
    terrain: Byte
    ring: Byte
    hidden: Flag
    explored: Flag


class Quantity(Record):
    trait: Byte
    owner: Byte  # its facility or its seat


class Card(Record):
    """One copy of a card."""

    key: Long
    entry: Short


class Memo(Record):
    """A `Note` and its numbers."""

    note: Short
    figures: Annotated[list[Int], 4]


class Journal(Record):
    """Notes for a replay, and each entry's uses. The only part of `Rules` that play changes."""

    narrating: Flag
    memo_count: Short
    memos: Annotated[list[Memo], limits.NOTES]
    uses: Annotated[list[Long], limits.ENTRIES]


class Rules(Record):
    seed: Long
    sols: Short
    first_sol: Short  # 1, or a position's
    starts_planning: Flag  # in that sol's Action phase
    astronauts: Short
    threshold: Short
    machines: Short
    wounds_to_die: Annotated[list[Short], hub.SEATS]
    frailest: Short  # the fewest of those
    mark: Short  # the entry that holds a wound mark's effects, other than morale
    mark_morale: Short
    fight_at: Short
    portions: Short
    shutdown_stress: Short
    reserves_cover_shortfall: Flag
    wilt_per_part: Flag
    growth_when_wilt_halted: Flag
    has_machine_types: Flag
    facility_count: Short
    facilities: Annotated[list[Facility], limits.FACILITIES]
    # Sets of facilities.
    users: Annotated[list[Int], 2]  # by resource
    makers: Annotated[list[Int], 3]  # by reserve
    blocks: Annotated[list[Int], 3]
    alike: Annotated[list[Int], hub.FACILITY_COUNT]
    parts: Parts
    broken_at_start: Parts
    # Sets of objectives.
    mandatory: Long  # on any route
    route_count: Short  # with no route named, all the mandatory objectives are the one
    routes: Annotated[list[Long], limits.ROUTES]
    seats: Span
    skills: Span  # of actions
    # For each set of colours, the number of machines that serve any of them.
    machines_for: Annotated[list[Byte], 1 << len(hub.DICE)]
    counter_count: Short
    counters: Annotated[list[Byte], limits.COUNTERS]  # their quantities
    events: Span
    objectives: Span
    losses: Span
    adventure: Span  # the effect of drawing an adventure
    blank: Short  # the entry on a blank tile
    permanent_actions: Short  # the number of actions and skills; responses come after them
    die_size: Short
    upgrade_count: Short
    upgrades: Annotated[list[Upgrade], limits.UPGRADES]
    has_map: Flag
    ring_ends: Annotated[list[Short], hub.RINGS]  # without one, the regions up to each ring's last
    all_spaces: Int
    rings: Annotated[list[Int], hub.RINGS]  # sets of spaces
    space_count: Short
    sample_kind_count: Short
    sample_kinds: Annotated[list[Short], limits.SAMPLE_KINDS]  # the quantity that each is added to
    place_count: Short
    dice: Annotated[list[Byte], 4 * 3]  # 3 * colour + die: the faces out of six that show
    lowest: Annotated[list[Short], quantities.COUNT]
    highest: Annotated[list[Short], quantities.COUNT]
    at_start: Annotated[list[Short], quantities.COUNT]
    traits: Annotated[list[Quantity], quantities.COUNT]
    wound_marks: Annotated[list[Byte], limits.TRACK + 1]  # by wounds, the seats with a mark there
    malfunction_die: Annotated[list[Short], limits.DIE_FACES]
    decks: Annotated[list[Span], limits.DECKS]
    deck_keys: Annotated[list[Long], limits.DECKS]

    spaces: Annotated[list[Space], limits.SPACES]
    places: Annotated[list[Place], limits.SPACES]
    terrains: Annotated[list[Terrain], 1 + limits.TILES]  # the first is blank
    actions: Annotated[list[Action], limits.ACTIONS]
    entries: Annotated[list[Entry], limits.ENTRIES]
    cards: Annotated[list[Card], limits.CARDS]
    amounts: Annotated[list[Amount], limits.ROWS]
    bounds: Annotated[list[Bound], limits.ROWS]

    journal: Journal
