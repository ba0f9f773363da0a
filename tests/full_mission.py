"""Missions with facilities, roles, skills and routes, each from a seed.

Their entries name one another's facilities and roles, which Hypothesis is slow to draw.
"""

import random

from tests.plain_model.actions import BUILT_IN
from tests.plain_model.hub import ALL_FOUR, BLOCKS, DICE, EXTRAS, ROOMS, facilities_of, of_farm

# A card sets off only the decks after its own in this list, so that no chain is endless.
CHAIN = ["event", "adventure", "region", "search", *BLOCKS]
ROLES = ["Engineer", "Medic", "Geologist"]
LIKES = [None, "oxygenator", "solar_panel", "farm", "farm", *ROOMS]
TYPES = [*BUILT_IN, *DICE]
ROLLED = [*DICE, "build", "build", "unwind", "heal", "manage"]
CHANGES = {
    **dict.fromkeys(["oxygen", "energy", "food", "tokens", "mast", "flood", "fever"], (-1, 3)),
    **dict.fromkeys(["seeds", "spare_parts", "map_samples", "samples", "explored"], (-1, 2)),
    **dict.fromkeys([*EXTRAS, "extra_pawns"], (-1, 1)),
}
HARMS = {"stress": (-4, 8), "morale": (-2, 2), "wound": (-1, 3), "wound_all": (-1, 1)}
LEVELS = {
    **dict.fromkeys(["oxygen", "food", "tokens", "mast", "fever", "wounds", "samples"], (0, 3)),
    **dict.fromkeys(["broken_parts", "shutdown_tiles", "explored", "map_samples"], (0, 3)),
    "sol": (1, 5),
}
COSTS = dict.fromkeys(["oxygen", "energy", "food", "tokens", "spare_parts", "fever"], (1, 2))


def full_mission(seed):
    """A dict that is a valid format 1 file."""
    return Author(seed).mission()


def nested(table):
    """As TOML reads `second_farm.plants = 1`."""
    found = {}
    for name, value in table.items():
        outer, _, inner = name.partition(".")
        found[outer] = found.get(outer, {}) | {inner: value} if inner else value
    return found


