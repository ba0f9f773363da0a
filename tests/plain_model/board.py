"""The state of the board, and the methods that read and change it."""

from collections import Counter

from tests.plain_model.hub import (
    DEFAULT_RULES,
    DICE,
    EXTRAS,
    FEES,
    MAKERS,
    PARTS,
    TRACKS,
    facilities_of,
    flat,
    listed,
    named_under,
    of_farm,
)
from tests.plain_model.surface import Surface, samples_of

UNBOUNDED = float("inf")
STOCKS = ["seeds", "spare_parts", "samples", "analysed", "planted"]
NAMING_CONDITIONS = ["broken", "done", "not_done", "installed", "found"]


class Board:
    def __init__(self, scenario, luck):
        self.scenario, self.luck = scenario, luck
        self.surface = Surface(scenario, luck) if "map" in scenario else None
        self.rules = DEFAULT_RULES | scenario.get("rules", {})
        self.dice = DICE | self.rules["dice"]
        self.seats = range(scenario.get("astronauts", 4))
        self.facilities = facilities_of(scenario)
        start = flat(scenario.get("start", {}))
        self.set_up_quantities(start)
        self.set_up_astronauts(start)
        self.set_up_map(start)
        self.broken = set(start.get("broken", []))
        self.tiles = {resource: {} for resource in MAKERS}  # by facility
        self.sol = self.first_player = 0
        self.blocked, self.cargo = Counter(), Counter()  # by rover, and by kind of sample
        self.installed = dict.fromkeys(listed(start.get("upgrades", [])), 0)  # on which sol
        self.done, self.met = set(), set()
        self.bay_tokens = set()
        self.lasting = []  # (last sol, quantity, seat, change)
        self.seen = Counter()  # so that a test can tell which rules its games exercised

    def set_up_quantities(self, start):
        rules = self.rules
        self.bounds = {
            **dict.fromkeys(["oxygen", "energy", "food"], (0, rules["reserve_max"])),
            **dict.fromkeys(self.like("oxygenator"), (1, 4)),
            **dict.fromkeys(self.like("solar_panel"), (1, rules["solar_max"])),
            **dict.fromkeys([*STOCKS, *TRACKS, "tokens"], (0, UNBOUNDED)),
            **dict.fromkeys([*EXTRAS, "extra_pawns"], (-UNBOUNDED, UNBOUNDED)),
            "explored": (0, len(self.surface.spaces) if self.surface else sum(rules["ring_sizes"])),
            "stress": (0, rules["fight_at"]),
            "morale": (-2, 3),
        }
        self.personal = {"tokens": [], "extra_pawns": []}
        for name, counter in self.scenario.get("counters", {}).items():
            counter = counter if isinstance(counter, dict) else {"max": counter}
            self.bounds[name] = 0, counter["max"]
            if counter.get("each"):
                self.personal[name] = []

        usual = dict.fromkeys(self.like("oxygenator"), 4)
        usual |= dict.fromkeys(self.like("solar_panel"), 5)
        self.markers = list(usual)
        self.seedlings, self.farm_of = {}, {}
        for farm in self.like("farm"):
            plants, greenhouses = of_farm(farm, "plants"), of_farm(farm, "greenhouses")
            self.seedlings[farm] = set(start.get(of_farm(farm, "seedlings"), []))
            self.farm_of |= {plants: farm, greenhouses: farm}
            usual[greenhouses] = max(1, start.get(plants, 0) + len(self.seedlings[farm]))
        usual |= dict.fromkeys(["greenhouses", "plants"], len(self.seats))
        shared = [name for name in [*self.bounds, *self.farm_of] if name not in self.personal]
        self.hub = {name: start.get(name, usual.get(name, 0)) for name in shared}

    def set_up_astronauts(self, start):
        def by_seat(values, missing):
            return (listed(values) + [missing] * 4)[: len(self.seats)]

        self.personal = {name: by_seat(start.get(name, []), 0) for name in self.personal}
        self.wounds = by_seat(start.get("wounds", []), 0)
        roles = {role["name"]: role for role in self.scenario.get("roles", [])}
        self.roles = by_seat(start.get("roles", list(roles)), None)
        own_rules = [self.rules | roles.get(name, {}) for name in self.roles]
        self.fatal = [each["wounds_to_die"] for each in own_rules]
        self.marks = [each["wound_marks"] for each in own_rules]

    def set_up_map(self, start):
        self.lying = Counter()  # by where and kind; without a map, where is a ring from 1
        self.lying["R1-N" if self.surface else 1, "samples"] = start.get("map_samples", 0)
        for space, place in self.surface.places.items() if self.surface else ():
            if place.get("explored"):
                self.lay(space)

    def note(self, what, when=True):
        if when:
            self.seen[what] += 1

    def seat_named(self, name):
        """The seat for a number or a role, or None if nobody has the role."""
        if isinstance(name, int):
            return min(name, len(self.seats)) - 1
        return self.roles.index(name) if name in self.roles else None

    # Facilities. Where a part is given for one, it means the part's facility.

    def like(self, kind):
        return [key for key, facility in self.facilities.items() if facility.like == kind]

    def in_board_order(self, keys):
        return [key for key in self.facilities if key in keys]

    def stands(self, name):
        return self.facilities[name.split(".")[0]].standing

    def running(self, name):
        key = name.split(".")[0]
        return self.stands(key) and not any(key in tiles for tiles in self.tiles.values())

    def parts_of(self, *keys):
        return [f"{key}.{kind}" for key in keys for kind in self.facilities[key].parts]

    def broken_parts(self):
        return sorted(filter(self.stands, self.broken))

    def fees(self, key):
        """What its broken connector and filter cost (A6, P12)."""
        return {resource: 1 for kind, resource in FEES.items() if f"{key}.{kind}" in self.broken}

    def tile_count(self):
        return sum(map(len, self.tiles.values()))

    def users(self, resource):  # P3
        return [
            key
            for key, facility in self.facilities.items()
            if facility.standing and resource in facility.needs and key not in self.tiles[resource]
        ]

    def productivity(self, key):  # P2
        level = self.hub[key] - (f"{key}.hardware" in self.broken) + self.lasting_change(key)
        return max(0, min(self.bounds[key][1], level)) if self.running(key) else 0

    def output(self, resource):  # P1
        made = sum(map(self.productivity, self.like(MAKERS[resource])))
        return max(0, made + self.value(f"extra_{resource}"))

    def empty_greenhouses(self, farm):
        used = self.hub[of_farm(farm, "plants")] + len(self.seedlings[farm])
        return self.hub[of_farm(farm, "greenhouses")] - used

    # The map

    def ring_of(self, region):
        """Regions count from 1, and rings from 0."""
        sizes = self.rules["ring_sizes"]
        return (region > sizes[0]) + (region > sizes[0] + sizes[1])

    def sample_rings(self):
        """The ring of each sample, the closest first."""
        wheres = [where for where, _ in self.lying.elements()]
        return sorted(self.surface.ring(each) - 1 if self.surface else each - 1 for each in wheres)

    def farthest_sample(self):
        if not self.surface:
            return max(+self.lying)
        spaces, kinds = self.surface.spaces, self.surface.kinds
        return max(+self.lying, key=lambda each: (spaces.index(each[0]), -kinds.index(each[1])))

    def add_samples(self, amount):
        if self.surface:
            where = ["R1-N", *self.surface.face_up][-1]
        else:
            where = self.ring_of(self.hub["explored"]) + 1
        self.lying[where, "samples"] += max(0, amount)
        for _ in range(min(-amount, self.lying.total())):
            self.lying[self.farthest_sample()] -= 1

    def lay(self, space):  # R8
        deck, tile = self.surface.turn_up(space)
        self.lying.update({(space, kind): n for kind, n in samples_of(tile).items()})
        return deck, tile

    # Upgrades

    def is_working(self, upgrade):  # X9
        is_ready = self.installed.get(upgrade["name"], UNBOUNDED) < self.sol
        is_on = "facility" not in upgrade or self.running(upgrade["facility"])
        self.note("upgrade off", is_ready and not is_on)
        return is_ready and is_on

    # Quantities

    def lasting_change(self, name, seat=None):
        return sum(change for _, *whose, change in self.lasting if whose == [name, seat])

    def value(self, name, seat=None):
        if name in self.personal:
            return self.personal[name][seat] + self.lasting_change(name, seat)
        if name in self.hub:
            return self.hub[name] + (self.lasting_change(name) if name in EXTRAS else 0)
        if name == "wounds":
            return self.wounds[seat]
        return {
            "sol": self.sol,
            "broken_parts": len(self.broken_parts()),
            "shutdown_tiles": self.tile_count(),
            "map_samples": self.lying.total(),
        }[name]

    def holds(self, entry, seat):
        lows, highs = flat(entry.get("at_least", {})), flat(entry.get("at_most", {}))
        repaired = listed(entry.get("repaired", []))
        working = [*listed(entry.get("working", [])), *repaired, *self.parts_of(*repaired)]
        broken, done, not_done, installed, found = (
            set(listed(entry.get(key, []))) for key in NAMING_CONDITIONS
        )
        face_up = {tile["name"] for tile in self.surface.face_up.values()} if found else set()
        holds = (
            all(self.value(name, seat) >= low for name, low in lows.items())
            and all(self.value(name, seat) <= high for name, high in highs.items())
            and all(map(self.works, working))
            and broken <= set(self.broken_parts())
            and done <= self.done | self.met
            and not not_done & (self.done | self.met)
            and installed <= set(self.installed)
            and found <= face_up
            and ("any_of" not in entry or any(self.holds(one, seat) for one in entry["any_of"]))
        )
        self.seen.update(f"{key} {holds}" for key in [*NAMING_CONDITIONS, "any_of"] if key in entry)
        return holds

    def works(self, name):
        return self.stands(name) and name not in self.broken if "." in name else self.running(name)

    def is_immune(self, name):  # P8
        key = self.farm_of.get(name, name)
        return key in self.facilities and not self.running(key)

    def can_pay(self, cost, seat=None):
        return all(
            self.value(name, seat) >= amount and not self.is_immune(name)
            for name, amount in flat(cost).items()
            if amount
        )

    def pay(self, cost, seat=None):
        for name, amount in flat(cost).items():
            self.add(name, -amount, seat)

    def refund(self, cost, seat):
        for name, amount in flat(cost).items():
            self.add(name, amount, seat)

    def add(self, name, amount, seat=None):
        if name == "map_samples":
            self.add_samples(amount)
            return
        low, high = self.range_of(name)
        store, key = (self.personal[name], seat) if name in self.personal else (self.hub, name)
        store[key] = max(low, min(high, store[key] + amount))

    def range_of(self, name):
        if name not in self.farm_of:
            return self.bounds[name]
        empty = self.empty_greenhouses(self.farm_of[name])  # P14
        return (0, self.hub[name] + empty) if "plants" in name else (self.hub[name] - empty, 5)

    def state(self):
        """With the keys of `replay --json`."""
        added = [key for key in self.facilities if key not in PARTS]
        names = [*self.hub, "sol", "map_samples", "broken_parts", "shutdown_tiles"]
        state = {name: self.value(name) for name in names if "." not in name}
        state |= {name: list(levels) for name, levels in self.personal.items()}
        state |= {name: self.value(name, self.first_player) for name in ["tokens", "extra_pawns"]}
        for farm in self.like("farm")[1:]:
            state[farm] = {name: self.hub[f"{farm}.{name}"] for name in ["greenhouses", "plants"]}
            state[farm]["seedlings"] = sorted(self.seedlings[farm])
        if added:
            state["standing"] = sorted(filter(self.stands, added))
        if self.scenario.get("roles"):
            state["roles"] = self.roles
        if self.scenario.get("upgrades"):
            state["upgrades"] = sorted(self.installed)
        if tested := set(named_under(["done", "not_done"], self.scenario)):
            state["done"] = sorted(tested & (self.done | self.met))
        if self.surface:
            state["map"] = self.surface.seen(self.lying)
        return state | {
            "first_player": self.first_player + 1,
            "tokens_by_seat": list(self.personal["tokens"]),
            "wounds": list(self.wounds),
            "map_samples_by_ring": [self.sample_rings().count(ring) for ring in range(3)],
            "blocked_tokens": self.blocked["Froggy"],
            "scorpio_blocked_tokens": self.blocked["Scorpio"],
            "seedlings": sorted(self.seedlings["farm"]),
            "broken": self.broken_parts(),
            **{f"{resource}_tiles": sorted(tiles) for resource, tiles in self.tiles.items()},
        }
