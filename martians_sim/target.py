"""A win rate set against the range that the designer intends."""

from collections.abc import Sequence

from martians_sim.estimates import Estimate

_SENTENCES = {
    "inside": "That is inside the target of {}.",
    "above": "That is above the target of {}: too easy.",
    "below": "That is below the target of {}: too hard.",
    "unclear": "That is too close to the edge of the target of {} to call. Play more games.",
}


def judge(rate: Estimate, target: Sequence[float] | None) -> str | None:
    """Where the whole interval lies: "inside", "above", "below", or else "unclear"."""
    if target is None:
        return None
    low, high = target
    if rate.low > high:
        return "above"
    if rate.high < low:
        return "below"
    return "inside" if low <= rate.low and rate.high <= high else "unclear"


def against_target(rate: Estimate, target: Sequence[float] | None) -> str | None:
    standing = judge(rate, target)
    if target is None or standing is None:
        return None
    return _SENTENCES[standing].format(" to ".join(dict.fromkeys(f"{100 * t:g}%" for t in target)))
