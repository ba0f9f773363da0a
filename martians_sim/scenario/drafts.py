"""A scenario's own file while it is being edited: a text that need not be valid, or saved."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from martians_sim.errors import Problem, ScenarioError
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.scenario.loading import Scenario, checked
from martians_sim.scenario.resolving import Family, Resolved, mistakes_in_variants
from martians_sim.scenario.sources import read_lineage
from martians_sim.words import match


class View(NamedTuple):
    """The difficulty and the crew size that are being looked at. None is the file's own."""

    difficulty: str | None = None
    seats: int | None = None


class Draft:
    """`within` is the folder that its parents and sheets must be in, unless they are bundled."""

    def __init__(self, path: Path, text: str, within: Path | None = None) -> None:
        self.path, self.text, self.within = path, text, within
        self._resolved: dict[View, Resolved] = {}
        self.family: Family | None = None
        """None if the text is not TOML, or its parents cannot be read."""
        self._renamed: dict[KeyPath, str] = {}
        self._faults: list[Problem] = []
        try:
            self.family = Family(read_lineage(str(path), text, within), within)
        except ScenarioError as error:
            self._faults = list(error.problems)

    def with_text(self, text: str) -> "Draft":
        draft = Draft(self.path, text, self.within)
        draft._renamed = self._renamed
        return draft

    def note_renaming(self, path: KeyPath, name: str) -> None:
        """With the path's own name, it says that an old name is in use again."""
        chain = {
            old: name if (*old[:-1], new) == path else new for old, new in self._renamed.items()
        }
        self._renamed = chain | {path: name, (*path[:-1], name): name}

    def follow(self, path: KeyPath, view: View) -> KeyPath:
        """A path with today's names. An edit may have been asked for before a renaming was done."""
        followed: KeyPath = ()
        for depth, step in enumerate(path, 1):
            new = self._renamed.get(path[:depth], step)
            followed += (step if new == step or step in self.names(followed, view) else new,)
        return followed

    def names(self, path: KeyPath, view: View) -> list[str]:
        """Those of the entries or keys that are there, or of the difficulties."""
        if not self.family:
            return []
        if path == ("difficulty",):
            return list(self.family.difficulties)
        document = self.document(view)
        holder = document.get(*locate(document, path))
        if holder and holder.is_list:
            return [entry.name or "" for entry in holder.value]
        return list(holder.table) if holder else []

    @cached_property
    def says(self) -> object:
        """Differs whenever a value does, in its text, a parent or a sheet."""
        return self.family.as_read() if self.family else self._faults

    def nearest(self, view: View) -> View:
        """The view, less a difficulty that the file does not have."""
        _, name = self.follow(("difficulty", view.difficulty or ""), view)
        return view._replace(difficulty=match(str(name), self.names(("difficulty",), view)))

    def _overrides(self, view: View) -> dict[str, int]:
        return {self.family.game.seats_key: view.seats} if self.family and view.seats else {}

    def _resolve(self, view: View) -> Resolved:
        assert self.family
        if view not in self._resolved:
            try:
                self._resolved[view] = self.family.resolve(view.difficulty, self._overrides(view))
            except ScenarioError as error:
                self._resolved[view] = Resolved(self.family.own, None, list(error.problems))
        return self._resolved[view]

    def document(self, view: View) -> Node:
        """With every layer applied. Raises `ScenarioError` if there is none."""
        if self.family is None:
            raise ScenarioError(self._faults)
        return self._resolve(view).document

    def problems(self, view: View) -> list[Problem]:
        return self._resolve(view).problems if self.family else self._faults

    @cached_property
    def _mistakes(self) -> list[Problem]:
        assert self.family
        return list(mistakes_in_variants(self.family))

    def scenario(self, view: View) -> Scenario:
        """What `load_scenario` would give, or raise, once the text is saved."""
        if self.family is None:
            raise ScenarioError(self._faults)
        choice = (view.difficulty, self._overrides(view))
        return checked(str(self.path), self.family, *choice, self._resolve(view), self._mistakes)
