"""A colour for each way to lose, which stays the same from run to run."""

from collections.abc import Sequence

from martians_sim.games.first_martians.endings import Ending
from martians_sim.report import theme

OTHER = "#B9BFC7"

_DEATHS = {
    "starvation": theme.ORANGE,
    "fight": theme.VERMILION,
    "morale": theme.BLUE,
    "event": theme.SKY,
    "action": theme.GREEN,
}
# A mission's own endings take these in the order in which the file lists them.
_OTHER_ENDINGS = {
    "failed": (theme.WINE, theme.PINK, theme.INDIGO),
    "timeout": ("#4A525C", "#868E98", "#22272E"),
    "threshold": ("#999933",),
}


def colour_of(ending: Ending, endings: Sequence[Ending]) -> str:
    if ending.outcome == "dead":
        return _DEATHS[ending.detail]
    alike = [each for each in endings if each.outcome == ending.outcome]
    colours = _OTHER_ENDINGS[ending.outcome]
    return colours[alike.index(ending) % len(colours)]
