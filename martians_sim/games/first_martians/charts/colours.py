"""Each way of losing has one colour, in every chart and on every page."""

from collections.abc import Sequence

from martians_sim.games.first_martians.endings import Ending
from martians_sim.report import palette

_DEATHS = {
    "starvation": palette.ORANGE,
    "fight": palette.VERMILION,
    "morale": palette.BLUE,
    "event": palette.SKY,
    "action": palette.GREEN,
}
# A mission's own endings take these in the order in which the file lists them.
_OTHER_ENDINGS = {
    "failed": (palette.WINE, palette.PINK, palette.INDIGO),
    "timeout": ("#4A525C", "#868E98", "#22272E"),
    "threshold": ("#999933",),
}


def colour_of(ending: Ending, endings: Sequence[Ending]) -> str:
    if ending.outcome == "dead":
        return _DEATHS[ending.detail]
    alike = [each for each in endings if each.outcome == ending.outcome]
    colours = _OTHER_ENDINGS[ending.outcome]
    return colours[alike.index(ending) % len(colours)]
