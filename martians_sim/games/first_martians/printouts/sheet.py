"""The scenario sheet: all that playtesters need of a mission, besides the box and the cards."""

from collections.abc import Iterable, Iterator, Sequence

from martians_sim.games.first_martians.printouts import log_form, rule_rolls, sol_track, wording
from martians_sim.games.first_martians.printouts.set_up import (
    FACILITY_HEADINGS,
    added_facility,
    changed_rules,
)
from martians_sim.games.first_martians.printouts.variants import Key, Variants
from martians_sim.games.first_martians.scenario.house_rules import BuiltInActions
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.games.protocol import Seating
from martians_sim.report import theme
from martians_sim.report.document import Document, paged
from martians_sim.report.layout import Block, space, stack
from martians_sim.report.prose import heading, masthead, paragraph, subheading
from martians_sim.report.tables import Cell, Column, table
from martians_sim.words import capitalised, counted, listed

_NAME = Column("Name", 4, style=theme.STRONG)
_READING = (
    "“You” are the astronaut who leads the action, or who drew the card on one, or whom the entry "
    "names. Otherwise you are the first player. An empty seat falls to the last astronaut, and a "
    "tie to the lower seat. Do effects in the order written. Every track and counter stops at its "
    "end. A change for some sols moves no marker: note it on the track of the sols."
)


def sheet(
    mission: Mission, variant: str, seatings: Sequence[Seating[Mission]], paper: str
) -> Document:
    facts = [counted(mission.sols, "sol"), counted(mission.astronauts, "astronaut"), variant]
    variants = Variants(mission, seatings)
    sections = _Sections(mission, variants)
    blocks = [
        masthead("First Martians · Scenario sheet", mission.name, " · ".join(filter(None, facts))),
        paragraph(mission.text, theme.FLAVOUR),
        *sections.goals(),
        *variants.set_up(),
        *sections.facilities(),
        *sections.rules(),
        heading("How to read the entries"),
        paragraph(_READING, after=6),
        *sections.roles(),
        *sections.actions(),
        *sections.events(),
        *sol_track.section(variants),
        *rule_rolls.section(variants),
        *sections.decks(),
        *log_form.section(variants),
    ]
    return paged(blocks, mission.name, variant, paper)


