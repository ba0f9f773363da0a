"""TOML as people type and save it."""

import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from martians_sim import ScenarioError, load_scenario
from martians_sim.files.toml import read_toml

TEXT = 'name = "Café – „Fuß“"\nsols = 5\ntext = """one\ntwo"""\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(encoding, line_end):
    Path("s.toml").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    spec = load_scenario("s.toml").spec
    assert (spec.name, spec.text) == ("Café – „Fuß“", "one\ntwo")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ('name = "Żółć"\ntext = "cafés"\n# '.encode() + b"\xe9", "s.toml:3: holds a character"),
        (codecs.BOM_UTF8 + b"sols = 5\n# caf\xe9", "s.toml:2: holds a character"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not a text file"),
    ],
)
def test_what_cannot_be_decoded_is_not_garbled(data, words):
    Path("s.toml").write_bytes(data)
    with pytest.raises(ScenarioError, match=words):
        load_scenario("s.toml")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("name = “Storm”", "straight quotes"),
        ('name = "Storm”', "straight quotes"),
        (r'extends = "C:\Users\me\base.toml"', "type / for each backslash"),
        (r'extends = "base\new.toml"', "type / for each backslash"),
        (r'decks.event = "decks\tiles.csv"', "type / for each backslash"),
        ("start.morale = −1", "hyphen"),
        ("threshold = 0,5", "decimal point"),
        ("threshold = 15%", "in quotes"),
        ("name = Storm", "Text needs quotes"),
        ('name = "Storm', "closing quote"),
        ("rules.wilt_per_part = True", "small letters"),
        ("start.Spare Parts = 2", "needs quotes"),
        ("[edit.events.Dust storm]", "needs quotes"),
        ("counters.żółć = 2", "needs quotes"),
        ("```toml", "Delete the lines"),
        ("name: Storm", "key = value"),
        ("name\xa0= 'Storm'", "no-break"),
        ("sols = 6", "only once"),
    ],
)
def test_a_slip_of_syntax_says_what_to_type(error, line, advice):
    message = error(f"sols = 5\n{line}\n")
    assert message.startswith("s.toml:2: ")
    assert advice in message


def test_toml_1_1_keeps_its_lines(load, error):
    text = 'sols = 3\nname = "\\x41"\nstart = {\n  # lean\n  food = %s,\n}\n'
    spec = load(text % 1).spec
    assert (spec.name, spec.start.amounts) == ("A", {"food": 1})
    assert error(text % 99).startswith("s.toml:5: start.food: ")


def test_keys_and_names_in_any_case_or_spacing(load):
    clean = load("""
        extends = "standard"
        start = { spare_parts = 4, broken = "med_lab.cpu", energy_tiles = ["med_lab"] }
        edit.decks.event.Haze.effects.solar_panel_1 = -3
        edit.actions.plant = { per_sol = 2, cost = { seeds = 0 } }
        edit.decks.event."Quiet sol".drop = true
        crew_size.4.rules.fight_at = 12
    """)
    typed = load("""
        Extends = "Standard"
        START = { "Spare Parts" = 4, Broken = "Med Lab CPU", EnergyTiles = ["Med Lab"] }
        Edit.Decks.Event.haze.Effects."Solar Panel 1" = -3
        Edit.Actions.Plant = { per-sol = 2, Cost = { Seeds = 0 } }
        Edit.Decks.Event.quiet_sol.Drop = true
        "Crew Size".4.Rules."Fight at" = 12
    """)
    assert typed.to_dict() == clean.to_dict()


def test_own_names_stay_as_first_typed_and_merge_across_files(write, load):
    write('sols = 5\ncounters."Ice Core" = 3\ndecks."Deep Drill" = [{ name = "Dry" }]', "p.toml")
    spec = load("""
        extends = "p.toml"
        counters.ice_core = 5
        start."ice core" = 4
        add.decks.deep_drill = [{ name = "WET hole", effects = { draw = "deep drill" } }]
    """).spec
    assert spec.counters == {"Ice Core": 5}
    assert spec.start.amounts == {"Ice Core": 4}
    assert [card.name for card in spec.decks["Deep Drill"]] == ["Dry", "WET hole"]
    assert spec.decks["Deep Drill"][1].effects.draw == "Deep Drill"


@pytest.mark.parametrize(
    "lines",
    [
        'start.spare_parts = 1\nstart."Spare Parts" = 2',
        "[start]\n[Start]",
        "counters.mast = 1\ncounters.Mast = 2",
    ],
)
def test_two_spellings_of_one_key_are_an_error(error, lines):
    message = error(f"sols = 5\n{lines}")
    assert message.startswith("s.toml:3: ")
    assert "is given twice" in message


# In these templates, @ becomes the number of its own line, and % a key that is used only once.
_DECOYS = st.sampled_from(
    [
        *['"a # ] = \\" ["', "'c:\\'", '""', "''", '"""\n[x]\ny = "\\"""\n""""', "'''\n''#'''''"],
        *['"""a\\\n  \\\\"""', "1979-05-27 07:32:00.5", "-1.5e3", "true", "[]", "{}"],
    ]
)
_KEYS = st.sampled_from(["%", '"%.x = ]"', "'% #'", '"\\u00e9%"', "% . %", "%.'%'"])
_GAPS = st.sampled_from(["", " ", "\n", " # it's ] \"\n\n"])
_VALUES = st.recursive(
    st.just("@") | _DECOYS,
    lambda values: (
        st.lists(st.tuples(_GAPS, values, _GAPS).map("".join), max_size=3).map(
            lambda items: f"[{','.join(items)}]"
        )
        | st.lists(st.tuples(_KEYS, values).map(" = ".join), max_size=3).map(
            lambda pairs: f"{{{', '.join(pairs)}}}"
        )
    ),
    max_leaves=6,
)
_LINES = st.one_of(
    st.tuples(_KEYS, _VALUES).map(" = ".join),
    _KEYS.map("[ {} ]\n% = @".format),
    st.sampled_from(["[[a]]\n% = @", "[[a]]\n[[a.b]]\n[[ 'a' . b ]]\n% = @", "[[a]]\n[a.%]\n%=@"]),
    st.sampled_from(["", "# [not] a = 'table"]),
)


@given(st.lists(_LINES, min_size=1, max_size=10))
def test_every_value_knows_its_line(lines):
    first, *rest = "\n".join(["% = @", *lines]).split("%")
    template = first + "".join(f"k{number}{piece}" for number, piece in enumerate(rest))
    numbered = (line.replace("@", str(n)) for n, line in enumerate(template.split("\n"), 1))
    Path("s.toml").write_text("\n".join(numbered), encoding="utf-8")
    nodes = [node for _, node in read_toml(Path("s.toml"), "s.toml").walk()]
    marks = [node for node in nodes if type(node.value) is int]
    assert len(marks) == template.count("@")
    assert [node.place.line for node in marks] == [node.value for node in marks]
    assert all(node.place.line for node in nodes[1:])
