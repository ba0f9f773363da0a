"""All on the sheet that changes with the crew size or the difficulty.

Changes are found by comparing the text of each variant, so they need no wording of their own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.printouts.decks import decks_in_play
from martians_sim.games.first_martians.printouts.set_up import COUNTERS, rule_figures, set_up
from martians_sim.games.first_martians.printouts.upgrades import UpgradeWords
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.games.protocol import Seating
from martians_sim.report import theme
from martians_sim.report.emphasis import strong
from martians_sim.report.handout import section
from martians_sim.report.layout import Block
from martians_sim.report.prose import paragraph, subheading
from martians_sim.report.tables import Cell, Column, table
from martians_sim.words import capitalised, counted, listed

Key = tuple[str, str]
"""A kind of thing, and its name."""
MAP = "", "The map"
_TIGHT = {"padding": 1.5, "after": 6}


@dataclass(frozen=True, eq=False)
class Variant:
    difficulty: str | None
    mission: Mission
    start: dict[Key, str]
    entries: dict[Key, str]

    @property
    def seats(self) -> int:
        return self.mission.astronauts


def _variant(difficulty: str | None, mission: Mission) -> Variant:
    start = {key: state.words for key, state in set_up(mission).items()}
    return Variant(difficulty, mission, start, dict(_entries(mission)))


class Variants:
    """A mission at every crew size and difficulty."""

    def __init__(self, mission: Mission, seatings: Sequence[Seating[Mission]]) -> None:
        self._seatings = seatings
        self._own = _variant(seatings[0].difficulty, mission)
        self.playable = [_variant(each.difficulty, each.spec) for each in seatings if each.spec]
        self.missions = [variant.mission for variant in self.playable]
        self.difficulties = list(dict.fromkeys(each.difficulty for each in seatings))

    def varies(self, key: Key) -> bool:
        return any(each.entries.get(key) != self._own.entries.get(key) for each in self.playable)

    def _at(self, difficulty: str | None) -> list[Variant]:
        return [variant for variant in self.playable if variant.difficulty == difficulty]

    def where(self, some: Collection[Variant], among: Sequence[Variant]) -> str:
        """What sets some variants apart from the others: `easy; hard with 1 or 2 astronauts`."""
        sizes = {variant.seats for variant in some}
        if len(some) == len(among):
            return ""
        if len(some) == sum(variant.seats in sizes for variant in among):
            return _crews(sizes)
        cases = []
        for difficulty in self.difficulties:
            if sizes := {each.seats for each in some if each.difficulty == difficulty}:
                is_whole = len(sizes) == sum(each.difficulty == difficulty for each in among)
                cases.append(named(difficulty) + f" with {_crews(sizes)}" * (not is_whole))
        return "; ".join(cases)

    def changes(self, missions: str = "") -> Iterator[Block]:
        """`missions` says for which of a campaign's they hold."""
        own, first = self._own, self._at(self._own.difficulty)
        keys = _keys(variant.start for variant in first)
        moving = [key for key in keys if len({_start(variant, key) for variant in first}) > 1]
        others = self.difficulties[1:]
        yield section(
            "Other crews" + " and difficulties" * bool(others) + f" · {missions}" * bool(missions),
            "Make the changes for your crew size"
            + ", and then those for your difficulty" * bool(others)
            + ".",
        )
        yield from _figures(first, moving)
        yield from _changed_entries([(own, each) for each in first])
        yield from self._unplayable(own.difficulty)
        for difficulty in others:
            yield subheading(f"Difficulty: {named(difficulty)}")
            changes = [*self._changes(difficulty), *self._unplayable(difficulty)]
            yield from changes or [paragraph("Nothing changes.", after=6)]

    def _changes(self, difficulty: str | None) -> Iterator[Block]:
        """What differs from the first difficulty, at each crew size."""
        before = {variant.seats: variant for variant in self._at(self._own.difficulty)}
        pairs = [(before.get(each.seats, self._own), each) for each in self._at(difficulty)]
        keys = _keys(variant.start for pair in pairs for variant in pair)
        moving = [key for key in keys if any(_start(a, key) != _start(b, key) for a, b in pairs)]
        yield from _figures(self._at(difficulty), moving)
        yield from _changed_entries(pairs)

    def _unplayable(self, difficulty: str | None) -> list[Block]:
        sizes = [s.seats for s in self._seatings if s.difficulty == difficulty and not s.spec]
        return [paragraph(f"It cannot be played with {_crews(sizes)}.", after=6)] if sizes else []


