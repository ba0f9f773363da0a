"""The form on which playtesters note their games, with the columns that `rate --log` reads."""

from collections.abc import Iterator, Sequence

from martians_sim.games.first_martians.endings import CAUSES
from martians_sim.games.first_martians.printouts.variants import Variants
from martians_sim.report import theme
from martians_sim.report.handout import section
from martians_sim.report.layout import Block, new_page
from martians_sim.report.prose import subheading
from martians_sim.report.tables import Column, form, table
from martians_sim.words import listed

_SHARES = {
    "astronauts": 1.9,
    "difficulty": 2,
    "result": 1.4,
    "last {}": 2.1,
    "cause": 3.2,
    "group": 2,
    "notes": 3.8,
}
_GAMES = 12


def blocks(by_mission: Sequence[Variants], *, is_campaign: bool = False) -> Iterator[Block]:
    missions = [mission for each in by_mission for mission in each.missions]
    difficulties = listed(filter(None, by_mission[0].difficulties), "or")
    game, played, end = (
        ("campaign", "campaign", "mission") if is_campaign else ("game", "mission", "sol")
    )
    named = dict.fromkeys(
        name
        for each in missions
        for name in [loss.name for loss in each.losses] + [goal.name for goal in each.mandatory]
    )
    counts_parts = any(mission.threshold is not None for mission in missions)
    ways = [
        f"For a death: {listed(CAUSES, 'or')}. A malfunction card counts as an event, and an "
        "adventure as an action.",
        *[f"For a loss, or an objective left unmet, its name: {'; '.join(named)}."] * bool(named),
        *["For too many broken parts: threshold."] * counts_parts,
    ]
    help_for = {
        "astronauts": "How many you played with. Machines do not count.",
        "difficulty": f"Write {difficulties}. " * bool(difficulties)
        + f"Leave it blank for the {played} as written.",
        "result": "Write won or lost.",
        f"last {end}": "The number of the last mission that you played."
        if is_campaign
        else "The sol on which the game ended.",
        "cause": "\n".join(["Leave it blank for a win.", *ways]),
        "group": "Who played. Use the same name each time.",
    }
    yield new_page()  # to be handed back
    yield section("Your results", f"Fill in a row for each {game}, won or lost.")
    yield form({key.format(end): share for key, share in _SHARES.items()}, _GAMES)
    yield subheading("What to write")
    yield table([Column(style=theme.STRONG), Column(share=6)], [*help_for.items()], after=0)
