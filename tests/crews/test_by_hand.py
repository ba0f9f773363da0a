"""`play`: a person takes the decisions."""

import martians_sim

TROUBLE = """
    sols = 1
    events = [{ name = "Toll", sol = 1, choices = [{ effects = { wound = 10 } }, { effects = { seeds = 1 } }] }]
    rules.dice.build = [0, 0, 0]
    [start]
    solar_panel_1 = 4
    oxygen = 1
    plants = 3
    broken = ["farm.oxygen_filter", "lab.cpu"]
"""


def number_of(job, shown):
    return next(line.split(".")[0].strip() for line in shown.splitlines() if f"] {job}" in line)


def test_each_decision_is_the_persons(cli, write):
    path = write(TROUBLE)
    before_the_plan = "2\n8\nn\n4 2\n"  # seeds; Probe Bay; let it wilt; who goes hungry
    menu = cli("play", path, "--seed", 1, typed=before_the_plan).stdout
    assert "You left the game." in menu
    assert "The HUB in sol 1 of 1" in menu

    strip = number_of("Build: repair by stripping a part", menu)
    reflect = number_of("Reflect", menu)
    plan = f"{reflect}\nundo\n{strip} + a3\n1\n1\n999\n{reflect} froggy\ndone\n"
    told = cli("play", path, "--seed", 1, typed=before_the_plan + plan).stdout
    for line in (
        "2. gain 1 seed",
        "Pay 1 oxygen to halt the wilting?",
        "[-] Research: needs samples (0 of 1)",
        "Probe Bay gets an energy tile",
        "the Farm wilts",
        "Crew: wounds 0 1 0 1, tokens 0 0 0 0",
        "that rover is taken, blocked, undriven, or cannot go there (A4)",
        "stripping Crew Quarters: 2 pawns, led by astronaut 3",
        "Farm oxygen filter works again",
        "Won on sol 1.",
    ):
        assert line in told


def test_a_slip_is_asked_again_and_a_hint_is_given(cli, write):
    told = cli("play", write(TROUBLE), typed="9\nhint\n2\n1 1\nquit\n").stdout
    assert "Type one number out of 1 2." in told
    assert "The expert says: 2 (gain 1 seed)." in told


def test_taking_every_hint_plays_the_experts_game_and_shows_the_other_crews(cli, write):
    path = write("""
        sols = 3
        counters = { mast = 5 }
        actions = [{ name = "Raise", type = "build", pawns = 2, per_sol = 3, effects = { mast = 1 } }]
        objectives = [{ name = "Mast", at_least = { mast = 5 } }]
    """)
    told = cli("play", path, "--seed", 2, "--game", 4, typed="take\ndone\n" * 3).stdout
    expert = martians_sim.replay(path, 2, 4, crew="expert")
    assert all(line in told for line in expert.log)
    table = dict(line.split(maxsplit=1) for line in told.splitlines()[-8:-2])
    assert list(table) == ["idle", "random", "novice", "standard", "veteran", "expert"]
    assert table["idle"] == "Lost on sol 3. Out of time: Mast."
