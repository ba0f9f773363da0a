"""A log of playtests, as designers keep it."""

import datetime
from dataclasses import replace

import pytest

from martians_sim.errors import ScenarioError
from martians_sim.files.sheets.playtests import LogSchema, Playtest, read_playtests
from tests.files import workbooks

TERMS = LogSchema(
    titles=["First Martians", "Famine"],
    seats_key="astronauts",
    seat_counts=range(1, 5),
    round_name="sol",
    difficulties=["easy", "hard"],
    difficulty=None,
    causes=["Raise the mast", "starvation", "fight", "dead", "timeout", "threshold"],
    rounds={(level, size): 10 for level in (None, "easy", "hard") for size in range(1, 5)},
    invalid={("hard", 1): "It needs two."},
)
DAY = datetime.date(2026, 3, 1)
KEPT = [
    ["Dust Season: playtests"],
    [],
    ["Date", "Team", "# of players", "Difficulty", "Result (W/L)", "Final sol", "Reason", "Notes"],
    [DAY, "Max", 4, "Normal", "Won", 10, None, "close, but fun"],
    [DAY, "max", "3p", "HARD", "loss", "sol 4", "Starved", None],
    [],
    ["After the rewrite"],
    [DAY, "Żółć", "solo", None, "L", "7/10", "Out of time: raise the mast", None],
    [DAY, "Żółć", 2, "easy", "abandoned", None, None, "pizza came"],
    ["# 2026-03-09", "Max", 4, None, "W"],
    [DAY, None, 2, "easy", "W", None, "-", None],
    ["Total", None, 10, None, 2],
    [None, None, None, "Win rate", "50%"],
]
GAMES = [
    Playtest((None, 4), True, 10, None, "Max"),
    Playtest(("hard", 3), False, 4, "starvation", "Max"),
    Playtest((None, 1), False, 7, "Raise the mast", "Żółć"),
    Playtest(("easy", 2), True),
]


def delimited(mark, encoding="utf-8"):
    def cell(value):
        return "" if value is None else f'"{value}"' if mark in str(value) else str(value)

    return lambda rows: "\r\n".join(mark.join(map(cell, row)) for row in rows).encode(encoding)


@pytest.fixture
def notices():
    return []


@pytest.fixture
def read(tmp_path, monkeypatch, notices):
    monkeypatch.chdir(tmp_path)

    def read_log(content, name="log.csv", sheet="", **terms):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_playtests(name + sheet, replace(TERMS, **terms), notices.append)

    return read_log


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("log.csv", delimited(",")),
        ("log.csv", delimited(";", "utf-8-sig")),
        ("log.tsv", delimited("\t", "utf-16")),
        ("log.xlsx", workbooks.workbook),
        ("log.xls", workbooks.xls),
        ("log.ods", workbooks.ods),
    ],
)
def test_a_sheet_as_it_is_kept(read, notices, name, saved):
    assert read(saved(KEPT), name) == GAMES
    [skipped] = notices
    assert all(f"{row} (" in skipped.message for row in (7, 9, 10, 12, 13))


@pytest.mark.parametrize(
    ("result", "cause", "meant"),
    [
        ("Lost (starved)", "", "starvation"),
        ("starved", "", "starvation"),
        ("FALSE", "Death in a fight", "fight"),
        ("0", "ran out of time", "timeout"),
        ("✗", "Too many broken parts", "threshold"),
        ("Defeat!", "died of hunger on sol 3", "starvation"),
        ("no", "other", None),
        ("lost - bad luck", "?", None),
    ],
)
def test_the_words_for_a_loss(read, result, cause, meant):
    assert read(f"astronauts,won?,cause\n4,{result},{cause}") == [
        Playtest((None, 4), False, cause=meant)
    ]


