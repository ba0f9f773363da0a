"""The planner's records: the scenario as it reads it, and the scratch space for one decision.

All worth is counted in pawns. A *variable* is any number that the crew can want higher or lower: a
quantity of the rules, or one of those numbered below. A *way* is a variable with a direction: twice
the variable's number, plus 1 for down.
"""

from typing import Annotated

from martians_sim.compiled.records import Byte, Flag, Int, Long, Overlay, Real, Record, Short
from martians_sim.games.first_martians.crews.weights import NAMES, Weights
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Job
from martians_sim.games.first_martians.rules.trails import Trails

CHOICE = q.BLOCK + 1  # as a gain: the best of the choices of entry number `amount`
TOKENS = CHOICE + 1  # plus the seat
EXTRA_PAWNS = TOKENS + hub.SEATS  # plus the seat
SURPLUS = EXTRA_PAWNS + hub.SEATS  # plus the reserve: output less demand, with nothing shut down
SOUGHT = limits.SAMPLE_KINDS + limits.SITES
ON_MAP = SURPLUS + 3  # plus what an action seeks: how many of those are in reach
ROOM = ON_MAP + SOUGHT  # plus the farm: its empty greenhouses
BROKEN = ROOM + limits.FACILITIES  # plus the part: 1 if it is broken, or will be once it stands
VARIABLES = BROKEN + limits.PARTS

CARRIED = 48  # variables that a policy can value for a campaign's later missions

# A scenario that needs more than these gets a notice or an error.
GAINS = 2**17
TERMS = 2**18
NEEDS = 2**14
OPERATORS = 2**15
WISHES = (
    2 * NEEDS + 2 * OPERATORS + hub.SEATS * limits.ROWS + CARRIED + 256
)  # the last are for upkeep
CANDIDATES = limits.ACTIONS + 2 * (limits.PARTS + TILE_STRIDE) + 2 * limits.JOBS

POLICIES = 64  # that one cohort of games can follow
DIPS = 4  # the deepest fall in output that is planned for
OUT_OF_REACH = 1e4  # the pawns for what nothing provides
NEVER = 2**14  # a sol


class Rows(Record):
    start: Int
    stop: Int


class Gain(Record):
    """Something that an entry does, or may do through the cards that it draws."""

    variable: Short
    by_seat: Byte  # 1 if the seat is still to be added to the variable
    seat: Byte  # whom it strikes, or NONE for whoever sets it off
    lasts: Short
    gate: Short  # an entry whose conditions must hold for it, or NONE
    is_plain: Flag  # it moves one variable for good, and that alone gives its worth
    is_chosen: Flag  # a share of a choice: it counts as expected, but CHOICE gives its worth
    sets: Flag  # the variable to `level`, and `amount` is the change that this usually makes
    level: Real
    amount: Real  # for `break`, `repair` and shutdowns: the part or facility
    chance: Real


class Term(Record):
    """An effect or a cost of so much, or a condition: the level to reach, negated for down."""

    way: Short
    amount: Real
    is_cost: Flag
    is_undone: Flag  # a condition that its operator's own effects work against


class Operator(Record):
    """An action, event, objective or loss for one seat, as conditions and mean effects."""

    entry: Short
    action: Short  # or NONE
    seat: Byte
    delay: Byte  # sols from its use to its effects
    per_sol: Short
    most: Short  # uses
    first_sol: Short
    last_sol: Short
    running: Int  # the facilities that it needs
    objective: Long  # as a mask, if it is one
    chance: Real  # in a sol, of an event or a card
    harm: Real  # roughly, of one use
    pawns: Real  # of a search
    conditions: Rows
    effects: Rows
    gains: Rows
    # Only for a search, which explores until it has found one unit: by tile, what that gives.
    # `survey.py` sets a search's `delay`, `most` and `pawns` for each decision.
    yields: Rows


class Means(Record):
    """An operator that moves a variable one way. Levels are negated for down."""

    operator: Int
    amount: Real
    lowest: Real  # it is open only between these levels of that variable
    highest: Real


