"""The sheet's tables of actions, events, roles and facilities, for the mission and its appendix."""

from collections.abc import Iterable, Sequence

from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.printouts.set_up import FACILITY_HEADINGS, added_facility
from martians_sim.games.first_martians.printouts.variants import Variants
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.declarations import Role
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.games.first_martians.scenario.terms import COLOURS, Terms
from martians_sim.report import theme
from martians_sim.report.emphasis import strong
from martians_sim.report.layout import Block
from martians_sim.report.tables import Cell, Column, table
from martians_sim.words import capitalised

VARIES = "†"
"""After the name of an entry that another crew size or difficulty changes."""
_TICK_BOXES = 6

Lines = list[tuple[str, theme.Style]]


class EntryTables:
    """The entries as they are at the chosen crew size and difficulty."""

    def __init__(self, mission: Mission, standard: Mission, variants: Variants) -> None:
        self.mission, self.standard, self.variants = mission, standard, variants
        self.terms = PrintedTerms(mission)

    def name(self, kind: str, name: str) -> str:
        return name + f" {VARIES}" * self.variants.varies((kind, name))

    def is_standard(self, options: Sequence[Option]) -> bool:
        """Whether this is a built-in action that the mission leaves alone."""
        if (name := options[0].name) not in BUILT_IN_ACTIONS:
            return False
        ours, usual = (getattr(m.rules.actions, name) for m in (self.mission, self.standard))
        return bool(ours.model_dump() == usual.model_dump())

    def actions(self, actions: Iterable[Sequence[Option]], shares: Sequence[float]) -> Block:
        headings = "Action", "Pawns", "Requires", "On success"
        return _table(dict(zip(headings, shares, strict=True)), [*map(self._action, actions)])

    def _action(self, options: Sequence[Option]) -> Sequence[Cell]:
        first, terms = options[0], self.terms
        task, where = first.task, wording.place(terms, first)
        about = " · ".join(
            filter(None, (wording.counts_as(first).replace("counts as", "As"), where))
        )
        roll = ""
        if first.type in hub.DICE:
            roll = f"{COLOURS[hub.DICE.index(first.type)]} dice, or +1 pawn"
        has_one_cost = len({terms.cost(each.task.cost) for each in options}) == 1
        cost = terms.cost(task.cost) * has_one_cost
        needs = [cost and f"pay {cost}", *terms.clauses(task), wording.leader(terms, task)]
        limits = wording.sentences(*wording.attempts(options)) + _boxes(getattr(task, "times", 0))
        return (
            [(self.name("Action", first.title), theme.STRONG), (about, theme.CAPTION)],
            [
                (strong(wording.price(first), "pawn"), theme.BODY),
                (f"{roll}\n{wording.rovers(first)}", theme.CAPTION),
            ],
            [*_body(map(wording.sentences, needs)), (limits, theme.CAPTION)],
            flavoured(task.text, wording.outcomes(terms, options, with_costs=not has_one_cost)),
        )

    def events(self) -> Block:
        rows = [
            (
                [(self.name("Event", event.name), theme.STRONG)],
                wording.timing(event) + _boxes(event.times),
                flavoured(event.text, wording.paragraphs(self.terms, event)),
            )
            for event in self.mission.events
        ]
        return _table({"Event": 3.2, "When": 4.6, "What happens": 10}, rows)

    def roles(self, *, own: bool) -> list[Block]:
        """The roles that any crew has: those that the mission adds or changes, or the others."""
        seated = {role.name for each in self.variants.missions for role in each.crew if role}
        usual = [_role_in_words(self.standard, role) for role in self.standard.roles]
        rows = [
            (
                [(self.name("Role", role.name), theme.STRONG), (role.text, theme.FLAVOUR)],
                wording.wound_track(self.mission, role),
                [
                    line
                    for rule, flavour in wording.skills(self.terms, role)
                    for line in ((rule, theme.BODY), (flavour, theme.FLAVOUR))
                ],
            )
            for role in self.mission.roles
            if role.name in seated and (_role_in_words(self.mission, role) not in usual) == own
        ]
        return (
            [_table({"Role": 2.4, "Wounds": 3.2, "Skills, each once a sol": 12}, rows)]
            if rows
            else []
        )

    def facilities(self) -> Block:
        shares = {title: 2.6 if title == "Parts" else 1 for title in FACILITY_HEADINGS}
        rows: list[Sequence[Cell]] = [
            (
                [(self.name("Facility", row.title), theme.STRONG), (entry.text, theme.FLAVOUR)],
                *map(capitalised, added_facility(row)),
            )
            for row, entry in zip(self.mission.base.added, self.mission.facilities, strict=True)
        ]
        return _table({"Facility": 1.5, **shares}, rows)


def flavoured(flavour: str, paragraphs: Iterable[str]) -> Lines:
    return [(flavour, theme.FLAVOUR), *_body(paragraphs)]


def _body(paragraphs: Iterable[str]) -> Lines:
    return [(words, theme.BODY) for words in paragraphs]


def _boxes(times: int | None) -> str:
    """A box to tick for each use."""
    return " " + "☐" * times if times and times <= _TICK_BOXES else ""


def _role_in_words(mission: Mission, role: Role) -> object:
    return role.name, wording.wound_track(mission, role), [*wording.skills(Terms(mission), role)]


def _table(shares: dict[str, float], rows: Sequence[Sequence[Cell]]) -> Block:
    return table([Column(*each) for each in shares.items()], rows, padding=2, after=2)
