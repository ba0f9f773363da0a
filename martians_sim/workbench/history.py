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
_SAME_EDIT_SECONDS = 2.0
"""Changes to one field that come within this time of each other count as one edit."""


class Checked:
    """A version, validated at one difficulty and crew size: its scenario, or else its errors."""

    def __init__(self, draft: Draft, view: View) -> None:
        self.draft, self.view = draft, view
        self.scenario: Scenario | None = None
        self.errors: tuple[Problem, ...] = ()
        try:
            self.scenario = draft.scenario(view)
        except ScenarioError as error:
            self.errors = error.problems
        self.rules = checksum(rules_of(self.scenario)) if self.scenario else ""
        """A checksum of all that affects play, so versions that play alike share it."""

    @cached_property
    def warnings(self) -> list[Problem]:
        return [*self.scenario.warnings(), *self.scenario.family.notices] if self.scenario else []


@dataclass(eq=False)
class Version:
    draft: Draft
    label: str
    parent: "Version | None" = None
    origin: Hashable = None
    """The control in which the edit was made."""
    made: float = field(default_factory=time.time)
    """When its edit began. A typed edit lasts until there is a pause."""
    view: View = field(default_factory=View)
    """The difficulty and crew size for which the edit was made."""
    checks: dict[View, Checked] = field(default_factory=dict)

    def checked(self, view: View) -> Checked:
        """The result of validating it in that view, which is slow the first time."""
        if view not in self.checks:
            self.checks[view] = Checked(self.draft, view)
        return self.checks[view]

    def compared(self, shown: View) -> list[tuple["Version", View]]:
        """This version and the one before it, each in the view in which the edit is measured."""
        view = self.draft.nearest(shown if self.view == View() else self.view)
        earlier = (
            [(self.parent, self.parent.draft.nearest(view, self.draft))] if self.parent else []
        )
        return [(self, view), *earlier]

    @property
    def is_playable(self) -> bool:
        """Whether it is valid in any view that it has been checked in."""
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
        goes_on = (
            version.origin is not None
            and version.origin == last.origin
            and version.view == last.view
        )
        is_open = last is self.versions[-1] and (last is not self.pinned or not last.is_playable)
        if goes_on and is_open and version.made - self._last_added < _SAME_EDIT_SECONDS:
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