@pytest.mark.parametrize(
    ("row", "place", "words"),
    [
        ("4,,wonn,,", "column C (result)", 'Did you mean "won"?'),
        ("4,,,,", "column C (result)", "is empty. Write won or lost."),
        ("4,,-1,,", "column C (result)", 'cannot be "-1"'),
        ("4,,#REF!,,", "column C (result)", "spreadsheet error #REF!"),
        ("4,,Raise the mast,,", "column C (result)", "Write won or lost."),
        ("5,,won,,", "column A (astronauts)", 'cannot be "5". Write a number from 1 to 4.'),
        ("2.5,,won,,", "column A (astronauts)", 'cannot be "2.5"'),
        (",,won,,", "column A (astronauts)", "is empty"),
        (",,,4,fight", "column A (astronauts)", "is empty"),
        ("1,hard,won,,", "column A (astronauts)", "It needs two."),
        ("4,hrad,won,,", "column B (difficulty)", 'Did you mean "hard"?'),
        ("4,,lost,11,", "column D (last sol)", "from 1 to 10"),
        ("4,,lost,-1,", "column D (last sol)", "from 1 to 10"),
        ("4,,lost,,starvaton", "column E (cause)", 'Did you mean "starvation"?'),
    ],
)
def test_a_bad_cell_is_named(read, row, place, words):
    with pytest.raises(ScenarioError) as error:
        read(f"astronauts,difficulty,result,last sol,cause\n{row}\n4,,won")
    first = str(error.value.problems[0])
    assert first.startswith(f"log.csv, row 2, {place}: ")
    assert words in first


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("4,won\n3,lost", "has no row of headings"),
        ("astronauts,result\n", "has no finished games"),
        ("astronauts,notes\n4,fun", 'row 1: has no column "result"'),
        (
            "astronauts,reslut\n4,won",
            'column B (reslut): there is no such column. Did you mean "result"',
        ),
        ("astronauts,result,dificulty\n4,won,hard", 'Did you mean "difficulty"?'),
        ("astronauts,result,Result\n4,won,lost", "repeats column B"),
        ("astronauts,result\n4,won\nfive,7 lost", 'cannot be "five"'),
    ],
)
def test_a_bad_sheet_is_explained(read, text, words):
    with pytest.raises(ScenarioError) as error:
        read(text)
    assert words in str(error.value)


def test_a_missing_file_gets_the_nearest(read):
    read("astronauts,result\n4,won")
    with pytest.raises(ScenarioError, match=r'Did you mean "log\.csv"'):
        read_playtests("logs.csv", TERMS)


def test_the_surest_heading_wins_and_the_rest_are_named(read, notices):
    assert read("players,astronauts,result,fun\n1,3,won,5") == [Playtest((None, 3), True)]
    assert 'not read: "players" and "fun"' in notices[0].message


def test_each_block_may_have_its_own_headings(read):
    games = read("crew,result\n4,won\n\nresult,crew\nlost,2")
    assert games == [Playtest((None, 4), True), Playtest((None, 2), False)]


def test_hints_under_the_headings_are_no_game(read):
    assert read("astronauts,result\n(1 to 4),(won or lost)\n4,won") == [Playtest((None, 4), True)]


def test_a_group_called_max_is_no_total(read):
    with pytest.raises(ScenarioError, match="row 2"):
        read("group,astronauts,result\nMax,4,\nMax,4,won")


def test_an_evening_may_be_merged_or_dittoed(read):
    rows = [["astronauts", "result", "difficulty"], [4, "won", "hard"], [3, "won"], [2, "L", "〃"]]
    games = read(workbooks.workbook(rows, merge="C2:C3"), "log.xlsx")
    assert [each.table for each in games] == [("hard", 4), ("hard", 3), ("hard", 2)]


def test_only_a_log_without_the_column_takes_the_chosen_difficulty(read):
    assert read("astronauts,result\n4,won", difficulty="hard")[0].table == ("hard", 4)
    assert read("astronauts,result,mode\n4,won,", difficulty="hard")[0].table == (None, 4)


def test_the_worksheet_with_the_headings_is_read(read):
    won, lost = ([["astronauts", "result"], [4, result]] for result in ("won", "lost"))
    assert read(workbooks.workbook(Cards=[["name"]], March=won), "log.xlsx")[0].won
    two = workbooks.workbook(March=won, April=lost)
    assert not read(two, "log.xlsx", "#april")[0].won
    with pytest.raises(ScenarioError, match="say which worksheet"):
        read(two, "log.xlsx")


def test_doubtful_games_are_counted_with_a_notice(read, notices):
    rows = [["astronauts", "result", "cause"], [4, "won", "starved"], [3, "lost"]]
    assert [each.won for each in read(workbooks.xls(rows, hide=3), "log.xls")] == [True, False]
    doubt, hidden = (each.message for each in notices)
    assert 'row 2 is counted as won, though it has the cause "starvation"' in doubt
    assert 'hidden, but counted: 3 ("3, lost")' in hidden


