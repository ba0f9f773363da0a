"""What a planning crew knows and wants. All worth is counted in pawns.

A *stake* is anything that a crew can wish higher or lower: a quantity, a verb such as `wound`,
or one of the three outputs. A *way* is a quantity and a direction: twice its number, plus 1 for
down.
"""

from typing import Annotated

from martians_sim.compiled.records import Byte, Flag, Int, Long, Real, Record, Short
from martians_sim.games.first_martians.crews.weights import Weights
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Job

OUTPUT = q.DRAW + 1  # plus the reserve that it fills: oxygen, energy or food
FOOD_OUTPUT = OUTPUT + q.FOOD
CHOICE = FOOD_OUTPUT + 1  # as a gain: the best of the choices of entry number `amount`
STAKES = CHOICE + 1
WAYS = 2 * q.COUNT

# These two can fill up, and say so: the first with a warning, the second by halting the game.
GAINS = 2**17
NEEDS = 2**14
# These hold all that the format's limits allow.
# With every option of the built-in actions.
_STANDING = limits.MISSION_ACTIONS + limits.SKILLS + 32 + 2 * limits.ADDED_FACILITIES
MEANS = (_STANDING + limits.EVENTS + limits.OBJECTIVES) * q.COUNT
OMENS = hub.SEATS * (limits.EVENTS + limits.CARDS)
WISHES = 4 * NEEDS + 2 * hub.SEATS * limits.LOSSES + OMENS + 128  # the last are for upkeep
CANDIDATES = _STANDING + limits.FOLLOW_UPS + 2 * (limits.PARTS + TILE_STRIDE) + limits.JOBS

STYLES = 64  # at one table
DIPS = 4  # the deepest fall in output that is planned for
OUT_OF_REACH = 1e4  # the effort of what nothing provides


class Rows(Record):
    start: Int
    stop: Int


class Gain(Record):
    """Something that an entry does, or may do through the cards that it draws."""

    stake: Short
    lasts: Short
    gate: Short  # an entry whose conditions must hold for it, or NONE
    is_chosen: Flag  # a share of a choice: it counts as expected, but CHOICE gives its worth
    seat: Byte  # whom it strikes, or NONE for whoever sets it off
    amount: Real  # for `break`, `repair` and shutdowns: the part or facility
    chance: Real


class Means(Record):
    """One way to move a quantity: an action, or meeting the conditions of an entry."""

    action: Short
    entry: Short
    gate: Short  # the card that it all rests on, if that has conditions; or NONE
    is_stage: Flag  # it is open over only a part of the way
    amount: Real  # for each use, on average


class Omen(Record):
    """An event, or a card that is drawn unbidden, which a date or conditions tell of."""

    entry: Short
    has_conditions: Flag
    seat: Byte  # whom it strikes, or NONE for the first player
    chance: Real  # in any one sol
    gains: Rows  # with its follow-up


class Liking(Record):
    """What a playbook says of one action: the fields of `Advice`."""

    never: Flag
    early: Real  # added to its worth on the first sol
    late: Real  # and on the last
    weight: Real  # a factor on its worth
    nerve: Real  # a factor on the habit, for this action


class Reach(Record):
    """What can be done with the actions that a playbook leaves open."""

    healing: Real  # the wounds that one astronaut can hope to heal in a sol
    is_used: Annotated[list[Byte], limits.FACILITIES]  # some action is taken there
    effort: Annotated[list[Real], WAYS]  # pawns for one unit, with its inputs
    pace: Annotated[list[Real], WAYS]  # the most units in a sol, by all means together
    easiest: Annotated[list[Int], WAYS]  # the means that takes that effort, or NONE


class Style(Record):
    """A playbook as the planner reads it."""

    foresight: Flag  # reads the scenario for what is coming, and prepares
    route: Byte  # that it keeps to, or NONE
    weights: Weights
    reach: Reach
    likings: Annotated[list[Liking], limits.ACTIONS]


class Wish(Record):
    """Each unit short of `level` costs `worth`. If that is negative, each unit above it does."""

    level: Real
    worth: Real
    reach: Real  # the most units that count
    earlier: Int  # the stake's wish before this one, or NONE
    span: Short  # the sols that the worth is spread over; 0 if it needs a change for good
    is_cost: Flag  # it is saved up, or room is made, for the mission's own actions


class Need(Record):
    """A level that a quantity must reach by the end of sol `deadline`, up or down by `sign`."""

    quantity: Short
    sign: Short
    deadline: Short
    depth: Short
    serves: Short  # the need that led to this one, or NONE
    is_cost: Flag
    is_last_chance: Flag  # a sol without progress loses the game
    level: Real
    gap: Real
    rate: Real  # the worth of one pawn spent on it
    unit: Real  # the pawns that one unit takes
    worth: Real  # of one unit, once it is granted


class Errand(Record):
    """A means that a route would go through, and how often."""

    entry: Short
    quantity: Short
    uses: Real
    sols: Real  # that the steps after it take


