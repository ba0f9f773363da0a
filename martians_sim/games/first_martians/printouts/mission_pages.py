"""The sheet's first pages: what is special to the mission, and the tracks to play it on."""

from collections import defaultdict
from collections.abc import Iterator

from martians_sim.games.first_martians.printouts import marker_tracks, sol_track, wording
from martians_sim.games.first_martians.printouts.decks import (
    DeckInPlay,
    decks_in_play,
    search_decks,
)
from martians_sim.games.first_martians.printouts.entry_tables import (
    CARRIED,
    VARIES,
    EntryTables,
    actions_table,
    flavoured,
    roles_table,
)
from martians_sim.games.first_martians.printouts.set_up import ADDED, COUNTERS, rule_figures, set_up
from martians_sim.games.first_martians.printouts.variants import named
from martians_sim.games.first_martians.scenario.entries import Card, Objective
from martians_sim.report import theme
from martians_sim.report.emphasis import strong
from martians_sim.report.handout import banner, section
from martians_sim.report.layout import Block, beside, kept, space, stack
from martians_sim.report.prose import paragraph
from martians_sim.report.tables import Column, table
from martians_sim.words import counted, listed

_STORY = theme.Style(9.5, italic=True)
_NAMED_CARDS = 6


def sections(tables: EntryTables, variant: str, kicker: str) -> Iterator[Block]:
    mission = tables.mission
    facts = [counted(mission.sols, "sol"), counted(mission.astronauts, "astronaut"), variant]
    yield banner(kicker, mission.name, " · ".join(filter(None, facts)))
    yield paragraph(mission.text, _STORY)
    left = stack(*_goals(tables), *_defeat(tables), *_special_rules(tables))
    yield beside(left, stack(*_set_up(tables)), shares=(1, 1))
    if mission.facilities:
        note = "Until one is raised, it needs and gives nothing, and its parts do not count."
        title = section(
            "Added facilities" + tables.arrival.mark("raised"), note * bool(mission.base.unraised)
        )
        yield stack(title, tables.facilities())
    if actions := [each for each in wording.actions(mission) if not tables.is_standard(each)]:
        note = "The standard actions are in the appendix."
        rows = [*map(tables.action, actions)]
        yield stack(section("Mission actions", note), actions_table(rows, (4.3, 3.4, 5, 4.7)))
    if mission.upgrades:
        note = "Install each once, by a Build. It works from the next sol."
        yield stack(section("Upgrades" + tables.arrival.mark("upgrades"), note), tables.upgrades())
    if mission.map and mission.map.laid:
        note = "The map's page says how to set them up."
        yield stack(section("Places", note), tables.places(mission.map))
    if roles := tables.roles(own=True):
        yield stack(section("Roles"), roles_table(roles))
    if mission.events:
        note = "In the Event phase, in this order, before the event card."
        yield stack(section("Events", note), tables.events())
    yield sol_track.track(tables.variants)
    yield stack(*marker_tracks.blocks(mission, tables.variants, tables.arrival))


def _goals(tables: EntryTables) -> Iterator[Block]:
    mission = tables.mission
    mark = f" {VARIES}" * tables.variants.varies(("", "Winning and losing"))
    yield section("Goal")
    yield paragraph(wording.winning(mission) + mark, after=3)
    groups = {
        "On every route" * bool(mission.routes): [g for g in mission.mandatory if not g.route],
        **{f"Route: {route}": goals for route, goals in mission.routes.items()},
        "Optional": [goal for goal in mission.objectives if goal.optional],
    }
    for title, goals in groups.items():
        if goals:
            yield kept(paragraph(title, theme.KICKER))
            rows = [("☐", _objective(tables, goal)) for goal in goals]
            yield table([Column(share=1), Column(share=36)], rows, padding=2, after=4)


def _defeat(tables: EntryTables) -> Iterator[Block]:
    mission = tables.mission
    yield section("Defeat")
    yield paragraph(wording.losing(mission), after=3)
    seats = zip(mission.crew, mission.wounds_to_die, strict=True)
    if any(role and role.wounds_to_die for role in mission.crew):
        fatal = ", ".join(f"{role.name} {wounds}" for role, wounds in seats if role)
        yield paragraph(f"Fatal wounds: {fatal}.", theme.CAPTION, after=3)
    for loss in mission.losses:
        yield kept(paragraph(strong(tables.name("Loss", loss.name), "cross")))
        yield paragraph(loss.text, theme.FLAVOUR)
        yield paragraph(f"At Clean-up, if {tables.terms.conditions(loss)}.", after=3)


