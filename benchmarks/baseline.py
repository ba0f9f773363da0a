"""The speed benchmark's baseline: `production-drill` as one would write it in plain SimPy.

It is written to be quick. It has only the rules that the drill's idle crew meets, reads the
scenario once, and keeps no history. A test holds its results to the engine's.
"""

import random
import tomllib
from collections.abc import Iterator
from typing import Any

import simpy

from martians_sim.scenario.sources import bundled

DRILL = tomllib.loads(bundled()["production-drill"].read_text(encoding="utf-8"))
_START, _DIE = DRILL["start"], DRILL["rules"]["malfunction_die"]
_DECKS = {
    name: [card for card in cards for _ in range(card.get("copies", 1))]
    for name, cards in DRILL["decks"].items()
}
_BLOCKS = ("system", "living", "working")
_OXYGEN_USERS = (
    *("working_bay", "lab", "probe_bay", "garage_hall"),
    *("control_center", "med_lab", "crew_quarters", "farm"),
)
_USERS = {"oxygen": _OXYGEN_USERS, "energy": (*_OXYGEN_USERS, "oxygenator_2", "oxygenator_1")}


class _DeathError(Exception):
    pass


class _Game:
    def __init__(self, luck: random.Random) -> None:
        self.luck, self.sol, self.first, self.stress, self.morale = luck, 0, 0, 0, 0
        self.stock = {name: _START[name] for name in ("oxygen", "energy", "food")}
        self.plants, self.seedlings = _START["plants"], list(_START["seedlings"])
        self.wounds, self.tokens = list(_START["wounds"]), [0] * 4
        self.tracks = dict.fromkeys(_BLOCKS, 0)
        self.tiles = dict.fromkeys(_USERS, 0)  # how far down its users each has come
        self.down: set[str] = set()
        self.broken: list[str] = []
        self.lasting: list[tuple[int, str, int]] = []
        self.piles: dict[str, list[dict[str, Any]]] = {name: [] for name in _DECKS}

    def run(self, env: simpy.Environment) -> Iterator[simpy.Event]:
        try:
            while self.sol < DRILL["sols"]:
                self.sol += 1
                self.events()
                self.production()
                for block in _BLOCKS:
                    cpu = block == "living" and self.hurts("control_center", "cpu")
                    self.raise_track(block, self.luck.choice(_DIE) + cpu)
                self.first = (self.first + 1) % 4
                yield env.timeout(1)
        except _DeathError:
            return False
        return True

    def hurts(self, facility: str, part: str) -> bool:
        return f"{facility}.{part}" in self.broken and facility not in self.down

    def store(self, name: str, amount: int) -> None:
        self.stock[name] = max(0, min(10, self.stock[name] + amount))

    def cheer(self, amount: int) -> None:
        self.morale = max(-2, min(3, self.morale + amount))

    def wound(self, seat: int) -> None:
        self.wounds[seat] += 1
        if self.wounds[seat] == 10:
            raise _DeathError
        if self.wounds[seat] in (4, 7):
            self.cheer(-1)

    def add_stress(self, amount: int) -> None:
        self.stress = max(0, self.stress + amount)
        if self.stress >= 18:
            self.stress = 0
            for seat in range(4):
                self.wound(seat)
            self.cheer(-1)

    def raise_track(self, block: str, amount: int) -> None:
        self.tracks[block] += amount
        if self.tracks[block] >= 5:
            self.tracks[block] = 0
            self.draw(block)

    def draw(self, deck: str) -> None:
        if not self.piles[deck]:
            self.piles[deck] = self.luck.sample(_DECKS[deck], len(_DECKS[deck]))
        self.resolve(self.piles[deck].pop())

    def resolve(self, entry: dict[str, Any]) -> None:
        for name, amount in entry.get("effects", {}).items():
            if name == "food":
                self.store(name, amount)
            elif name == "morale":
                self.cheer(amount)
            elif name == "stress":
                self.add_stress(amount)
            elif name == "wound":
                self.wound(self.first)
            elif name == "break":
                if amount not in self.broken and amount.partition(".")[0] not in self.down:
                    self.broken.append(amount)
            elif name == "repair":
                if parts := [p for p in self.broken if p.partition(".")[0] not in self.down]:
                    self.broken.remove(self.luck.choice(parts))
            elif name not in self.down:
                self.lasting.append((self.sol + entry["lasts"], name, amount))

    def events(self) -> None:
        self.raise_track(self.luck.choice(_BLOCKS), 1)
        for event in DRILL["events"]:
            if event.get("sol") == self.sol or self.luck.random() < event.get("chance", 0):
                self.resolve(event)
        self.draw("event")
        balance = self.tokens[self.first] + self.morale
        self.tokens[self.first] = max(0, balance)
        for _ in range(-balance):
            self.wound(self.first)

    def supply(self, resource: str, output: int) -> None:
        users, tiles = _USERS[resource], self.tiles[resource]
        spare = output - len(users) + tiles
        if spare >= 0:
            self.store(resource, (spare + 1) // 2)
        else:
            self.down.update(users[tiles : tiles - spare])
            self.tiles[resource] -= spare

    def production(self) -> None:
        levels = {"oxygenator_1": 4, "oxygenator_2": 4, "solar_panel_1": 5}
        for end, name, amount in self.lasting:
            levels[name] += amount * (self.sol < end)
        air = sum(levels[n] for n in ("oxygenator_1", "oxygenator_2") if n not in self.down)
        self.supply("oxygen", air)
        self.supply("energy", levels["solar_panel_1"] + 5 - self.hurts("solar_panel_2", "hardware"))
        hunger = 4 if "farm" in self.down else 4 - self.harvest()
        missed = hunger - self.stock["food"]
        self.store("food", -hunger if hunger > 0 else (1 - hunger) // 2)
        if missed > 0:
            for seat in sorted(range(4), key=self.wounds.__getitem__)[:missed]:
                self.wound(seat)
        self.add_stress(4 + 2 * (self.tiles["oxygen"] + self.tiles["energy"]))
        if self.hurts("lab", "hardware"):
            self.add_stress(1)

    def harvest(self) -> int:
        needs = (("farm.energy_connector", "energy"), ("farm.oxygen_filter", "oxygen"))
        owed = [resource for part, resource in needs if part in self.broken]
        if not owed:
            self.plants += 6 in self.seedlings
            self.seedlings = [slot + 1 for slot in self.seedlings if slot < 6]
        elif (self.plants or self.seedlings) and all(self.stock[each] for each in owed):
            for resource in owed:
                self.store(resource, -1)
        else:
            self.seedlings = [slot - 1 for slot in self.seedlings if slot > 1]
            if self.plants:
                self.plants -= 1
                self.seedlings.append(6)
        return self.plants


def play(games: int, seed: int = 1) -> list[tuple[bool, int]]:
    """Whether each game was won, and its last sol."""
    luck, results = random.Random(seed), []
    for _ in range(games):
        env, game = simpy.Environment(), _Game(luck)
        results.append((env.run(env.process(game.run(env))), game.sol))
    return results
