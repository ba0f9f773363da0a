"""Upgrades (X9), worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import dice, illegal, plans
from tests.rules.shorthand import NO_FIGHTS, card, on_sol

AUTODOC = {
    "name": "Autodoc",
    "facility": "med_lab",
    "pawns": 2,
    "cost": {"spare_parts": 1},
    "done": "Study medicine",
    "each_sol": {"extra_food": 1},
    "edit": {"actions": {"heal": {"effects": {"wound": -2}}}},
}
STUDY, HEAL = Job("Study medicine"), Job("heal", leader=1)


@pytest.fixture
def fit(play):
    def play_plans(*by_sol, upgrades=(AUTODOC,), start=(), succeeds=True, **scenario):
        return play(
            len(by_sol),
            upgrades=[*upgrades],
            start={"spare_parts": 2, "wounds": [9], **dict(start)},
            rules=NO_FIGHTS | dice(succeeds),
            crew=plans(*by_sol),
            **{"actions": [{"name": "Study medicine"}]} | scenario,
        )

    return play_plans


def editing(name, action, **keys):
    return {"name": name, "edit": {"actions": {action: keys}}}


def test_it_is_built_and_works_from_the_next_sol(fit):
    game = fit([STUDY], [Job("Autodoc"), HEAL], [HEAL], [])
    assert game.by_sol("upgrades") == [[], ["Autodoc"], ["Autodoc"], ["Autodoc"]]
    assert game.by_sol("spare_parts") == [2, 1, 1, 1]
    assert [wounds[0] for wounds in game.by_sol("wounds")] == [9, 8, 6, 6]
    assert game.by_sol("extra_food") == [0, 0, 1, 1]
    assert game.by_sol("food") == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("by_sol", "start", "reason"),
    [
        ([[STUDY, Job("Autodoc")]], {}, "conditions"),
        ([[STUDY], [Job("Autodoc", pawns=1)]], {}, "A2"),
        ([[STUDY], [Job("Autodoc")] * 2], {}, "per_sol"),
        ([[STUDY], [Job("Autodoc")], [Job("Autodoc")]], {}, "conditions"),
        ([[STUDY], [Job("Autodoc")]], {"spare_parts": 0}, "cost"),
        ([[STUDY], [Job("Autodoc")]], {"energy_tiles": ["working_bay"]}, "P8"),
    ],
)
def test_installing_is_a_build_with_an_actions_keys(fit, by_sol, start, reason):
    with illegal(reason):
        fit(*by_sol, start=start)


def test_a_failed_build_installs_nothing_and_one_more_pawn_is_sure(fit):
    game = fit([STUDY], [Job("Autodoc")], [Job("Autodoc", pawns=3)], succeeds=False)
    assert game.by_sol("upgrades") == [[], [], ["Autodoc"]]
    assert game.by_sol("spare_parts") == [2, 2, 1]


def test_it_is_off_while_its_facility_is_shut_down_but_stays_installed(fit):
    rack = editing("Rack", "heal", effects={"wound": -3}) | {
        "facility": "lab",
        "each_sol": {"seeds": 1},
    }
    events = [on_sol(2, shut_down_energy="lab"), card(samples=1) | {"installed": "Rack"}]
    restart = Job("restart", "energy", target="lab")
    by_sol = [HEAL], [HEAL], [HEAL, restart], [HEAL]
    game = fit(*by_sol, upgrades=[rack], start={"upgrades": ["Rack"]}, events=events)
    assert [wounds[0] for wounds in game.by_sol("wounds")] == [6, 5, 4, 1]
    assert game.by_sol("seeds") == [1, 2, 2, 3]  # on sol 2, it comes before the event
    assert game.by_sol("samples") == [1, 2, 3, 4]


def test_it_can_be_installed_in_a_facility_that_is_shut_down(fit):
    game = fit([STUDY], [Job("Autodoc")], [], start={"energy_tiles": ["med_lab"]})
    assert (game.end.upgrades, game.end.extra_food) == (["Autodoc"], 0)


def test_an_edit_holds_if_the_upgrade_worked_when_the_pawns_were_placed(fit):
    rack = editing("Rack", "heal", effects={"wound": -3}) | {"facility": "lab"}
    actions = [card("Blunder", shut_down_energy="lab")]
    game = fit([Job("Blunder"), HEAL], upgrades=[rack], start={"upgrades": "Rack"}, actions=actions)
    assert game.end.wounds[0] == 6


def test_edits_merge_key_by_key_in_the_order_of_the_file(fit):
    dig = card("Dig", seeds=1, samples=1, set={"food": 4}) | {
        "pawns": 3,
        "cost": {"spare_parts": 1},
    }
    upgrades = [
        editing("A", "Dig", pawns=1, effects={"seeds": 2, "samples": 0}),
        editing("B", "Dig", effects={"seeds": 5, "set": {"oxygen": 2}}, cost={"spare_parts": 0}),
    ]
    keys = {"upgrades": upgrades, "actions": [dig]}
    end = fit([Job("Dig", pawns=1)], start={"upgrades": ["B", "A"]}, **keys).end
    assert (end.seeds, end.samples, end.spare_parts, end.food, end.oxygen) == (5, 0, 2, 4, 2)
    with illegal("A2"):
        fit([Job("Dig", pawns=1)], start={"upgrades": ["B"]}, **keys)


def test_an_edited_action_keeps_its_count_of_successes(fit):
    keys = {"upgrades": [editing("A", "Dig", pawns=0)], "actions": [card("Dig") | {"times": 1}]}
    with illegal("times"):
        fit([Job("Dig"), Job("A")], [Job("Dig")], **keys)


def test_an_edit_can_change_a_counter_that_is_named_like_an_effect(fit):
    keys = {
        "upgrades": [editing("A", "Dig", effects={"block": 2})],
        "actions": [card("Dig", block=1)],
    }
    assert fit([Job("Dig")], start={"upgrades": "A"}, counters={"block": 5}, **keys).end.block == 2