PLAYERS = "game name,quantity,nowinstats," + ",".join(
    f"player {n} {what}" for n in (1, 2, 3) for what in ("username", "name", "score", "win")
)


@pytest.mark.parametrize(
    ("text", "games", "notice"),
    [
        (
            "Game,Players,Result\nFirst Martians: Adventures,2,lost\nHanabi,5,won\n7 Wonders,3,W",
            "2L",
            "another game",
        ),
        ("Board,Players,Won\nFamine v2,2,no\nDust Season,2,yes\n,3,yes", "2L 3W", "or mission"),
        ("game,astronauts,won\n1,4,yes\nGame 2,3,no", "4W 3L", ""),
        ("Name,Players,Won\nAda,2,yes", "2W", "not read"),
        ("Times Played,Players,Result\n1,2,won\n3,2,lost\n,4,won", "2W 2L 2L 2L 4W", ""),
        ("players,incomplete,win\n2,0,1\n2,1,0\n3,TRUE,0\n4,1.0,0.0", "2W", "not counted"),
        ("players,rounds,won\n2,0,true\n2,7,false", "2W 2L7", ""),
        ("players,result,final_round\n2,win,9\n2,loss,5", "2W9 2L5", ""),
        (
            "Number of Players,Player 1,Player 2,Winner\n2,Ada,Bo,Ada\n2,Max,Bo,",
            "2W 2L",
            "no winner",
        ),
        ("Players,Winner\n2,true\n3,FALSE\n4,the game", "2W 3L 4L", ""),
        ('Players,Winners\n"Ada, Bo","Ada, Bo"\n"Ada, Bo, Cy",', "2W 3L", "no winner"),
        ('Players,Won,Team\nAda,no\n"Ada, Bo and Cy",Won,Crew\nAda + Bo,no', "1L 3W 2L", ""),
        ("Name,Players,Won\nFamine at last,2,no\nWith Bo,2,yes", "2L 2W", "not read"),
        ("Scenario,Players,Won\nFamine,2,no\nv2,2,yes\nas above,3,yes", "2L 2W 3W", ""),
        ("Game,Players,Won\n1st,2,no\n2 (rematch),2,yes", "2L 2W", ""),
        ("Game,Players,Winner\nFirst Martians,2,First Martians", "2L", ""),
        (
            "Game played,Players,Won\nFirst Martians,2,no\n,3,no\nHanabi,2,yes\n,2,yes\n"
            "ditto,2,yes\n1830,4,yes\nFeast or Famine,2,yes",
            "2L 3L",
            "another game",
        ),
        (
            f"{PLAYERS}\nFirst Martians,2,0,,Ada,,0,bo,Bo,,1\nFirst Martians,1,0,a,Ada,,0\n"
            "First Martians,1,1,a,Ada,,1\nPandemic,1,0,a,Ada,,1",
            "2W 2W 1L",
            "another game",
        ),
    ],
)
def test_a_log_from_an_app(read, notices, text, games, notice):
    found = (f"{g.table[1]}{'LW'[g.won]}{g.last_round or ''}" for g in read(text))
    assert " ".join(found) == games
    assert notice in " ".join(map(str, notices)) if notice else not notices


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('astronauts,result\n4,"survived, but lost on time"', "column B .* a win or a loss"),
        ("astronauts,result\n4,won (starved)", "column B .* a win or a loss"),
        ("Game,Players,Result\nPandemic,2,won", 'column A .* no row names "First Martians"'),
        ("Players,Winner\n2,Mars", 'column B .* cannot be "Mars"'),
        ("Players,Qty,Wins\n2,3,1", "column B .* its own row"),
        ("Players,Qty,Won\n2,1e9,1", "column B .* 1 to 100 plays"),
        ("name,headCount,coOpOutcome\nFamine,2,Lost", '(?s)no column "astronauts".*no column "res'),
    ],
)
def test_what_an_app_leaves_unclear_is_refused(read, text, words):
    with pytest.raises(ScenarioError, match=words) as refusal:
        read(text)
    assert refusal.value.kind == "log"


@pytest.mark.parametrize("kind", workbooks.WRITERS)
def test_a_game_that_is_struck_out_is_left_out(read, notices, kind):
    rows = [["players", "result"], [2, "won"], [3, "lost"]]
    games = read(workbooks.WRITERS[kind](rows, strike=2), f"log.{kind}")
    assert games == [Playtest((None, 3), False)]
    assert "struck out" in str(*notices)
