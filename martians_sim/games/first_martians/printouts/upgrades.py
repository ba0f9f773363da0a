"""An upgrade in words: how it is installed, and what it does while it works (X9)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.printouts.wording import sentences
from martians_sim.games.first_martians.scenario.conditions import Conditional
from martians_sim.games.first_martians.scenario.declarations import Upgrade
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import Passage, listed

NOBODY_CAN = "Nobody in this crew can lead it."


class UpgradeWords:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._versions = wording.versions(terms.mission) if terms.mission.upgrades else {}

    def installing(self, upgrade: Upgrade) -> Option | None:
        """None if it needs a role that is not in play."""
        return next(iter(self._versions.get((upgrade.name, ()), ())), None)

    def passages(self, upgrade: Upgrade) -> list[Passage]:
        """All of its card."""
        terms, how = self._terms, NOBODY_CAN
        if option := self.installing(upgrade):
            build = sentences(f"a Build of {wording.price(option)}", wording.rovers(option))
            needs = " ".join(wording.requirements(terms, [option]))
            how = build + (needs and f"\nRequires – {needs}")
        host = Passage("", self.host(upgrade))
        return [
            Passage("To install it", how, "hammer"),
            *self.results(upgrade),
            *[host] * any(host),
        ]

    def host(self, upgrade: Upgrade) -> str:
        if not upgrade.facility:
            return ""
        running = Conditional.model_construct(working=[upgrade.facility])
        return f"It works only while {self._terms.conditions(running)}."

    def results(self, upgrade: Upgrade) -> Iterator[Passage]:
        """What its Build does, and then what it does while it works."""
        if option := self.installing(upgrade):
            if failure := wording.on_failure(self._terms, option):
                yield Passage("If that Build fails", failure, "cross")
            if once := "\n".join(wording.outcomes(self._terms, [option], with_costs=False)):
                yield Passage("Once, when it is installed", once, "flag")
        yield from self._working(upgrade)

    def _working(self, upgrade: Upgrade) -> Iterator[Passage]:
        terms, upgrades = self._terms, self._terms.mission.upgrades
        if effects := terms.effects(upgrade.each_sol, 1):
            yield Passage("In each Event phase", sentences(effects), "sun")
        earlier = upgrades[: upgrades.index(upgrade)]
        for name in upgrade.edit.actions:
            # Edits of one action combine, and the last upgrade of a set says how.
            others = [each.name for each in earlier if name in each.edit.actions]
            for count in range(len(others) + 1):
                for some in combinations(others, count):
                    yield from self._edit(name, (*some, upgrade.name))

    def _edit(self, name: str, upgrades: tuple[str, ...]) -> Iterator[Passage]:
        before, after = (self._versions.get((name, each), []) for each in ((), upgrades))
        changes = [*self._changes(before, after)] if after else [NOBODY_CAN] * bool(before)
        others = upgrades[:-1]
        if changes or (others and after):
            also = f", if {listed(others)} {'work' if others[1:] else 'works'} too" * bool(others)
            title = (before or after)[0].title
            yield Passage(f"Changes {title}{also}", "\n".join(changes) or "No change.", "nut")

    def _changes(self, before: Sequence[Option], after: Sequence[Option]) -> Iterator[str]:
        usual = self._aspects(before) if before else {}
        for aspect, words in self._aspects(after).items():
            yield from [f"{aspect} – {words}"] * (words != usual.get(aspect))
        old, new = self._needs(before) if before else [], self._needs(after)
        for label, these, others in (("No longer applies", old, new), ("Now applies", new, old)):
            if needs := [each for each in these if each not in others]:
                yield f"{label} – {' '.join(needs)}"

    def _needs(self, options: Sequence[Option]) -> list[str]:
        limits = map(sentences, wording.attempts(options))
        return [*wording.requirements(self._terms, options), *limits]

    def _aspects(self, options: Sequence[Option]) -> dict[str, str]:
        terms, first = self._terms, options[0]
        has_own_costs = not wording.has_one_cost(terms, options)
        return {
            "Price": sentences(wording.price(first), wording.rovers(first)),
            "Facility": sentences(wording.place(terms, first) or "none"),
            "On success": "\n".join(wording.outcomes(terms, options, with_costs=has_own_costs)),
            "If its roll fails": wording.on_failure(terms, first) or "Nothing more.",
        }
