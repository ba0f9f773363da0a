"""What a planning crew knows and wants. All worth is counted in pawns.

A *stake* is anything that a crew can wish higher or lower: a quantity, a verb such as `wound`,
or one of the three outputs.
"""

from typing import Annotated

from martians_sim.compiled.records import Byte, Flag, Long, Real, Record, Short
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.rulebook import Span
from martians_sim.games.first_martians.rules.state import Job

OUTPUT = q.DRAW + 1  # plus the reserve that it fills: oxygen, energy or food
FOOD_OUTPUT = OUTPUT + q.FOOD
CHOICE = FOOD_OUTPUT + 1  # as a gain: the best of the choices of entry number `amount`
STAKES = CHOICE + 1

GAINS = 16384
MEANS = 4096
WISHES = 8  # for one stake
NEEDS = 96
CANDIDATES = 256
DIPS = 4  # how deep a fall in output is planned for
HABITS = 16
OUT_OF_REACH = 99.0  # the effort of what nothing provides


class Habits(Record):
    """A temperament: weights on the usual worth of things."""

    foresight: Flag  # reads the scenario for what is coming, and prepares
    drive: Real  # the mission
    caution: Real  # wounds
    calm: Real  # stress and morale
    upkeep: Real  # repairs, output and restarts
    nerve: Real  # how readily it rolls the dice


class Gain(Record):
    """Something that an entry does, or may do through the cards that it draws."""

    stake: Short
    lasts: Short
    gate: Short  # an entry whose conditions must hold for it, or NONE
    is_chosen: Flag  # a share of a choice: it counts as expected, but CHOICE gives its worth
    amount: Real  # for `break`, `repair` and shutdowns: the part or facility
    chance: Real


class Means(Record):
    """A way to move a quantity: an action, or meeting the conditions of an entry."""

    action: Short
    entry: Short
    gate: Short  # the card that it all rests on, if that has conditions; or NONE
    amount: Real  # for each use, on average


class Wish(Record):
    """Each unit short of `level` costs `worth`. If that is negative, each unit above it does."""

    level: Real
    worth: Real
    reach: Real  # the most units that count
    span: Short  # the sols that the worth is spread over; 0 if it needs a change for good
    is_cost: Flag  # it is saved up, or room is made, for the mission's own actions


class Need(Record):
    """A level that a quantity must reach by the end of sol `deadline`, up or down by `sign`."""

    quantity: Short
    sign: Short
    deadline: Short
    depth: Short
    is_cost: Flag
    is_last_chance: Flag  # a sol without progress loses the game
    level: Real
    rate: Real  # the worth of one pawn spent on it
    unit: Real  # the pawns that one unit takes


class Candidate(Record):
    job: Job
    makes_sure: Short  # the placed job that one more pawn would spare its roll, or NONE
    is_fresh: Flag  # valued since the last job was placed
    ratio: Real  # worth for each pawn
    chance: Real


class Briefing(Record):
    """What the scenario tells anyone who reads it. `briefing.py` fills it in."""

    gains: Annotated[list[Gain], GAINS]
    gains_of: Annotated[list[Span], limits.ENTRIES]
    later_of: Annotated[list[Span], limits.ENTRIES]
    card_of: Annotated[list[Span], limits.DECKS]  # an average card or tile front
    is_personal: Annotated[list[Byte], limits.ACTIONS]  # it matters who leads
    # By action, the stakes that it raises and lowers, each as the bit of its number modulo 63.
    raises: Annotated[list[Long], limits.ACTIONS]
    lowers: Annotated[list[Long], limits.ACTIONS]
    is_used: Annotated[list[Byte], hub.FACILITY_COUNT]  # some action is taken there
    means: Annotated[list[Means], MEANS]
    means_of: Annotated[list[Span], 2 * q.COUNT]  # 2 * quantity, plus 1 to lower it
    effort: Annotated[list[Real], 2 * q.COUNT]  # likewise: pawns for one unit
    feeds: Annotated[list[Short], STAKES]  # the output that a quantity adds to, or NONE
    drift: Annotated[list[Real], STAKES]  # the mean change in a sol from cards and chance
    # By resource, depth and sol: the expected sols so far with output down by more than that.
    dips: Annotated[list[Real], 2 * DIPS * (limits.SOLS + 2)]
    track_rise: Real
    healing: Real  # the wounds that one astronaut can hope to heal in a sol
    plant_action: Short


class Mind(Record):
    """One table's scratch space. Everything after `habits` is worked out anew for each decision."""

    briefing: Briefing
    temperaments: Annotated[list[Habits], HABITS]
    question: Short
    habits: Habits

    horizon: Short  # the Production phases that the game is likely still to see
    level: Annotated[list[Real], STAKES]  # as expected after the jobs placed so far
    output_now: Annotated[list[Real], 2]  # the outputs' levels before any job
    next_sol: Annotated[list[Real], STAKES]  # the change to expect by the next Action phase
    all_sols: Annotated[list[Real], STAKES]  # and by the last one
    wounds: Annotated[list[Real], hub.SEATS]
    threat: Annotated[list[Real], hub.SEATS]  # wounds to expect before the next Action phase
    attrition: Real  # wounds to come, for each astronaut, that healing will not keep up with
    tokens: Annotated[list[Real], hub.SEATS]
    safest: Short
    saver: Short  # the seat whose tokens the mission needs

    base: Annotated[list[Real], STAKES]  # the worth of any one unit
    wish_count: Annotated[list[Byte], STAKES]
    wishes: Annotated[list[Wish], STAKES * WISHES]
    facility_worth: Annotated[list[Real], hub.FACILITY_COUNT]  # for each sol that it runs
    facility_bonus: Annotated[list[Real], hub.FACILITY_COUNT]  # once, for the mission
    part_bonus: Annotated[list[Real], hub.PART_COUNT]
    stress_worth: Real
    morale_worth: Real  # of the next step down
    tile_worth: Real  # of one sol without one tile
    restart_cost: Real
    wilt_cost: Real
    seedling_worth: Real
    crop_worth: Real  # the part of that which is for food, not for the mission
    adventure_worth: Real

    patience: Real  # the sols, this one included, that the crew will allow a need
    # For a quantity that loses the game: the direction away from that, and the last safe level.
    safe_side: Annotated[list[Byte], q.COUNT]
    safe_level: Annotated[list[Real], q.COUNT]
    need_count: Short
    needs: Annotated[list[Need], NEEDS]
    saved_for: Annotated[list[Real], q.COUNT]  # what the mission's actions will cost
    provided: Annotated[list[Real], 2 * q.COUNT]  # the units that needs have found means for
    is_earmarked: Annotated[list[Byte], limits.ACTIONS]
    work: Real  # pawns that the mission still takes
    sols_needed: Real

    ledger: Ledger
    candidate_count: Short
    candidates: Annotated[list[Candidate], CANDIDATES]
