"""The sheet's tables of actions, upgrades, places, events, roles and facilities."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.printouts.set_up import FACILITY_HEADINGS, added_facility
from martians_sim.games.first_martians.printouts.upgrades import NOBODY_CAN, UpgradeWords
from martians_sim.games.first_martians.printouts.variants import Variants
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.declarations import Role
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.map import Map, Tile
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
CARRIED = "‡"
"""After what a campaign's carry sheet replaces."""

Lines = list[tuple[str, theme.Style]]
Row = Sequence[Cell]


class Arrival(NamedTuple):
    """What a mission takes in from the earlier ones of a campaign."""

    words: str = ""
    keys: Collection[str] = ()
    """Those of a set-up or a position."""
    tiles: Sequence[Tile] = ()
    """Those that may lie on the map already."""
    other_samples: Sequence[str] = ()
    """The kinds that may lie there too, and that this mission lacks."""

    def mark(self, *keys: str) -> str:
        return f" {CARRIED}" * any(key in self.keys for key in keys)


class EntryTables:
    """The entries as they are at the chosen crew size and difficulty."""

    def __init__(
        self,
        mission: Mission,
        standard: Mission | None,
        variants: Variants,
        arrival: Arrival | None = None,
    ) -> None:
        self.mission, self.variants, self.arrival = mission, variants, arrival or Arrival()
        self.standard = standard or Mission(name="Bare rules", game=mission.game, sols=1)
        self.terms = PrintedTerms(mission)

    def name(self, kind: str, name: str) -> str:
        return name + f" {VARIES}" * self.variants.varies((kind, name))

    def is_standard(self, options: Sequence[Option]) -> bool:
        """Whether this is a built-in action that the mission leaves alone."""
        if (name := options[0].name) not in BUILT_IN_ACTIONS:
            return False
        ours, usual = (getattr(m.rules.actions, name) for m in (self.mission, self.standard))
        return bool(ours.model_dump() == usual.model_dump())

    def action(self, options: Sequence[Option]) -> Row:
        first, terms = options[0], self.terms
        kind = wording.counts_as(first).replace("counts as", "As")
        about = " · ".join(filter(None, (kind, wording.place(terms, first))))
        limits = wording.sentences(*wording.attempts(options))
        limits += wording.boxes(getattr(first.task, "times", 0))
        has_own_costs = not wording.has_one_cost(terms, options)
        outcomes = wording.outcomes(terms, options, with_costs=has_own_costs)
        return (
            [(self.name("Action", first.title), theme.STRONG), (about, theme.CAPTION)],
            _pawns(first),
            [*_body(wording.requirements(terms, options)), (limits, theme.CAPTION)],
            flavoured(first.task.text, [*outcomes, wording.failure(terms, first)]),
        )

    def upgrades(self) -> Block:
        terms, words, rows = self.terms, UpgradeWords(self.terms), list[Sequence[Cell]]()
        for upgrade in self.mission.upgrades:
            box = "☑" if upgrade.name in self.mission.start.upgrades_ else "☐"
            option, title = words.installing(upgrade), self.name("Upgrade", upgrade.name)
            does = wording.labelled(terms, words.results(upgrade))
            rows.append(
                (
                    [(f"{box} {title}", theme.STRONG)],
                    _pawns(option) if option else "",
                    _body(wording.requirements(terms, [option])) if option else NOBODY_CAN,
                    [*flavoured(upgrade.text, does), (words.host(upgrade), theme.CAPTION)],
                )
            )
        return _table({"Upgrade": 2.9, "Pawns": 3.4, "Requires": 4.3, "What it does": 7}, rows)

    def places(self, area: Map) -> Block:
        rows = [
            (
                [(self.name("Place", place.name) + copies, theme.STRONG)],
                wording.whereabouts(place),
                flavoured(place.text, wording.paragraphs(self.terms, place)),
            )
            for place in area.places
            if place.copies
            for copies in [f" ×{place.copies}" * (place.copies > 1)]
        ]
        return _table({"Place": 3.2, "Where": 4.6, "Its tile": 10}, rows)

    def events(self) -> Block:
        rows = [
            (
                [(self.name("Event", event.name), theme.STRONG)],
                wording.timing(event) + wording.boxes(event.times),
                flavoured(event.text, wording.paragraphs(self.terms, event)),
            )
            for event in self.mission.events
        ]
        return _table({"Event": 3.2, "When": 4.6, "What happens": 10}, rows)

    def roles(self, *, own: bool) -> list[Row]:
        """The roles that any crew has: those that the mission adds or changes, or the others."""
        seated = {role.name for each in self.variants.missions for role in each.crew if role}
        usual = [_role_in_words(self.standard, role) for role in self.standard.roles]
        return [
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


def actions_table(rows: Sequence[Row], shares: Sequence[float]) -> Block:
    headings = "Action", "Pawns", "Requires", "On success"
    return _table(dict(zip(headings, shares, strict=True)), rows)


def roles_table(rows: Sequence[Row]) -> Block:
    return _table({"Role": 2.4, "Wounds": 3.2, "Skills, each once a sol": 12}, rows)


def flavoured(flavour: str, paragraphs: Iterable[str]) -> Lines:
    return [(flavour, theme.FLAVOUR), *_body(paragraphs)]


def _body(paragraphs: Iterable[str]) -> Lines:
    return [(words, theme.BODY) for words in paragraphs]


def _pawns(option: Option) -> Lines:
    roll = ""
    if option.type in hub.DICE:
        roll = f"{COLOURS[hub.DICE.index(option.type)]} dice, or +1 pawn"
    return [
        (strong(wording.price(option), "pawn"), theme.BODY),
        (f"{roll}\n{wording.rovers(option)}", theme.CAPTION),
    ]


def _role_in_words(mission: Mission, role: Role) -> object:
    return role.name, wording.wound_track(mission, role), [*wording.skills(Terms(mission), role)]


def _table(shares: dict[str, float], rows: Sequence[Sequence[Cell]]) -> Block:
    return table([Column(*each) for each in shares.items()], rows, padding=2, after=2)
