"""A replay gives the reason for each change, so that a player can check it."""

import pytest

import martians_sim
from martians_sim import Crew, Job
from martians_sim.games.first_martians.narration.notes import SENTENCES
from martians_sim.games.first_martians.rules.codes import Note


@pytest.fixture
def told(write):
    def tell(*jobs, game=1, **keys):
        class Ordered(Crew):
            based_on = "idle"

            def plan(self, hub):
                return list(jobs)

        return martians_sim.replay(write({"sols": 1, **keys}), 1, game, crew=Ordered)

    return tell


def test_every_note_has_a_sentence():
    assert set(SENTENCES) == set(Note)


@pytest.mark.parametrize(
    ("jobs", "keys", "words"),
    [
        ([], {"astronauts": 2}, "6 pawns: 4 of its own, and 2 machines"),
        ([], {}, "No pawn is placed."),
        ([], {"start": {"stress": 15}}, "The fight costs 1 morale"),
        ([], {"start": {"broken": "oxygenator_1.hardware"}}, "gives 3: marker 4, -1 for broken"),
        ([Job("explore", pawns=2)], {}, "With 2 against a price of 1, it succeeds with no roll"),
        ([Job("explore", pawns=3)], {"start": {"explored": 3}}, "price 2: 1, +1 for distance"),
        (
            [Job("explore", pawns=2)],
            {"start": {"energy": 1, "broken": "garage_hall.energy_connector"}},
            "energy connector is broken, so the action takes 1 energy",
        ),
    ],
)
def test_a_reason_is_given(told, jobs, keys, words):
    assert words in str(told(*jobs, **keys))


def test_a_failure_explains_its_tokens_and_its_refund(told):
    keys = {"start": {"samples": 1}, "rules": {"dice": {"research": [0, 0, 0]}}}
    story = str(told(Job("research", pawns=1), **keys))
    for words in ("Its cost is set aside", "gives the leader 2 morale tokens", "comes back"):
        assert words in story


def test_a_cards_own_effect_comes_before_its_threat(told):
    leak = {"name": "Leak", "sol": 1, "effects": {"food": 1}, "later": {"food": -1}, "response": {}}
    story = str(told(events=[leak])).lower()
    assert story.index("gain 1 food: 0 -> 1") < story.index("unless")


def test_a_line_break_in_a_name_keeps_to_its_line(told):
    log = told(decks={"event": [{"name": "Slow\nleak", "text": "Hiss.\r\nDrip."}]}).log
    assert '    Event card: "Slow leak". Hiss. Drip.' in log


def test_a_counter_may_have_the_name_of_a_key_of_the_json(told):
    gift = {"name": "Gift", "sol": 1, "effects": {"objectives_met": 3}}
    [sol] = told(counters={"objectives_met": 9}, events=[gift]).to_json()["sols"]
    assert (sol["objectives_met"], sol["counter_objectives_met"]) == ([], 3)


@pytest.mark.parametrize("effects", [{"plants": 1}, {"plants": -1}, {"greenhouses": -1}])
def test_a_shut_down_farm_is_immune(told, effects):  # P8
    start = {"greenhouses": 4, "plants": 1, "oxygen_tiles": ["farm"], "food": 4}
    gift = {"name": "Gift", "sol": 1, "effects": effects}
    [sol] = told(start=start, events=[gift]).to_json()["sols"]
    assert (sol["plants"], sol["greenhouses"]) == (1, 4)


@pytest.mark.parametrize(("shut", "words"), [(["working_bay"], "token stays"), ([], "expires")])
def test_a_token_on_a_shut_down_facility_does_not_expire(told, shut, words):  # C1
    dig = {"name": "Dig", "pawns": 1, "effects": {"shut_down_energy": shut, "food": 1}}
    keys = {"start": {"broken": "working_bay.hardware"}, "actions": [dig], "sols": 2}
    assert words in str(told(Job("Dig", pawns=2), **keys))
