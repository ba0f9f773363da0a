"""The sheet's tracks for what the game's board lacks: counters, added facilities, what is done."""

from collections.abc import Iterator

from martians_sim.games.first_martians.printouts.entry_tables import Arrival
from martians_sim.games.first_martians.printouts.variants import Variants
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.base import quantities_of, standing
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.report.emphasis import strong
from martians_sim.report.handout import section
from martians_sim.report.layout import Block
from martians_sim.report.prose import paragraph
from martians_sim.report.tracks import Row, Track, numbered, tracks


def blocks(mission: Mission, variants: Variants, arrival: Arrival) -> Iterator[Block]:
    shown = [
        *_counters(mission, variants, arrival),
        *(_facility(mission, row, arrival) for row in mission.base.added),
    ]
    if shown := [track for track in shown if track.rows]:
        marks = {name for track in shown for row in track.rows for name in row.icons.values()}
        meanings = {"flag": "An objective", "cross": "A defeat"}
        key = [
            f"{strong(words, name)} names this space."
            for name, words in meanings.items()
            if name in marks
        ]
        yield section("Tracks", " ".join(["Markers start on the shaded spaces.", *key]))
        yield tracks(shown)
    if deeds := "\N{EM SPACE}".join(f"☐\N{NO-BREAK SPACE}{name}" for name in _deeds(variants)):
        note = "Tick an action when it succeeds, and an event or a card when its conditions hold."
        yield from (section("Done" + arrival.mark("done"), note), paragraph(deeds))


def _deeds(variants: Variants) -> list[str]:
    """What conditions ask to be done. Objectives have their boxes already."""
    names = {
        name.title() if name in hub.ACTIONS else name: None
        for mission in variants.missions
        for _, conditions in mission.all_conditions()
        for name in (*conditions.done, *conditions.not_done)
        if mission.deeds(name)[0] != ("objectives",)
    }
    return [*names]


def _counters(mission: Mission, variants: Variants, arrival: Arrival) -> Iterator[Track]:
    """With every space and seat that some crew size or difficulty needs."""
    every = [mission, *variants.missions]
    for name in dict.fromkeys(name for each in every for name in each.counters):
        users = [each for each in every if name in each.counters]
        first, top = users[0], max(each.tops[name] for each in users)
        seats = max(each.astronauts for each in users) if name in first.personal else 1
        rows = [
            row
            for seat in range(seats)
            for label in [str(seat + 1) * (name in first.personal)]
            for row in numbered(0, top, first.opening(seat)[name], _marks(first, name), label)
        ]
        notes = ["by astronaut"] * (name in first.personal)
        notes += ["not in this set-up"] * (first is not mission)
        is_end_shown = first.tops[name] == top and len(rows) == seats
        notes += [f"up to {first.tops[name]}"] * (not is_end_shown)
        yield Track(" · ".join([strong(name, "cube") + arrival.mark(name), *notes]), rows)


def _facility(mission: Mission, facility: hub.Row, arrival: Arrival) -> Track:
    opening, bounds, rows = mission.opening(), mission.bounds(), []
    for name in quantities_of(facility):
        label = name.partition(".")[2].title() or "Productivity"
        rows += numbered(*bounds[name], opening[name], _marks(mission, name), label)
    if facility.like == "farm":
        slots = [str(slot + 1) for slot in range(hub.GROWTH_SLOTS)]
        rows.append(Row(slots, "Growth", [*map(str, mission.start.seedlings_in(facility.key))]))
    parts = {f"{facility.key}.{kind}": kind.replace("_", "\n") for kind in facility.parts}
    if parts:
        broken = [kind for part, kind in parts.items() if part in mission.start.broken]
        rows.append(Row([*parts.values()], "Broken", broken))
    title = strong(facility.title) + arrival.mark(standing(facility.key), *quantities_of(facility))
    return Track(title + " · once raised" * (not facility.stands), rows)


def _marks(mission: Mission, name: str) -> dict[int, str]:
    """The levels of a quantity that objectives and losses name."""
    return {
        levels[name]: icon
        for icon, entries in (("flag", mission.objectives), ("cross", mission.losses))
        for entry in entries
        for each in (entry, *entry.any_of)
        for levels in (each.at_least, each.at_most)
        if name in levels
    }