class Variable(Record):
    level: Real  # as expected after the jobs placed so far
    base: Real  # the worth of any one unit
    each_sol: Real  # the change from production, and from events whose conditions hold
    next_sol: Real  # more, in the next sol only
    saved: Real  # for the costs of what is planned
    planned: Annotated[list[Real], 2]  # how far that will move it up, and down
    last_wish: Long  # or 0
    worked_out: Annotated[list[Long], 7, Overlay("base")]  # all from `base` to here
    # These are the scenario's.
    schedule: Int  # where its row of `DomainTables.schedules` starts
    lowest: Real
    highest: Real
    drift: Real  # the mean change in a sol from cards and chance
    feeds: Rows  # the effects on other variables of each unit that it rises


class Way(Record):
    means: Rows
    first_need: Int  # or 0
    visits: Byte
    is_waiting: Flag  # for means to be found
    speed: Real  # units in a sol, by the means that are employed
    dearest: Real  # the pawns for a unit, by the dearest of those
    # By the easiest means, if costs and side effects are ignored once paid.
    opening: Real  # pawns before the first unit
    wait: Real  # and sols
    unit: Real  # pawns for each
    pace: Real  # units in a sol


class Need(Record):
    """A level that a variable must reach by the end of sol `due`. Levels are negated for down."""

    way: Short
    due: Short
    tail: Short  # the sols that the steps after it take
    until: Short  # the sol up to which it must withstand the drift
    is_cost: Flag  # `amount` is spent, on top of all that is due earlier
    is_goal: Flag  # it leads to an objective
    later: Int  # the next need of its way by `due`, or 0
    amount: Real
    rate: Real  # the worth of a pawn spent on it, before any urgency
    level: Real
    gap: Real
    sols: Real  # to close the gap
    worth: Real  # of one unit


class Use(Record):
    """An operator that the plan includes, and how often."""

    operator: Int
    means: Int
    count: Real
    need: Need  # the way's needs, summed up


class Wish(Record):
    """One segment of a piecewise linear value: the worth of each unit between two levels."""

    low: Real
    high: Real
    worth: Real
    earlier: Int  # the variable's wish before this one, or 0
    due: Short  # a job that the plan needs by then may set it back for free; or NONE
    is_cost: Flag


class ActionAdvice(Record):
    """What a playbook says of one action: the fields of `Advice`."""

    never: Flag
    early: Real  # added to its worth on the first sol
    late: Real  # and on the last
    weight: Real  # a factor on its worth
    nerve: Real  # a factor on the habit, for this action


class Carried(Record):
    variable: Short
    worth: Real  # of a unit, at the mission's end
    is_aim: Flag  # until the earliest win, the crew works for it as for an objective


class Policy(Record):
    """A playbook as the planner reads it."""

    foresight: Flag  # reads the scenario for what is coming, and prepares
    route: Byte  # that it keeps to, or NONE
    used: Int  # the facilities in which it takes some action
    earliest_win: Short  # it puts the win off until this sol, to prepare for later missions
    carried_count: Byte
    carried: Annotated[list[Carried], CARRIED]
    healing: Real  # the wounds that one astronaut can hope to heal in a sol
    weights: Weights
    figures: Annotated[list[Real], len(NAMES), Overlay("weights")]
    advice: Annotated[list[ActionAdvice], limits.ACTIONS]


class Candidate(Record):
    job: Job
    makes_sure: Short  # the placed job that one more pawn would spare its roll, or NONE
    is_detour: Flag  # the pawns would instead give that job the safest trail
    is_stale: Flag  # a job placed since has lowered its worth
    arranged: Short  # the number of the placing for which its pawns were worked out
    worth: Real  # of a success
    is_pressing: Flag  # it cannot wait
    chance: Real


class Odds(Record):
    """A tile that is yet to be laid."""

    terrain: Short
    spaces: Int  # on which it may turn up
    chance: Real  # on each
    share: Real  # of the search for it, that exploring one of them is


