"""Every figure by which a planning crew judges. Unless a comment says otherwise, worth is in pawns.

The figures here are first guesses. `weights.toml` holds those that are played, which
`fitting/` found by starting from these. They are read at run time, so nothing recompiles.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated

from martians_sim.compiled.records import Overlay, Real, Record

FITTED = Path(__file__).with_name("weights.toml")
HABITS = {
    "drive": "work on the mission",
    "haste": "work that is running out of time",
    "supply": "stocking up for the mission's actions",
    "ambition": "optional objectives and locked actions",
    "wariness": "keeping clear of losses and harsh events",
    "caution": "avoiding and healing wounds",
    "rest": "the health of those who are in no danger yet",
    "calm": "keeping stress down",
    "cheer": "keeping morale up",
    "appetite": "food",
    "upkeep": "repairs, output and restarts",
    "thrift": "keeping oxygen, energy and spare parts",
    "nerve": "rolling the dice to save a pawn",
}
"""What more of each habit makes a crew care more for."""
SITUATIONS = (
    "in_peril",
    "when_wounded",
    "without_healing",
    "when_strained",
    "when_few",
    "early",
    "when_busy",
)
"""`situations.py` says when each holds."""


class Factors(Record):
    """A factor on each habit, where a situation holds in full."""

    habits: Annotated[list[Real], len(HABITS)]


class Weights(Record):
    # Habits: factors on whole groups of the weights below. A playbook may change these.
    drive: Real = 1.3
    haste: Real = 0.74
    supply: Real = 0.95
    ambition: Real = 0.6
    wariness: Real = 0.31
    caution: Real = 0.9
    rest: Real = 0.78
    calm: Real = 0.43
    cheer: Real = 0.96
    appetite: Real = 1.1
    upkeep: Real = 0.7
    thrift: Real = 0.66
    nerve: Real = 0.57

    habits: Annotated[list[Real], len(HABITS), Overlay("drive")]

    # The mission's pace.
    mission_pawn: Real = 2.0  # a pawn spent on the mission
    mission_load: Real = 2.5  # more, when it would take all the pawns left
    pawn_for_wound: Real = 0.18  # the share of a wound by which a pawn is dearer, at full load
    sol_wounds: Real = 0.5  # the share of a sol's wounds that winning sooner spares
    sol_wear: Real = 0.7  # and of its drift towards a loss
    dearest_pawn: Real = 9.0  # urgency takes no pawn beyond this
    last_chance: Real = 15.0  # more for a job that cannot wait
    no_slack: Real = 7.0  # urgency with no sol to spare
    slack_relief: Real = 2.0  # how fast that falls with each spare sol
    no_slack_unforeseen: Real = 2.5  # urgency on the last sol, without foresight
    delay: Real = 0.15  # the share of a chain's sols that goes to setbacks
    tail: Real = 0.06  # discount for each sol between a step and its objective
    leeway: Real = 1.2  # sols beyond the soonest win that the crew allows itself
    leeway_share: Real = 0.2  # and more, as a share of those until then
    spare_share: Real = 0.52  # of its pawns, that a crew can usually give the mission
    overrun: Real = 1.3  # factor on the sols that the mission should take
    patience: Real = 10.0  # the most sols allowed to a means, if the mission can end early
    wear: Real = 0.9  # the share of a harmful drift that is allowed for
    wear_spread: Real = 0.4  # more, times its square root
    least_gap: Real = 0.4  # for which a means is looked for

    # Choosing means.
    roll_pawns: Real = 0.5  # what a roll adds to a price
    trigger_pawns: Real = 1.0  # making an event happen once
    sol_of_waiting: Real = 1.4
    least_drift: Real = 0.3  # in a sol, that is worth waiting for
    repair_pawns: Real = 1.1
    stock_pawns: Real = 0.46  # an input in stock
    side_effect: Real = 1.0  # factor on the rough harm of a use
    late_route: Real = 0.42  # a price rises by this share for each sol too many
    hopeless: Real = 20.0  # and by this if it cannot be done by its deadline
    best_case: Real = 0.6  # the share of its pawns that it takes with rovers and luck
    capacity: Real = 0.9  # the share of the sols left that one means is trusted to fill
    long_shot: Real = 1.6  # tries reckoned for a unit, however unlikely
    longer_shot: Real = 0.2  # and the share of the true number that is added
    dearest_unit: Real = 1.4  # of something held that can be made again
    irreplaceable: Real = 3.0  # and of something that cannot
    unlocking: Real = 2.0  # on a condition that is unmet
    unlocked: Real = 1.2  # and on one that is met
    lost_progress: Real = 0.5  # the share of its inputs that counts when progress is lost
    named_facility: Real = 4.0  # that a condition needs running
    needed_facility: Real = 2.5  # for each pawn that the mission will place there
    cheaper_dice: Real = 0.63  # one pawn off a price, for each use to come
    froggy: Real = 0.3  # each pawn that a rover would save
    mission_seedling: Real = 1.3  # factor on a plant that the mission needs

    # Losses and the threshold.
    loss_margin: Real = 6.0  # a unit between the next sol and a loss
    loss_rate: Real = 1.5  # a pawn spent on a reserve against a loss
    loss_reserve: Real = 0.8  # units kept in hand
    reserve_inputs: Real = 0.6  # factor on the inputs for such a reserve
    threshold_rate: Real = 0.7  # a pawn spent on repairs
    breaks_this_sol: Real = 1.0  # the share of a sol's that can still come before Clean-up
    hidden_break: Real = 2.0  # a broken part in a facility that might be shut down

    # Prospects.
    worthwhile: Real = 0.5  # the least that a pawn spent on opening something must bring
    dearest_prospect: Real = 3.5  # and the most that it is reckoned to
    locked_action: Real = 0.5  # the share of its worth that counts
    locked_pawn: Real = 0.5  # each pawn that it will take
    reuse: Real = 0.15  # its further uses, for each sol left
    slow_prospect: Real = 0.7  # the share that is lost if opening it takes all those sols
    optional_objective: Real = 0.66
    kind_event: Real = 0.8
    precaution: Real = 0.5  # the share of a choice's gain that counts for having its cost at hand
    precaution_sols: Real = 4.0  # that it is kept for
    worst_event: Real = 23.0  # beyond this, some other wish already guards against it
    stop_event: Real = 0.8
    clear_of_event: Real = 4.0
    event_ahead: Real = 0.3  # the share of its harm that counts for drifting towards it
    once_bitten: Real = 2.0  # the units that a crew without foresight backs away

    # Wounds.
    death: Real = 58.0
    wound: Real = 0.12  # at the least
    wound_soon: Real = 5.1  # on one whom the next sol could kill
    wound_soon_reach: Real = 3.4  # how far from death that is change_from_board
    wound_in_the_end: Real = 6.2  # on one whom the rest of the game could kill
    wound_in_the_end_reach: Real = 0.75
    wound_spread: Real = 0.11  # that reach grows by this share for each sol left
    last_sol_wound: Real = 0.046  # factor when no sol follows
    mark_reached: Real = 0.57  # the share of a step of morale
    mark_left: Real = 1.1
    fight_margin: Real = 1.2  # stress that may come unforeseen
    fight_overshoot: Real = 3.2  # stress that a fight clears beyond its limit
    dice_wounds: Real = 0.16  # for each pawn of work
    healing_done: Real = 0.37  # the share of possible healing that is counted on
    unforeseen_wounds: Real = 1.0  # what a crew without foresight allows for

    # Stress, morale and tokens.
    fight: Real = 0.36  # the share of its wounds and morale that a fight counts
    stress: Real = 1.1  # factor on stress that will some day bring a fight
    stress_margin: Real = 1.2  # times the square root of the sols left
    fight_put_off: Real = 0.46
    stress_to_put_off: Real = 2.9  # the least that this is reckoned to take
    morale_step: Real = 0.9
    unpaid_token: Real = 0.35
    unpaid_token_wound: Real = 0.099  # more, as a share of a wound
    low_morale: Real = 0.11  # a step below 0, in tokens a sol
    morale_reserve: Real = 0.19
    any_morale: Real = 0.041
    spare_token: Real = 0.032
    any_skill: Real = 0.2  # having the tokens for one use
    skill_effect: Real = 0.4  # more, as a share of what it would do now
    skill_pawn: Real = 0.7  # or of a pawn, if the mission has such jobs
    skill_reroll: Real = 0.35
    skill_stock: Real = 1.5  # the uses that tokens are kept for
    morale_token: Real = 0.7  # the share of its tokens that a step of morale counts
    owed_token: Real = 1.2  # as a share of the wound that it spares

    # Food.
    any_food: Real = 0.12
    food_margin: Real = 0.62
    hunger_later: Real = 0.48  # as a share of a wound
    hunger_next: Real = 0.3
    any_harvest: Real = 0.21  # as a share of a portion, each sol
    needed_harvest: Real = 0.15
    needed_crop: Real = 1.6
    spare_crop: Real = 0.19
    lost_harvest: Real = 0.28
    waiting_seedling: Real = 0.97  # a sol's delay, as a share of a portion
    waiting_plant: Real = 0.27  # and of a plant that the mission needs
    wilting: Real = 1.2  # factor on its harm, against the price of halting it

    # Facilities, for each sol that they run.
    tile: Real = 0.076  # besides its stress
    facility: Real = 0.55  # factor on the next nine
    crew_quarters: Real = 0.18
    crew_quarters_stress: Real = 1.4
    med_lab: Real = 0.33
    med_lab_wound: Real = 0.73
    working_bay: Real = 1.2
    working_bay_break: Real = 0.12
    control_center: Real = 0.3  # as a share of a break that the mission cannot afford
    seldom_used: Real = 0.084
    own_host: Real = 0.3  # more, for one that hosts an action of the mission's
    oxygen_unit: Real = 0.77
    mission_facility: Real = 0.31  # its worth to the mission, in choosing what to shut down
    second_tile: Real = 0.16  # factor on a facility that is already shut down

    # Output, stores and parts.
    restart: Real = 0.61  # what one costs
    restart_tile: Real = 0.59  # the share of the tile's harm that it ends
    restart_surplus: Real = 0.4  # the share of a unit in reserve that its new user takes each sol
    restart_facility: Real = 0.79
    output_for_restart: Real = 0.37
    any_reserve: Real = 0.11
    low_reserve: Real = 0.25
    dark_sol: Real = 0.68  # factor on a facility's tile
    dark_facility: Real = 0.19
    any_output: Real = 0.29
    dip: Real = 1.3  # factor on output that covers a coming dip
    extra_pawn: Real = 1.1  # for each sol
    extra_pawn_load: Real = 0.39  # more, as a share, when the mission takes them all
    any_spare: Real = 0.036
    malfunction: Real = 0.93  # factor on the harm of a track's card
    random_part: Real = 1.7
    part: Real = 1.2  # factor on what a part saves each sol
    hardware: Real = 0.2  # as a share of its facility
    garage_hardware: Real = 0.5  # as a share of Froggy
    bay_hardware: Real = 0.62
    fee: Real = 0.94  # factor on a facility whose actions cost a reserve
    fee_relief: Real = 0.32  # for each unit in that reserve
    strip: Real = 0.31

    # The map and upgrades.
    approach: Real = 1.0  # factor on an Explore's share of what lies beyond it
    second_approach: Real = 0.6  # factor on that, for each such Explore already placed
    longest_search: Real = 40.0  # the most pawns reckoned for finding one thing
    trips: Real = 2.0  # over a tile that lies on the way to something
    terrain: Real = 1.5  # factor on a tile's harm
    detour_pawn: Real = 1.0  # a pawn spent on exploring a way round a hazard
    idle_pawn: Real = 0.15  # and one that would otherwise stay at home
    needed_rover: Real = 2.0  # for each pawn of a job that cannot be done without it
    edit_uses: Real = 0.5  # of an action that an upgrade improves, for each sol left
    scatter: Real = 1.0  # the expert's variants value a space up to this many times more, or less

    # Placing pawns.
    risk: Real = 2.2  # a roll's harm comes in lumps, and after the plan is fixed
    adventure: Real = 0.31
    response: Real = 1.9
    early_response: Real = 0.75

    situations: Annotated[list[Factors], len(SITUATIONS)]


_GUESSES = {name: guess for name, guess in vars(Weights).items() if isinstance(guess, float)}
_GUESSES |= {f"{habit}_{situation}": 1.0 for situation in SITUATIONS for habit in HABITS}
NAMES = tuple(_GUESSES)
OF_THE_MAP = NAMES[NAMES.index("approach") : NAMES.index("scatter")]


def first_guesses() -> dict[str, float]:
    return dict(_GUESSES)


@cache
def fitted() -> dict[str, float]:
    return first_guesses() | tomllib.loads(FITTED.read_text(encoding="utf-8"))
