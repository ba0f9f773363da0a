"""A campaign's layers, errors and warnings."""

import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

import martians_sim as lab
from martians_sim.errors import ScenarioError
from tests.campaigns.conftest import SHED, happens

ICE = {"counters": {"ice": 3}, **happens({"ice": 1})}
FIRST = '[[campaign.missions]]\nfile = "m1.toml"\n'


def problems(path, **choices):
    with pytest.raises(ScenarioError) as caught:
        lab.load_scenario(path, **choices)
    return [str(each).replace(f"{path.parent}/", "") for each in caught.value.problems]


def warnings(path):
    return [each.message for each in lab.load_scenario(path).warnings()]


def missions(path, **choices):
    return lab.load_scenario(path, **choices).spec.missions


@pytest.mark.parametrize("name", ["Part 2", "part_2", "2", "m2"])
def test_a_mission_is_reached_by_its_name_number_or_file(campaign, write, name):
    edit = {"campaign": {"missions": {name: {"sols": 4, "events": {"Event 1": {"sol": 3}}}}}}
    path = campaign(ICE, ICE, top={"difficulty": {"hard": {"edit": edit}}})
    keys = {f"campaign.missions.{name}.{k}": n for k, n in (("sols", 4), ("events.Event 1.sol", 3))}
    child = write({"extends": "campaign.toml", "edit": edit})
    for found in missions(path, overrides=keys), missions(path, difficulty="hard"), missions(child):
        assert [(each.sols, each.events[0].sols) for each in found] == [(1, [1]), (4, [3])]


def test_what_the_campaign_adds_or_edits_goes_to_every_mission(campaign):
    hard = {"edit": {"events": {"Event 1": {"effects": {"ice": 2}}}}, "sols": {"plus": 2}}
    top = {"add": {"events": [{"name": "Dust", "sol": 1}]}, "difficulty": {"hard": hard}}
    found = missions(campaign(ICE, ICE | {"sols": 2}, top=top), difficulty="hard")
    assert [each.sols for each in found] == [3, 4]
    for each in found:
        assert [(e.name, e.effects.amounts) for e in each.events] == [
            ("Event 1", {"ice": 2}),
            ("Dust", {}),
        ]


def test_the_layers_are_the_mission_the_campaign_the_entry_and_the_override(campaign):
    own = {"start": {"food": 1}, "crew_size": {"2": {"start": {"seeds": 2}}}}
    own |= {"difficulty": {"hard": {"start": {"food": 2, "oxygen": 1}}}}
    entries = [own | {"entry": {"start": {"food": 4}}}] * 2
    path = campaign(own, *entries, {}, top={"astronauts": 2, "start": {"food": 3}})
    found = missions(path, difficulty="hard", overrides={"campaign.missions.3.start.food": 5})
    assert [each.start.amounts["food"] for each in found] == [3, 4, 5, 3]
    assert found[0].start.amounts == {"food": 3, "oxygen": 1, "seeds": 2}
    assert {each.astronauts for each in found} == {2}


def test_a_sheet_is_found_from_the_file_that_names_it(write):
    write("name,copies\nCalm,2\n", "story/deck.csv")
    write("name,copies\nGale,3\n", "story/parts/deck.csv")
    write('sols = 1\ndecks.event = "deck.csv"', "story/parts/m1.toml")
    write('add.decks.event = "deck.csv"\n' + FIRST.replace("m1", "parts/m1"), "story/all.toml")
    [found] = missions(write('extends = "story/all.toml"\nstart.food = 1'))
    assert [card.name for card in found.decks["event"]] == ["Gale", "Calm"]


@pytest.mark.parametrize(
    ("second", "problem"),
    [
        ('file = "m11.toml"', 'there is no file or bundled scenario "m11.toml". Did you mean "m1'),
        ('file = "all.toml"', "is this campaign, which cannot be inside itself."),
        ('file = "child.toml"', "is this campaign, which cannot be inside itself."),
        ('file = "first-winter"', "is a campaign, which cannot be inside another."),
        ('file = "gaia-frontiers"', "and not for First Martians."),
        ('tries = 2\nfile = "m1.toml"', "belongs in the table [campaign]."),
        ('difficulty = "hard"\nfile = "m1.toml"', "cannot be set for one mission here."),
        ('at_leats.food = 1\nfile = "m1.toml"', 'Did you mean "at_least"?'),
        ('at_least.sol = 1\nfile = "m1.toml"', "cannot be tested between two missions."),
        ('sols = 0\nfile = "m1.toml"', "must be a whole number from 1 to 500"),
    ],
)
def test_an_error_in_an_entry_names_its_line(write, second, problem):
    write("sols = 1", "m1.toml")
    write('extends = "all.toml"', "child.toml")
    [found] = problems(write(f"{FIRST}[[campaign.missions]]\n{second}", "all.toml"))
    assert found.startswith("all.toml:4: campaign.missions.")
    assert problem in found


def test_a_campaign_cannot_extend_a_mission(write):
    [found] = problems(write(f'extends = "standard"\n{FIRST}', "all.toml"))
    assert found.startswith("all.toml:1: extends: a campaign can extend only another campaign.")


