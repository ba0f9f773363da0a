"""Which lists' entries other keys can name, and the names that a position holds."""

from martians_sim.files.tree import KeyPath, Node
from martians_sim.games.first_martians.rules import hub

_LISTS: dict[KeyPath, tuple[str, ...]] = {
    ("actions",): ("actions", "deeds"),
    ("events",): ("events", "deeds", "pending"),
    ("objectives",): ("objectives", "deeds"),
    ("skills",): ("skills",),
    ("upgrades",): ("upgrades",),
    ("map", "places"): ("tiles", "pending"),
}
_OBJECTIVES = ("objectives_met", "objectives_lapsed", "objectives_missed")
_IN_A_POSITION: dict[KeyPath, str] = {
    **{(key,): "objectives" for key in _OBJECTIVES},
    ("skills_used",): "skills",
    ("pending", "name"): "pending",
    ("pending", "deck"): "decks",
    ("face_up", "name"): "fronts",
}


def named_lists(document: Node) -> dict[KeyPath, tuple[str, ...]]:
    lists, decks = dict(_LISTS), document.get("decks")
    for deck in decks.table if decks else ():
        is_a_stack = deck in hub.STACKS and document.get("map")
        kinds = ("tiles" if is_a_stack else "deeds", "pending", f"cards of {deck}")
        is_of_fronts = deck in ("oxygen_tiles", "energy_tiles")
        lists["decks", deck] = (*kinds, *["fronts"] * is_of_fronts)
    return lists


def named_at(path: KeyPath) -> tuple[str, str]:
    steps = tuple(step for step in path if isinstance(step, str))
    if "position" not in steps:
        return "", ""
    match steps[steps.index("position") + 1 :]:
        case ("times", kind, _):
            return kind, ""
        case ("discards", deck):
            return "decks" * (path[-1] == deck), f"cards of {deck}"
        case ("pending", _, "deck"):
            return "", "decks"
        case inner:
            return "", _IN_A_POSITION.get(inner, "")
