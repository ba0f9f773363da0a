"""What a person is offered and told: every legal job, and the one reason that closes another."""

import itertools
import random
from dataclasses import replace

import pytest

from martians_sim import Job, load_scenario
from martians_sim.games.first_martians.by_hand.offers import Planning, crew_words
from martians_sim.games.first_martians.by_hand.person import Menu
from martians_sim.games.first_martians.by_hand.takeover import Takeover

SITE = """
sols = 3
astronauts = 2
rules.machines = [0, 0, 0, 0]
counters = { girders = 3, fever = { max = 3, each = true } }
roles = [{ name = "Engineer" }, { name = "Medic" }, { name = "Cook" }]
skills = [
    { name = "Steady hands", role = "Engineer", cost = { tokens = 3 }, pawn = "build" },
    { name = "Second try", role = "Engineer", cost = { tokens = 2 }, reroll = "build" },
]
actions = [
    { name = "Raise", type = "build", pawns = 2, outdoors = true, per_sol = 9, cost.girders = 1 },
    { name = "Cool", at_least = { fever = 1 }, effects = { fever = -1 } },
    { name = "Launch", at_least = { sol = 3 } },
    { name = "Haul", pawns = 5 },
    { name = "Assay", working = "lab.cpu" },
    { name = "Operate", seat = "Medic", per_sol = 9 },
]
objectives = [{ name = "Stock", at_least = { girders = 3 }, by_sol = 2 }]
events = [
    { name = "Hiss", sol = 1, delay = 2, later = { oxygen = -2 }, response = { pawns = 1 } },
    { name = "Mould", sol = 1, later = { food = -1 }, response = { seat = "Cook" } },
]
[start]
girders = 1
fever = [0, 1]
tokens = [3, 0]
spare_parts = 0
energy = 0
broken = ["lab.cpu", "garage_hall.cpu", "med_lab.energy_connector"]
oxygen_tiles = ["crew_quarters"]
"""


def game_of(source, sol=1):
    return Takeover(load_scenario(source).spec, "idle", 1, 1, sol)


@pytest.fixture
def start(write):
    return Planning(game_of(write(SITE)).after([]).turn.hub)


def offer(planning, name, **where):
    return next(each for each in planning.offers(**where) if each.name == name)


def ways(planning, name, **where):
    return [crew_words(way) for way in offer(planning, name, **where).variants[0].ways]


@pytest.mark.parametrize(
    ("plan", "name", "reason"),
    [
        ([], "Research", "needs samples (0 of 1)"),
        ([], "Launch", "needs sol (1 of 3)"),
        ([], "Haul", "needs 5 pawns, with 4 left"),
        ([], "Assay", "needs Lab cpu working (broken)"),
        ([], "Unwind: stress", "Crew Quarters is shut down"),
        ([], "Heal", "needs 1 energy, for a broken part of the Med Lab"),
        ([], "Build: repair with a spare part", "needs spare parts (0 of 1)"),
        ([], "Plant", "needs an empty greenhouse"),
        ([], 'Respond to "Mould"', "needs the Cook, who is not in the crew"),
        ([Job("Raise")], "Raise", "needs girders (0 of 1, with the rest set aside)"),
        ([Job("respond", "Hiss")], 'Respond to "Hiss"', "already has its pawns"),
        ([Job("Operate")] * 2, "Operate", "needs a pawn of astronaut 2 (Medic)"),
        ([Job("reflect")] * 4, "Explore", "needs 1 pawn, with none left"),
        ([Job("reflect")] * 4, "Research", "needs samples (0 of 1)"),
    ],
)
def test_a_closed_job_has_the_one_reason_that_closes_it(start, plan, name, reason):
    found = offer(Planning(start.hub, plan), name)
    assert (found.variants, found.reason) == ([], reason)


def test_a_job_that_needs_a_rover_or_a_skill_is_offered_when_pawns_run_short(start):
    assert ways(Planning(start.hub, [Job("reflect")] * 3), "Raise", leader=1) == [
        "1 pawn and Scorpio, roll",
        '1 pawn and "Steady hands", roll',
        '1 pawn, Scorpio and "Steady hands", no roll',
    ]
    # With no pawn at all, the skill's owner leads, whoever was picked.
    spent = Planning(start.hub, [Job("reflect")] * 4)
    [way] = offer(spent, "Raise", leader=1).variants[0].ways
    assert way.job == Job("Raise", leader=1, pawns=0, rover="Scorpio", skill="Steady hands")


def test_help_that_changes_nothing_is_not_offered(start):
    assert ways(start, "Explore") == [
        "1 pawn, roll",
        "2 pawns, no roll",
        "1 pawn and Froggy, no roll",
        "1 pawn and Scorpio, no roll",
    ]