class Approach(Record):
    """The Explores that open a trail to a space, or a better one, and the space itself."""

    explores: Byte
    pawns: Real
    icons: Short  # on the trail, once it is open
    harm: Real  # of that trail, in pawns
    first: Byte  # the space of the first
    first_pawns: Real


class Approaches(Record):
    reached: Int
    to: Annotated[list[Approach], limits.SPACES]


class Survey(Record):
    """The map as the planner reads it. `survey.py` fills it in, and `outings.py` prices it."""

    shortest: Trails
    safest: Trails
    ahead: Trails  # scratch space, for trails through unexplored spaces too
    quickest: Approaches
    careful: Approaches  # round the hazards
    # By what an action seeks: the most icons that the crew could pay, and the spaces within that.
    most_icons: Annotated[list[Short], SOUGHT]
    in_reach: Annotated[list[Int], SOUGHT]
    most_explore_icons: Short
    has_hazards: Flag  # if not, `safest` and `careful` are not worked out
    explore_pawns: Real  # besides the icons
    approach_share: Real  # less for each Explore that is placed for what lies beyond it
    # By space.
    harms: Annotated[list[Real], limits.SPACES]  # in pawns, of going there
    yields: Annotated[list[Real], limits.SPACES]
    prizes: Annotated[list[Real], limits.SPACES]  # the worth of what it holds
    leads: Annotated[list[Real], limits.SPACES]  # and of what it leads to
    odds_count: Short
    odds: Annotated[list[Odds], limits.TILES + limits.SPACES]


class DomainTables(Record):
    """The planning domain: all that can be read from the scenario. `domain.py` fills it in."""

    track_rise: Real
    has_cycle: Flag  # some means needs, in the end, the counter that it makes
    own_hosts: Int  # the facilities in which the mission's own actions are taken
    has_free_job: Flag  # an action that takes no pawn
    # Spans of `lists`.
    variables: Rows  # those in use
    ways: Rows  # those that can be needed, each before all that its means need
    expected: Rows  # events and cards with conditions, each before any that cause it
    prospects: Rows  # actions and optional objectives that may be shut
    losses: Rows
    relevant: Rows  # the variables that the win depends on
    sought: Rows  # the kinds of sample and the sites of the map
    travelling: Rows  # actions
    searches: Rows  # operators
    choices: Rows  # of `gains`: those that any sol or the mission's own actions can bring
    last_date: Short  # the sol after which nothing turns on the date but the end
    objectives: Annotated[list[Rows], limits.OBJECTIVES]  # any one of these will do
    is_personal: Annotated[list[Byte], limits.ACTIONS]  # it matters who leads
    is_ordered: Annotated[list[Byte], limits.ACTIONS]  # a solved position says whether to take it
    unedited: Annotated[list[Short], limits.ACTIONS]  # its version with no upgrade, or NONE
    terrain_wounds: Annotated[list[Real], 1 + limits.TILES]  # for passing a tile
    card_of: Annotated[list[Rows], limits.DECKS]  # an average card or tile front
    gains_of: Annotated[list[Rows], limits.ENTRIES]
    costs_of: Annotated[list[Rows], limits.ENTRIES]
    all_of: Annotated[list[Rows], limits.ENTRIES]  # both of those
    later_of: Annotated[list[Rows], limits.ENTRIES]
    # By resource, depth and sol: the expected sols so far with output down by more than that.
    dips: Annotated[list[Real], 2 * DIPS * (limits.SOLS + 2)]
    # For a job placed and another action: 1 if that may now be worth less, and 2 if more.
    affects: Annotated[list[Byte], limits.ACTIONS**2]
    schedules: Annotated[list[Real], VARIABLES * (limits.SOLS + 2)]  # dated changes so far, by sol
    lists: Annotated[list[Int], 2 * OPERATORS]
    operators: Annotated[list[Operator], OPERATORS]
    means: Annotated[list[Means], TERMS]
    terms: Annotated[list[Term], TERMS]
    gains: Annotated[list[Gain], GAINS]


