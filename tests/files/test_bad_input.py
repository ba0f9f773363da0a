"""Each mistake gets its file, line and cause, and nothing else is blamed for it."""

import pytest

from martians_sim import ScenarioError, load_scenario

EVENT = 'sols = 5\n[[events]]\nname = "A"\nsol = 1\n'
CARD = 'sols = 5\n[[decks.event]]\nname = "A"\n'
START = "sols = 5\n[start]\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("sols = 5\nastronaut = 2", 2, 'no such key here. Did you mean "astronauts"?'),
        ("slos = 5", 1, 'Did you mean "sols"?'),
        ('sols = "five"', 1, 'whole number from 1 to 500, not the text "five"'),
        ("sols = 2.5", 1, "not 2.5"),
        ("sols = true", 1, "not true"),
        ("sols = nan", 1, "not nan"),
        ("sols = 2024-01-02", 1, "not 2024-01-02"),
        ("sols = 5\nastronauts = 5", 2, "from 1 to 4, not 5"),
        ("sols = 5\ntarget = [0.6, 0.4]", 2, "a lowest and a highest"),
        ('sols = 5\ngame = "first martian"', 2, 'Did you mean "first-martians"?'),
        ("sols = 5\nfood = 2", 2, "belongs under start"),
        (START + "astronauts = 2", 3, "belongs at the top of the file"),
        ("[start]\nsols = 5", 2, "belongs at the top of the file"),
        ('extend = "standard"\nedit.decks.event.Haze.copies = 2', 1, 'Did you mean "extends"?'),
        ("sols = 5\ncounter.mast = 3\nstart.mast = 1", 2, 'Did you mean "counters"?'),
        ("sols = 5\nrules = 3\nedit.actions.heal.pawns = 2", 2, "must be a table"),
        (START + "fod = 2", 3, 'Did you mean "food"?'),
        (START + "sol = 2", 3, "can be tested with at_least or at_most"),
        (START + 'broken = [\n"lab.cpu",\n"lab.hardwre"]', 5, 'Did you mean "lab.hardware"?'),
        (START + 'broken = "farm.hardware"', 3, 'the Farm has no hardware. Its parts: "farm.en'),
        (START + 'broken = "Med Lab"', 3, 'a facility, not a part. Its parts: "med_lab.hardw'),
        (START + 'energy_tiles = ["probe_bey"]', 3, 'Did you mean "probe_bay"?'),
        (START + 'oxygen_tiles = ["oxygenator_1"]', 3, "uses no oxygen"),
        (START + "plants = 5", 3, "5 plants and 0 seedlings do not fit in 4 greenhouses"),
        (START + "seedlings = [2]", 3, "4 plants and 1 seedling do not fit"),
        (START + "plants = 0\nseedlings = [2, 2]", 4, "lists 2 twice"),
        (START + "food = 11", 3, "from 0 to 10, not 11 (see rules.reserve_max)"),
        (START + "stress = 18", 3, "at 18 the crew fights"),
        (START + "living_track = 5", 3, "at 5 a card is drawn"),
        (START + "wounds = [0, 10]", 3, "the wounds at which an astronaut dies"),
        ("sols = 5\n[rules]\nsolar_max = 4\n[start]\nsolar_panel_1 = 4", 3, "start.solar_panel_2"),
        ("sols = 5\n[counters]\nFood = 3", 3, "already taken"),
        ('sols = 5\n[events]\nname = "A"', 2, "[[double brackets]]"),
        ('sols = 5\n[[events]]\nname = "A"', 3, "needs a sol, a chance or a condition"),
        ('sols = 5\n[[events]]\nname = "A"\nchanse = 1', 4, 'Did you mean "chance"?'),
        ('sols = 5\n[[events]]\nnmae = "A"\nsol = 1', 3, 'Did you mean "name"?'),
        ("sols = 5\n[[events]]\nsol = 1", 2, "events.1.name: is missing"),
        (EVENT + "chance = 15", 5, 'from 0 to 1, or a percentage such as "15%", not 15'),
        (EVENT + "food = -1", 5, "belongs under effects"),
        (EVENT + 'effects.draw = "serch"', 5, '"serch" is not a deck'),
        (EVENT + '[[events]]\nname = "a"\nsol = 2', 6, 'already named "a"'),
        (EVENT + "at_least.food = 3\nat_most.food = 2", 6, "can never hold together"),
        (CARD + "cost = { food = 1 }", 4, "only a tile's front has a cost"),
        (CARD + "choices = [{ cost = { food = 1 } }]", 4, "one choice must always be open"),
        ('sols = 5\n[[actions]]\nname = "Heal"', 3, "[edit.actions.heal]"),
        ('sols = 5\n[[objectives]]\nname = "A"', 3, "needs a condition"),
        ('sols = 5\nrules.parts.lab = ["cpo"]\nstart.broken = "lab.cpu"', 2, 'mean "cpu"?'),
        ("sols = 5\n[rules]\nwounds_to_die = 0\n[start]\nwounds = [12]", 3, "not 0"),
    ],
)
def test_a_mistake_gives_one_error_at_its_line(error, text, line, words):
    message = error(text)
    assert message.startswith(f"s.toml:{line}: ")
    assert words in message


def test_all_errors_come_at_once_in_the_order_of_the_file(errors):
    lines = errors("""
        sols = 0
        [start]
        plants = 5
        fod = 1
        [[events]]
        name = "Leak"
        sol = 1
        effects = { break = "lab.cpo", stress = "much" }
        [[events]]
        name = "Leak"
        sol = 2
        [difficulty.hard]
        start.morale = 9
    """)
    assert [int(line.split(":")[1]) for line in lines] == [1, 3, 4, 8, 8, 10, 13]


def test_the_command_exits_with_2_and_prints_to_stderr(cli, write):
    result = cli("check", write("sols = 0\nfoo = 1", "s.toml").name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: 2 problems in the scenario.\ns.toml:1: sols: must be")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("dust-seson", 'Did you mean "dust-season"?'),
        ("mien.toml", 'Did you mean "mine.toml"?'),
        (".", "is a folder"),
        ("deck.csv", 'decks.event = "deck.csv"'),
    ],
)
def test_a_source_that_is_no_scenario(write, source, words):
    write("sols = 1", "mine.toml")
    write("name", "deck.csv")
    with pytest.raises(ScenarioError) as refusal:
        load_scenario(source)
    assert words in str(refusal.value)
