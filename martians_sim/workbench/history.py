"""Every version of an open file. Going back loses none: the next edit starts a new branch."""

import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from martians_sim.batch.tasks import checksum
from martians_sim.errors import Problem, ScenarioError
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.lab import rules_of

MOST_VERSIONS = 200
_SAME_BREATH = 2.0
"""Seconds within which further changes to one field are the same edit."""


class Checked:
    """A version in one view: a scenario, or else what is wrong with it."""

    def __init__(self, draft: Draft, view: View) -> None:
        self.draft, self.view = draft, view
        self.scenario: Scenario | None = None
        self.errors: tuple[Problem, ...] = ()
        try:
            self.scenario = draft.scenario(view)
        except ScenarioError as error:
            self.errors = error.problems
        self.rules = checksum(rules_of(self.scenario)) if self.scenario else ""
        """The same for all versions that play alike."""

    @cached_property
    def warnings(self) -> list[Problem]:
        return [*self.scenario.warnings(), *self.scenario.family.notices] if self.scenario else []


@dataclass(eq=False)
class Version:
    draft: Draft
    label: str
    parent: "Version | None" = None
    origin: Hashable = None
    """The field that it was made in."""
    made: float = field(default_factory=time.time)
    """When its edit began. One that is typed goes on until there is a pause."""
    checks: dict[View, Checked] = field(default_factory=dict)

    def checked(self, view: View) -> Checked:
        """Slow the first time."""
        if view not in self.checks:
            self.checks[view] = Checked(self.draft, view)
        return self.checks[view]

    @property
    def is_playable(self) -> bool:
        """In any view that it has been checked in."""
        return any(each.scenario for each in list(self.checks.values()))

    def ancestors(self) -> Iterator["Version"]:
        version = self.parent
        while version:
            yield version
            version = version.parent


class History:
    def __init__(self, first: Version) -> None:
        self.versions = [first]
        self.current = self.pinned = first
        self.forgotten = 0
        self._last_added = first.made

    def add(self, version: Version) -> None:
        last, version.parent = self.current, self.current
        goes_on = version.origin is not None and version.origin == last.origin
        is_open = last is self.versions[-1] and (last is not self.pinned or not last.is_playable)
        if goes_on and is_open and version.made - self._last_added < _SAME_BREATH:
            version.parent = self.versions.pop().parent
        self.versions.append(version)
        self.current, self._last_added = version, time.time()
        if len(self.versions) > MOST_VERSIONS:
            self._forget(next(each for each in self.versions[1:] if each is not self.pinned))

    def _forget(self, old: Version) -> None:
        self.versions.remove(old)
        self.forgotten += 1
        for version in self.versions:
            if version.parent is old:
                version.parent = old.parent

    def previous(self) -> Version | None:
        """What Undo goes to."""
        return self.current.parent

    def next(self) -> Version | None:
        """What Redo goes to."""
        return next((each for each in self.versions[::-1] if each.parent is self.current), None)
