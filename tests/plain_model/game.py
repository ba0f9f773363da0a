"""The phases of a sol, with one SimPy environment for each game."""

from collections import Counter
from dataclasses import dataclass

import simpy

from tests.plain_model.action_phase import act
from tests.plain_model.board import UNBOUNDED
from tests.plain_model.cards import GameOverError, Table
from tests.plain_model.crews import Idle
from tests.plain_model.hub import BLOCKS, listed, of_farm


@dataclass
class Result:
    outcome: str
    cause: str | None  # the last wound's source, after a death
    failure: str | None  # the name of the loss or the missed objective
    route: str | None
    last_sol: int
    sols: list[dict]  # the state at the end of each sol, or at the death


def play(scenario, luck, crew=None, seen=None):
    """Play one game, by default with the idle crew. A Counter as `seen` tallies the rarer rules."""
    env = simpy.Environment()
    game = Game(scenario, luck, crew or Idle())
    game.seen = game.seen if seen is None else seen
    ending = env.run(env.process(game.run(env)))
    return Result(*ending, last_sol=game.sol, sols=game.history)


def half_rounded_up(number):
    return (number + 1) // 2


class Game(Table):
    def __init__(self, scenario, luck, crew):
        super().__init__(scenario, luck, crew)
        self.times_seen, self.successes = Counter(), Counter()
        self.rewarded, self.missed = set(), set()
        self.history = []

    def run(self, env):
        phases = [self.events, self.morale, self.production]
        phases += [self.actions, self.malfunctions, self.clean_up]
        while True:  # H1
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
        used = {"skills_used": sorted(self.skills_used)} if self.skills else {}
        return super().state() | used | {"objectives_met": sorted(self.met)}

    def events(self):  # E1
        self.set_off, self.skills_used = 0, set()
        self.lasting = [change for change in self.lasting if change[0] >= self.sol]
        self.raise_track(self.luck.rising_block(self.sol), 1)
        due = [each for each in self.follow_ups if each.due == self.sol]
        while due:
            self.follow_up(due.pop(0), due)
        for upgrade in self.scenario.get("upgrades", []):
            if "each_sol" in upgrade and self.is_working(upgrade):
                self.note("each_sol")
                self.apply(upgrade["each_sol"], self.first_player, lasts=1)
        for event in self.scenario.get("events", []):
            if self.sol in listed(event.get("sol", self.sol)):
                for seat in self.struck("events", event, self.first_player):
                    self.try_event(event, seat)
        self.draw("event", self.first_player, "event")

    def follow_up(self, due, others):  # E2
        self.follow_ups.remove(due)
        entry, twins = due.entry, sum(each.entry is due.entry for each in others)
        if "later_chance" in entry and not self.luck.follows(
            due.deck, entry["name"], self.sol, twins, entry["later_chance"]
        ):
            self.note("later spared")
            return
        self.note("later", "later" in entry)
        seat = due.seat if "seat" in entry else self.first_player
        self.apply(entry.get("later", {}), seat, entry.get("lasts"))

    def try_event(self, event, seat):
        name = event["name"]
        for_whom = [seat] if event.get("seat") == "each" else []
        if (
            self.times_seen[name] < event.get("times", UNBOUNDED)
            and self.holds(event, seat)
            and (
                "chance" not in event
                or self.luck.happens(name, self.sol, event["chance"], *for_whom)
            )
        ):
            self.times_seen[name] += 1
            self.resolve("events", event, seat, "event")

    def morale(self):  # M1
        seat = self.first_player
        lacking = max(0, -self.hub["morale"] - self.value("tokens", seat))
        self.add("tokens", self.hub["morale"], seat)
        self.suffer(self.wound([seat], lacking, "morale"))

    def production(self):
        self.supply("oxygen")
        self.supply("energy")
        for farm in filter(self.running, self.like("farm")):  # P15
            self.tend(farm)
        self.eat()
        stress = len(self.seats) + self.rules["shutdown_stress"] * self.tile_count()  # P18
        self.suffer(self.add_stress(stress))
        self.penalties()

    def supply(self, resource):
        spare = self.output(resource) - len(self.users(resource))
        if spare >= 0:
            self.add(resource, half_rounded_up(spare))  # P7
            return
        paid = min(-spare, self.hub[resource]) if self.rules["reserves_cover_shortfall"] else 0
        self.add(resource, -paid)  # P6
        if count := -spare - paid:  # P4
            chosen = self.crew.shut_down(self, resource, count)
            assert len(set(chosen) & set(self.users(resource))) == count
            self.shut_down(resource, self.in_board_order(chosen))

    def tend(self, farm):
        owed = self.fees(farm)
        if not owed or not (self.hub[of_farm(farm, "plants")] or self.seedlings[farm]):
            self.grow(farm)
        elif self.can_pay(owed) and self.crew.pay_for_wilting(self, farm):  # P12
            self.pay(owed)
            if self.rules["growth_when_wilt_halted"]:  # P13
                self.grow(farm)
        else:
            self.note("added farm wilts", farm != "farm")
            for _ in range(len(owed) if self.rules["wilt_per_part"] else 1):
                self.wilt(farm)

    def grow(self, farm):  # P10
        self.hub[of_farm(farm, "plants")] += 6 in self.seedlings[farm]
        self.seedlings[farm] = {slot + 1 for slot in self.seedlings[farm] if slot < 6}

    def wilt(self, farm):  # P11
        self.seedlings[farm] = {slot - 1 for slot in self.seedlings[farm] if slot > 1}
        if self.hub[of_farm(farm, "plants")]:
            self.hub[of_farm(farm, "plants")] -= 1
            self.seedlings[farm].add(6)

    def eat(self):
        farms = filter(self.running, self.like("farm"))
        plants = sum(self.hub[of_farm(farm, "plants")] for farm in farms)
        harvest = max(0, plants + self.value("extra_food"))
        shortfall = len(self.seats) * self.rules["portions"] - harvest
        if shortfall <= 0:
            self.add("food", half_rounded_up(-shortfall))  # P17
            return
        missed = max(0, shortfall - self.hub["food"])  # P16
        self.add("food", -shortfall)
        hungry = self.crew.go_hungry(self, missed) if missed else []
        assert len(hungry) == missed
        assert all(hungry.count(seat) <= self.rules["portions"] for seat in hungry)
        marked = [each for seat in hungry for each in self.wound([seat - 1], 1, "starvation")]
        self.suffer(marked)

    def faulty(self, *rooms):
        keys = [key for room in rooms for key in self.like(room)]
        return [key for key in keys if self.running(key) and f"{key}.hardware" in self.broken]

    def penalties(self):  # P19
        garages = [list(self.facilities).index(key) for key in self.faulty("garage_hall")]
        for n in range(len(garages)):
            face = self.luck.garage_die(self.sol, garages[:n])
            self.blocked["Froggy"] += face < self.dice["explore"][1]
        for _ in self.faulty("probe_bay"):
            if self.lying.total():
                named = self.crew.give_up_sample(self)
                sample = named if self.surface else (named, "samples")
                assert self.lying[sample]
                self.lying[sample] -= 1
        marked = [seat for _ in self.faulty("lab") for seat in self.add_stress(1)]
        self.bay_tokens.update(self.faulty("working_bay"))
        self.suffer(marked)

    def actions(self):
        act(self, self.successes)

    def malfunctions(self):  # F1
        for block in BLOCKS:
            roll = self.luck.malfunction_roll(block, self.sol, self.rules["malfunction_die"])
            keys = [key for key, facility in self.facilities.items() if facility.block == block]
            cpus = sum(f"{key}.cpu" in self.broken and self.running(key) for key in keys)
            self.raise_track(block, roll + cpus)

    def clean_up(self):  # C1
        for kind, count in self.cargo.items():
            self.add(kind, count)
        self.cargo.clear()
        self.bay_tokens = {key for key in self.bay_tokens if not self.running(key)}
        for objective in self.scenario.get("objectives", []):
            self.judge(objective)
        for loss in self.scenario.get("losses", []):
            if self.for_whom(loss) is not None:
                raise GameOverError("failed", failure=loss["name"])
        routes, last_sol = self.open_routes(), self.sol == self.scenario["sols"]
        complete = [route for route, names in routes.items() if names <= self.met]
        sound = self.value("broken_parts") <= self.scenario.get("threshold", UNBOUNDED)
        if sound and complete and (routes[complete[0]] or last_sol):  # C2, C3
            self.note("won by a route", complete[0])
            raise GameOverError("won", route=complete[0])
        if last_sol:
            raise GameOverError("threshold" if complete else "timeout")
        self.first_player = (self.first_player + 1) % len(self.seats)

    def open_routes(self):
        """The objectives that each way to win needs. Without routes, the one way is None."""
        mandatory = [
            each for each in self.scenario.get("objectives", []) if not each.get("optional")
        ]
        routes = [each["route"] for each in mandatory if "route" in each] or [None]
        needs = {
            r: {each["name"] for each in mandatory if each.get("route", r) == r} for r in routes
        }
        return {route: names for route, names in needs.items() if not names & self.missed}

    def for_whom(self, entry):
        """The seat for which an objective or a loss holds, or None."""
        word = entry.get("seat")
        if word == "each":
            return self.first_player if all(self.holds(entry, s) for s in self.seats) else None
        seats = self.seats if word == "any" else self.struck(None, entry, self.first_player)
        return next((seat for seat in seats if self.holds(entry, seat)), None)

    def judge(self, objective):
        name = objective["name"]
        if name in self.missed or (name in self.met and not objective.get("keep")):
            return
        self.met.discard(name)
        if (seat := self.for_whom(objective)) is not None:
            self.met.add(name)
            if name not in self.rewarded:
                self.rewarded.add(name)
                self.apply(objective.get("effects", {}), seat, objective.get("lasts"))
        elif objective.get("by_sol") == self.sol:
            self.missed.add(name)
            if not self.open_routes():
                raise GameOverError("failed", failure=name)
            self.note("route closed", "route" in objective)