def named(difficulty: str | None) -> str:
    return difficulty or "as written"


def _crews(sizes: Iterable[int]) -> str:
    *fewer, most = sorted(sizes)
    return listed([*fewer, counted(most, "astronaut")], "or")


def _keys(tables: Iterable[dict[Key, str]]) -> list[Key]:
    return list(dict.fromkeys(key for each in tables for key in each))


def _start(variant: Variant, key: Key) -> str:
    return variant.start.get(key, "–" if key[0] == COUNTERS else "none")


def _figures(variants: Sequence[Variant], keys: Sequence[Key]) -> Iterator[Block]:
    columns = [Column(_crews([variant.seats])) for variant in variants]
    rows = [(key[1] or key[0], *(_start(variant, key) for variant in variants)) for key in keys]
    if rows:
        yield table([Column("At set-up", 1.4, style=theme.STRONG), *columns], rows, **_TIGHT)


def _changed_entries(pairs: Sequence[tuple[Variant, Variant]]) -> Iterator[Block]:
    """A table of the entries whose text differs within a pair. Sizes that agree share a row."""
    rows: list[Sequence[Cell]] = []
    for key in _keys(variant.entries for pair in pairs for variant in pair):
        kind, name = key
        sizes = defaultdict(list)
        for before, after in pairs:
            if before.entries.get(key) != after.entries.get(key):
                sizes[after.entries.get(key, "Leave it out.")].append(after.seats)
        for words, seats in sizes.items():
            crews = "Any" if len(seats) == len(pairs) > 1 else listed(seats, "or")
            label = strong(name) + f" ({kind[:1].lower()}{kind[1:]})" * bool(kind)
            rows.append((label, crews, words))
    if rows:
        yield table(
            [Column("Entry", 4.6), Column("Astronauts", 1.8), Column("Reads", 11)], rows, **_TIGHT
        )


def _entries(mission: Mission) -> Iterator[tuple[Key, str]]:
    """The full text of each rule and entry of a mission, without flavour text."""
    terms = Terms(mission)
    yield ("", "Winning and losing"), wording.how_to_win(mission)
    for goal in mission.objectives:
        yield ("Objective", goal.name), f"{wording.due(goal)}. {wording.objective(terms, goal)}"
    for loss in mission.losses:
        yield ("Loss", loss.name), wording.loss(terms, loss)
    for rule, figure in rule_figures(mission).items():
        yield ("Rule", rule), f"{capitalised(figure)}."
    for row in mission.base.added:
        yield ("Facility", row.title), wording.facility(row)
    for role in mission.roles:
        skills = (rule for rule, _ in wording.skills(terms, role))
        yield ("Role", role.name), "\n".join([wording.wound_track(mission, role), *skills])
    for options in wording.actions(mission):
        price = wording.sentences(wording.price(options[0]), wording.place(terms, options[0]))
        words = "\n".join(filter(None, wording.action(terms, options)))
        yield ("Action", options[0].title), f"{price} {words}"
    for event in mission.events:
        lines = [wording.timing(event), *wording.paragraphs(terms, event)]
        yield ("Event", event.name), "\n".join(lines)
    upgrades = UpgradeWords(terms)
    for upgrade in mission.upgrades:
        lines = wording.labelled(terms, upgrades.passages(upgrade))
        yield ("Upgrade", upgrade.name), "\n".join(lines)
    yield from _map(terms)
    for name, (title, _, cards, _) in decks_in_play(mission).items():
        for card in cards:
            words = "\n".join(wording.paragraphs(terms, card, holds_tiles(name)))
            yield (title, card.name), f"{counted(card.copies, 'copy', 'copies')}. {words}"


def _map(terms: Terms) -> Iterator[tuple[Key, str]]:
    if area := terms.mission.map:
        rings = f"Rings of {listed(area.rings)} spaces"
        yield MAP, f"{rings}, which add {listed(area.distance[: len(area.rings)])} pawns."
        for place in area.places:
            lines = [wording.whereabouts(place), *wording.paragraphs(terms, place)]
            copies = f"{place.copies} copies. " * (place.copies > 1)
            yield from [(("Place", place.name), copies + "\n".join(lines))] * bool(place.copies)
