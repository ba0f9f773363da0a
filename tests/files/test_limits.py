"""Past a limit, the refusal is clear, and costs little memory and time."""

import subprocess
import sys
from pathlib import Path

import pytest

from martians_sim import ScenarioError, simulate
from martians_sim.games.first_martians.rules import limits
from tests.files.workbooks import ods, patched, workbook

BOOK = workbook([["name"], ["A"]])
END = b"</sheetData>"


def _cards(count, **keys):
    return [{"name": f"Card {number}", **keys} for number in range(count)]


def _with_rows(xml):
    return patched(BOOK, END, xml + END)


def _hostile_files():
    """Each file, and words that its refusal must have."""
    far_cells = b'<row><c r="XFD5000"><v>1</v></c></row>'
    repeated = b'office:value-type="float" office:value="1" table:number-columns-repeated="9999999"'
    whole_sheet = b'<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'
    return {
        "big.toml": (b"#" * 2_000_001, "limit of 2 MB"),
        "deep.toml": (b"a = " + b"[" * 100_000, "limit of 20 levels"),
        "dotted.toml": (b"a" + b".a" * 500_000 + b" = 1", "limit of 20 levels"),
        "values.toml": (b"a = [" + b"1," * 60_000 + b"]", "limit of 50,000 values"),
        "digits.toml": (b"sols = " + b"9" * 100_000, "too long"),
        "hex.toml": (b"sols = 0x" + b"f" * 100_000, "not a number that long"),
        "wrong.toml": (b"".join(b"k%d = 1\n" % n for n in range(2000)), "more problems than"),
        "big.csv": (b"name\n" * 400_001, "limit of 2 MB"),
        "rows.csv": (b"name\n" + b"A\n" * 10_001, "limit of 10,000 rows"),
        "columns.csv": (b"name" + b",a" * 500, "limit of 500 columns"),
        "cells.csv": ((b"name" + b",a" * 99 + b"\n") * 501, "limit of 50,000 filled cells"),
        "bomb.xlsx": (_with_rows(b" " * 21_000_000), "unpacks to more than the limit"),
        "tags.xlsx": (_with_rows(b"<row/>" * 1_000_000), "limit of 1,000,000 XML tags"),
        "far.xlsx": (
            _with_rows(b'<row r="999999999999"><c><v>1</v></c></row>'),
            "spans more than the limit",
        ),
        "wide.xlsx": (_with_rows(far_cells), "spans more than the limit"),
        "wide.ods": (ods([[repeated]]), "spans more than the limit"),
        "merged.xlsx": (patched(BOOK, END, END + whole_sheet), "limit of 500 columns"),
    }


_CAPPED = """
import resource, sys
from martians_sim import ScenarioError, load_scenario

resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for name in sys.argv[1:]:
    try:
        if name.endswith(".toml"):
            load_scenario(name)
        else:
            load_scenario("standard", overrides={"decks.event": name})
    except ScenarioError as error:
        print(error.problems[-1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
def test_huge_files_are_refused_under_a_cap(monkeypatch):
    files = _hostile_files()
    for name, (data, _) in files.items():
        Path(name).write_bytes(data)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each would reserve memory
    command = [sys.executable, "-c", _CAPPED, *files]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    for line, (name, (_, words)) in zip(lines, files.items(), strict=True):
        assert line.startswith(name)
        assert words in line


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"sols": 501}, "from 1 to 500"),
        ({"decks": {"event": _cards(3, copies=683)}}, "2,049 cards; the limit is 2,048"),
        ({"decks": {f"deck {n}": [] for n in range(25)}}, "33 decks; the limit is 32"),
        ({"events": _cards(501, sol=1)}, "limit of 500"),
        ({"counters": {f"c{n}": 1 for n in range(33)}}, "limit of 32"),
        ({"difficulty": {f"d{n}": {} for n in range(21)}}, "limit of 20 difficulties"),
        ({"edit": {"actions": {"build": {"effects": {"break": ["random"] * 85}}}}}, "limit of 84"),
    ],
)
def test_too_much_in_a_scenario(error, keys, words):
    assert words in error({"sols": 5, **keys})


def test_too_long_a_line_of_parents(write, error):
    for number in range(25):
        write(f'extends = "{number + 1}.toml"', f"{number}.toml")
    assert "limit of 20 files" in error('extends = "0.toml"')


def test_the_largest_deck_loads_from_a_sheet_and_plays(write, load):
    rows = (f"Card {number},1,-1,1" for number in range(limits.CARDS))
    write("\n".join(["name,food,stress,morale", *rows]), "d.csv")
    scenario = load(f'sols = {limits.SOLS}\ndecks.event = "d.csv"\nstart.greenhouses = 5')
    assert len(scenario.spec.decks["event"]) == limits.CARDS
    assert simulate(scenario, 2, seed=1, crew="idle").batch.tallies.games == 2


def test_cards_that_draw_each_other_for_ever_are_named(load):
    scenario = load("""
        sols = 2
        decks.event = [{ name = "Ping", effects.draw = "echo" }]
        decks.echo = [{ name = "Pong", effects.draw = "event" }]
    """)
    with pytest.raises(ScenarioError, match='without end: "Ping" > "Pong" > "Ping"'):
        simulate(scenario, 1, seed=1, crew="idle")


@pytest.mark.parametrize("crew", ["idle", "random", "standard"])
def test_a_scenario_at_every_limit_at_once_plays(load, crew):
    counters = [f"c{number}" for number in range(limits.COUNTERS)]
    free = {"pawns": 0, "per_sol": limits.JOBS, "times": limits.AMOUNT}
    scenario = load(
        {
            "sols": limits.SOLS,
            "counters": dict.fromkeys(counters, limits.AMOUNT),
            "start": {"extra_pawns": [limits.AMOUNT] * 4, "spare_parts": limits.AMOUNT},
            "rules": {"wounds_to_die": limits.TRACK, "machines": [limits.MACHINES] * 4},
            "events": _cards(limits.EVENTS, chance=0.01, effects={"draw": "deck 23"}),
            "actions": [
                {"name": f"Job {number}", "effects": {name: 1}, **free}
                for number, name in enumerate(counters * 2)
            ],
            "objectives": [{"name": n, "at_least": {n: limits.AMOUNT}} for n in counters],
            "losses": [{"name": n, "at_least": {n: 1, "analysed": 9}} for n in counters],
            "decks": {
                **{f"deck {number}": _cards(32, copies=2) for number in range(24)},
                "event": _cards(256, copies=2, later={"stress": 1}, response={"pawns": 0}),
            },
        }
    )
    assert simulate(scenario, 1, seed=1, crew=crew).batch.tallies.games == 1