class Candidate(Record):
    job: Job
    makes_sure: Short  # the placed job that one more pawn would spare its roll, or NONE
    is_fresh: Flag  # valued since the last job was placed
    ratio: Real  # worth for each pawn
    chance: Real


class Digest(Record):
    """What the scenario tells anyone who reads it. `briefing.py` fills it in."""

    # By action, the stakes that it raises and lowers, each as the bit of its number modulo 63.
    raises: Annotated[list[Long], limits.ACTIONS]
    lowers: Annotated[list[Long], limits.ACTIONS]
    is_personal: Annotated[list[Byte], limits.ACTIONS]  # it matters who leads
    feeds: Annotated[list[Short], STAKES]  # the output that a quantity adds to, or NONE
    drift: Annotated[list[Real], STAKES]  # the mean change in a sol from cards and chance
    # By resource, depth and sol: the expected sols so far with output down by more than that.
    dips: Annotated[list[Real], 2 * DIPS * (limits.SOLS + 2)]
    track_rise: Real
    can_plant: Flag
    skilled: Byte  # the seats that have a skill which costs tokens
    card_of: Annotated[list[Rows], limits.DECKS]  # an average card or tile front
    gains_of: Annotated[list[Rows], limits.ENTRIES]
    later_of: Annotated[list[Rows], limits.ENTRIES]
    omen_count: Short
    omens: Annotated[list[Omen], OMENS]
    means_of: Annotated[list[Rows], WAYS]
    means: Annotated[list[Means], MEANS]
    gains: Annotated[list[Gain], GAINS]


class Mind(Record):
    """One table's scratch space. From `style` on, it is worked out anew for each decision."""

    briefing: Digest
    styles: Annotated[list[Style], STYLES]
    question: Short
    is_explaining: Flag

    style: Short
    foresight: Flag
    weights: Weights
    lateness: Real  # from 0 on the first sol to 1 on the last

    horizon: Short  # the Production phases that the game is likely still to see
    level: Annotated[list[Real], STAKES]  # as expected after the jobs placed so far
    output_now: Annotated[list[Real], 2]  # the outputs' levels before any job
    next_sol: Annotated[list[Real], STAKES]  # the change to expect by the next Action phase
    all_sols: Annotated[list[Real], STAKES]  # and by the last one
    wounds: Annotated[list[Real], hub.SEATS]
    threat: Annotated[list[Real], hub.SEATS]  # wounds to expect before the next Action phase
    attrition: Real  # wounds to come, for each astronaut, that healing will not keep up with
    mean_wounds: Real  # before any job
    tokens: Annotated[list[Real], hub.SEATS]
    safest: Short
    saver: Short  # the seat whose tokens the mission needs

    base: Annotated[list[Real], STAKES]  # the worth of any one unit
    last_wish: Annotated[list[Int], STAKES]
    facility_worth: Annotated[list[Real], limits.FACILITIES]  # for each sol that it runs
    facility_bonus: Annotated[list[Real], limits.FACILITIES]  # once, for the mission
    part_bonus: Annotated[list[Real], limits.PARTS]
    dearest_wound: Real
    stress_worth: Real
    morale_worth: Real  # of the next step down
    mark_cost: Real  # of reaching a wound mark
    portion_worth: Real
    tile_worth: Real  # of one sol without one tile
    restart_cost: Real
    wilt_cost: Annotated[list[Real], limits.FACILITIES]
    seedling_worth: Annotated[list[Real], limits.FACILITIES]
    crop_worth: Real  # the part of that which is for food, not for the mission
    adventure_worth: Real
    froggy_worth: Real  # for the rest of the game

    patience: Real  # the sols, this one included, that the crew will allow a need
    # For a quantity that loses the game: the direction away from that, and the last safe level.
    safe_side: Annotated[list[Byte], q.COUNT]
    safe_level: Annotated[list[Real], q.COUNT]
    saved_for: Annotated[list[Real], q.COUNT]  # what the mission's actions will cost
    provided: Annotated[list[Real], WAYS]  # the units that needs have found means for
    is_needed: Annotated[list[Byte], WAYS]  # as a step towards something else
    is_earmarked: Annotated[list[Byte], limits.ACTIONS]
    work: Real  # pawns that the mission still takes
    load: Real  # as a share of the pawns left
    sols_needed: Real
    providing: Short  # the need that means are being found for, or NONE
    # By means of that need: its uses so far, or OUT_OF_REACH once it has no more to give.
    employed: Annotated[list[Real], _STANDING + limits.EVENTS + limits.OBJECTIVES]
    errand_count: Short
    errands: Annotated[list[Errand], WAYS + 1]

    ledger: Ledger
    job_worth: Annotated[list[Real], limits.JOBS]  # for each pawn
    passed_over: Candidate
    candidate_count: Short
    candidates: Annotated[list[Candidate], CANDIDATES]
    wish_count: Int
    wishes: Annotated[list[Wish], WISHES]
    need_count: Int
    needs: Annotated[list[Need], NEEDS]
