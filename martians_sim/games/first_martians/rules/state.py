"""One game, as one record. Seats, rings and slots count from 0 here, and from 1 for people."""

from typing import Annotated

from martians_sim.compiled.records import Byte, Flag, Int, Long, Overlay, Real, Record, Short
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.rules.sets import Parts

# A Shutdown tile's place on the board is TILE_STRIDE * resource + facility.
TILE_STRIDE = limits.FACILITIES


class Pending(Record):
    """Effects that are still to be resolved, or a choice that waits for the crew."""

    entry: Short
    row: Short
    stop: Short
    seat: Byte
    source: Byte
    kind: Byte  # a `Wait`


class Lasting(Record):
    """A temporary change, to undo in the Event phase of sol `ends`."""

    ends: Short
    amount: Short
    quantity: Short
    seat: Byte


class FollowUp(Record):
    """An entry whose `later` effects come on sol `due`, unless its response succeeds first."""

    entry: Short
    due: Short
    seat: Byte  # NONE for that sol's first player


class Job(Record):
    """Pawns placed on an action. The leader gives one; the others may be anybody's."""

    action: Short
    target: Byte  # a part, a tile's place or a follow-up's slot
    donor: Byte  # the part stripped for a repair
    leader: Byte
    pawns: Byte
    rover: Byte
    skill: Short  # the action of a skill that adds a pawn, or NONE
    # Set by the rules.
    price: Byte
    host: Byte  # the facility in which it is done, or NONE
    # Only if its action travels.
    space: Byte
    trail: Long  # see trails.py


class Game(Record):
    # What nearly every step reads comes first, to share a few cache lines.
    outcome: Byte
    first_player: Byte
    sol: Short
    cursor: Short  # how far a step that pauses for effects has come; 0 between such steps
    pending_count: Byte
    lasting_count: Byte
    follow_up_count: Byte
    job_count: Byte
    is_job_begun: Flag  # the current job's dice are rolled, and may yet be rerolled
    steps_taken: Byte  # along the current job's trail
    tiles: Annotated[list[Int], 2]  # by resource, the facilities that carry one
    unraised: Int  # the facilities that are not standing yet
    bay_tokens: Int  # the facilities that have one
    offer: Int  # the skills that the crew is asked about
    skills_used: Int  # in this sol
    luck: Long  # the seed of all the game's chance; hidden from crews
    broken: Parts  # of standing facilities only
    tokens: Annotated[list[Short], hub.SEATS]

    oxygen: Short
    energy: Short
    food: Short
    stress: Short
    morale: Short
    markers: Annotated[list[Short], 4]
    greenhouses: Short
    plants: Short
    seeds: Short
    spare_parts: Short
    samples: Short
    analysed: Short
    explored: Short
    planted: Short
    tracks: Annotated[list[Short], 3]
    extra_output: Annotated[list[Short], 2]
    extra_food: Short
    extra_price: Annotated[list[Short], 4]
    own_quantities: Annotated[list[Short], limits.OWN_QUANTITIES]
    wounds: Annotated[list[Short], hub.SEATS]
    quantities: Annotated[list[Short], quantities.STORED_COUNT, Overlay("oxygen")]

    # By facility. Bit 0 of the seedlings is slot 1 of the Growth track.
    seedlings: Annotated[list[Byte], limits.FACILITIES]
    lasting_productivity: Annotated[list[Int], limits.FACILITIES]
    extra_pawns: Annotated[list[Short], hub.SEATS]
    all_map_samples: Short
    samples_by_kind: Annotated[list[Short], limits.SAMPLE_KINDS]
    cargo: Annotated[list[Short], limits.SAMPLE_KINDS]
    blocked_tokens: Annotated[list[Short], len(hub.ROVERS)]
    face_up: Long  # by tile place
    objectives_met: Long
    objectives_rewarded: Long
    objectives_missed: Long

    # This sol.
    output: Annotated[list[Short], 2]  # NONE until produced
    demand: Annotated[list[Short], 2]
    fights: Short
    wilts: Short
    missed_portions: Short
    tiles_this_sol: Annotated[list[Int], 2]  # by resource, the facilities that had one at any time
    random_parts: Short  # parts picked at random
    chain: Short  # cards drawn and wound marks queued
    marks: Long  # wound marks whose effects are not yet queued: a byte for each seat
    rough_tiles: Annotated[list[Byte], len(hub.ROVERS)]  # that each rover went to or through
    current_space: Int  # as a mask: where the job being resolved has come to, or 0

    # The question that the crew is being asked, and its answer.
    resource: Byte
    farm: Byte
    thrown: Byte  # dice: the success die alone, or all three
    showing: Byte  # a bit for each of them
    shortfall: Short
    answer: Int
    hungry: Annotated[list[Byte], hub.SEATS * limits.PORTIONS]

    # The whole game.
    all_fights: Int
    all_wilts: Int
    all_missed_portions: Int
    all_shutdowns: Int
    crossed_spaces: Int
    wounded_at: Int  # spaces
    most_wounds: Short
    closest_call: Short  # the fewest wounds that anybody has been from death
    route: Byte  # by which it was won
    progress: Real  # at its end
    cause: Byte  # the fatal wound's source, or the fault
    culprit: Short  # the entry that lost the game, or the job at fault
    number: Long
    policy: Byte  # which of its playbooks the crew follows
    crew_luck: Long  # the seed of the crew's random choices, independent of `luck`

    pending: Annotated[list[Pending], limits.NESTING]
    recent_cards: Annotated[list[Short], limits.RECENT_CARDS]  # to name an endless chain
    shuffles: Annotated[list[Int], limits.DECKS]
    drawn: Annotated[list[Long], limits.CARDS // 64]  # a bit for each card
    fronts: Annotated[list[Short], 2 * TILE_STRIDE]  # hidden from crews until face up
    jobs: Annotated[list[Job], limits.JOBS + 1]  # the last is scratch space for sorting
    follow_ups: Annotated[list[FollowUp], limits.FOLLOW_UPS]
    lasting: Annotated[list[Lasting], limits.LASTING]
    times_used: Annotated[list[Short], limits.LIMITED]
    # Temporary changes that outlast the game: to output and prices, and then to each seat's pawns.
    outlasting: Annotated[list[Short], quantities.COUNTER - quantities.EXTRA_OUTPUT + hub.SEATS]

    # The map.
    explored_spaces: Int
    cliffs: Int
    last_explored: Byte
    terrains: Annotated[list[Byte], limits.SPACES]
    place_spaces: Annotated[list[Byte], limits.SPACES]  # by place; NONE while it is hidden
    map_samples: Annotated[list[Short], limits.SAMPLE_KINDS * limits.SPACES]
