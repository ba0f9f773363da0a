"""The idle crew's game in plain Python, one SimPy environment for each game.

It shares no code with martians_sim, so it is a second opinion on the engine. A scenario is a
format 1 file read into a dict; `extends`, `edit`, `add`, `difficulty` and `crew_size` are not
applied. The codes in comments are those of docs/rules.md.
"""

import random
from dataclasses import dataclass

import simpy

ALL_FOUR = ["hardware", "cpu", "energy_connector", "oxygen_filter"]
PARTS = {
    "oxygenator_1": ["hardware", "cpu"],
    "oxygenator_2": ["hardware", "cpu"],
    "solar_panel_1": ["hardware", "cpu"],
    "solar_panel_2": ["hardware", "cpu"],
    "farm": ["energy_connector", "oxygen_filter", "cpu"],
    "crew_quarters": ALL_FOUR,
    "med_lab": ALL_FOUR,
    "control_center": ALL_FOUR,
    "garage_hall": ALL_FOUR,
    "probe_bay": ALL_FOUR,
    "lab": ALL_FOUR,
    "working_bay": ALL_FOUR,
}
BLOCKS = {
    "system": ["oxygenator_1", "oxygenator_2", "solar_panel_1", "solar_panel_2", "farm"],
    "living": ["crew_quarters", "med_lab", "control_center"],
    "working": ["garage_hall", "probe_bay", "lab", "working_bay"],
}
PRODUCERS = {
    "oxygen": ["oxygenator_1", "oxygenator_2"],
    "energy": ["solar_panel_1", "solar_panel_2"],
}
MARKERS = PRODUCERS["oxygen"] + PRODUCERS["energy"]
# Each resource's users, in the order in which the idle crew gives them up.
USERS = {"oxygen": [*reversed(BLOCKS["working"]), *reversed(BLOCKS["living"]), "farm"]}
USERS["energy"] = [*USERS["oxygen"], "oxygenator_2", "oxygenator_1"]
TRACKS = [f"{block}_track" for block in BLOCKS]
EXTRAS = ["extra_oxygen", "extra_energy", "extra_food"]
STOCKS = ["seeds", "spare_parts", "map_samples", "samples", "analysed", "explored", "planted"]
DEFAULT_RULES = {
    "reserve_max": 10,
    "wounds_to_die": 10,
    "wound_marks": [4, 7],
    "fight_at": 18,
    "solar_max": 6,
    "reserves_cover_shortfall": False,
    "wilt_per_part": False,
    "growth_when_wilt_halted": False,
    "portions": 1,
    "shutdown_stress": 2,
    "malfunction_die": [0],
    "ring_sizes": [3, 5, 7],
    "parts": {},
}
UNBOUNDED = float("inf")