class _Sections:
    """The entries, as they are at the chosen crew size and difficulty."""

    def __init__(self, mission: Mission, variants: Variants) -> None:
        self._mission, self._terms, self._variants = mission, Terms(mission), variants

    def _name(self, kind: str, name: str, note: str = "") -> list[tuple[str, theme.Style]]:
        return [(name + note, theme.STRONG), (self._mark((kind, name)), theme.CAPTION)]

    def _mark(self, key: Key) -> str:
        return "Varies: see Set-up." * self._variants.varies(key)

    def goals(self) -> Iterator[Block]:
        mission, terms = self._mission, self._terms
        yield heading("Winning and losing", "Objectives are judged at Clean-up, and then losses.")
        yield paragraph(wording.how_to_win(mission))
        yield paragraph(self._mark(("", "Winning and losing")), theme.CAPTION)
        yield space(10)
        if mission.objectives:
            columns = [Column("Objective", 4), Column("Due", 2.9), Column("To meet it", 9.1)]
            rows = [
                (
                    self._name("Objective", goal.name),
                    wording.due(goal),
                    _with_flavour(goal.text, [wording.objective(terms, goal)]),
                )
                for goal in mission.objectives
            ]
            yield table(columns, rows)
        if mission.losses:
            losses = [
                (
                    self._name("Loss", loss.name),
                    _with_flavour(loss.text, [wording.loss(terms, loss)]),
                )
                for loss in mission.losses
            ]
            yield table([Column("Loss", 4), Column("At Clean-up", 12.3)], losses)

    def facilities(self) -> Iterator[Block]:
        columns = [Column(title, 2 if title == "Parts" else 1) for title in FACILITY_HEADINGS]
        rows: list[Sequence[Cell]] = [
            (
                [*self._name("Facility", row.title), (entry.text, theme.FLAVOUR)],
                *map(capitalised, added_facility(row)),
            )
            for row, entry in zip(self._mission.base.added, self._mission.facilities, strict=True)
        ]
        if rows:
            note = "Until one is raised, it needs and gives nothing, and its parts do not count."
            yield subheading("Added facilities", note)
            yield table([Column("Facility", 1.5), *columns], rows)

    def rules(self) -> Iterator[Block]:
        yield subheading("Figures that this scenario sets")
        rows = [
            ([(rule, theme.BODY), (self._mark(("Rule", rule)), theme.CAPTION)], here, usual)
            for rule, here, usual in changed_rules(self._mission)
        ]
        if rows:
            here = Column("Here", 1.3, style=theme.STRONG)
            yield table([Column("Rule", 2), here, Column("The simulator's default")], rows)
        else:
            yield paragraph("None: every figure is the simulator's default.", after=10)

    def roles(self) -> Iterator[Block]:
        seated = {role.name for each in self._variants.missions for role in each.crew if role}
        rows = [
            (
                self._name("Role", role.name),
                wording.wound_track(self._mission, role),
                [
                    (role.text, theme.FLAVOUR),
                    *(
                        line
                        for rule, flavour in wording.skills(self._terms, role)
                        for line in ((rule, theme.BODY), (flavour, theme.FLAVOUR))
                    ),
                ],
            )
            for role in self._mission.roles
            if role.name in seated
        ]
        if rows:
            yield heading(
                "Roles",
                "A skill takes no pawn, and can be used once in a sol. Roll a die again only after "
                "all are seen. Use any other skill before or while the pawns are placed.",
            )
            yield table([Column("Role", 2.8), Column("Wounds", 3.7), Column("Skills", 10.5)], rows)

    def actions(self) -> Iterator[Block]:
        edits, usual = self._mission.rules.actions, dict(BuiltInActions())
        columns = [_NAME, Column("Price", 2.3), Column("Facility", 2.7), Column("On success", 10)]
        changed = [name for name, action in edits if action != usual[name]]
        dropped = listed(name.title() for name, action in edits if action.drop)
        own, built_in = [], []
        for options in wording.actions(self._mission):
            if (name := options[0].name) in usual:
                built_in.append(self._action(options, " (changed)" * (name in changed)))
            else:
                own.append(self._action(options))
        yield heading(
            "Actions",
            "Check conditions and set the cost aside as you place the pawns. It comes back if the "
            "action fails. Resolve them in the order of the built-in actions, after any that "
            "count as none of those. Distance is 0, 1 or 2 pawns, by the ring of the map.",
        )
        if own:
            yield stack(subheading("This mission's actions"), table(columns, own))
        yield subheading("Built-in actions", dropped and f"Not in this mission: {dropped}.")
        if built_in:
            yield table(columns, built_in)

    def _action(self, options: list[Option], note: str = "") -> Sequence[Cell]:
        first = options[0]
        return (
            self._name("Action", first.title, note),
            wording.price(first),
            wording.place(self._terms, first) or "–",
            _with_flavour(first.task.text, wording.action(self._terms, options)),
        )

    def events(self) -> Iterator[Block]:
        rows = [
            (
                self._name("Event", event.name),
                wording.timing(event),
                _with_flavour(event.text, wording.paragraphs(self._terms, event)),
            )
            for event in self._mission.events
        ]
        if rows:
            yield heading("Events", "In the Event phase, in this order, before the event card.")
            yield table([Column("Name", 3.4), Column("When", 5), Column("What happens", 8.6)], rows)

    def decks(self) -> Iterator[Block]:
        decks = [*wording.decks(self._mission)]
        if decks:
            yield heading("Cards", "Shuffle each deck. When one runs out, shuffle its discards.")
        for title, use, cards, is_tile in decks:
            size = counted(sum(card.copies for card in cards), "tile" if is_tile else "card")
            rows = [
                (
                    self._name(title, card.name),
                    str(card.copies),
                    _with_flavour(card.text, wording.paragraphs(self._terms, card, is_tile)),
                )
                for card in cards
            ]
            yield subheading(f"{title}: {size}", use)
            yield table([_NAME, Column("Copies", 1.3), Column("What happens", 11.7)], rows)


def _with_flavour(flavour: str, paragraphs: Iterable[str]) -> Cell:
    return [(flavour, theme.FLAVOUR), *((words, theme.BODY) for words in paragraphs)]
