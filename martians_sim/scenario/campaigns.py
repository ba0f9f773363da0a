"""Reading a campaign: a file that names the files of its missions.

Resolving it puts each mission, with all its layers applied, inside its entry. So the result needs
no other file, and a key of a mission is `campaign.missions.NAME.KEY`.
"""

import contextlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from martians_sim.errors import Problem, ScenarioError
from martians_sim.files.layers import Layering
from martians_sim.files.overrides import SET, split_key
from martians_sim.files.schema import shown
from martians_sim.files.shapes import VARIANT_TABLES, file_shape
from martians_sim.files.tree import Node
from martians_sim.games.campaigns import MISSIONS, CampaignFormat
from martians_sim.games.positions import KEY
from martians_sim.scenario.campaign_layers import FOR_MISSIONS, CampaignLayering, waiting
from martians_sim.scenario.resolving import Family, Resolved, game_of, mistakes_in_variants
from martians_sim.scenario.sources import SourceFile, read_lineage, read_named
from martians_sim.words import canonical, match, nearest, spelt, suggestion

_NOT_IN_AN_ENTRY = ("extends", "game", KEY, *VARIANT_TABLES)
_KEPT = 64  # resolved missions, so that a change to one does not resolve the others again


def family_of(lineage: list[SourceFile], within: Path | None = None) -> Family:
    is_campaign = isinstance(game_of(lineage), CampaignFormat)
    return (CampaignFamily if is_campaign else Family)(lineage, within)


def mission_number(entries: Sequence[Node], typed: str) -> int | None:
    """The index of the entry with that name, number or file."""
    known = _numbers(entries)
    return known.get(match(typed, known) or "")


def _numbers(entries: Sequence[Node]) -> dict[str, int]:
    files = (entry.table.get("file") for entry in entries)
    known = {Path(str(file.value)).stem: n for n, file in enumerate(files) if file}
    known |= {str(n + 1): n for n in range(len(entries))}
    return known | {entry.name: n for n, entry in enumerate(entries) if entry.name}


def entries_of(document: Node) -> list[Node]:
    entries = document.get(*MISSIONS)
    return entries.value if entries and entries.is_list else []


