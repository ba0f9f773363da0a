"""The rules' eight worked examples."""

import pytest

from tests.on_mars.records import ALL_MISSIONS, LEVEL_UP, WORDS, course, refusal, sheet, totals


def colonists_line(shelters, **places):
    lines = sheet(A={"shelters": shelters, "colonists": places}).scores[0].lines
    return next((line.detail, line.points) for line in lines if line.source == "Colonists")


def test_example_1_the_first_and_the_second_generator():
    events = "A: generator with 2 bots, pass", "B: generator"
    assert totals(*events) == [6, 0]
    assert list(course(*events)["rows"].values()) == [3, 1, 1, 1]
    assert [line for line in sheet(*events).log if "benefit" in line] == [
        "  A picks a benefit. [OM-4]"
    ]


def test_example_2_a_lone_condenser_brings_level_3():
    before = (
        "C: mine complex, generator 1 complex, water 0 complex, greenhouse 0 complex",
        "round; C: oxygen 2 complex",
        "round; A: generator 1 complex, water 0 complex, greenhouse 0 complex",
    )
    old, new = sheet(*before, C={}), sheet(*before, "round; A: oxygen 4", C={})
    assert [score.holdings["Progress cubes"] for score in old.scores] == [3, 0, 5]
    assert list(old.facts["course"]["rows"].values()) == [3, 3, 3, 2]
    assert [b.total - a.total for a, b in zip(old.scores, new.scores, strict=True)] == [8, 0, 11]
    assert [each.facts["course"]["level"] for each in (old, new)] == [2, 3]
    assert new.facts["course"]["remaining"] == 2


@pytest.mark.parametrize(
    ("missions", "level", "remaining"),
    [(0, 1, 3), (2, 2, 1), (1, 3, 1), (2, 3, 0), (1, 4, 0), (0, 5, 0)],
)
def test_example_3_the_countdown(missions, level, remaining):
    completing = "B: " + ", ".join(f"2 {word}" for word in WORDS[:missions])
    after = course(*[LEVEL_UP] * (level - 1), completing)
    assert (after["level"], after["remaining"]) == (level, remaining)


def test_example_4_round_12_keeps_its_shuttle_phase_and_13_is_the_last():
    events = "round 12", ALL_MISSIONS, "B: ship", "shuttle", "B: travel", "round 13"
    assert (course(*events)["triggered_in"], course(*events)["last_round"]) == (12, 13)
    assert "round 13 is the last, and has no Shuttle phase" in refusal(*events, "shuttle")


def test_example_5_seven_housed():
    line = colonists_line(3, quarters=2, working=3, own_side=2, other_side=1, mines=2)
    assert line == ("7 housed", 10)


def test_example_6_two_go_to_supply():
    assert colonists_line(2, quarters=3, working=3, own_side=2) == ("6 housed, 2 to supply", 6)


def test_example_7_a_whole_score():
    holdings = {
        "op": 31,
        "cubes": 4,
        "ships": 2,
        "shelters": 3,
        "colonists": 7,
        "tech": [2, 4, 6],
        "built": [1, 1, 3],
        "unbuilt": [3],
        "scientists": ["mine"],
        "contracts": ["delivery met", "complex failed"],
    }
    score = sheet(A=holdings, advanced={"mine": 3}).scores[0]
    assert [line.points for line in score.lines] == [31, 7, 6, 10, 15, 6, 9, 3]
    assert score.total == 87


def test_example_8_advanced_buildings_break_the_tie():
    result = sheet(
        A={"op": 58, "crystals": 2, "built": [1] * 3, "cubes": 5},
        B={"op": 65, "crystals": 2, "built": [1] * 4, "cubes": 1},
        C={"op": 48, "crystals": 6, "built": [1] * 6, "cubes": 5},
    )
    assert [score.rank for score in result.scores] == [(80, 2, 3, 5), (80, 2, 4, 1), (79, 6, 6, 5)]
    assert result.winners == [1]
