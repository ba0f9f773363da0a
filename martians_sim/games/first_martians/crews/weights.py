"""Every figure by which a planning crew judges. Unless a comment says otherwise, worth is in pawns.

The figures here are first guesses. `weights.toml` holds those that are played, which
`fitting/fit.py` found by starting from these. They are read at run time, so nothing recompiles.
"""

import tomllib
from functools import cache
from pathlib import Path

from martians_sim.compiled.records import Real, Record, dtype_of

FITTED = Path(__file__).with_name("weights.toml")


class Weights(Record):
    # Habits: factors on whole groups of the weights below. A playbook may change these.
    drive: Real = 1.0
    haste: Real = 1.0
    supply: Real = 1.0
    ambition: Real = 1.0
    wariness: Real = 1.0
    caution: Real = 1.0
    rest: Real = 1.0
    calm: Real = 1.0
    cheer: Real = 1.0
    appetite: Real = 1.0
    upkeep: Real = 1.0
    thrift: Real = 1.0
    nerve: Real = 1.0

    # Moods: factors on a habit, where a situation holds in full. `moods.py` defines those.
    drive_in_peril: Real = 1.0
    caution_in_peril: Real = 1.0
    rest_in_peril: Real = 1.0
    calm_in_peril: Real = 2.0
    cheer_in_peril: Real = 1.0
    appetite_in_peril: Real = 1.0
    upkeep_in_peril: Real = 1.3
    nerve_in_peril: Real = 1.0
    caution_without_healing: Real = 1.0
    calm_without_healing: Real = 1.6
    nerve_without_healing: Real = 1.0
    drive_when_few: Real = 1.0
    caution_when_few: Real = 1.0
    calm_when_few: Real = 1.0
    cheer_when_few: Real = 1.0
    upkeep_when_few: Real = 1.0
    caution_early: Real = 1.0
    calm_early: Real = 1.0
    upkeep_early: Real = 1.0
    nerve_early: Real = 1.0
    cheer_early: Real = 1.0
    appetite_early: Real = 1.0
    caution_when_busy: Real = 1.0
    calm_when_busy: Real = 1.0
    upkeep_when_busy: Real = 1.0
    nerve_when_busy: Real = 1.0

    # The mission's pace.
    mission_pawn: Real = 1.3  # a pawn spent on the mission
    mission_load: Real = 3.5  # more, when it would take all the pawns left
    finish: Real = 1.3  # factor when it can be finished in this sol
    dearest_pawn: Real = 8.0  # no haste takes a pawn beyond this
    last_chance: Real = 15.0  # except when a sol without progress loses the game
    no_slack: Real = 7.5  # urgency with no sol to spare
    slack_relief: Real = 2.5  # how fast that falls with each spare sol
    busy_sols: Real = 0.5  # urgency of work that fills every sol left
    no_slack_unforeseen: Real = 2.5  # urgency on the last sol, without foresight
    depth_discount: Real = 0.1  # for each step away from an objective
    spare_share: Real = 0.55  # of its pawns, that a crew can usually give the mission
    overrun: Real = 1.0  # factor on the sols that the mission should take
    long_sight: Real = 7.0  # the most sols allowed to a mission that can end early
    endurance: Real = 0.7  # the share of its health or margin that a crew cares to use up
    healing_in_haste: Real = 0.5  # the share of possible healing that is done meanwhile
    kept_margin: Real = 0.3  # a unit beyond a level that must be kept
    kind_drift: Real = 0.5  # the share of a helpful drift that is counted on

    # Choosing means.
    roll_pawns: Real = 0.7  # what a roll adds to a price
    roll_delay: Real = 0.15  # and to the time, as a share
    trigger_pawns: Real = 0.5  # waiting for an event to happen once
    objective_pawns: Real = 5.0  # meeting an objective, before its conditions are looked at
    sol_of_waiting: Real = 0.3
    wait_for_a_unit: Real = 3.0  # of what comes by itself
    repair_pawns: Real = 2.0
    stock_pawns: Real = 0.7  # the most that an input in stock counts
    late_route: Real = 0.5  # a route's price rises by this share for each sol too many
    hopeless_route: Real = 20.0  # and by this if it cannot be done by its deadline
    best_case: Real = 0.7  # the share of a route's pawns that it takes with rovers and luck
    capacity: Real = 0.9  # the share of the sols left that one means is trusted to fill
    route_wound: Real = 0.7
    route_break: Real = 1.0
    route_stress: Real = 0.2
    route_danger: Real = 0.7  # the share of undoing a step towards a loss
    long_shot: Real = 1.5  # tries reckoned for a unit, however unlikely
    longer_shot: Real = 0.15  # and the share of the true number that is added
    dearest_unit: Real = 2.0  # of something held that can be made again
    irreplaceable: Real = 4.0  # and of something that cannot
    ration: Real = 0.7  # factor on the inputs for the next sol's uses
    stockpile: Real = 0.9  # and on all inputs
    room: Real = 1.0  # and on making room for side effects
    conditions: Real = 1.0  # and on conditions
    unlocking: Real = 1.1  # factor on a condition that is unmet, however dear all else is
    condition_margin: Real = 0.7  # a unit that the next sol would wear off one
    lost_progress: Real = 0.5  # the share of its inputs that counts when progress is lost
    needed_part: Real = 3.0  # or facility, that a condition names
    needed_facility: Real = 1.0  # for each pawn that the mission will place there
    fallback_facility: Real = 0.7  # that another means would need
    cheaper_dice: Real = 0.7  # one pawn off a price, for each use to come
    froggy: Real = 0.5  # each pawn that Froggy would save
    mission_seedling: Real = 1.5  # factor on a plant that the mission needs

    # Losses and the threshold.
    loss_margin: Real = 2.5  # a unit between the next sol and a loss
    loss_rate: Real = 0.8  # a pawn spent on a reserve against a loss
    loss_soon: Real = 0.5  # more, on the part that the next sols will use
    loss_sight: Real = 2.0  # how many sols that is
    loss_reserve: Real = 1.0  # units kept in hand
    loss_spread: Real = 0.5  # more, for the root of those that will be lost
    breaks_at_least: Real = 0.3
    breaks_to_come: Real = 0.8  # the share of expected breaks that is prepared for
    sound_sols: Real = 1.0  # factor on the sols until the spare parts run out
    break_over_threshold: Real = 2.0
    dearest_spare: Real = 5.0
    scarce_spare: Real = 1.0  # factor on the effort of finding one
    spare_rate: Real = 0.6  # a pawn spent on finding those that will be lacking
    threshold_rate: Real = 1.0  # and one spent on repairs
    hidden_break: Real = 2.0  # a broken part in a facility that might be shut down

    # Prospects.
    worthwhile: Real = 0.4  # the least that a pawn spent on opening something must bring
    dearest_prospect: Real = 2.5  # and the most that it is reckoned to
    locked_action: Real = 0.8  # the share of its worth that counts
    optional_objective: Real = 0.8
    kind_event: Real = 0.7
    second_way: Real = 0.25  # factor when the mission already has a way to what it gives
    new_greenhouse: Real = 0.7
    worst_event: Real = 20.0  # beyond this, some other wish already guards against it
    piling_up: Real = 0.2  # the share that counts of a loss that an event would bring in time
    stop_event: Real = 0.8
    clear_of_event: Real = 1.8
    once_bitten: Real = 2.0  # the units that a crew without foresight backs away

    # Wounds.
    death: Real = 60.0
    wound: Real = 0.2  # at the least
    wound_soon: Real = 8.0  # on one whom the next sol could kill
    wound_soon_reach: Real = 2.6  # how far from death that is felt
    wound_in_the_end: Real = 3.8  # on one whom the rest of the game could kill
    wound_in_the_end_reach: Real = 2.7
    wound_spread: Real = 0.1  # that reach grows by this share for each sol left
    shared_wounds: Real = 0.4  # how far the end depends on the mean, as healing can be aimed
    last_sol_wound: Real = 0.05  # factor when no sol follows
    mark_reached: Real = 0.5  # the share of a step of morale
    mark_left: Real = 0.25
    later_wound: Real = 0.5  # the share of a wound after the next sol that is a threat now
    fight_margin: Real = 1.0  # stress that may come unforeseen
    fight_overshoot: Real = 2.0  # stress that a fight clears beyond its limit
    dice_wounds: Real = 0.08  # for each pawn of work
    healing_done: Real = 0.9  # the share of possible healing that is counted on
    unforeseen_wounds: Real = 1.0  # what a crew without foresight allows for

    # Stress, morale and tokens.
    fight: Real = 0.7  # the share of its wounds and morale that a fight counts
    stress: Real = 1.0  # factor on stress that will some day bring a fight
    stress_margin: Real = 1.0  # for the root of the sols left
    fight_now: Real = 1.0
    fight_put_off: Real = 1.0
    stress_to_put_off: Real = 3.0  # the least that this is reckoned to take
    fight_anyway: Real = 0.3  # factor on stress when the next fight cannot be put off
    fight_certain: Real = 2.0  # the stress, beyond all relief, from which it is so
    morale_step: Real = 0.7
    unpaid_token: Real = 0.4
    unpaid_token_wound: Real = 0.3  # more, as a share of a wound
    low_morale: Real = 0.45  # a step below 0, in tokens a sol
    morale_reserve: Real = 0.2
    morale_at_the_floor: Real = 0.7  # factor on a step up that the next fight would take away
    any_morale: Real = 0.03
    spare_token: Real = 0.04
    skill_token: Real = 0.15  # more, for an astronaut who has a skill to spend it on
    owed_token: Real = 1.0  # as a share of the wound that it spares

    # Food.
    any_food: Real = 0.08
    food_margin: Real = 0.5
    hunger_later: Real = 0.6  # as a share of a wound
    hunger_next: Real = 0.35
    any_harvest: Real = 0.4  # as a share of a portion, each sol
    needed_harvest: Real = 0.35
    needed_crop: Real = 1.0
    spare_crop: Real = 0.3
    lost_harvest: Real = 0.6
    waiting_seedling: Real = 0.7  # a sol's delay, as a share of a portion
    waiting_plant: Real = 0.3  # and of a plant that the mission needs
    wilting: Real = 1.5  # factor on its harm, against the price of halting it

    # Facilities, for each sol that they run.
    tile: Real = 0.1  # besides its stress
    facility: Real = 0.55  # factor on the next seven
    crew_quarters: Real = 0.5
    crew_quarters_stress: Real = 2.0
    med_lab: Real = 0.4
    med_lab_wound: Real = 0.6
    working_bay: Real = 0.6
    working_bay_break: Real = 0.15
    seldom_used: Real = 0.11
    lab_seedling: Real = 0.3
    oxygen_unit: Real = 0.8
    mission_facility: Real = 0.25  # its worth to the mission, in choosing what to shut down
    second_tile: Real = 0.2  # factor on a facility that is already shut down

    # Output, stores and parts.
    restart: Real = 0.6  # what one costs
    restart_tile: Real = 0.7  # the share of the tile's harm that it ends
    restart_facility: Real = 1.0
    output_for_restart: Real = 0.7
    any_reserve: Real = 0.08
    low_reserve: Real = 0.2
    farm_reserve: Real = 0.5  # as a share of wilting
    dark_sol: Real = 0.55  # factor on a facility's tile
    dark_facility: Real = 0.15
    any_output: Real = 0.4
    vital_output: Real = 0.7
    dip: Real = 1.0  # factor on output that covers a coming dip
    extra_pawn: Real = 0.8  # for each sol
    extra_pawn_load: Real = 0.5  # more, as a share, when the mission takes them all
    any_spare: Real = 0.05
    needed_spare: Real = 0.45
    malfunction: Real = 1.0  # factor on the harm of a track's card
    random_part: Real = 1.2
    part: Real = 0.75  # factor on what a part saves each sol
    hardware: Real = 0.3  # as a share of its facility
    garage_hardware: Real = 0.6  # as a share of Froggy
    bay_hardware: Real = 0.6
    fee: Real = 1.0  # factor on a facility whose actions cost a reserve
    fee_relief: Real = 0.6  # for each unit in that reserve
    bay_fee: Real = 1.5
    strip: Real = 0.2

    # Placing pawns.
    risk: Real = 1.6  # a roll's harm comes in lumps, and after the plan is fixed
    adventure: Real = 1.0
    failure: Real = 1.0  # factor on the chance that a roll fails
    further_pawn: Real = 1.0  # below 1, large jobs are placed before the pawns run short
    making_sure: Real = 1.0
    response: Real = 1.0
    early_response: Real = 0.8


NAMES: tuple[str, ...] = dtype_of(Weights).names or ()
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


def first_guesses() -> dict[str, float]:
    return {name: getattr(Weights, name) for name in NAMES}


@cache
def fitted() -> dict[str, float]:
    return first_guesses() | tomllib.loads(FITTED.read_text(encoding="utf-8"))