class CampaignFamily(Family):
    game: CampaignFormat[Any]

    def __init__(self, lineage: list[SourceFile], within: Path | None = None) -> None:
        self._families: dict[str, Family] = {}
        if not isinstance(game_of(lineage[:1]), CampaignFormat):
            own = next(f for f in lineage if isinstance(game_of([f]), CampaignFormat)).document
            message = "a campaign can extend only another campaign. Put this in each mission."
            raise ScenarioError.at((own.find("extends") or own).place, message, "extends")
        super().__init__(lineage, within)
        self._resolved: dict[str, Resolved] = {}
        self._mission_keys = file_shape(self.game.missions.model).keys
        self.missions = self._read_missions(self._document)
        """Each mission's own files, as the campaign is written."""

    def missions_at(self, difficulty: str | None, overrides: Mapping[str, Any]) -> list[Family]:
        """The same, for a variant, which may add or drop missions."""
        return self._read_missions(self._with_variants(difficulty, self._sorted(overrides)[0])[0])

    def _read_missions(self, document: Node) -> list[Family]:
        if len(entries := entries_of(document)) > self.game.most_missions:
            message = f"holds more than the limit of {self.game.most_missions} missions."
            raise ScenarioError([document.problem(MISSIONS, message)])
        families, problems = [], list[Problem]()
        for index, entry in enumerate(entries):
            try:
                if (key := repr(entry.get("file") or entry)) not in self._families:
                    self._families[key] = self._read_mission(document, index)
                families.append(self._families[key])
            except ScenarioError as error:
                problems += error.problems
        if problems:
            raise ScenarioError(dict.fromkeys(problems))
        return families

    def _layering(self) -> Layering:
        keys = self.game.entry_keys
        return CampaignLayering(self._shape, {}, entry_keys=keys, numbers=self._numbers_of)

    def _numbers_of(self, entries: list[Node]) -> dict[str, int]:
        document = Node({}, self.own.place).with_node(MISSIONS, Node(entries, self.own.place))
        with contextlib.suppress(ScenarioError):  # a later layer may mend the entry
            document = self._named(document, self._read_missions(document))
        return _numbers(entries_of(document))

    def _read_mission(self, document: Node, index: int) -> Family:
        entry, where = entries_of(document)[index], document.problem((*MISSIONS, index, "file"), "")

        def refusal(message: str) -> ScenarioError:
            return ScenarioError([replace(where, message=message)])

        holder = self._file_of(entry.get("file") or entry)
        if file := entry.get("file"):
            if not isinstance(file.value, str):
                raise refusal(f"must be a name or a path in quotes, not {shown(file.value)}.")
            lineage = read_named(file.value, holder, where, self._within)
        elif entry.get("sols") or entry.get("extends"):  # written out in full, as in a saved run
            own = entry.without(*self.game.entry_keys - {"name"})
            lineage = read_lineage(SourceFile(holder, own, []), within=self._within)
        else:
            raise refusal('is missing. Name a scenario, as in file = "mayday.toml".')
        if isinstance(game := game_of(lineage), CampaignFormat):
            own_files = {each.path.resolve() for each in self.lineage}
            is_own = any(each.path.resolve() in own_files for each in lineage)
            what = "this campaign, which cannot be" if is_own else "a campaign, which cannot be"
            raise refusal(f"is {what} inside {'itself' if is_own else 'another'}.")
        if game is not self.game.missions:
            raise refusal(f"is a scenario for {game.title}, and not for {self.game.title}.")
        family = Family(lineage, self._within)
        if family.position_files:
            raise refusal("is a game in progress. Name the mission that it builds on.")
        self._note(family)
        return family

    def _file_of(self, node: Node) -> Path:
        """The file in which a value was written. For an override, one in the current folder."""
        holding = (f.path for f in self.lineage if f.document.place.source == node.place.source)
        return next(holding, Path(SET.source))

    def _note(self, mission: Family) -> None:
        for name in ("files", "notices", "replaced_lists", "warnings"):
            own = getattr(self, name)
            own += [each for each in getattr(mission, name) if each not in own]

    def as_read(self) -> object:
        return super().as_read(), [each.as_read() for each in self.missions]

    @property
    def difficulties(self) -> list[str]:
        """The campaign's own and its missions'. A mission that lacks one is played as written."""
        names = [*self.tables("difficulty")]
        for name in (name for each in self._families.values() for name in each.difficulties):
            names += [name] * (not match(name, names))
        return names

    def resolve(
        self, difficulty: str | None, overrides: Mapping[str, Any], layers: Sequence[Any] = ()
    ) -> Resolved:
        own, to_all, to_one = self._sorted(overrides)
        document, problems = self._with_variants(difficulty, own)
        families = self._read_missions(document)
        seats = document.without(*document.table.keys() - {self.game.seats_key})
        shared = [*waiting(document), seats]
        document = self._named(document.without(FOR_MISSIONS), families)
        entries, numbers = [], {name: _number(document, name) for name, _ in to_one}
        misspelt = [*self._misspelt(document)]
        for index, (entry, family) in enumerate(zip(entries_of(document), families, strict=True)):
            chosen = match(difficulty or self.usual_difficulty or "", family.difficulties)
            changes = {key: to for (name, key), to in to_one.items() if numbers[name] == index}
            over = shared + [entry.without(*self.game.entry_keys)] * _has_file(entry)
            mission = self._mission(family, chosen, to_all | changes, over)
            problems += (self._located(each, entry, family) for each in mission.problems)
            kept = {key: node for key, node in entry.table.items() if key in self.game.entry_keys}
            entries.append(Node(mission.document.table | kept, entry.place))
        document = document.without(*document.table.keys() - self._shape.keys)
        if entries:
            document = document.with_node(MISSIONS, Node(entries, entries[0].place))
        if problems := misspelt or [*self._problems, *problems]:
            return Resolved(document, None, problems)
        if size := entries and entries[0].get(self.game.seats_key):
            document = document.with_node((self.game.seats_key,), size)
        return self._validated(document, [])

    @property
    def _own_keys(self) -> set[str]:
        return {*self._shape.keys} - {self.game.seats_key}

    def _misspelt(self, document: Node) -> Iterator[Problem]:
        """A campaign's key, if mistyped or misplaced, would be taken for a mission's."""
        tables = [((*MISSIONS, n), self.game.entry_keys) for n in range(len(entries_of(document)))]
        for path, own in (((), frozenset(self._own_keys)), *tables):
            table = document.get(*path) or document
            for key in (key for key in table.table if key not in own):
                if spelt(key, self._shape.at(MISSIONS[0]).keys):
                    yield document.problem((*path, key), "belongs in the table [campaign].")
                elif _has_file(table) and spelt(key, _NOT_IN_AN_ENTRY):
                    yield document.problem((*path, key), "cannot be set for one mission here.")
                elif not spelt(key, self._mission_keys) and (
                    meant := nearest(key, own, cutoff=0.8)
                ):
                    message = f'there is no such key here. Did you mean "{meant}"?'
                    yield document.problem((*path, key), message)

    def _named(self, document: Node, families: Sequence[Family]) -> Node:
        """The document with a name in each entry: its mission's, and a number if that repeats."""
        seen = Counter[str]()
        for index, (entry, family) in enumerate(zip(entries_of(document), families, strict=True)):
            seen[canonical(name := entry.name or family.name)] += 1
            if entry.is_table and not entry.get("name"):
                name += f" ({seen[canonical(name)]})" * (seen[canonical(name)] > 1)
                document = document.with_node((*MISSIONS, index, "name"), Node(name, entry.place))
        return document

    def _sorted(
        self, overrides: Mapping[str, Any]
    ) -> tuple[dict[str, Any], dict[str, Any], dict[tuple[str, str], Any]]:
        """The overrides of the campaign's own keys, of every mission's, and of one mission's."""
        own, to_all, to_one = dict[str, Any](), dict[str, Any](), dict[tuple[str, str], Any]()
        named = self._named(self._document, self.missions)
        for key, value in overrides.items():
            steps = split_key(named, key, most=len(MISSIONS) + 1)
            if tuple(map(canonical, steps[:2])) == MISSIONS and len(steps) > len(MISSIONS) + 1:
                name, rest = steps[2:]
                if spelt(split_key(named, rest)[0], [*self.game.entry_keys, "drop"]):
                    own[".".join((*MISSIONS, str(_number(named, name) + 1), rest))] = value
                else:
                    to_one[entries_of(named)[_number(named, name)].name or name, rest] = value
            else:
                (own if not steps or spelt(steps[0], self._shape.keys) else to_all)[key] = value
        return own, to_all, to_one

    def _mission(
        self, family: Family, difficulty: str | None, overrides: dict[str, Any], layers: list[Node]
    ) -> Resolved:
        key = repr((id(family), difficulty, layers, overrides))
        over = [(layer, self._file_of(layer).parent) for layer in layers if layer.table]
        resolved = self._resolved.pop(key, None) or family.resolve(difficulty, overrides, over)
        self._resolved[key] = resolved
        if len(self._resolved) > _KEPT:
            self._resolved.pop(next(iter(self._resolved)), None)
        self._note(family)
        return resolved

    def _located(self, problem: Problem, entry: Node, family: Family) -> Problem:
        """A problem that lies in none of a mission's own files must say which mission it is."""
        if any(problem.place.source == each.document.place.source for each in family.lineage):
            return problem
        return replace(problem, key=f'{".".join(MISSIONS)}."{entry.name}".{problem.key}')

    def mistakes(self) -> Iterator[Problem]:
        for family in (self, *self.missions):
            yield from mistakes_in_variants(family)

    def pertinent(self, document: Node, advice: Sequence[Problem]) -> list[Problem]:
        """A warning about a line that several missions share stands only if it does in all."""
        holders = Counter(p for each in entries_of(document) for p in _places(each))
        warned = Counter((each.place, each.key.rpartition(".")[2]) for each in set(advice))
        kept = {
            (each.place, each.message): each
            for each in reversed(advice)
            if warned[each.place, each.key.rpartition(".")[2]] >= holders[each.place]
        }
        return [*reversed(kept.values())]


def _places(entry: Node) -> set[Any]:
    return {node.place for _, node in entry.walk()}


def _has_file(entry: Node) -> bool:
    return entry.get("file") is not None


def _number(document: Node, typed: str) -> int:
    if (number := mission_number(entries := entries_of(document), typed)) is None:
        hint = suggestion(typed, [str(entry.name) for entry in entries])
        raise ScenarioError.at(SET, f'no mission is named "{typed}". {hint}', ".".join(MISSIONS))
    return number
