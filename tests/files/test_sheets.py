"""Decks as CSV, TSV and workbooks."""

import codecs
import csv
import datetime
import io
import re
from pathlib import Path

import openpyxl
import pytest

from martians_sim import load_scenario, simulate
from martians_sim.batch.saved import load_run
from tests.files.workbooks import WRITERS, ods, patched, strict, workbook, xls

ROWS = [
    ["name", "copies", "spare_parts", "stress", "break", "text"],
    ["Café spill", 2, -2, None, "lab.cpu", 'Hot, "very"; sticky'],
    ["Spare", 0, None, 2, None, None],
]
CARDS = [
    {
        "name": "Café spill",
        "copies": 2,
        "effects": {"spare_parts": -2, "break": ["lab.cpu"]},
        "text": 'Hot, "very"; sticky',
    },
    {"name": "Spare", "copies": 0, "effects": {"stress": 2}},
]


def delimited(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def linked(content, key="decks.event"):
    """Save a sheet, and give the scenario that names it."""
    data = content.encode() if isinstance(content, str) else content
    name = "d.xlsx" if data.startswith((b"PK", b"\xd0\xcf")) else "d.csv"
    Path(name).write_bytes(data)
    return f'sols = 5\n{key} = "{name}"\n'


@pytest.fixture
def cards(load):
    return lambda content, more="": load(linked(content) + more).spec.written()["decks"]["event"]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_delimiters_and_encodings(cards, delimiter, encoding):
    assert cards(delimited(ROWS, delimiter, encoding)) == CARDS


LAYOUTS = {
    "plain": ROWS,
    "headings": [["NAME ", "Copies", "Spare\nParts", "effects.stress", "Break", "Text"], *ROWS[1:]],
    "title": [["My deck; draft, 2"], ["Name", "Ann"], [], *ROWS],
    "blank rows": [[], ROWS[0], [None] * 6, ROWS[1], [], [" "], ROWS[2], []],
    "blank columns": [[None, *row[:2], None, *row[2:], None] for row in ROWS],
    "notes": [["#", *ROWS[0], "Notes", "My notes"], *([7, *r, "#REF!", "x"] for r in ROWS[1:])],
    "skipped rows": [*ROWS, ["# Old card", 3], ["# Total", 2], ["```"]],
    "card tools": [["Title", "Ann's deck"], ["Card Name", "Qty", *ROWS[0][2:5], "Description"],
                   *ROWS[1:]],
    "reordered": [row[::-1] for row in ROWS],
}  # fmt: skip


@pytest.mark.parametrize("save", [delimited, workbook, strict, xls, ods])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(cards, save, layout):
    assert cards(save(LAYOUTS[layout])) == CARDS


@pytest.mark.parametrize(
    ("chance", "food", "expected"),
    [("0,15", "2.0", 2), ("15%", "+2", 2), ("15,0 %", "−2", -2), (".15", "'-2,00", -2)],
)
def test_numbers(load, chance, food, expected):
    [event] = load(linked(f"sep=;\nname;chance;food\nA;{chance};{food}", "events")).spec.events
    assert (event.chance, event.effects.amounts) == (0.15, {"food": expected})


def test_columns_reach_every_key_of_a_card(cards):
    cells = {
        "name": "=1+1",
        "Ice core": "1",
        "repair": "Lab.CPU; random",
        "at least sol": "2",
        "later stress": "3",
        "response outdoors": "WAHR",
        "response cost food": "1",
        "response morale": "1",
        "choices 1 cost energy": "1",
        "choices 2 wound": "1",
    }
    assert cards(delimited([cells, cells.values()]), "counters.ice_core = 2") == [
        {
            "name": "=1+1",
            "effects": {"ice_core": 1, "repair": ["lab.cpu", "random"]},
            "at_least": {"sol": 2},
            "later": {"stress": 3},
            "response": {"outdoors": True, "cost": {"food": 1}, "effects": {"morale": 1}},
            "choices": [{"cost": {"energy": 1}}, {"effects": {"wound": 1}}],
        }
    ]


def test_a_formula_gives_its_stored_value(cards):
    book = workbook([["name", "copies", "food", "stress"], [101, "=1-1", "=0.1*30", '=""']])
    for formula, stored in ((b"1-1", b"0"), (b"0.1*30", b"3.0000000000000004")):
        book = patched(book, formula + b"</f><v />", b"%s</f><v>%s</v>" % (formula, stored))
    book = patched(book, b'<c r="D2">', b'<c r="D2" t="str">')
    assert cards(book) == [{"name": "101", "copies": 0, "effects": {"food": 3}}]


def test_a_wrong_stated_size_loses_no_cards(cards):
    for claim in (b"A1:A1", b"A1:XFD1048576"):
        assert cards(patched(workbook(ROWS), b"A1:F3", claim)) == CARDS


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("name,stres\nA,1\nB,2", "row 1, column B (stres)", 'Did you mean "stress"?'),
        ("name,copis\nA,", "row 1, column B (copis)", 'Did you mean "copies"?'),
        ("name,food,Food\nA,1,2", "row 1, column C (Food)", "repeats column B"),
        ("name,food,effects food\nA,1,", "row 1, column C (effects food)", "repeats column B"),
        ("name,food\nA,1\nName,Food\nB,1", "row 3, column A (name)", "repeats the headings"),
        ("name,food\nA,1,5\nB,2,5", "row 2, column C", "no heading"),
        ("name,food\n,1", "row 2, column A (name)", "needs a name"),
        ("name,food\nA,1\na,2", "row 3, column A (name)", "already named"),
        ("name,copies\nA,1\nTotal,1", "row 3, column A (name)", "row of totals"),
        ('name,text,food\nA,"a\nb",1\n\nB,,lots', "row 4, column C (food)", 'text "lots"'),
        ("name,food\nA,02-Jan", "row 2, column B (food)", 'not the text "02-Jan"'),
        ("name,food\nA,200%", "row 2, column B (food)", "whole number"),
        ("name;food\nA;1,000", "row 2, column B (food)", "a decimal or thousands"),
        ("name,food\nA,#REF!", "row 2, column B (food)", "spreadsheet error #REF!"),
        ("name,food\n#BEZUG!,1", "row 2, column A (name)", "spreadsheet error"),
        ("name,break\nA,lab.cpo", "row 2, column B (break)", 'Did you mean "lab.cpu"?'),
        ("name,choices 2 food\nA,1", "row 2", '"choices 1" columns are blank'),
        (",later\nname,food\nA,1", "row 1, column B", "headings take one row"),
        ('name,food\n"A,1\nB,2', "row 2", "starts with a quote"),
    ],
)
def test_a_mistake_gives_one_error_at_its_cell(error, text, place, words):
    message = error(linked(text))
    assert message.startswith(f"d.csv, {place}: ")
    assert words in message