class Author:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick, self.between = self.random.choice, self.random.randint
        self.sols = self.pick([3, 5, 6, 8])
        self.added = self.named("Annex", self.facility, 0, 5)
        self.facilities = facilities_of({"facilities": self.added})
        keys = list(self.facilities)
        # An added facility is aimed at more often than one of the HUB's.
        self.keys = keys + 2 * [key for key in keys if "annex" in key]
        self.parts = [f"{key}.{kind}" for key in self.keys for kind in self.facilities[key].parts]
        self.unraised = [key for key in keys if not self.facilities[key].standing]
        self.farms = self.like("farm")
        self.levels = dict.fromkeys(self.like("oxygenator", "solar_panel"), (-2, 2)) | {
            of_farm(farm, name): (-1, 2)
            for farm in self.farms
            for name in ["plants", "greenhouses"]
        }

    def like(self, *kinds):
        return [key for key, facility in self.facilities.items() if facility.like in kinds]

    def users(self, resource):
        return [key for key in self.keys if resource in self.facilities[key].needs]

    def one_in(self, odds):
        return self.random.randrange(odds) == 0

    def maybe(self, odds, table=(), **keys):
        return dict(table, **keys) if self.one_in(odds) else {}

    def some(self, things, least, most):
        return list(dict.fromkeys(self.random.choices(things, k=self.between(least, most))))

    def amounts(self, ranges, most=1):
        return {name: self.between(*ranges[name]) for name in self.some(list(ranges), 1, most)}

    def named(self, prefix, entry, least, most):
        count = self.between(least, most)
        return [{"name": f"{prefix} {number + 1}", **entry()} for number in range(count)]

    def facility(self):
        like = self.pick(LIKES)
        return {
            **({"like": like} if like else {}),
            **self.maybe(4, block=self.pick(list(BLOCKS))),
            **self.maybe(2, needs=self.some(["oxygen", "energy"], 0, 2)),
            **self.maybe(3, parts=self.some(ALL_FOUR, 0, 4)),
            **self.maybe(3, standing=False),
        }

    def conditions(self):
        return self.pick(
            [
                {"at_least": self.amounts(LEVELS)},
                {"at_most": self.amounts(LEVELS)},
                {"at_least": {"fever": 1}},
                {"at_least": nested(self.amounts(dict.fromkeys(self.levels, (1, 4))))},
                {"working": self.some(self.parts + self.keys, 1, 2)},
                {"repaired": self.pick(self.keys)},
            ]
        )

    def effects(self, deck=None):
        """Those of a card of that deck. Any other entry may set off the last four decks."""
        later = CHAIN[max(3, CHAIN.index(deck) + 1) :] if deck in CHAIN else CHAIN[3:]
        resource = self.pick(["oxygen", "energy"])
        target = self.pick([self.pick(self.parts), "random", self.some(self.parts, 1, 2)])
        kinds = [
            self.amounts(CHANGES, 2),
            self.amounts(CHANGES),
            self.amounts(self.levels),
            self.amounts(HARMS),
            self.amounts(HARMS, 2),
            {self.pick(["break", "break", "repair"]): target},
            self.maybe(2, {f"shut_down_{resource}": self.some(self.users(resource), 1, 2)}),
        ]
        if self.unraised:
            kinds.append({"raise": self.pick(self.unraised)})
        if later:
            track = {f"{self.pick(later[-3:])}_track": self.between(-1, 5)}
            kinds.append(self.pick([track, {"draw": self.pick(later)}]))
        chosen = self.random.sample(kinds, self.between(1, 3))
        effects = {key: value for kind in chosen for key, value in kind.items()}
        return nested(effects) if any(effects.values()) else {"mast": 1}

    def effective(self, deck=None):
        return {"effects": self.effects(deck), **self.maybe(3, lasts=self.between(1, 3))}

    def terms(self, odds=3):
        return self.maybe(odds, cost=self.amounts(COSTS, 2)) | self.maybe(5, self.conditions())

    def seat(self, odds, *words):
        return self.maybe(odds, seat=self.pick([self.between(1, 4), self.pick(ROLES), *words]))

    def task(self):
        return {
            **({} if self.one_in(4) else {"type": self.pick(TYPES)}),
            **self.maybe(2, pawns=self.between(0, 3)),
            **self.effective(),
            **self.terms(),
            **self.maybe(4, outdoors=True),
            **self.maybe(5, facility=self.pick(self.keys)),
            **self.seat(6),
        }

    def limits(self):
        return self.maybe(2, per_sol=self.between(1, 3)) | self.maybe(4, times=self.between(1, 3))

    def edit(self):
        return self.pick(
            [
                {"drop": True},
                {"pawns": self.between(0, 2)},
                {"facility": self.pick(self.keys)},
                {"outdoors": True},
                self.effective(),
                self.effective(),
                self.terms(1),
                self.seat(1),
                {self.pick(["per_sol", "times"]): self.between(1, 2)},
            ]
        )

    def happening(self, deck=None):
        guarded = [self.effective(deck) | self.terms(2) for _ in range(self.between(1, 2))]
        sequel = {
            "later": self.effects(CHAIN[-1]),
            **self.maybe(2, delay=self.between(1, 3)),
            **self.maybe(2, later_chance=0.5),
            **({} if self.one_in(4) else {"response": self.task()}),
        }
        return {
            **self.effective(deck),
            **self.maybe(5, self.conditions()),
            **self.maybe(5, choices=[*guarded, self.effective(deck)]),
            **self.maybe(5, sequel),
            **self.seat(3, "each", "random", "most_wounded", "least_wounded"),
        }

    def event(self):
        when = self.pick([{"sol": self.between(1, self.sols)}, {"chance": self.pick([0.2, 0.6])}])
        return self.happening() | when | self.maybe(4, times=self.between(1, 3))

    def deck(self, name):
        def card():
            cost = self.maybe(2, cost=self.amounts(COSTS)) if "tiles" in name else {}
            return self.happening(name) | cost | {"copies": self.between(1, 2)}

        return self.named(name, card, 1, 3)

    def condition_card(self):
        # None heals, so that marks cannot set each other off for ever.
        harms = {"fever": (1, 2), "stress": (1, 5), "wound": (1, 1), "tokens": (-2, -1)}
        return {"effects": self.amounts(harms, 2), **self.seat(4, "random")}

    def skill(self):
        does = [{"reroll": self.pick(ROLLED)}, {"pawn": self.pick(TYPES)}, self.effective()]
        cost = self.maybe(2, cost={"tokens": self.between(1, 2)})
        return {"role": self.pick(ROLES), **self.pick(does), **self.terms(6), **cost}

    def role(self, name):
        fatal = self.maybe(2, wounds_to_die=self.pick([7, 11, 16]))
        return {"name": name, **fatal, **self.maybe(2, wound_marks=self.some(range(1, 7), 0, 3))}

    def objective(self):
        targets = {"mast": (1, 3), "sol": (3, 8), "analysed": (1, 2), "explored": (2, 5)}
        return {
            **(self.conditions() if self.one_in(3) else {"at_least": self.amounts(targets, 2)}),
            **self.maybe(3, self.effective()),
            **self.maybe(4, by_sol=self.between(2, self.sols)),
            **self.maybe(3, keep=True),
            **self.pick([{}, {"optional": True}, *({"route": name} for name in "AABB")]),
            **self.seat(3, "each", "any"),
        }

    def loss(self):
        levels = {"flood": (3, 5), "shutdown_tiles": (5, 9), "fever": (2, 3), "wounds": (6, 9)}
        return {"at_least": self.amounts(levels), **self.seat(2, "each", "any")}

    def rules(self):
        on_mark = [{"draw": "conditions"}, {"morale": -1, "fever": 1}, {"morale": -2, "stress": 3}]
        options = {
            "reserve_max": 4,
            "wounds_to_die": self.pick([6, 14, 20]),
            "wound_marks": self.some(range(1, 6), 0, 4),
            "on_wound_mark": self.pick(on_mark),
            "fight_at": self.pick([12, 40]),
            "solar_max": 8,
            "reserves_cover_shortfall": True,
            "wilt_per_part": True,
            "growth_when_wilt_halted": True,
            "shutdown_stress": self.between(0, 1),
            "malfunction_die": [0, 1, 2],
            "machines": [self.between(0, 3) for _ in range(4)],
            "machine_types": [self.some(list(DICE), 1, 2) for _ in range(self.between(1, 3))],
            "ring_sizes": self.pick([[1, 1, 1], [0, 2, 1], [1, 2, 4]]),
            "dice": {self.pick(list(DICE)): [self.between(0, 6) for _ in range(3)]},
        }
        rules = {key: value for key, value in options.items() if self.one_in(2)}
        return rules | self.maybe(8, portions=2)

    def start(self):
        def by_seat(most):
            return [self.between(0, most) for _ in range(self.between(1, 4))]

        stocks = ["oxygen", "energy", "food", "seeds", "spare_parts", "map_samples", "samples"]
        start = {name: self.between(0, 4) for name in [*stocks, *(f"{b}_track" for b in BLOCKS)]}
        for key in self.like("oxygenator", "solar_panel"):
            start |= self.maybe(4, {key: self.between(3, 4)})
        for farm in self.farms:
            seedlings = self.some(range(1, 7), 0, 2)
            plants = self.between(2, 3) if farm == "farm" else self.between(0, 2)
            start |= {of_farm(farm, "seedlings"): seedlings, of_farm(farm, "plants"): plants}
            if farm == "farm" or self.one_in(2):
                start[of_farm(farm, "greenhouses")] = self.between(plants + len(seedlings), 5)
        for resource in ["oxygen", "energy"]:
            standing = [key for key in self.users(resource) if key not in self.unraised]
            start |= self.maybe(4, {f"{resource}_tiles": self.some(standing, 1, 2)})
        hardware = [part for part in self.parts if part.endswith("hardware")]
        return nested(start) | {
            "extra_oxygen": self.between(0, 3),
            "extra_energy": self.between(0, 3),
            "wounds": by_seat(3),
            "tokens": by_seat(4),
            "fever": by_seat(1),
            "broken": self.some(self.parts + hardware, 0, 7),
            **self.maybe(4, extra_pawns=by_seat(1)),
            **self.maybe(2, roles=self.some(ROLES, 1, 4)),
        }

    def mission(self):
        decks = {name: self.deck(name) for name in [*CHAIN, "oxygen_tiles", "energy_tiles"]}
        return {
            "sols": self.sols,
            "astronauts": self.between(1, 4),
            **self.maybe(3, threshold=self.between(1, 6)),
            "counters": {"mast": 3, "flood": 5, "fever": {"max": 3, "each": True}},
            "facilities": self.added,
            "roles": [self.role(name) for name in ROLES],
            "skills": self.named("Skill", self.skill, 0, 6),
            "start": self.start(),
            "rules": self.rules(),
            "events": self.named("Event", self.event, 1, 3),
            "decks": decks | {"conditions": self.named("Condition", self.condition_card, 1, 3)},
            "actions": self.named("Action", lambda: self.task() | self.limits(), 0, 3),
            "edit": {"actions": {name: self.edit() for name in self.some(list(BUILT_IN), 0, 3)}},
            "objectives": self.named("Objective", self.objective, 0, 5),
            "losses": self.named("Loss", self.loss, 0, 1),
        }