@pytest.mark.parametrize(
    ("first", "second", "problem"),
    [
        ("", "astronauts = 2", 'has 2 astronauts, but "m1" has 4 astronauts'),
        ("counters.ice = 2", "counters.ice = { max = 2, each = true }", "one ice for the crew"),
        ("map.rings = [8, 8]", "map.rings = [4, 8]", '"m1" has rings of 8 and 8 spaces'),
        ('roles = [{ name = "Cook" }]', 'roles = [{ name = "Pilot" }]', "has a crew of Cook"),
        ('facilities = [{ name = "Shed", like = "farm" }]', "counters.shed = 1", "Rename one."),
        (
            'facilities = [{ name = "Shed", like = "farm" }]',
            'facilities = [{ name = "Shed", like = "lab" }]',
            '"m1" has a shed that is like farm',
        ),
    ],
)
def test_missions_must_agree_about_what_they_share(write, first, second, problem):
    write(f"sols = 1\n{first}", "m1.toml")
    write(f"sols = 1\n{second}", "m2.toml")
    [found] = problems(write(FIRST + FIRST.replace("m1", "m2")))
    assert found.startswith("m2.toml:2: ")
    assert problem in found


def test_the_limits(campaign, write):
    assert len(missions(campaign(*[{}] * 16, tries=10))) == 16
    assert "from 1 to 10, not 11" in problems(campaign({}, tries=11))[0]
    # Refused before any mission is looked for.
    [found] = problems(write(FIRST.replace("m1", "nowhere") * 17))
    assert found.endswith("holds more than the limit of 16 missions.")
    counters = ({"counters": {f"{letter}{n}": 1 for n in range(17)}} for letter in "ab")
    assert "together they have 34 counters; the limit is 32." in problems(campaign(*counters))[0]


CRATER = {"map": {"places": [{"name": "Crater", "space": "R1-N"}]}}
HEATER = {"name": "Heater", "cost": {"seeds": 1}}
NO_EXPLORE = {"edit": {"actions": {"explore": {"drop": True}}}}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ICE, {"counters": {"ice": 3}, **happens({"food": 1}, at_least={"ice": 1})}),
        (
            {"upgrades": [{"name": "Heater"}]},
            {"upgrades": [HEATER], **happens({"food": 1}, installed="Heater")},
        ),
        ({"start": {"seeds": 1}}, {"upgrades": [HEATER]}),
        ({"facilities": [SHED], **happens({"raise": "shed"})}, {"facilities": [SHED]}),
        (CRATER, CRATER | NO_EXPLORE | happens({"food": 1}, found="Crater")),
    ],
)
def test_a_mission_is_judged_with_what_may_be_carried_into_it(campaign, first, second):
    path = campaign(first, {}, second)
    assert warnings(path) == []
    alone = warnings(path.with_name("m3.toml"))
    assert alone
    assert sorted(warnings(campaign(first, {}, second, carry=[]))) == sorted(alone)


def test_a_shared_counter_need_be_raised_in_only_one_mission(campaign, write):
    write({"sols": 1, "counters": {"ice": 1, "dust": 1}}, "shared.toml")
    shared = {"extends": "shared.toml"}
    [found] = lab.load_scenario(campaign(shared, shared | happens({"ice": 1}))).warnings()
    assert found.key.endswith("counters.dust")


@pytest.mark.parametrize(
    ("conditions", "why"),
    [
        ({"at_least": {"ice": 1}}, None),
        ({"any_of": [{"at_least": {"ice": 2}}, {"done": "Event 1"}]}, None),
        ({"at_least": {"ice": 2}}, "never be reached: at best, ice is 1 by then."),
        ({"at_least": {"ice": 1}, "at_most": {"ice": 0}}, "never be reached: ice cannot be so"),
        ({"at_least": {"stress": 1}}, "never be reached: stress is not under `campaign.carry`."),
        ({"installed": "Heater"}, 'never be reached: no earlier mission can get "Heater"'),
        ({"at_most": {"stress": 1}}, "play cannot change this condition, since stress is not"),
    ],
)
def test_a_mission_that_is_never_or_always_reached(campaign, conditions, why):
    found = warnings(campaign(ICE, {"upgrades": [{"name": "Heater"}], "entry": conditions}))
    assert [why in each for each in found] == [True] * bool(why)


def test_a_mission_that_is_never_reached_hands_nothing_on(campaign):
    never, after = ({"entry": {"at_least": {name: 1}}} for name in ("seeds", "ice"))
    assert len(warnings(campaign({}, ICE | never, after))) == 2


def test_effects_between_missions_must_touch_what_is_carried(campaign):
    [found] = lab.load_scenario(campaign({}, {}, between={"stress": -1, "food": 1})).warnings()
    assert found.key == "campaign.between.stress"


def test_the_new_campaign_is_clean_and_fits_the_schema(cli, tmp_path):
    assert cli("new", "My story", "--campaign").exit_code == 0
    assert cli("new", "next.toml", "--position", "My story.toml").exit_code == 0
    schema = Draft202012Validator(json.loads(cli("schema").stdout))
    files = sorted(tmp_path.glob("*.toml"))
    assert [each.stem for each in files] == ["My story-1", "My story-2", "My story", "next"]
    for file in files:
        assert " is valid: " in cli("check", file).stdout
        schema.validate(tomllib.loads(file.read_text("utf-8")))
    assert not schema.is_valid({"campaign": {"tries": 11}})


def test_a_new_campaign_writes_nothing_if_a_name_is_taken(cli, write, tmp_path):
    write("mine", "story-2.toml")
    assert cli("new", "story.toml", "--campaign").exit_code == 2
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("story-2.toml", "mine")
    ]
