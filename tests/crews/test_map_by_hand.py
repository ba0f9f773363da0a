"""The map, upgrades and what is done, for a person and for a Python crew."""

import random
from dataclasses import replace

import numpy as np
import pytest

from martians_sim import Job, load_scenario
from martians_sim.games.first_martians.by_hand.live_board import Controls, LiveBoard
from martians_sim.games.first_martians.by_hand.offers import Planning
from martians_sim.games.first_martians.by_hand.takeover import Takeover
from martians_sim.games.first_martians.rules.exploring import place_on
from martians_sim.games.first_martians.scenario.spaces import spaces_of
from tests.crews.test_by_hand import number_of
from tests.crews.test_offers import game_of, offer, ways

# R2-N lies behind the Geysers, or a pawn further by the north-east. R2-S lies behind a cliff.
VALLEY = """
sols = 3
astronauts = 2
rules.machines = [0, 0, 0, 0]
rules.dice = { explore = [6, 2, 0], gather = [6, 0, 0], build = [6, 0, 0], research = [6, 0, 0] }
counters = { clay = 3 }
roles = [{ name = "Pilot" }]
skills = [{ name = "Dash", role = "Pilot", pawn = "gather", times = 1 }]
actions = [
    { name = "Haul", type = "gather", at = "Wreck", rover = "Scorpio" },
    { name = "Dig", type = "gather", at = "Beds", rover = "Scorpio", on_failure.block = "Scorpio" },
    { name = "Study", type = "research", times = 1 },
    { name = "Weld", any_of = [{ done = "Study" }, { installed = "Jig", broken = "lab.cpu" }] },
    { name = "Guess", not_done = "Study" },
    { name = "Radio", found = "Wreck" },
    { name = "Trade", choices = [{ effects.food = 1 }, { cost.clay = 0, effects.seeds = 1 }] },
]
upgrades = [
    { name = "Jig", facility = "lab", each_sol.extra_build = -1 },
    { name = "Doc", facility = "med_lab", done = "Study", edit.actions.heal.effects.wound = -2 },
]
map.places = [
    { name = "Geysers", space = "R1-N", explored = true, passing.wound = 1 },
    { name = "Flat", space = "R1-NE", explored = true },
    { name = "Scree", space = "R2-NE", explored = true, rough = true },
    { name = "Beds", space = "R2-N", explored = true, samples = { samples = 1, clay = 2 } },
    { name = "Scarp", space = "R1-S", explored = true, cliff = true },
    { name = "Wreck", ring = 3, hidden = true },
]
"""
DIG = Job("Dig", leader=2)


def planning_of(path, *answers):
    return Planning(game_of(path).after(answers).turn.hub)


@pytest.fixture
def start(write):
    return planning_of(write(VALLEY))


def test_a_short_harmful_trail_and_a_long_safe_one_are_offered_with_their_prices(start):
    gather = offer(start, "Gather: clay", place="R2-N")
    (space, trail), usual = gather.narrowed([])
    assert space.answers == ["R2-N (Beds)"]
    assert trail.answers == [
        "Through R1-NE and R2-NE: 3 pawns; a rover risks 1 Blocked token (2/6)",
        "Through R1-N: 2 pawns; at Geysers, take 1 wound",
    ]
    assert usual.ways[0].job == start.hub.completed([Job("gather", "clay", leader=1)])[0]
    assert start.hub.trails_to("r2-n") == [["R1-NE", "R2-NE"], ["R1-N"]]
    assert start.hub.trails_to("R2-S") == []


@pytest.mark.parametrize(
    ("plan", "name", "place", "reason"),
    [
        ([], "Explore", "R2-S", "no trail leads there, since a cliff is in the way"),
        ([], "Explore", "R3-S", "no trail leads there yet, over explored tiles"),
        ([Job("explore", at="R1-W")], "Explore", "R1-W", "already has its pawns"),
        ([Job("reflect")] * 4, "Explore", "R3-N", "needs 3 pawns, with none left"),
        ([], "Haul", "", "needs Wreck explored"),
        ([Job("explore", rover="Scorpio")], "Dig", "", "needs Scorpio, which is on another job"),
        ([], "Radio", "", 'needs "Wreck" found'),
        ([], "Weld", "", 'needs either "Study" done, or Lab cpu broken and "Jig" installed'),
        ([], "Install Doc", "med_lab", 'needs "Study" done'),
        ([], "Build: unblock Scorpio", "", "no Blocked token is left on Scorpio"),
    ],
)
def test_a_closed_job_has_its_reason(start, plan, name, place, reason):
    found = offer(Planning(start.hub, plan), name, place=place)
    assert (found.variants, found.reason) == ([], reason)


def test_a_job_says_what_a_failure_a_choice_and_an_upgrade_do(start):
    def outcome(name):
        return offer(start, name).variants[0].outcome

    assert outcome("Dig") == "on a failure, put a Blocked token on Scorpio"
    assert outcome("Trade") == "choose one: gain 1 food or gain 1 seed"
    assert "reduce the Build price by 1 pawn for this sol" in outcome("Install Jig")
    assert 'Heal is "heal 2 wounds"' in start.hub.describe(Job("Doc"))
    assert ways(start, "Dig")[:2] == ["2 pawns and Scorpio, roll", "3 pawns and Scorpio, no roll"]