@pytest.mark.parametrize(
    ("value", "merge", "words"),
    [
        (datetime.date(2024, 1, 2), None, "a date or a time (2024-01-02)"),
        ("#DIV/0!", None, "spreadsheet error #DIV/0!"),
        ("=1+1", None, "formula with no stored value"),
        (True, None, "not true"),
        (None, "B2:B3", "is merged with B2"),
    ],
)
def test_a_workbooks_mistake_names_its_worksheet(error, value, merge, words):
    message = error(linked(workbook([["name", "food"], ["A", 1], ["B", value]], merge=merge)))
    assert message.startswith('d.xlsx, sheet "Cards", row 3, column B (food): ')
    assert words in message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ('"Karte","food"\n"A",1', 'no row of headings with a "name" column'),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "has a password"),
        (workbook(ROWS)[:900], "is damaged"),
    ],
    ids=["empty", "no name", "xls", "cut short"],
)
def test_an_unreadable_sheet_is_not_also_blamed_on_its_edits(error, content, words):
    more = 'edit.decks.event.A.copies = 2\nadd.decks.event = [{ name = "B" }]'
    assert words in error(linked(content) + more)


def test_a_misspelt_column_is_not_also_blamed_on_its_rows(error):
    assert 'Did you mean "chance"?' in error(linked("name,chanse\nA,0.5", "events"))


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("dd.csv", 'Did you mean "d.csv"?'),
        ("Calm sol", "must be a list of entries, or the path"),
        ("d.csv#Cards", "has no worksheets"),
        ("d.xlsx#Thre", 'Did you mean "Three"?'),
        ("d.xlsx", '"d.xlsx#Two" or "d.xlsx#Three"'),
    ],
)
def test_a_bad_link_is_blamed_on_the_scenario(error, link, words):
    linked("name")
    linked(workbook(Two=ROWS, Three=ROWS))
    message = error(f'sols = 5\ndecks.event = "{link}"')
    assert message.startswith("s.toml:2: decks.event: ")
    assert words in message