class Context(Record):
    """The scratch space of one thread, which is worked out anew for each decision."""

    question: Short
    is_explaining: Flag
    takes_orders: Flag  # a game whose `answer` is set comes with its first jobs

    policy: Short
    foresight: Flag
    weights: Weights
    lateness: Real  # from 0 on the first sol to 1 on the last
    sol: Short
    pawns: Real
    horizon: Short  # the Production phases that the game is likely still to see
    variables: Annotated[list[Variable], VARIABLES]
    ways: Annotated[list[Way], 2 * VARIABLES]

    is_relaxed: Flag  # each way's easiest means has been found
    earliest: Short  # the first sol on which the game can be won, or 0 for any
    first_due: Short  # the first deadline of an objective that is still to meet
    finish: Short  # the sol on which the crew means to win it
    length: Real  # the sols that the longest chain of steps to an objective takes
    work: Real  # pawns that the mission still takes
    goal_work: Real  # those of them for the objectives
    load: Real  # as a share of the pawns left
    going_rate: Real  # the opportunity cost of a pawn: 1, and more when there are wounds to heal
    pawn_worth: Real  # of one that is spent on the mission
    sol_cost: Real  # the harm that one more sol would bring
    due: Annotated[list[Short], limits.ACTIONS]  # when the plan needs an action, or NEVER
    must: Annotated[list[Byte], limits.ACTIONS]  # the jobs on it that cannot wait

    stress_next: Real  # the rise to expect in the next sol
    stress_to_come: Real  # and in all
    food_next: Real
    food_to_come: Real
    threat: Annotated[list[Real], hub.SEATS]  # wounds to expect before the next Action phase
    attrition: Real  # wounds to come, for each astronaut, that healing will not keep up with
    # The terms of a wound's worth, which `worth.wound_worth` puts together.
    wound_floor: Real
    wound_soon: Real
    wound_in_the_end: Real
    wound_reach: Real
    next_wound: Annotated[list[Real], hub.SEATS]  # what one more costs
    facility_worth: Annotated[list[Real], limits.FACILITIES]  # for each sol that it runs
    facility_bonus: Annotated[list[Real], limits.FACILITIES]  # once, for the mission
    mission_types: Int  # the types of action that it takes
    cheapest_wound: Real
    mean_wound: Real
    dearest_wound: Real
    stress_worth: Real
    morale_worth: Real  # of the next step down
    mark_cost: Real  # of reaching a wound mark
    portion_worth: Real
    tile_worth: Real  # of one sol without one tile
    restart_cost: Real
    wilt_cost: Annotated[list[Real], limits.FACILITIES]
    crop_worth: Real  # of a seedling, for its food
    adventure_worth: Real
    rover_worth: Annotated[list[Real], len(hub.ROVERS)]  # for the rest of the game

    survey: Survey
    distances: Annotated[list[Byte], limits.ACTIONS]  # the icons to the nearest space of each

    ledger: Ledger
    spare_output: Annotated[list[Real], 2]  # what is really spare, beyond the level of SURPLUS
    safest: Short
    placings: Short
    job_worth: Annotated[list[Real], limits.JOBS]  # for each pawn
    passed_over: Short  # a candidate, or NONE
    candidate_count: Short
    wish_count: Int
    need_count: Int
    use_count: Int
    ratios: Annotated[list[Real], CANDIDATES]  # by candidate, its worth for each pawn
    candidates: Annotated[list[Candidate], CANDIDATES]
    employed: Annotated[list[Real], OPERATORS]  # the uses that are counted on
    uses: Annotated[list[Use], NEEDS]
    needs: Annotated[list[Need], NEEDS]
    wishes: Annotated[list[Wish], WISHES]

    policies: Annotated[list[Policy], POLICIES]
    domain: DomainTables
