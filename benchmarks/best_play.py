"""The best play on one of `small_maps.py`'s missions, by expectimax over every plan and outcome.

It restates the few rules that those missions use, and shares no code with the engine.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

NAMES = [f"R{ring}-{direction}" for ring in (1, 2) for direction in "NESW"]
_FATAL, _PAWNS = 10, 2
_DICE = {"explore": (5 / 6, 3 / 6), "gather": (5 / 6, 1 / 6), "Salvage": (5 / 6, 1 / 6)}
_ROVER_PAWNS = {"explore": {"Froggy": 2, "Scorpio": 1}}


class State(NamedTuple):
    tiles: tuple[str | None, ...]
    wreck: int | None  # its space, if players know it
    wounds: int
    taken: tuple[int, ...] = ()  # the space of each sample that was gathered
    is_salvaged: bool = False
    blocked: frozenset[str] = frozenset()


class Job(NamedTuple):
    action: str
    pawns: int = 1
    space: int = 0
    trail: tuple[int, ...] = ()
    rover: str | None = None
    is_sure: bool = True


Outcomes = list[tuple[float, State]]


class BestPlay:
    def __init__(self, mission: dict[str, Any]) -> None:
        self._mission, self._places = mission, mission["map"]["places"]
        self._stacks = [mission["decks"][f"ring_{ring}"] for ring in (1, 2)]
        self._tiles = {
            tile["name"]: tile for each in (*self._stacks, self._places) for tile in each
        }
        self.best = cache(self._best)

    def win_rate(self) -> float:
        laid = {place["space"]: place["name"] for place in self._places if place.get("explored")}
        space = self._tiles.get("Wreck", {}).get("space")
        wounds = self._mission["start"]["wounds"][0]
        return self.best(1, State((*map(laid.get, NAMES),), space and NAMES.index(space), wounds))[
            0
        ]

    def _best(self, sol: int, state: State) -> tuple[float, tuple[Job, ...]]:
        """The chance of winning from a sol's Action phase, and the plan that gives it."""
        best: tuple[float, tuple[Job, ...]] = 0.0, ()
        for plan in self._plans(state, is_last=sol == self._mission["sols"]):
            outcomes = [(1.0, state)]
            for job in plan:
                outcomes = [
                    (p * q, after) for p, now in outcomes for q, after in self._do(job, now)
                ]
            chance = sum(p * self._value(sol, after) for p, after in outcomes)
            best = max(best, (chance, plan), key=lambda each: each[0])
            if best[0] > 1 - 1e-9:
                break
        return best

    def _value(self, sol: int, state: State) -> float:
        goal = self._mission["objectives"][0]
        if (
            state.is_salvaged
            or len(state.taken) >= 2
            or ("found" in goal and "Wreck" in state.tiles)
        ):
            return 1.0
        return 0.0 if sol == self._mission["sols"] else self.best(sol + 1, state)[0]

    def _plans(self, state: State, is_last: bool) -> Iterator[tuple[Job, ...]]:
        """Jobs come in the order of resolution: Heal, Explore, then those of the Gather type."""
        jobs = [Job("heal")]
        for action in ("explore", "gather", "Salvage"):
            if not is_last or (action == "explore") == ("found" in self._mission["objectives"][0]):
                jobs += self._jobs(state, action)
        yield from ((job,) for job in jobs)
        for one, other in combinations_with_replacement([job for job in jobs if job.pawns == 1], 2):
            is_twice = one.action == other.action != "heal" and one.space == other.space
            is_spare = one.action == "gather" and self._samples(state, one.space) > 1
            if (is_spare or not is_twice) and not (one.rover and one.rover == other.rover):
                yield one, other

    def _samples(self, state: State, space: int) -> int:
        lying: int = self._tiles.get(state.tiles[space] or "", {}).get("samples", 0)
        return lying - state.taken.count(space)

    def _jobs(self, state: State, action: str) -> Iterator[Job]:
        salvage = self._mission["actions"]
        price = salvage[0]["pawns"] if action == "Salvage" and salvage else 1
        rovers = {None: 0} | _ROVER_PAWNS.get(action, {"Scorpio": 1})
        for *trail, space in self._trails(state, ()):
            is_open = {
                "explore": state.tiles[space] is None,
                "gather": self._samples(state, space) > 0,
                "Salvage": bool(salvage) and state.tiles[space] == "Wreck",
            }
            icons = sum(
                self._mission["map"]["distance"][each // 4]
                + self._tile(state, each).get("pawns", 0)
                for each in (*trail, space)
            )
            for rover in (each for each in rovers if each not in state.blocked and is_open[action]):
                for pawns in range(1, _PAWNS + 1):
                    spare = pawns + rovers[rover] - price - icons
                    if spare in (0, 1) or (spare > 1 and pawns == 1):
                        yield Job(action, pawns, space, (*trail,), rover, spare > 0)

    def _tile(self, state: State, space: int) -> dict[str, Any]:
        return self._tiles.get(state.tiles[space] or "", {})

    def _trails(self, state: State, trail: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """Each way from the HUB, with its end. One that passes ring 1 twice is never better."""
        onward = [*range(4)]
        if trail and trail[-1] < 4:
            onward = [] if self._tile(state, trail[-1]).get("cliff") else [trail[-1] + 4]
        elif trail:
            onward = [4 + (trail[-1] + turn) % 4 for turn in (1, 3)]
        for space in (each for each in onward if each not in trail):
            yield (*trail, space)
            if state.tiles[space]:
                yield from self._trails(state, (*trail, space))

    def _do(self, job: Job, state: State) -> Outcomes:
        """A job's outcomes, but for those in which the astronaut dies."""
        if job.action == "heal":
            return [(1.0, state._replace(wounds=max(0, state.wounds - 1)))]
        passed = [self._tile(state, space) for space in (*job.trail, job.space)]
        wounds = state.wounds + sum(tile.get("passing", {}).get("wound", 0) for tile in passed)
        success, wound = (1.0, 0.0) if job.is_sure else _DICE[job.action]
        unblocked = (1 - _DICE["explore"][1]) ** sum(
            bool(job.rover and t.get("rough")) for t in passed
        )
        done = [(success * p, after) for p, after in self._succeed(job, state)]
        return [
            (p * q * r, after._replace(wounds=wounds + more, blocked=blocked))
            for p, after in (*done, (1 - success, state))
            for q, more in ((1 - wound, 0), (wound, 1))
            for r, blocked in (
                (unblocked, state.blocked),
                (1 - unblocked, state.blocked | {job.rover or ""}),
            )
            if p * q * r and wounds + more < _FATAL
        ]

    def _succeed(self, job: Job, state: State) -> Outcomes:
        if job.action == "Salvage":
            return [(1.0, state._replace(is_salvaged=True))]
        if job.action == "gather":
            return [(1.0, state._replace(taken=(*sorted((*state.taken, job.space)),)))]
        ring, space = job.space // 4, job.space
        laid = state.tiles[4 * ring : 4 * ring + 4]
        is_hidden = ring == 1 and "Wreck" in self._tiles and state.wreck is None
        found = 1 / laid.count(None) if is_hidden else float(state.wreck == space)
        left = {
            tile["name"]: tile["copies"] - laid.count(tile["name"]) for tile in self._stacks[ring]
        }
        chances = {name: (1 - found) * count / sum(left.values()) for name, count in left.items()}
        return [
            (p, state._replace(tiles=tiles, wreck=space if name == "Wreck" else state.wreck))
            for name, p in (chances | {"Wreck": found}).items()
            for tiles in [(*state.tiles[:space], name, *state.tiles[space + 1 :])]
            if p
        ]