def test_stripping_is_one_job_with_two_choices_and_is_found_at_the_broken_part(start):
    strip = offer(start, name := "Build: repair by stripping a part")
    (repair, donor), variant = strip.narrowed(["Garage Hall cpu", "Farm"])
    assert repair.answers == ["Med Lab energy connector", "Garage Hall cpu", "Lab cpu"]
    assert len(donor.answers) == 12 - 3  # of 12 cpus, two are broken and one is shut down
    assert (variant.ways[0].job.target, variant.ways[0].job.donor) == ("garage_hall.cpu", "farm")
    assert offer(start, name, place="lab").narrowed([])[0][0].answers == ["Lab cpu"]


def test_a_facility_that_is_not_standing_offers_the_job_that_raises_it(write):
    text = """
        sols = 1
        facilities = [{ name = "Shed", standing = false }]
        actions = [{ name = "Put it up", type = "build", effects = { raise = "shed" } }]
    """
    planning = Planning(game_of(write(text)).after([]).turn.hub)
    assert [each.name for each in planning.offers(place="shed")] == ["Put it up"]


def test_a_helper_changes_places_to_free_the_pawn_that_is_picked(start):
    planning = start.adding(Job("Raise", leader=1, pawns=3))
    assert planning.free_pawns() == ([0, 1], 0)
    assert planning.free_pawns(spared=0) == ([1, 0], 0)


def test_taking_a_job_off_passes_a_working_bay_token_on_to_the_next_build(write):
    text = 'sols = 1\nstart = { spare_parts = 2, broken = ["working_bay.hardware", "lab.cpu"] }'
    jobs = [Job("build", "repair", target=part) for part in ("lab.cpu", "working_bay.hardware")]
    planning = Planning(game_of(write(text)).after([]).turn.hub, jobs)
    assert [job.pawns for job in planning.plan] == [2, 1]
    assert [(job.target, job.pawns) for job in planning.without(0).plan] == [(jobs[1].target, 2)]


def test_the_situation_has_goals_deadlines_and_skills(start):
    lines = [*start.situation.lines(start.ledger)]
    assert "Goal: Stock (girders: 1 of 3; by sol 2)" in lines
    assert '"Hiss": Respond by sol 2, or on sol 3: lose 2 oxygen' in lines
    assert "Skill of astronaut 1 (Engineer): Second try, ready" in lines
    helped = start.adding(Job("Raise", skill="Steady hands"))
    assert [each.state for each in helped.situation.skills(helped.ledger)] == [
        "used",
        "needs morale tokens (0 of 2, with the rest set aside)",
    ]


def test_a_reroll_shows_its_job_its_dice_and_its_price(write):
    game = game_of(write("rules.dice.build = [0, 6, 0]\n" + SITE))
    menu = game.after([[Job("Raise", leader=1)]]).turn.asked
    assert menu.details == [
        "Raise (pay 1 from the girders counter), led by astronaut 1 (Engineer).",
        "Brown dice: success 0/6, wound 6/6, adventure 0/6.",
        '"Second try" costs 2 morale tokens.',
    ]
    assert menu.dice == {"a failure": False, "a wound": False, "no adventure": True}
    assert [*menu.options.values()][1:] == [
        "Roll the success die again",
        "Roll the wound die again",
    ]


def work_of(job):
    return replace(job, leader=None, pawns=None, rover=None, skill=None, trail=None)


@pytest.mark.parametrize("name", ["red-fever", "room-for-six", "fallen-probe", "second-wave"])
@pytest.mark.parametrize("astronauts", [1, 3])
def test_the_jobs_offered_are_just_those_that_the_rules_allow(write, name, astronauts):
    """Against every leader, number of pawns, rover and skill, as random plans fill up."""
    text = f'extends = "{name}"\nastronauts = {astronauts}\nstart.tokens = [6, 6, 6]'
    game, answers, chance = game_of(write(text), 2), [], random.Random(1)
    while isinstance(asked := game.after(answers).turn.asked, Menu):
        answers.append([*asked.options][: asked.count])
    planning = Planning(asked)
    drafter = planning.situation.drafter
    skills = [n for n, each in enumerate(drafter.lowered.options) if each.helps]
    crews = [*itertools.product(range(astronauts), range(6), range(3), [-1, *skills])]
    for _ in range(9):
        tried = [
            row._replace(leader=leader, pawns=pawns, rover=rover, skill=skill)
            for row in drafter.candidates()
            for leader, pawns, rover, skill in crews
        ]
        legal = {(*row[:3], row.space): row for row in drafter.joining(planning.rows, tried)}
        offers = planning.offers(chance.randrange(astronauts))
        jobs = [way.job for each in offers for variant in each.variants for way in variant.ways]
        assert {work_of(drafter.job(row)) for row in legal.values()} == set(map(work_of, jobs))
        assert all(asked.allows([*planning.plan, job]) for job in jobs[::5])
        assert all(bool(each.variants) != bool(each.reason) for each in offers)
        if not jobs:
            break
        planning = planning.adding(chance.choice(jobs))
        free, machines = planning.free_pawns()
        assert sum(free) + machines == asked.pawns - sum(job.pawns for job in planning.plan)
    assert len(planning.plan) > 1