def test_what_is_done_installed_blocked_and_used_up_shows_in_the_next_sol(write):
    path = write(VALLEY.replace("gather = [6", "gather = [0"))
    dig = Job("Dig", trail=["R1-N"], at="Beds", skill="Dash", leader=1)
    later = planning_of(path, [Job("Study"), Job("Jig"), Job("Trade"), dig], [2])
    hub = later.hub
    assert (hub.done, hub.upgrades, hub.working_upgrades) == (["Study"], ["Jig"], ["Jig"])
    assert (hub.scorpio_blocked_tokens, hub.seeds, hub.wounds) == (1, 1, [1, 0])
    assert {each.name: each.reason for each in later.offers()}.items() >= {
        "Dig": "needs Scorpio, which has a Blocked token",
        "Guess": 'needs "Study" not done',
        "Study": "already done",
        "Install Jig": "already installed",
        "Weld": "",
        "Install Doc": "",
    }.items()
    assert {*later.situation.lines(later.ledger)} >= {
        "Scorpio has 1 Blocked token.",
        "Done: Study",
        "Skill of astronaut 1 (Pilot): Dash, used up",
        "Wreck: hidden in ring 3",
    }


def test_an_upgrade_is_off_while_its_facility_is_shut_down(write):
    now = planning_of(write(VALLEY + 'start = { upgrades = ["Jig"], oxygen_tiles = ["lab"] }'))
    assert (now.hub.upgrades, now.hub.working_upgrades) == (["Jig"], [])
    assert "<b>Jig</b> <small>off</small>" in LiveBoard(now, now.placed(), Controls()).whole()


def test_a_python_crew_sees_each_space_and_its_exits(start):
    spaces = start.hub.map_spaces
    assert spaces["R1-N"] == {
        "name": "Geysers",
        "explored": True,
        "samples": {},
        "ring": 1,
        "pawns": 0,
        "rough": False,
        "cliff": False,
        "passing": {"wound": 1},
        "exits": ["R1-NE", "R1-NW", "R2-N"],
    }
    assert spaces["R1-S"]["exits"] == ["R1-SE", "R1-SW"]
    assert start.hub.map["R2-N"]["samples"] == {"samples": 1, "clay": 2}


def test_without_a_map_those_keys_are_empty_unless_they_are_counters(write):
    hub = planning_of(write("sols = 1\ncounters.done = 3\nstart.done = 2")).hub
    assert (hub.map, hub["upgrades"], hub.map_spaces, hub.done) == ({}, [], {}, 2)


def test_nothing_that_is_shown_tells_where_a_hidden_place_is_or_which_tile_is_next(write):
    stack = 'decks.ring_1 = [{ name = "Ice", samples = 2 }, { name = "Dune", pawns = 1 }]'
    mission, shown, hidden_on = load_scenario(write(VALLEY + stack)).spec, set(), set()
    for number in range(1, 7):
        progress = Takeover(mission, "idle", 1, number, 1).after([])
        now = Planning(hub := progress.turn.hub)
        game, rules = now.situation.game, now.situation.rules
        with np.errstate(over="ignore"):  # hashes wrap on purpose
            hidden_on |= {space for space in range(16, 24) if place_on(game, rules, space) >= 0}
        places = {space: ["at", space] for space in hub.map_spaces}
        board = LiveBoard(now, now.placed(), Controls(places, leader=0)).whole()
        seen = (
            {key: each for key, each in hub.state.items() if "track" not in key},  # one has risen
            hub.map_spaces,
            hub.open_jobs(),
            [hub.trails_to(space) for space in places],
            [hub.objection([Job("Haul", at=at)]) for at in (*places, "Wreck")],
            [now.offers(place=space) for space in ("", "R3-N", "R3-NE", "R3-S")],
            [*now.situation.lines(now.ledger)],
            board[board.index('class="map"') :],
            progress.playback.frames[0].board,
            progress.turn.position.tables.partition("[position]")[2],
        )
        shown.add(repr(seen))
    assert len(hidden_on) > 2
    assert len(shown) == 1