class RandomLuck:
    """Every throw of chance that the model asks for, from one ordinary generator."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def happens(self, event, sol, chance):
        return self.random.random() < chance

    def rising_block(self, sol):
        return self.random.choice(list(BLOCKS))

    def malfunction_roll(self, block, sol, faces):
        return self.random.choice(faces)

    def part(self, sol, parts):
        return self.random.choice(parts) if parts else None

    def shuffled(self, deck, cards, shuffles):
        """`cards` holds (name, copy) pairs; the first of the result is the top."""
        return self.random.sample(cards, len(cards))


@dataclass
class Result:
    outcome: str
    cause: str | None  # the last wound's source, after a death
    failure: str | None  # the name of the loss or the missed objective
    last_sol: int
    sols: list[dict]  # the state at the end of each sol, or at the death


class GameOverError(Exception):
    def __init__(self, outcome, cause=None, failure=None):
        self.ending = outcome, cause, failure


def play(scenario, luck):
    """Play one game with the idle crew."""
    env = simpy.Environment()
    game = Game(scenario, luck)
    ending = env.run(env.process(game.run(env)))
    return Result(*ending, last_sol=game.sol, sols=game.history)


def listed(value):
    return [value] if isinstance(value, str) else value


def half_rounded_up(number):
    return (number + 1) // 2


class Game:
    def __init__(self, scenario, luck):
        self.scenario, self.luck = scenario, luck
        self.rules = rules = DEFAULT_RULES | scenario.get("rules", {})
        self.crew = crew = scenario.get("astronauts", 4)
        counters = scenario.get("counters", {})
        start = scenario.get("start", {})

        self.bounds = {
            **dict.fromkeys(["oxygen", "energy", "food"], (0, rules["reserve_max"])),
            **dict.fromkeys(PRODUCERS["oxygen"], (1, 4)),
            **dict.fromkeys(PRODUCERS["energy"], (1, rules["solar_max"])),
            **dict.fromkeys([*STOCKS, *TRACKS, "greenhouses", "plants"], (0, UNBOUNDED)),
            **dict.fromkeys(EXTRAS, (-UNBOUNDED, UNBOUNDED)),
            **{name: (0, most) for name, most in counters.items()},
            "explored": (0, sum(rules["ring_sizes"])),
            "stress": (0, rules["fight_at"]),
            "morale": (-2, 3),
        }
        defaults = {"oxygenator_1": 4, "oxygenator_2": 4, "solar_panel_1": 5, "solar_panel_2": 5}
        defaults |= {"greenhouses": crew, "plants": crew}
        self.hub = {name: start.get(name, defaults.get(name, 0)) for name in self.bounds}
        self.wounds = (start.get("wounds", []) + [0] * crew)[:crew]
        self.tokens = (start.get("tokens", []) + [0] * crew)[:crew]
        self.seedlings = set(start.get("seedlings", []))
        self.broken = set(start.get("broken", []))
        self.tiles = {resource: set(start.get(f"{resource}_tiles", [])) for resource in USERS}
        self.parts = [
            f"{facility}.{part}"
            for facility, parts in (PARTS | rules["parts"]).items()
            for part in parts
        ]

        self.sol = self.first_player = 0
        self.lasting = []  # (last sol, quantity, change)
        self.follow_ups = []  # (sol, event or card)
        self.piles, self.shuffles, self.times_seen = {}, {}, {}
        self.met, self.rewarded, self.missed = set(), set(), set()
        self.history = []

    def run(self, env):
        phases = [self.events, self.morale, self.production, self.malfunctions, self.clean_up]
        while True:  # H1; the idle crew has no Action phase
            self.sol += 1
            try:
                for phase in phases:
                    phase()
                    yield env.timeout(1)
            except GameOverError as over:
                return over.ending
            finally:
                self.history.append(self.state())

    def state(self):
        return self.hub | {
            **{name: self.value(name, None) for name in EXTRAS},
            "sol": self.sol,
            "tokens_by_seat": list(self.tokens),
            "wounds": list(self.wounds),
            "seedlings": sorted(self.seedlings),
            "broken": sorted(self.broken),
            "oxygen_tiles": sorted(self.tiles["oxygen"]),
            "energy_tiles": sorted(self.tiles["energy"]),
        }

    # The board

    def running(self, name):
        """Whether this facility, or this part's, carries no tile."""
        facility = name.split(".")[0]
        return facility not in self.tiles["oxygen"] and facility not in self.tiles["energy"]

    def tile_count(self):
        return len(self.tiles["oxygen"]) + len(self.tiles["energy"])

    def lasting_change(self, name):
        return sum(change for _, quantity, change in self.lasting if quantity == name)

    def value(self, name, seat):
        if name == "sol":
            return self.sol
        if name == "broken_parts":
            return len(self.broken)
        if name == "shutdown_tiles":
            return self.tile_count()
        if name == "tokens":
            return self.tokens[seat]
        return self.hub[name] + (self.lasting_change(name) if name in EXTRAS else 0)

    def holds(self, entry, seat):
        return (
            all(self.value(name, seat) >= low for name, low in entry.get("at_least", {}).items())
            and all(self.value(name, seat) <= top for name, top in entry.get("at_most", {}).items())
            and all(self.works(name) for name in listed(entry.get("working", [])))
        )

    def works(self, name):
        return name not in self.broken if "." in name else self.running(name)

    def add(self, name, amount):
        low, high = self.bounds[name]
        if name == "greenhouses":  # P14
            low, high = self.hub["plants"] + len(self.seedlings), 5
        elif name == "plants":
            high = self.hub["greenhouses"] - len(self.seedlings)
        self.hub[name] = max(low, min(high, self.hub[name] + amount))

    def wound(self, seats, amount, cause):
        before, fatal = list(self.wounds), self.rules["wounds_to_die"]
        for seat in seats:
            self.wounds[seat] = max(0, min(fatal, self.wounds[seat] + amount))
        if fatal in self.wounds:  # H4
            raise GameOverError("dead", cause)
        for old, new in zip(before, self.wounds, strict=True):  # H5
            self.add("morale", -sum(old < mark <= new for mark in self.rules["wound_marks"]))

    def add_stress(self, amount):
        self.add("stress", amount)
        if self.hub["stress"] >= self.rules["fight_at"]:  # H6
            self.wound(range(self.crew), 1, "fight")
            self.add("morale", -1)
            self.hub["stress"] = 0

    def raise_track(self, block, amount):
        self.add(f"{block}_track", amount)
        if self.hub[f"{block}_track"] >= 5:  # H7
            self.hub[f"{block}_track"] = 0
            self.draw(block, self.first_player)

    # Cards and effects

    def draw(self, deck, seat):
        cards = {card["name"]: card for card in self.scenario.get("decks", {}).get(deck, [])}
        if not self.piles.get(deck):
            copies = [(name, n) for name in cards for n in range(cards[name].get("copies", 1))]
            self.piles[deck] = self.luck.shuffled(deck, copies, self.shuffles.get(deck, 0))
            self.shuffles[deck] = self.shuffles.get(deck, 0) + 1
        if not self.piles[deck]:
            return
        card = cards[self.piles[deck].pop(0)[0]]
        if deck in BLOCKS and not all(map(self.running, self.named_by(card))):  # P8
            return
        if self.holds(card, seat):
            self.resolve(card, seat)

    def named_by(self, card):
        chosen = [choice.get("effects", {}) for choice in card.get("choices", [])]
        for effects in [card.get("effects", {}), card.get("later", {}), *chosen]:
            yield from (name for name in MARKERS if effects.get(name))
            for verb in ["break", "repair", "shut_down_oxygen", "shut_down_energy"]:
                yield from listed(effects.get(verb, []))

    def resolve(self, entry, seat):
        if "later" in entry:
            self.follow_ups.append((self.sol + entry.get("delay", 3), entry))
        self.apply(entry.get("effects", {}), seat, entry.get("lasts"))
        for choice in entry.get("choices", []):
            cost = choice.get("cost", {})
            is_locked = any(amount and self.is_immune(name) for name, amount in cost.items())
            if self.holds(choice, seat) and self.holds({"at_least": cost}, seat) and not is_locked:
                self.apply({name: -amount for name, amount in cost.items()}, seat)
                self.apply(choice.get("effects", {}), seat, entry.get("lasts"))
                break

    def apply(self, effects, seat, lasts=None):
        self.change("greenhouses", effects.get("greenhouses", 0), seat, None)
        for name, amount in effects.items():
            if name not in ["greenhouses", "stress", *TRACKS]:
                self.change(name, amount, seat, lasts)
        for verb in ["break", "repair"]:
            for part in listed(effects.get(verb, [])):
                self.turn_part(verb, part)
        for resource in USERS:
            self.tiles[resource].update(listed(effects.get(f"shut_down_{resource}", [])))
        if "wound" in effects:
            self.wound([seat], effects["wound"], "event")
        if "wound_all" in effects:
            self.wound(range(self.crew), effects["wound_all"], "event")
        self.add_stress(effects.get("stress", 0))
        for block in BLOCKS:
            self.raise_track(block, effects.get(f"{block}_track", 0))
        if "draw" in effects:
            self.draw(effects["draw"], seat)

    def change(self, name, amount, seat, lasts):
        if name == "tokens":
            self.tokens[seat] = max(0, self.tokens[seat] + amount)
        elif name not in self.hub or self.is_immune(name):
            return
        elif lasts and name in MARKERS + EXTRAS:
            self.lasting.append((self.sol + lasts - 1, name, amount))
        else:
            self.add(name, amount)

    def is_immune(self, name):  # P8
        return not self.running("farm" if name in ["plants", "greenhouses"] else name)

    def turn_part(self, verb, part):
        would_change = [
            p for p in self.parts if self.running(p) and (p in self.broken) == (verb == "repair")
        ]
        if part == "random":
            part = self.luck.part(self.sol, would_change)
        if part in would_change:
            self.broken ^= {part}

    # The phases

    def seat_of(self, entry):
        return min(entry["seat"], self.crew) - 1 if "seat" in entry else self.first_player

    def events(self):  # E1
        self.lasting = [change for change in self.lasting if change[0] >= self.sol]
        self.raise_track(self.luck.rising_block(self.sol), 1)
        for sol, entry in list(self.follow_ups):  # E2: the idle crew never responds
            if sol == self.sol:
                self.apply(entry["later"], self.seat_of(entry), entry.get("lasts"))
        for event in self.scenario.get("events", []):
            name, seat = event["name"], self.seat_of(event)
            if (
                event.get("sol", self.sol) == self.sol
                and self.times_seen.get(name, 0) < event.get("times", UNBOUNDED)
                and self.holds(event, seat)
                and ("chance" not in event or self.luck.happens(name, self.sol, event["chance"]))
            ):
                self.times_seen[name] = self.times_seen.get(name, 0) + 1
                self.resolve(event, seat)
        self.draw("event", self.first_player)

    def morale(self):  # M1
        balance = self.tokens[self.first_player] + self.hub["morale"]
        self.tokens[self.first_player] = max(0, balance)
        if balance < 0:
            self.wound([self.first_player], -balance, "morale")

    def production(self):
        self.supply("oxygen")
        self.supply("energy")
        if self.running("farm"):  # P15
            self.farm()
        self.eat()
        self.add_stress(self.crew + self.rules["shutdown_stress"] * self.tile_count())  # P18
        # P19. The other two penalties only hinder actions.
        if "probe_bay.hardware" in self.broken and self.running("probe_bay"):
            self.add("map_samples", -1)
        if "lab.hardware" in self.broken and self.running("lab"):
            self.add_stress(1)

    def productivity(self, facility):  # P2
        if not self.running(facility):
            return 0
        level = self.hub[facility] - (f"{facility}.hardware" in self.broken)
        return max(0, min(self.bounds[facility][1], level + self.lasting_change(facility)))

    def supply(self, resource):
        output = sum(self.productivity(facility) for facility in PRODUCERS[resource])  # P1
        output = max(0, output + self.value(f"extra_{resource}", None))
        users = [user for user in USERS[resource] if user not in self.tiles[resource]]  # P3
        if output >= len(users):
            self.add(resource, half_rounded_up(output - len(users)))  # P7
            return
        shortfall = len(users) - output
        paid = min(shortfall, self.hub[resource]) if self.rules["reserves_cover_shortfall"] else 0
        self.add(resource, -paid)  # P6
        self.tiles[resource].update(users[: shortfall - paid])  # P4

    def farm(self):
        needs = {"farm.energy_connector": "energy", "farm.oxygen_filter": "oxygen"}
        owed = [resource for part, resource in needs.items() if part in self.broken]
        if not owed:
            self.grow()
        elif (self.hub["plants"] or self.seedlings) and all(self.hub[each] for each in owed):
            for resource in owed:  # P12
                self.add(resource, -1)
            if self.rules["growth_when_wilt_halted"]:  # P13
                self.grow()
        else:
            for _ in range(len(owed) if self.rules["wilt_per_part"] else 1):
                self.wilt()

    def grow(self):  # P10
        self.hub["plants"] += 6 in self.seedlings
        self.seedlings = {slot + 1 for slot in self.seedlings if slot < 6}

    def wilt(self):  # P11
        self.seedlings = {slot - 1 for slot in self.seedlings if slot > 1}
        if self.hub["plants"]:
            self.hub["plants"] -= 1
            self.seedlings.add(6)

    def eat(self):
        plants = self.hub["plants"] if self.running("farm") else 0
        harvest = max(0, plants + self.value("extra_food", None))
        shortfall = self.crew * self.rules["portions"] - harvest
        if shortfall <= 0:
            self.add("food", half_rounded_up(-shortfall))  # P17
            return
        from_reserve = min(shortfall, self.hub["food"])  # P16
        self.add("food", -from_reserve)
        portions = [self.rules["portions"]] * self.crew
        for _ in range(shortfall - from_reserve):
            eaters = [seat for seat in range(self.crew) if portions[seat]]
            seat = min(eaters, key=lambda seat: self.wounds[seat])
            portions[seat] -= 1
            self.wound([seat], 1, "starvation")

    def malfunctions(self):  # F1
        for block, facilities in BLOCKS.items():
            roll = self.luck.malfunction_roll(block, self.sol, self.rules["malfunction_die"])
            cpus = sum(f"{name}.cpu" in self.broken and self.running(name) for name in facilities)
            self.raise_track(block, roll + cpus)

    def clean_up(self):
        objectives = self.scenario.get("objectives", [])
        for objective in objectives:
            self.judge(objective)
        mandatory = [each for each in objectives if not each.get("optional")]
        unmet = [each for each in mandatory if each["name"] not in self.met]
        for loss in self.scenario.get("losses", []):
            if self.holds(loss, self.first_player):
                raise GameOverError("failed", failure=loss["name"])
        last_sol = self.sol == self.scenario["sols"]
        sound = len(self.broken) <= self.scenario.get("threshold", UNBOUNDED)
        if sound and not unmet and (mandatory or last_sol):  # C2, C3
            raise GameOverError("won")
        if last_sol:
            raise GameOverError("timeout" if unmet else "threshold")
        self.first_player = (self.first_player + 1) % self.crew  # C1

    def judge(self, objective):
        name = objective["name"]
        if name in self.missed or (name in self.met and not objective.get("keep")):
            return
        self.met.discard(name)
        if self.holds(objective, self.first_player):
            self.met.add(name)
            if name not in self.rewarded:
                self.rewarded.add(name)
                self.apply(objective.get("effects", {}), self.first_player)
        elif objective.get("by_sol") == self.sol:
            self.missed.add(name)
            if not objective.get("optional"):
                raise GameOverError("failed", failure=name)