def _objective(tables: EntryTables, goal: Objective) -> list[tuple[str, theme.Style]]:
    title = strong(tables.name("Objective", goal.name)) + f" · by sol {goal.by_sol}" * bool(
        goal.by_sol
    )
    return [(title, theme.BODY), *flavoured(goal.text, [wording.objective(tables.terms, goal)])]


def _special_rules(tables: EntryTables) -> Iterator[Block]:
    usual = rule_figures(tables.standard)
    lines = [
        f"{tables.name('Rule', rule)}: {strong(here)}."
        for rule, here in rule_figures(tables.mission).items()
        if here != usual.get(rule)
    ]
    if dropped := [name.title() for name, action in tables.mission.rules.actions if action.drop]:
        lines.append(f"Standard actions that this mission lacks: {strong(listed(dropped))}.")
    if lines:
        yield section("Special rules")
        yield from (paragraph(line, after=3) for line in lines)


def _set_up(tables: EntryTables) -> Iterator[Block]:
    mission, variants, subjects = tables.mission, tables.variants, defaultdict(list)
    for (subject, label), (state, quantity) in set_up(mission).items():
        short = label.removesuffix(" reserve").removesuffix(" productivity")
        figure = strong(state, tables.terms.icon(quantity))
        if subject not in (COUNTERS, ADDED):
            words = (f"{short} {figure}" if label else state) + tables.arrival.mark(quantity)
            subjects[subject].append(words.replace(" ", "\N{NO-BREAK SPACE}") if label else words)
    subjects["Tracks"] = ["Markers on the shaded spaces"] * bool(
        mission.counters or mission.facilities
    )
    subjects["Map"] = ["See the map's page" + tables.arrival.mark("map")] * bool(mission.map)
    subjects["Decks"] = ["\n".join(_decks(tables))]
    rows = [(subject, " · ".join(states)) for subject, states in subjects.items() if states]
    crew, difficulty = counted(mission.astronauts, "astronaut"), variants.difficulties[0]
    chosen = crew + f", {'on ' * bool(difficulty)}{named(difficulty)}" * (
        len(variants.difficulties) > 1
    )
    yield section("Set-up", f"For {chosen}.")
    yield table(
        [Column(share=1, style=theme.COLUMN_HEAD), Column(share=3.3)], rows, padding=2, after=3
    )
    if carried := tables.arrival.words:
        title = strong(f"{CARRIED} Your carry sheet replaces:")
        yield paragraph(f"{title} {carried}.", theme.SMALL, after=3)
    yield paragraph(
        "All else starts at 0. The appendix has the set-up of other crews and difficulties, and "
        f"their versions of entries marked {VARIES}.",
        theme.CAPTION,
    )
    yield space(2)


def _decks(tables: EntryTables) -> Iterator[str]:
    """How to make the mission's decks from the standard ones."""
    ours, usual = map(decks_in_play, (tables.mission, tables.standard))
    changes = [*_changed_decks(ours, usual)]
    changes += [f"{strong(each.title)}: {each.size}." for each in search_decks(tables.mission.map)]
    if usual:
        yield "The standard decks" + ", and:" * bool(changes)
    elif not changes:
        yield "None"
    yield from changes


def _changed_decks(ours: dict[str, DeckInPlay], usual: dict[str, DeckInPlay]) -> Iterator[str]:
    for name in ours | usual:
        title = (usual | ours)[name].title
        if not (name in ours and name in usual):
            yield f"{strong(title)}: {ours[name].size if name in ours else 'leave it out'}."
            continue
        cards, before = ours[name].cards, usual[name].cards
        out, added = _lacking(before, cards), _lacking(cards, before)
        if len(out) + len(added) > 2 * _NAMED_CARDS:
            yield f"{strong(title)}: as the appendix lists it."
        elif out or added:
            changes = [f"take out {listed(out)}"] * bool(out) + [f"add {listed(added)}"] * bool(
                added
            )
            yield f"{strong(title)}: {'; '.join(changes)}."


def _lacking(cards: list[Card], others: list[Card]) -> list[str]:
    """The names of the cards that `others` lack, or have in another form or number."""
    theirs = [card.model_dump() for card in others]
    return [
        card.name + f" ({card.copies})" * (card.copies > 1)
        for card in cards
        if card.model_dump() not in theirs
    ]