@pytest.mark.parametrize("seed", range(6))
def test_no_legal_trail_is_better_than_all_that_are_offered_and_none_of_those_is_beaten(
    write, seed
):
    """Against every trail of a small map, which is walked here by the rules' own words."""
    chance, spaces = random.Random(seed), spaces_of([4, 8, 4])
    tiles = {
        space: {
            "pawns": chance.choice([0, 0, 1]),
            "rough": chance.random() < 0.3,
            "cliff": chance.random() < 0.2,
            "passing": {"wound": chance.choice([0, 0, 1, 2])},
        }
        for space in chance.sample(spaces, 12)
    }
    places = [{"name": s.name.lower() + "!", "space": s.name, "explored": True} for s in tiles]
    places = [place | tile for place, tile in zip(places, tiles.values(), strict=True)]
    hub = planning_of(write({"sols": 1, "map": {"rings": [4, 8, 4], "places": places}})).hub

    def tolls(trail):
        met = [tiles[space] for space in trail if space in tiles]
        icons = sum(space.ring > 0 for space in trail) + sum(tile["pawns"] for tile in met)
        return icons, sum(t["rough"] for t in met), sum(t["passing"]["wound"] for t in met)

    def trails(so_far):
        yield so_far
        for step in spaces if so_far[-1] in tiles else ():
            inner = min(step, so_far[-1], key=lambda space: space.ring)
            is_cliff = step.ring != so_far[-1].ring and tiles.get(inner, {}).get("cliff")
            if step.touches(so_far[-1]) and step not in so_far and not is_cliff:
                yield from trails([*so_far, step])

    every = [trail for space in spaces[:4] for trail in trails([space])]
    named = {space.name: space for space in spaces}
    for end in spaces:
        legal = {tolls(trail) for trail in every if trail[-1] == end}
        best = [a for a in legal if not any(b != a and all(map(int.__le__, b, a)) for b in legal)]
        offered = [[*map(named.get, trail), end] for trail in hub.trails_to(end.name)]
        assert sorted(map(tolls, offered)) == sorted(best)
        assert all(trail in every for trail in offered)


def test_a_way_round_is_offered_for_a_tile_that_helps(write):
    text = VALLEY.replace(
        '"R1-S", explored = true, cliff = true', '"R1-E", explored = true, passing.wound = -1'
    )
    assert planning_of(write(text)).hub.trails_to("R2-NE") == [["R1-NE"], ["R1-E", "R1-NE"]]


def test_of_two_tiles_with_one_name_a_job_takes_the_one_on_which_it_can_be_done(write):
    hub = planning_of(write('sols = 1\nmap.places = [{ name = "Pit", ring = 1, copies = 2 }]')).hub
    assert {job.at for job in hub.completed([Job("explore", at="Pit")] * 2)} == {*hub.map}


def test_a_built_in_job_that_is_done_on_the_map_keeps_its_own_choices(write):
    now = planning_of(write(VALLEY + 'start.spare_parts = 1\nedit.actions.build.at = "Beds"'))
    questions, _ = offer(now, "Build: improve a facility").narrowed([])
    assert [each.words for each in questions] == ["Improve", "Space", "Trail"]


def test_the_probe_bays_penalty_asks_for_a_space_and_a_kind(write):
    game = game_of(write(VALLEY + 'start.broken = ["probe_bay.hardware"]'))
    assert [*game.after([]).turn.asked.options.values()] == [
        "a sample from R2-N (Beds), which has 1",
        "a sample of clay from R2-N (Beds), which has 2",
    ]
    assert game.after([[2]]).turn.hub.map["R2-N"]["samples"] == {"samples": 1, "clay": 1}


def test_a_game_that_is_watched_has_its_pawns_and_trails_on_the_map(write):
    plan = [replace(DIG, at="R2-N", trail=["R1-N"]), Job("explore", at="R1-W")]
    board = game_of(write(VALLEY)).after([plan]).playback.frames[1].board
    _, area = board.split('aria-label="The map"')
    assert 'aria-label="R1-W: blank"' in area
    assert 'aria-label="1 pawn and Scorpio"' in area
    assert area.count('class="taken"') == 2


def test_play_sends_pawns_over_the_map_and_saves_it_as_a_position(cli, write, tmp_path):
    path = write(VALLEY + 'decks.ring_1 = [{ name = "Ice", samples = 2 }]')
    menu = cli("play", path, "--seed", 1).stdout
    explore, clay, jig = (
        number_of(job, menu) for job in ("Explore", "Gather: clay", "Install Jig")
    )
    typed = (
        f"{explore} r2-s\n{explore} r9-n\n{clay} r1-w\n{clay} r1-s r2-n\n"
        f"{clay} r1-ne r1-n r2-n\nundo\n{clay}\n2\n{explore} r1-w\n{jig}\ndone\nquit\n"
    )
    told = cli("play", path, "--seed", 1, typed=typed).stdout
    for line in (
        "Action: Haul (1 pawn; at Wreck, with the trail's pawn icons; with Scorpio)",
        "R1-N: Geysers; on passing, take 1 wound",
        "Explore: no trail leads there, since a cliff is in the way.",
        "There is no space R9-N.",
        "Gather: clay cannot be done at R1-W.",
        "no such trail leads there",
        "Gather: clay at R2-N, through R1-NE and R1-N: 2 pawns, roll",
        "through R1-N: 2 pawns, roll, led by astronaut 1 (Pilot); at Geysers, take 1 wound",
        "R1-W: Ice; 2 samples",
    ):
        assert line in told
    saved = max(tmp_path.glob("*sol-2*.toml"))
    hub = game_of(saved, 2).after([]).turn.hub
    assert hub.map["R1-W"] == {"name": "Ice", "explored": True, "samples": {"samples": 2}}
    assert (hub.map["R2-N"]["samples"]["clay"], hub.clay, hub.upgrades) == (1, 1, ["Jig"])
    assert "Wreck" not in [each["name"] for each in hub.map.values()]
