"""Kinds of mission with a map or upgrades, each drawn at random."""

from collections.abc import Callable
from typing import Any

from fitting.draft import Draft

_TERRAINS: tuple[dict[str, Any], ...] = (
    *({}, {}, {"pawns": 1}, {"rough": True}, {"cliff": True}),
    *({"passing": {"wound": 1}}, {"passing": {"wound": 2}}, {"passing": {"stress": 2}}),
)


def _lay_map(draft: Draft, samples: float = 0.0) -> list[dict[str, Any]]:
    """Give the mission a map, and return its list of places."""
    rings = draft.dice.choice([[8, 8, 8], [8, 8, 4], [4, 8, 8], [4, 4, 4], [8, 8], [4, 8]])
    distance = [0, *(draft.dice.choice([1, 1, 1, 2]) for _ in rings[1:])]
    draft.keys["map"] = {"rings": rings, "distance": distance, "places": []}
    for ring, size in enumerate(rings):
        draft.keys["decks"][f"ring_{ring + 1}"] = [
            {"name": f"tile {ring} {number}", "copies": 2, **draft.dice.choice(_TERRAINS)}
            | {"samples": ring + 1 if draft.maybe(samples * (ring + 1)) else 0}
            for number in range(size // 2)
        ]
    places: list[dict[str, Any]] = draft.keys["map"]["places"]
    return places


def _site(draft: Draft, **keys: Any) -> None:
    """A place in the outer ring, and work to do there."""
    places, done = _lay_map(draft), draft.counter()
    places.append({"name": "site", "ring": len(draft.keys["map"]["rings"]), **keys})
    rover = draft.dice.choice([None, None, "any", "Scorpio"])
    draft.add("actions", effects={done: 1}, type="gather", at="site", rover=rover)
    draft.goal(**{done: draft.amount(0.05, 0.5)})


def search(draft: Draft) -> None:
    _site(draft, hidden=True)
    draft.keys["sols"] = max(4, draft.sols + draft.scale(0, -3))


def short_cut(draft: Draft) -> None:
    """The straight way is known, and hurts."""
    _site(draft)
    site, outer = draft.keys["map"]["places"][0], len(draft.keys["map"]["rings"])
    site["space"] = f"R{site.pop('ring')}-N"
    pass_ = {"name": "pass", "space": f"R{outer - 1}-N", "explored": True}
    draft.keys["map"]["places"].append(pass_ | {"passing": {"wound": draft.dice.randint(1, 3)}})


def prospecting(draft: Draft) -> None:
    _lay_map(draft, samples=draft.dice.uniform(0.15, 0.3))
    draft.goal(samples=min(12, draft.amount(0.2, 1.0)))


def refit(draft: Draft) -> None:
    """Work that upgrades make quicker, though not all of them pay."""
    done = draft.counter()
    draft.start["spare_parts"] = draft.dice.randint(2, 4)
    draft.add("actions", name="work", effects={done: 1}, type="research", pawns=2, per_sol=3)
    edits: list[Any] = [{"work": {"effects": {done: 2}}}, {"work": {"pawns": 1}}]
    gifts: list[dict[str, Any]] = [{"each_sol": {done: 1}}, {"each_sol": {"stress": -1}}]
    edits.append({"heal": {"effects": {"wound": -2}}})
    gifts += [{"edit": {"actions": edit}} for edit in edits]
    for gift in draft.dice.sample(gifts, 3):
        cost = {"spare_parts": draft.dice.randint(1, 2)}
        draft.add("upgrades", facility="lab", pawns=draft.dice.randint(1, 4), cost=cost, **gift)
    draft.goal(**{done: draft.amount(0.8, 3.5)})


MAP_KINDS: tuple[Callable[[Draft], None], ...] = (
    *(search, short_cut, prospecting, refit),
    *(search, prospecting),  # twice, since they come nearest to the missions in the box
)