def test_a_sheets_errors_come_with_the_files_own(errors):
    lines = errors(linked("name,fod,copies\nA,1,-1") + "astronauts = 9")
    assert [line.partition(": ")[0] for line in lines] == [
        "d.csv, row 1, column B (fod)",
        "d.csv, row 2, column C (copies)",
        "s.toml:3",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [("A,1\nname,copies\nB,1", "row 1: is skipped"), ("name,food\nA,1\n\nBy Ann", "may be a note")],
)
def test_a_row_that_may_or_may_not_be_a_card_gets_a_notice(load, text, words):
    [notice] = load(linked(text)).family.notices
    assert words in str(notice)


@pytest.mark.parametrize(
    "row",
    [
        *("HARSH CARDS,,", "* halved after playtest,,", "Act two,,From sol 4 on", "#Old card,2,"),
        *(
            "// Leak,1,",
            "(cut) Leak,1,",
            "Leak (old),1,",
            "Average,2,",
            "Total cards,2,",
            "Итого,2,",
        ),
    ],
)
def test_no_note_title_or_total_is_played_unannounced(load, row):
    for rows, number in (([row, "Rockfall,2,"], 2), (["Rockfall,2,", row], 3)):
        [notice] = load(linked("\n".join(["name,copies,text", *rows]))).notices
        assert str(notice).startswith(f"d.csv, row {number}, column A (name): ")


def test_cards_that_only_resemble_those_get_no_notice(load):
    rows = ["name,copies", "Calm sol,1", "Total eclipse,1", "Mean streak,2", "Old friend,1"]
    assert load(linked("\n".join(rows))).notices == []
    assert load(linked("name\nCalm\nStill")).notices == []


TITLED = [["name", "food"], ["HARSH CARDS"], ["A", 1]]
_SPANNED = b'office:value-type="float" office:value="2" table:number-columns-spanned="2"'


