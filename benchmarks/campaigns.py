"""What looking ahead gains in a campaign, and what a campaign costs in time and memory."""

import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit

import martians_sim
from benchmarks import Row
from benchmarks.timing import command
from fitting.missions import keys_of
from martians_sim import Estimate, Scenario
from martians_sim.estimates import paired_difference
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.series import Series
from martians_sim.games.first_martians.campaign.trainer import CampaignTrainer
from martians_sim.games.first_martians.crews.roster import ready_crew

CAMPAIGNS = range(16)
GAMES, GROUPS = 4000, 4
_FIRST_MISSION = 5000  # past those that the weights were fitted on


def _preparation(number: int) -> str:
    return ("nothing", "an upgrade", "a story choice", "an optional objective")[number % 4]


def write_campaign(number: int, folder: Path) -> Path:
    """Three light generated missions. In three of four, the first can spare the last a hardship."""
    dice = random.Random(number)
    missions = [keys_of(_FIRST_MISSION + 3 * number + n, dice.uniform(0, 0.2)) for n in range(3)]
    for mission in missions:
        mission.pop("astronauts", None)
        mission["start"].pop("roles", None)
        mission["counters"]["ready"] = 1
    if _preparation(number) != "nothing":
        _add_preparation(missions[0], missions[-1], _preparation(number))
    for mission in missions:
        (folder / f"{mission['name']}.toml").write_text(tomlkit.dumps(mission))
    campaign = {
        "carry": ["wounds", "broken", "spare_parts", "upgrades", "ready"],
        "between": {"wound_all": -dice.randint(1, 3), "spare_parts": 1},
        "missions": [{"file": f"{mission['name']}.toml"} for mission in missions],
    }
    (path := folder / "campaign.toml").write_text(tomlkit.dumps({"campaign": campaign}))
    return path


def _add_preparation(first: dict[str, Any], last: dict[str, Any], kind: str) -> None:
    def add(mission: dict[str, Any], where: str, **keys: Any) -> None:
        mission["add"].setdefault(where, []).append(keys)

    hardship = {"name": "Storm", "chance": 1, "effects": {"wound_all": 1, "stress": 2}}
    if kind == "an upgrade":
        add(first, "upgrades", name="Shield", pawns=3)
        add(last, "upgrades", name="Shield", pawns=9, cost={"spare_parts": 5})
        last["add"]["upgrades"][-1]["each_sol"] = {"wound_all": -1, "stress": -2}
        add(last, "events", **hardship)
        return
    add(last, "events", **hardship, at_most={"ready": 0})
    if kind == "a story choice":
        now = {"name": "Strip it", "effects": {"food": 1, "stress": -2}}
        later = {"name": "Keep it", "effects": {"ready": 1, "stress": 2}}
        add(first, "events", name="A wreck", sol=1, choices=[now, later])
    else:
        add(first, "actions", name="Dig in", type="build", pawns=3, times=1)
        add(first, "objectives", name="Dug in", optional=True, done="Dig in", effects={"ready": 1})


def gain_from_looking_ahead(campaign: Scenario) -> tuple[float, Estimate]:
    """The win rate of groups that play each mission for itself, and their gain on the same luck."""
    series, numbers = Series(Outline(campaign.spec)), np.arange(1, GAMES + 1)
    trainer = CampaignTrainer(series)
    crew = campaign.game.prepare_crew(campaign.spec, "standard", GROUPS)
    ahead, alone = (
        series.are_won(series.begun(numbers), [ready_crew(crew, t).seat for t in trainers], 1, 0)
        for trainers in (map(trainer.of_mission, range(len(trainer.alone))), trainer.alone)
    )
    changes = ahead.astype(int) - alone
    groups = [(int(changes[n::GROUPS].sum()), GAMES // GROUPS) for n in range(GROUPS)]
    gained, lost = int((changes > 0).sum()), int((changes < 0).sum())
    return float(alone.mean()), paired_difference(gained, lost, GAMES, groups=groups)


def _gain_row(title: str, source: str | Path) -> Row:
    alone, gain = gain_from_looking_ahead(martians_sim.load_scenario(source))
    points = f"{100 * gain.value:+.0f} ({100 * gain.low:+.0f} to {100 * gain.high:+.0f})"
    return title, f"{alone:.0%} for each mission alone, {points} looking ahead", "no clear loss"


def _cost_rows(folder: Path) -> Iterator[Row]:
    def run(*words: object) -> Any:
        for lessons in folder.glob("*/learned"):
            shutil.rmtree(lessons)
        return command("run", *words, "--seed", 1, MARTIANS_SIM_CACHE=str(folder))

    run("famine", "--crew", "novice", "--games", 1)
    files = sorted(Path(__file__).parents[1].glob("scenarios/first-winter/[0-9]*.toml"))
    whole, apart = run("first-winter").cpu_seconds, sum(run(each).cpu_seconds for each in files)
    result = f"{whole:.0f} CPU s against {apart:.0f}: {whole / apart:.2f}"
    yield "`run first-winter` against a `run` of each mission", result, "1.5"
    few, many = (run("first-winter", "--quick", "--games", n).megabytes for n in (30_000, 300_000))
    yield (
        "Peak memory, 300,000 games against 30,000",
        f"{many:.0f} MB against {few:.0f}",
        "flat",
    )


def measure() -> Iterator[Row]:
    yield _gain_row("first-winter", "first-winter")
    with tempfile.TemporaryDirectory() as name:
        for number in CAMPAIGNS:
            title = f"Campaign {number}, with {_preparation(number)} to prepare"
            yield _gain_row(title, write_campaign(number, Path(name)))
        yield from _cost_rows(Path(name, "cache"))
