"""The scenario sheet: a mission in plain words, to proofread and to hand to playtesters."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from matplotlib.figure import Figure

from martians_sim.games.first_martians.charts import wording
from martians_sim.games.first_martians.charts.set_up import changed_rules, set_up
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.entries import Card, Conditional, Objective
from martians_sim.games.first_martians.scenario.house_rules import BuiltInActions
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.options import Option, standing_options
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.report import theme
from martians_sim.report.document import paged
from martians_sim.report.layout import Block, stack
from martians_sim.report.prose import heading, masthead, paragraph, subheading
from martians_sim.report.tables import Cell, Column, table
from martians_sim.words import counted, listed

_DECKS = {
    "event": ("Event deck", "The top card is drawn in every Event phase."),
    **{
        block: (
            f"{block.title()} malfunctions",
            f"One is drawn when that track reaches {hub.CARD_AT}.",
        )
        for block in hub.BLOCKS
    },
    "adventure": ("Adventure deck", "One is drawn when a die shows an adventure."),
    "region": ("Region deck", "One is drawn on exploring."),
    **{
        f"{name}_tiles": (f"{name.title()} Shutdown tiles", "A front acts when first turned over.")
        for name in hub.RESOURCES
    },
}
_NAME = Column("Name", 4, style=theme.STRONG)


def sheet(mission: Mission, variant: str) -> Iterator[Figure]:
    facts = [counted(mission.sols, "sol"), counted(mission.astronauts, "astronaut"), variant]
    blocks = [
        masthead("First Martians · Scenario sheet", mission.name, " · ".join(filter(None, facts))),
        paragraph(mission.text, theme.FLAVOUR),
        *_goals(mission),
        heading("Set-up"),
        table([Column(share=1, style=theme.STRONG), Column(share=4.6)], set_up(mission)),
        *_cast(mission),
        _rules(mission),
        *_actions(mission),
        *_events(mission),
        *_decks(mission),
    ]
    return iter(paged(blocks, mission.name, variant))


def _goals(mission: Mission) -> Iterator[Block]:
    terms = Terms(mission)
    yield heading("Winning and losing")
    yield paragraph(_how_to_win(mission), after=10)
    if mission.objectives:
        columns = [
            Column("Objective", 4, style=theme.STRONG),
            Column("Due", 2.9),
            Column("To meet it", 9.1),
        ]
        rows = [
            (goal.name, _due(goal), _told(goal, [wording.objective(terms, goal)]))
            for goal in mission.objectives
        ]
        yield table(columns, rows)
    if mission.losses:
        columns = [
            Column("Failure", 4, style=theme.STRONG),
            Column("The game is lost at Clean-up with", 12.3),
        ]
        yield table(
            columns,
            [
                (each.name, _told(each, [wording.sentences(terms.conditions(each))]))
                for each in mission.losses
            ],
        )


def _how_to_win(mission: Mission) -> str:
    sound = ""
    if (most := mission.threshold) is not None:
        sound = (
            f", with at most {counted(most, 'broken part')}" if most else ", with no part broken"
        )
    if routes := mission.routes:
        shared = ", and those that have no route," * any(
            not goal.route for goal in mission.mandatory
        )
        win = f"meet every objective of one route ({listed(routes, 'or')}){shared}"
        win += f" by the end of sol {mission.sols}"
    elif mission.mandatory:
        which = "that is not optional" if len(mission.mandatory) < len(mission.objectives) else ""
        win = f"meet every objective {which}".strip() + f" by the end of sol {mission.sols}"
    else:
        win = f"be alive at the end of sol {mission.sols}"
    fatal = counted(mission.wounds_to_die[0], "wound")
    fatal = fatal if len({*mission.wounds_to_die}) == 1 else "the end of their wound track"
    has_deadline = any(goal.by_sol and not goal.route for goal in mission.mandatory)
    can_close = any(goal.by_sol and goal.route for goal in mission.mandatory)
    needed = "has no route" if routes else "is needed"
    return wording.sentences(
        f"to win, {win}{sound}",
        f"the game is lost at once if anybody reaches {fatal}",
        f"it is also lost if an objective that {needed} misses its deadline" * has_deadline,
        "a missed deadline closes its route, and the game is lost when none is left" * can_close,
    )


def _due(goal: Objective) -> str:
    due = f"By sol {goal.by_sol}" if goal.by_sol else "Any sol"
    route = f", on the route {goal.route}" if goal.route else ""
    return f"{due}, optional" if goal.optional else due + route


def _cast(mission: Mission) -> Iterator[Block]:
    terms, base = Terms(mission), mission.base
    if base.added:
        headings = ("Like", "Block", "Needs", "Parts", "At set-up")
        columns = [
            Column("Facility", 1.5, style=theme.STRONG),
            *(Column(h, 2 if h == "Parts" else 1) for h in headings),
        ]
        rows: list[Sequence[Cell]] = [
            (
                [(row.title, theme.STRONG), (entry.text, theme.FLAVOUR)],
                row.like.replace("_", " ").title() or "–",
                row.block.title(),
                listed(row.needs) or "nothing",
                listed(row.parts).replace("_", " ") or "none",
                "Standing" if row.stands else "To be raised",
            )
            for row, entry in zip(base.added, mission.facilities, strict=True)
        ]
        yield stack(
            subheading(
                "Added facilities",
                "Until one is raised, it needs and gives nothing, and its parts do not count.",
            ),
            table(columns, rows),
        )
    if any(mission.crew):
        columns = [
            Column("Seat", 1),
            Column("Role", 3, style=theme.STRONG),
            Column("Wounds", 3),
            Column("Skills", 10),
        ]
        rows = [
            (
                str(seat + 1),
                role.name,
                f"Dies at {mission.wounds_to_die[seat]}.\n"
                f"Marks: {listed(mission.wound_marks[seat]) or 'none'}.",
                [
                    (role.text, theme.FLAVOUR),
                    *(
                        (f"{each.name} – {wording.skill(terms, each)}", theme.BODY)
                        for each in mission.skills
                        if each.role == role.name
                    ),
                ],
            )
            for seat, role in enumerate(mission.crew)
            if role
        ]
        yield stack(
            subheading("The crew", "A skill takes no pawn, and can be used once in a sol."),
            table(columns, rows),
        )


def _rules(mission: Mission) -> Block:
    title = "Figures that this scenario sets"
    if rows := list(changed_rules(mission)):
        columns = [
            Column("Rule", 2),
            Column("Here", style=theme.STRONG),
            Column("The simulator's default"),
        ]
        return stack(subheading(title), table(columns, rows))
    return stack(
        subheading(title), paragraph("None: every figure is the simulator's default.", after=10)
    )


def _actions(mission: Mission) -> Iterator[Block]:
    terms = Terms(mission)
    columns = [_NAME, Column("Pawns", 2.3), Column("Facility", 2.7), Column("On success", 10)]
    usual = dict(BuiltInActions())
    changed = [name for name, action in mission.rules.actions if action != usual[name]]
    dropped = [name.title() for name, action in mission.rules.actions if action.drop]
    jobs = (option for option in standing_options(mission) if not option.is_skill)
    actions = [list(group) for _, group in groupby(jobs, lambda option: option.name)]
    built_in = [options for options in actions if options[0].name in usual]

    yield heading("Actions", "A cost is set aside when the pawns are placed, and spent on success.")
    if own := actions[len(built_in) :]:
        yield subheading("This mission's actions")
        yield table(columns, [_action(terms, options[0].name, options) for options in own])
    yield subheading("Built-in actions", f"Not in this mission: {listed(dropped)}." * bool(dropped))
    if built_in:
        names = [options[0].name for options in built_in]
        titles = [name.title() + " (changed)" * (name in changed) for name in names]
        yield table(columns, [_action(terms, *each) for each in zip(titles, built_in, strict=True)])


def _action(terms: Terms, title: str, options: list[Option]) -> tuple[Cell, ...]:
    first = options[0]
    pawns = f"{first.task.pawns}" + " + distance" * (first.work in (Work.EXPLORE, Work.GATHER))
    hosts = terms.mission.base.hosts(first.facility) if first.facility else []
    place = listed(map(terms.facility, hosts), "or") or "–"
    return title, pawns, place, _told(first.task, wording.action(terms, options))


def _events(mission: Mission) -> Iterator[Block]:
    terms = Terms(mission)
    if mission.events:
        yield heading("Events", "In the Event phase, in this order, before the event card.")
        rows = [
            (e.name, wording.timing(e), _told(e, wording.happening(terms, e)))
            for e in mission.events
        ]
        yield table([_NAME, Column("When", 3.6), Column("What happens", 9.4)], rows)


def _decks(mission: Mission) -> Iterator[Block]:
    decks = [name for name in dict.fromkeys([*_DECKS, *mission.decks]) if mission.decks.get(name)]
    if decks:
        yield heading("Cards", "An empty deck is reshuffled from its discards.")
    for name in decks:
        yield _deck(Terms(mission), name, mission.decks[name])


def _deck(terms: Terms, name: str, cards: list[Card]) -> Block:
    title, use = _DECKS.get(name, (f"The {name} deck", "One is drawn when an effect says so."))
    size = counted(
        sum(card.copies for card in cards), "tile" if name.endswith("_tiles") else "card"
    )
    rows = [
        (card.name, str(card.copies), _told(card, wording.happening(terms, card))) for card in cards
    ]
    columns = [_NAME, Column("Copies", 1.3), Column("What happens", 11.7)]
    return stack(subheading(f"{title}: {size}", use), table(columns, rows))


def _told(entry: Conditional, paragraphs: Iterable[str]) -> Cell:
    """An entry's flavour, then its rules."""
    return [(entry.text, theme.FLAVOUR), *((words, theme.BODY) for words in paragraphs)]