@pytest.mark.parametrize(
    "book",
    [
        workbook(TITLED, merge="A2:B2"),
        xls(TITLED, merge=(1, 1, 0, 1)),
        ods([TITLED[0], [_SPANNED], TITLED[2]]),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_a_title_merged_across_a_row_is_skipped(load, book):
    scenario = load(linked(book))
    assert [card.name for card in scenario.spec.decks["event"]] == ["A"]
    assert "row 2: " in str(*scenario.notices)


def test_a_hidden_row_is_played_with_a_notice(load):
    hidden = patched(workbook(ROWS), b'<row r="3">', b'<row r="3" hidden="1">')
    for book in (hidden, xls(ROWS, hide=3)):
        scenario = load(linked(book))
        assert len(scenario.spec.decks["event"]) == 2
        assert '"Spare" is in a hidden row' in str(*scenario.notices)


@pytest.mark.parametrize(
    ("save", "value", "words"),
    [
        (xls, "#DIV/0!", "spreadsheet error"),
        (xls, datetime.date(2024, 1, 2), "a date or a time (2024-01-02)"),
        (strict, "#REF!", "spreadsheet error"),
        (ods, b'office:string-value="" calcext:value-type="error"', "spreadsheet error"),
        (ods, b'table:formula="of:=1+1"', "formula with no stored value"),
    ],
)
def test_no_kind_of_workbook_reads_a_fault_as_a_blank(error, save, value, words):
    message = error(linked(save([["name", "food"], ["A", value]])))
    assert "row 2, column B (food): " in message
    assert words in message


def test_odd_styles_and_print_titles_do_no_harm(cards):
    titles = b'<definedNames><definedName name="_xlnm.Print_Titles" localSheetId="0">#N/A'
    titles += b"</definedName></definedNames>"
    book = patched(workbook(ROWS), b"<definedNames />", titles, "xl/workbook.xml")
    book = patched(book, b'<family val="2" />', b'<family val="34" />', "xl/styles.xml")
    assert cards(book) == CARDS


def test_a_lone_carriage_return_separates(cards):
    book = workbook([["name", "spare_x000D_parts", "break"], ["A", 1, "lab.cpu_x000D_farm.cpu"]])
    assert cards(book)[0]["effects"] == {"spare_parts": 1, "break": ["lab.cpu", "farm.cpu"]}


@pytest.mark.parametrize("heading", ["Qty", "Quantity", "COUNT"])
def test_a_card_tools_heading_gives_way_to_a_counter(cards, heading):
    sheet = f"Title,{heading}\nLeak,3"
    assert cards(sheet) == [{"name": "Leak", "copies": 3}]
    assert cards(sheet, f"counters.{heading} = 5") == [{"name": "Leak", "effects": {heading: 3}}]


@pytest.mark.parametrize(
    ("names", "encoding", "called"),
    [
        (["Burza pyłowa", "Śnieżyca"], "cp1250", "Windows-1250"),
        (["Пыльная буря"], "cp1251", "Windows-1251"),
        (["Tempête de poussière"], "cp1252", "Windows-1252"),
        (
            ["砂嵐がやってくる", "酸素が足りない", "食料の不足", "静かな一日", "通信の故障"],
            "cp932",
            "Shift JIS",
        ),
        (["Dust storm"], "ascii", None),
        (["Burza pyłowa"], "utf-8", None),
    ],
)
def test_a_file_that_is_not_unicode_is_read_with_a_notice(load, names, encoding, called):
    scenario = load(linked(delimited([["name", "food"], *([n, -1] for n in names)], ";", encoding)))
    assert [card.name for card in scenario.spec.decks["event"]] == names
    assert [called in str(notice) for notice in scenario.notices] == [True] * bool(called)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,copies", "has no rows under its headings"),
        ("name,copies\nA,0", "this deck is empty"),
        ("name,food,at most sol\nLeak,-1,0", "sol is never below 1"),
        ("name,food,at least extra food\nLeak,-1,2", "can never hold"),
    ],
)
def test_a_deck_or_a_card_that_can_do_nothing_gets_a_warning(load, text, words):
    assert words in str(*load(linked(text)).warnings())


@pytest.mark.parametrize("name", ["Cafe\u0301 spill", "Café\u00a0spill", "Café  spill"])
def test_a_name_that_looks_the_same_deals_the_same_games(load, name):
    def endings(name):
        deck = linked(f"name,copies,wound_all\n{name},3,4\nCalm,5,\n")
        games = simulate(load(deck), 100, seed=1, crew="idle", jobs=1).games
        return games["last_sol"].tolist()

    assert endings(name) == endings("Café spill") != endings("Tea spill")


def test_which_worksheet_is_read(load, cards):
    other = [["name"], ["Other"]]
    assert cards(workbook(About=[["By Ann"]], Mine=ROWS)) == CARDS
    assert cards(workbook(Adventures=other, Events=ROWS)) == CARDS
    decks = load('sols = 5\ndecks.event = "d.xlsx#adventures"').spec.written()["decks"]
    assert decks == {"event": [{"name": "Other"}]}


