"""The studies: their speed, and how often their intervals hold a truth that is known."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import tomlkit

import martians_sim
from benchmarks import Row
from benchmarks.timing import command
from tests.studies import known

_MISSION, _SEEDS = "relay-mast", 1000
_GUSTS = "events.Gusts.chance"


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "falls.toml"
        path.write_text(tomlkit.dumps(known.falls()))
        falls = martians_sim.load_scenario(path)
        playbook = Path(folder) / "unrehearsed.toml"
        playbook.write_text('based_on = "none"\n')
        return [*_speed(), *_pairing("standard"), *_pairing(str(playbook)), *_honesty(falls)]


def _speed() -> Iterator[Row]:
    command("explain", _MISSION, "--games", 10)  # so that nothing is left to compile
    ranges = ("start.spare_parts=0..6", "start.stress=0..15", f"{_GUSTS}=20%..90%")
    vary = [word for each in ranges for word in ("--vary", each)]
    for what, words, target in (
        (
            "`compare` of two variants to ±1 point",
            ["compare", "start.spare_parts=0", "--precision", "1%"],
            "5 s",
        ),
        ("`explain`", ["explain"], "60 s"),
        ("`tune` over three keys", ["tune", "--target", "25%", "--quick", *vary], "60 s"),
        ("`rate`", ["rate"], ""),
    ):
        used = command(words[0], _MISSION, *words[1:], "--seed", 1)
        yield f"{what}, {_MISSION}", f"{used.seconds:.1f} s ({used.cpu_seconds:.0f} CPU s)", target


def _pairing(crew: str) -> Iterator[Row]:
    for change in (
        {"start.food": 3},
        {"start.stress": 3},
        {"decks.event.Haze.copies": 0},
        {"decks.adventure.Torn glove.copies": 3},
    ):
        result = martians_sim.compare(_MISSION, change, seed=1, crew=crew)
        _, variant = result.variants
        worth = 100 * (variant.measured.win_rate.value - result.variants[0].measured.win_rate.value)
        what = f"Paired against separate games, {Path(crew).stem}, `{variant.scenario.variant}`"
        yield what, f"{known.games_saved(result):.0%}, at {worth:+.1f} points", "33% up to 5 points"


def _honesty(falls: martians_sim.Scenario) -> Iterator[Row]:
    harder, rare = (falls.changed({known.CHANCE: chance}) for chance in (0.35, 0.01))
    usual, wide_enough = "93% to 98%", "93% or more"
    for what, coverage, target in (
        ("`run`", known.run_coverage(falls, _SEEDS, games=1000), usual),
        ("`run --precision 1%`", known.run_coverage(falls, _SEEDS, precision=0.01), usual),
        ("`run`, 99.94% true", known.run_coverage(rare, _SEEDS, games=300), wide_enough),
        ("`compare`", known.compare_coverage(falls, harder, _SEEDS, games=1000), usual),
        (
            "`compare --precision 1%`",
            known.compare_coverage(falls, harder, _SEEDS, precision=0.01),
            usual,
        ),
    ):
        yield (
            f"Intervals that hold the truth in {_SEEDS:,} seeds, {what}",
            f"{coverage:.1%}",
            target,
        )
    errors = known.tuning_errors(falls, {known.CHANCE: "5%..80%", "sols": "2..8"}, 0.4, seeds=20)
    landed = (
        f"{sum(error <= 0.02 for error in errors)}, at worst {100 * max(errors):.1f} points off"
    )
    yield "Seeds of 20 for which `tune` lands within 2 points", landed, "19"
