"""A scenario's own file while it is being edited: a text that need not be valid, or saved."""

import uuid
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from martians_sim.errors import Problem, ScenarioError
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.scenario.campaigns import family_of
from martians_sim.scenario.loading import Scenario, checked
from martians_sim.scenario.resolving import Family, Resolved
from martians_sim.scenario.sources import read_lineage
from martians_sim.words import match


class View(NamedTuple):
    """The difficulty and crew size being shown. None means as the file is written."""

    difficulty: str | None = None
    seats: int | None = None

    @property
    def words(self) -> str:
        """`"hard" with a crew of 3`, or nothing for the file as it is written."""
        parts = (
            self.difficulty and f'"{self.difficulty}"',
            self.seats and f"a crew of {self.seats}",
        )
        return " with ".join(part for part in parts if part)


class Draft:
    """One version of the text. Its parents and sheets must be bundled, or inside `within`."""

    def __init__(self, path: Path, text: str, within: Path | None = None) -> None:
        self.path, self.text, self.within = path, text, within
        self._resolved: dict[View, Resolved] = {}
        self.family: Family | None = None
        """None if the text is not TOML, or its parents cannot be read."""
        self._ids: dict[KeyPath, str | int] = {}
        """Ids by container's id and name. Whatever was never renamed has its name as its id."""
        self._faults: list[Problem] = []
        try:
            self.family = family_of(read_lineage(str(path), text, within), within)
        except ScenarioError as error:
            self._faults = list(error.problems)

    def with_text(self, text: str) -> "Draft":
        draft = Draft(self.path, text, self.within)
        draft._ids = self._ids
        return draft

    def identify(self, path: KeyPath) -> KeyPath:
        """The id of what is at a path. It stays the same in later drafts, even after a renaming."""
        found: KeyPath = ()
        for step in path:
            found += (self._ids.get((*found, step), step),)
        return found

    def path_of(self, id_: KeyPath) -> KeyPath | None:
        """The current path of an id, or None if it is gone and something else has its name."""
        names = {(*key[:-1], step): key[-1] for key, step in self._ids.items()}
        path = tuple(names.get(id_[:depth], step) for depth, step in enumerate(id_, 1))
        return path if self.identify(path) == id_ else None

    def move_id(self, path: KeyPath, name: str) -> None:
        """Record a renaming: the id moves to the new name, and the old name gets a fresh id."""
        holder, (*_, own) = self.identify(path[:-1]), self.identify(path)
        self._ids = self._ids | {(*holder, path[-1]): uuid.uuid4().hex, (*holder, name): own}

    def names(self, path: KeyPath, view: View) -> list[str]:
        """The names of the entries, keys or difficulties at a path."""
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
        """A value to compare, which changes with any value in the text, a parent or a sheet."""
        return self.family.as_read() if self.family else self._faults

    def nearest(self, view: View, seen: "Draft | None" = None) -> View:
        """Adapt a view of `seen` to this draft: follow a renamed difficulty, or drop a lost one."""
        path = self.path_of((seen or self).identify(("difficulty", view.difficulty or "")))
        name = str(path[-1]) if path else ""
        return view._replace(difficulty=match(name, self.names(("difficulty",), view)))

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
        """The document with every layer applied. Raises `ScenarioError` if it cannot be read."""
        if self.family is None:
            raise ScenarioError(self._faults)
        return self._resolve(view).document

    def problems(self, view: View) -> list[Problem]:
        return self._resolve(view).problems if self.family else self._faults

    @cached_property
    def _mistakes(self) -> list[Problem]:
        assert self.family
        return list(self.family.mistakes())

    def scenario(self, view: View) -> Scenario:
        """What `load_scenario` would give, or raise, once the text is saved."""
        if self.family is None:
            raise ScenarioError(self._faults)
        choice = (view.difficulty, self._overrides(view))
        return checked(str(self.path), self.family, *choice, self._resolve(view), self._mistakes)
