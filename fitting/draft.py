"""A scenario in the making, and the dice that it is drawn with."""

import random
from typing import Any

TYPES = ("build", "research", "explore", "gather", "manage", None)


class Draft:
    """A scenario in the making. The same dice and a higher `pressure`, 0 to 2, make it harder."""

    def __init__(self, dice: random.Random, pressure: float) -> None:
        self.dice, self.pressure = dice, pressure
        self.sols = dice.randint(6, 12)
        self.astronauts = dice.choice([1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4])
        self.keys: dict[str, Any] = {"extends": "standard", "sols": self.sols, "start": {}}
        self.keys |= {"astronauts": self.astronauts, "counters": {}, "decks": {}, "rules": {}}
        self.start, self.added = self.keys["start"], self.keys.setdefault("add", {})

    def scale(self, easy: float, hard: float) -> int:
        return round(easy + (hard - easy) * self.pressure + self.dice.uniform(-0.5, 0.5))

    def chance(self, easy: float, hard: float) -> float:
        return min(1.0, easy + (hard - easy) * self.pressure)

    def amount(self, easy: float, hard: float) -> int:
        """So many for each sol, and fewer for a smaller crew."""
        size = self.sols * (0.6 + 0.1 * self.astronauts)
        return max(1, self.scale(easy * size, hard * size))

    def maybe(self, chance: float = 0.5) -> bool:
        return self.dice.random() < chance

    def with_roles(self) -> None:
        """Roles, skills and conditions."""
        self.keys["extends"] = "standard-crew"

    def counter(self, most: int = 99, start: int = 0) -> str:
        name = f"c{len(self.keys['counters'])}"
        self.keys["counters"][name], self.start[name] = most, min(start, most)
        return name

    def add(self, table: str, **keys: Any) -> None:
        entries = self.added.setdefault(table, [])
        given = {key: value for key, value in keys.items() if value not in (None, {})}
        entries.append({"name": f"{table} {len(entries)}", **given})

    def action(self, effects: dict[str, Any], **keys: Any) -> None:
        kind = self.dice.choice(TYPES)
        usual = {"type": kind, "pawns": self.dice.randint(1, 2) + (kind in ("explore", None))}
        usual |= {"per_sol": self.dice.randint(1, 2), "outdoors": self.maybe(0.3) or None}
        self.add("actions", effects=effects, **usual | keys)

    def side_effect(self) -> dict[str, int]:
        effects = [{}, {}, {}, {"stress": 1}, {"stress": 2}, {"working_track": 1}, {"wound": 1}]
        return self.dice.choice(effects)

    def harm(self) -> dict[str, Any]:
        harms = [{"wound_all": 1}, {"stress": 4}, {"wound": 2}, {"break": "random", "stress": 1}]
        return self.dice.choice([*harms, {"morale": -1, "wound": 1}, {"food": -2, "stress": 1}])

    def deck(self, *cards: tuple[int, dict[str, Any]]) -> dict[str, str]:
        """From each card's copies and keys. Returns the effect that draws one."""
        name = f"deck {len(self.keys['decks'])}"
        self.keys["decks"][name] = [
            {"name": f"card {number}", "copies": copies, **keys}
            for number, (copies, keys) in enumerate(cards)
        ]
        return {"draw": name}

    def goal(self, **at_least: int) -> None:
        self.add("objectives", at_least=at_least)