def test_sheets_in_every_layer(write, load):
    write("name,copies,mast\nA,1,1", "base/a.csv")
    write("sols = 5\ndecks.event = 'a.csv'", "base/parent.toml")
    for name in "bcde":
        write(f"name\n{name.upper()}", f"decks/{name}.csv")
    text = r"""
        extends = "base/parent.toml"
        counters.mast = 1
        add.decks.event = 'decks\b.csv'
        edit.decks.event.A.copies = 4
        crew_size.4.add.decks.event = "decks/c.csv"
        difficulty.hard.add.decks.event = "decks/d.csv"
    """
    overrides = {"decks.event.D.copies": 2, "decks.region": Path("decks/e.csv")}
    scenario = load(text, difficulty="hard", overrides=overrides)
    copies = {card.name: card.copies for deck in scenario.spec.decks.values() for card in deck}
    assert copies == {"A": 4, "B": 1, "C": 1, "D": 2, "E": 1}
    files = [file.stem for file in scenario.family.files]
    assert files == ["parent", "s", "a", "b", "c", "d", "e"]


def test_a_sheet_of_a_difficulty_is_checked_when_not_chosen(error):
    assert "row 2" in error(linked("name,food\nA,x", "difficulty.hard.decks.event"))


def test_a_saved_run_needs_no_sheet(load):
    scenario = load(linked(delimited(ROWS)))
    simulate(scenario, 5, seed=1, crew="idle", out="run")
    Path("d.csv").unlink()
    assert load_run(Path("run")).scenario.to_dict() == scenario.to_dict()


def test_new_writes_the_same_clean_deck_in_each_format(cli, write):
    decks = []
    for name in ("d.csv", "d.tsv", "d.XLSX"):
        line = cli("new", name).stdout.splitlines()[-1]
        scenario = load_scenario(write(f"sols = 5\n{line}"))
        assert (scenario.warnings(), scenario.family.notices) == ([], [])
        decks.append(scenario.spec.written()["decks"]["event"])
    assert decks == [file_examples(scenario)] * 3
    assert Path("d.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"name,copies,")
    sheet = openpyxl.load_workbook("d.XLSX").active
    assert (sheet["B2"].data_type, sheet.freeze_panes) == ("n", "B2")
    assert cli("new", "d.xls").exit_code == 2


def file_examples(scenario):
    examples = scenario.game.model.model_json_schema()["$defs"]["Card"]["examples"]
    return scenario.changed({"decks.event": examples}).spec.written()["decks"]["event"]


@pytest.mark.parametrize("kind", WRITERS)
def test_a_card_that_is_struck_out_is_left_out(load, kind):
    rows = [["name", "food"], ["Cut", -5], ["Kept", -1]]
    scenario = load(linked(WRITERS[kind](rows, strike=2)))
    assert [card.name for card in scenario.spec.decks["event"]] == ["Kept"]
    assert '"Cut" is struck out' in str(*scenario.notices)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Grey <b>fuzz</b> for 2&ndash;4 sols.<br/>Bin it.", "Grey fuzz for 2–4 sols.\nBin it."),
        (r"Grey fuzz.\nBin it.", "Grey fuzz.\nBin it."),
        ("<p><i><b>One</b></i></p><p>Two</p>", "One\nTwo"),
        ("R&D if food <3 or <b> &copy", "R&D if food <3 or <b> &copy"),
    ],
)
def test_a_card_tools_markup_is_read_in_the_text_alone(cards, typed, printed):
    [card] = cards(delimited([["name", "text", "food"], [typed, typed, -1]]))
    assert (card["name"], card["text"]) == (typed, printed)


def test_identical_rows_are_copies(cards):
    rows = "name,copies,food,notes\nMould,,-1\nFeast,,1\nMould,2,-1,again\nmould,,-1\n"
    assert [(card["name"], card.get("copies")) for card in cards(rows)] == [
        ("Mould", 4),
        ("Feast", None),
    ]
    with pytest.raises(ValueError, match="already named"):
        cards(rows + "Mould,,-2\n")


@pytest.mark.parametrize(
    ("heading", "meant"),
    [("Front Template", None), ("ring", None), ("points", None), ("fod", "food"), ("nmae", "name")],
)
def test_no_hint_is_far_fetched(cards, heading, meant):
    with pytest.raises(ValueError, match="no such column") as refusal:
        cards(f"title,{heading}\nMould,1\n")
    assert re.findall('Did you mean "(.*?)"', str(refusal.value)) == [meant] * bool(meant)
