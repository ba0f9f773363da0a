"""Full missions that also have a map, upgrades, and conditions on what is done."""

from tests.full_mission import CHAIN, CHANGES, Author, nested
from tests.plain_model.hub import STACKS
from tests.plain_model.surface import COMPASS

ROVERS = ["Froggy", "Scorpio"]
UPGRADES = ["Upgrade 1", "Upgrade 2", "Upgrade 3"]
DEEDS = ["Action 1", "Event 1", "Objective 1", "adventure 1", "explore", "build"]
EDITED = ["Action 1", "explore", "gather", "heal", "build", "unwind"]
SETTINGS = {**CHANGES, "stress": (0, 20), "morale": (-3, 3), "wounds": (0, 5)}


def expedition(seed):
    """A dict that is a valid format 1 file. One in five keeps the counted map."""
    return _Author(seed).mission()


class _Author(Author):
    def __init__(self, seed):
        self.rings = []
        super().__init__(seed)
        if seed % 5:
            self.rings = self.pick([[8, 8, 8], [4, 4, 4], [4, 8, 4], [8, 4], [4, 4], [4]])
        self.spaces = [
            f"R{ring}-{direction}"
            for ring, size in enumerate(self.rings, 1)
            for direction in COMPASS[:: 8 // size]
        ]
        self.tiles = ["Known 1", "Known 2", "Lost", "Seen", "ring_1 1"] if self.rings else []

    def named(self, prefix, entry, least, most):
        """The first of each list is always there, so that conditions can name it."""
        return super().named(prefix, entry, max(least, prefix != "Loss"), most)

    def plain_conditions(self):
        kinds = [
            super().conditions(),
            {"broken": self.pick(self.parts)},
            {"done": self.some(DEEDS, 1, 2)},
            {"not_done": self.some(DEEDS, 1, 2)},
            {"installed": self.pick(UPGRADES)},
        ]
        return self.pick([*kinds, {"found": self.pick(self.tiles)}] if self.tiles else kinds)

    def conditions(self):
        if self.one_in(3):
            either = [self.plain_conditions() for _ in range(self.between(1, 3))]
            return {"any_of": either, **self.maybe(3, self.plain_conditions())}
        return self.plain_conditions()

    def effects(self, deck=None):
        levels = self.amounts(SETTINGS | dict.fromkeys(self.levels, (0, 5)), 3)
        if deck not in CHAIN:
            levels |= self.maybe(4, system_track=self.between(0, 5))
        blocked = self.maybe(12, block=self.some(ROVERS, 1, 2))
        return super().effects(deck) | self.maybe(5, set=nested(levels)) | blocked

    def outing(self):
        sites = [*self.tiles, *self.tiles[:2], *self.spaces[:4]]
        return {
            **(self.maybe(3, at=self.pick(sites)) if sites else {}),
            **self.maybe(5, rover=self.pick([*ROVERS, "any"])),
        }

    def outcomes(self):
        choices = [self.effective() | self.terms(2), self.effective()]
        return self.maybe(2, on_failure=self.effects()) | self.maybe(3, choices=choices)

    def task(self):
        return super().task() | self.outing() | self.outcomes()

    def edit(self):
        return self.outcomes() if self.one_in(4) else super().edit()

    def event(self):
        return super().event() | self.maybe(3, sol=self.some(range(1, self.sols + 1), 1, 3))

    def skill(self):
        return super().skill() | self.maybe(2, times=self.between(1, 2))

    def upgrade(self):
        def edit():
            changes = [{"pawns": self.between(0, 2)}, self.effective(), self.terms(1), self.seat(1)]
            return self.pick([*changes, {"per_sol": 2}, self.outcomes()])

        task = {key: value for key, value in self.task().items() if key != "type"}
        return task | {
            **self.maybe(2, facility=self.pick(self.users("energy"))),
            **self.maybe(2, each_sol=self.effects()),
            "edit": {"actions": {name: edit() for name in self.some(EDITED, 0, 3)}},
        }

    def tile(self):
        samples = self.amounts(dict.fromkeys(["samples", "mast", "food"], (0, 3)), 2)
        return {
            **self.maybe(2, self.happening()),
            **self.maybe(5, pawns=1),
            **self.maybe(3, passing=self.effects()),
            **self.maybe(2, rough=True),
            **self.maybe(4, cliff=True),
            **self.maybe(2, samples=self.pick([samples, self.between(1, 3)])),
        }

    def places(self):
        """Much is known from the start, or the random crew would seldom leave the first ring."""
        size, last = self.rings[0], len(self.rings)
        known = self.random.sample(self.spaces[:size], 2)
        for ring in range(2, last + 1):
            spaces = [space for space in self.spaces if space.startswith(f"R{ring}")]
            known += self.random.sample(spaces, len(spaces) - 3)
        copies = {"copies": self.between(1, 2)} if last > 1 else {}
        places = [
            {"name": "Lost", "ring": min(last, self.between(1, 2)), "hidden": True, **copies},
            {"name": "Seen", "ring": last, **self.maybe(2, explored=True)},
            *({"name": f"Known {n}", "space": s, "explored": True} for n, s in enumerate(known, 1)),
        ]
        self.random.shuffle(places)
        return [self.tile() | place for place in places]

    def mission(self):
        mission = super().mission()
        mission["upgrades"] = self.named("Upgrade", self.upgrade, 3, 3)
        mission["start"] |= {"upgrades": self.some(UPGRADES, 0, 2), "extra_pawns": [2] * 4}
        mission["rules"] |= self.maybe(2, wounds_to_die=40)
        if self.rings:
            distance = self.maybe(2, distance=[self.between(0, 1) for _ in self.rings])
            mission["map"] = {"rings": self.rings, **distance, "places": self.places()}
            for deck in STACKS[: len(self.rings)]:
                tiles = self.named(deck, self.tile, 1, 3)
                mission["decks"][deck] = [tile | self.maybe(3, copies=2) for tile in tiles]
        return mission
