"""Comparing a win rate with the range that the designer intends."""

import re
from collections.abc import Sequence

from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.phrases import Either

_SENTENCES = {
    "inside": "That is inside the target of {}.",
    "above": "That is above the target of {}: too {high}.",
    "below": "That is below the target of {}: too {low}.",
    "unclear": "That is too close to the edge of the target of {} to call.",
    "vague": "This interval is too wide to set against the target of {}.",
    "on it": "That is on the target of {}, to within 2 points.",
}
WIDE_GAP = 0.15
"""If the veteran crew leads the standard crew by this much, the mission has a trick to find."""
EASE, STRENGTH = ("hard", "easy"), ("weak", "strong")
"""The words for a mission, and for a player, below the target and above it."""
_VAGUE = 0.05
"""Above this margin, an unclear result is blamed on the width of the interval."""
TOLERANCE = 0.02
"""How near a win rate must be to a target that is a single figure."""


def band_of(target: Sequence[float], tolerance: float = TOLERANCE) -> tuple[float, float]:
    """The range that meets a target: the target itself, or a single figure with its tolerance."""
    low, high = target
    return (low, high) if low < high else (round(low - tolerance, 9), round(high + tolerance, 9))


def compare_to_target(rate: Estimate, target: Sequence[float] | None) -> str | None:
    """Where the whole interval lies: "inside", "above", "below", or else "unclear".

    For a target of one figure, it is enough that the win rate itself is near it.
    """
    if target is None:
        return None
    low, high = band_of(target)
    if target[0] == target[1] and low <= rate.value <= high and rate.margin <= _VAGUE:
        return "inside"
    if rate.low > high:
        return "above"
    if rate.high < low:
        return "below"
    return "inside" if low <= rate.low and rate.high <= high else "unclear"


def against_target(
    rate: Estimate, target: Sequence[float] | None, extremes: tuple[str, str] = EASE
) -> str | None:
    standing = compare_to_target(rate, target)
    if target is None or standing is None:
        return None
    if standing == "unclear" and rate.margin > _VAGUE:
        standing = "vague"
    elif standing == "inside" and target[0] == target[1]:
        standing = "on it"
    return _SENTENCES[standing].format(target_words(target), low=extremes[0], high=extremes[1])


def target_words(target: Sequence[float]) -> str:
    """`35% to 50%`, or `40%`."""
    return " to ".join(dict.fromkeys(f"{100 * end:g}%" for end in target))


def parse_target(text: str) -> list[float]:
    """The two ends of a target as typed: `40%`, `0.4` or `35%..45%`."""
    number = r"\s*(-?\d*[.,]?\d+)\s*%?\s*"
    if not (found := re.fullmatch(rf"{number}(?:(?:\.\.|-|to){number})?", text)):
        raise InputError(f'--target "{text}" must be a figure such as 40%, or a range: 35%..45%.')
    scale = "e-2" if "%" in text else ""
    return [float(end.replace(",", ".") + scale) for end in (found[1], found[2] or found[1])]


def veteran_words(veteran: Estimate, standard: Estimate | None) -> list[str]:
    """Sentences on the veteran crew's win rate, and on any wide lead over the standard crew."""
    lines = [
        f"The veteran crew, which has worked the mission out, wins {veteran.value_as_percent()} "
        f"(95% interval {veteran.interval_as_percent()})."
    ]
    gap = veteran.value - standard.value if standard and veteran.low > standard.high else 0
    if gap >= WIDE_GAP:
        lines.append(
            f"That is about {100 * gap:.0f} points more: this mission has a trick, and a group "
            "that finds it will have a far easier time. "
            + Either("`learn` shows what it is.", "Ask “How is it won?” to see it.")
        )
    return lines
