"""The difference between two versions on the same luck, in words."""

from martians_sim.report.web.markup import Content, tag
from martians_sim.studies.following import Change
from martians_sim.studies.metric import NO_CHANGE


def change_markup(change: Change) -> Content:
    metric, difference = change.metric, change.difference
    if difference == NO_CHANGE:
        return tag("span.change", "Plays the same")
    size, _, interval = metric.change_words(difference).partition(" (")
    unclear = "could be luck" if difference.value else "no difference seen"
    way = metric.ways[difference.value > 0] if difference.excludes_zero else unclear
    style = ("down", "up")[difference.value > 0] * difference.excludes_zero
    if change.is_provisional:  # rehearsing may yet reverse its sign
        way = style = "provisional"
    return tag(f"span.change.{style}", tag("b", size), f" {way} ", tag("small", f"({interval}"))
