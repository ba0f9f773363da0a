"""What begins and ends a round, and the Explore phase."""

from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire


def pick_actions(table: Table) -> list[Action]:
    """Have everyone pick an action in secret, and reveal them together (RG-4)."""
    actions = [strategy.action() for _, strategy in table.seats()]
    for empire, action in zip(table.empires, actions, strict=True):
        empire.action = action
    return actions


def exploration(empire: Empire, action: Action | None) -> tuple[int, int]:
    """RG-8: how many cards to see, and how many to keep."""
    rules, powers = empire.rules, empire.tableau.powers
    see = rules.explore_see + powers["explore.see"]
    keep = rules.explore_keep + powers["explore.keep"]
    if action is Action.DEEP:
        see += rules.deep_see
    elif action is Action.BROAD:
        see += rules.broad_see
        keep += rules.broad_keep
    return see, min(see, keep)


def explore(table: Table) -> None:
    # All draw before anyone discards, so that a reshuffle never deals out those discards.
    seats = table.seats()
    drawn = [table.show(empire, exploration(empire, empire.action)[0]) for empire, _ in seats]
    for (empire, strategy), seen in zip(seats, drawn, strict=True):
        count = max(0, len(seen) - exploration(empire, empire.action)[1])
        left = strategy.worst(seen, count)
        table.discard(seen, left, count, "RG-8")
        empire.hand += seen
        if table.narrator:
            table.narrator.explored(empire, seen, left)


def cut_hands(table: Table) -> None:
    """Have everyone discard down to the hand limit (RG-5)."""
    limit = table.rules.hand_limit
    if all(len(empire.hand) <= limit for empire in table.empires):
        return
    if table.narrator:
        table.narrator.phase("Hand limit")
    for empire, strategy in table.seats():
        if (count := len(empire.hand) - limit) > 0:
            cards = strategy.worst(empire.hand, count)
            table.discard(empire.hand, cards, count, "RG-5")
            if table.narrator:
                table.narrator.discarded(empire, cards, "RG-5")


def ending(table: Table) -> str | None:
    """RG-18 and RG-20: why the game stops after this round, if it does."""
    rules = table.rules
    if any(len(empire.tableau.cards) >= rules.tableau_to_end for empire in table.empires):
        return "tableau" if table.pool else "both"
    if not table.pool:
        return "chips"
    return "capped" if table.round >= rules.max_rounds else None
