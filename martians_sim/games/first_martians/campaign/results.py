"""A batch of campaigns, read from its tallies."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any

from martians_sim.estimates import (
    Estimate,
    average,
    bonferroni_z,
    likely_spread,
    paired_difference,
    share,
)
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.tallying import LOST, SKIPPED, WON, WON_LATER
from martians_sim.games.first_martians.endings import Ending, endings_of
from martians_sim.games.protocol import Batch, Tallies

_PLAYED, _WON = [LOST, WON_LATER, WON], [WON_LATER, WON]
Count = Callable[[Tallies], Any]


@dataclass(frozen=True)
class MissionResult:
    """A share is None if there is no campaign for it to be a share of."""

    number: int
    """From 1."""
    name: str
    reached: Estimate
    """Of all campaigns, those that played it."""
    lost_here: Estimate
    win_rate: Estimate | None
    """Of those that reached it, in any of their tries."""
    first_try: Estimate | None
    alone: Estimate | None
    """From its own set-up, by a crew that plays it for itself."""
    taken: Estimate | None
    """If it has conditions: of the campaigns that came so far, those that did not skip it."""
    won_if_played: Estimate | None
    """The share of whole campaigns won, among those that played it."""
    won_if_skipped: Estimate | None


@dataclass(frozen=True)
class Effect:
    """What one carried thing does to the first try at a later mission."""

    mission: str
    thing: str
    is_yes_or_no: bool
    """Then the change is from lacking it to having it. Else it is from the mission's set-up."""
    arrives_with: Estimate
    change: Estimate

    @property
    def points(self) -> str:
        return "{:+.0f} ({:+.0f} to {:+.0f})".format(*(100 * each for each in astuple(self.change)))


@dataclass(frozen=True)
class Loss:
    mission: int
    ending: Ending
    share: Estimate
    example: int


class Results:
    def __init__(self, batch: Batch[Campaign]) -> None:
        self.batch, self.campaign, self.tallies = batch, batch.spec, batch.tallies
        self.outline = Outline(batch.spec)
        self.numbers = range(self.campaign.first, len(self.campaign.stages))
        """The indexes of the missions that are still to play."""

    def _groups(self, name: str) -> list[Tallies]:
        return [group for group in self.tallies.groups.values() if name in group.counts]

    def _ratio(self, name: str, hits: Count, among: Count) -> Estimate | None:
        if name not in self.tallies.counts or not among(self.tallies):
            return None
        groups = [(int(hits(each)), int(among(each))) for each in self._groups(name) if among(each)]
        return share(hits(self.tallies), among(self.tallies), groups=groups)

    @cached_property
    def missions(self) -> list[MissionResult]:
        return [*map(self._mission, self.numbers)]

    def _mission(self, number: int) -> MissionResult:
        def had(*fates: int, name: str = "fates") -> Count:
            return lambda each: int(each.counts[name][number, [*fates]].sum())

        def of(hits: Count, among: Count) -> Estimate | None:
            return self._ratio("fates", hits, among)

        stage, alone = self.campaign.stages[number], f"alone: {number}"
        return MissionResult(
            number=number + 1,
            name=stage.name,
            reached=self.tallies.share(had(*_PLAYED)),
            lost_here=self.tallies.share(had(LOST)),
            win_rate=of(had(*_WON), had(*_PLAYED)),
            first_try=of(had(WON), had(*_PLAYED)),
            alone=self._ratio(alone, lambda t: t.counts[alone][1], lambda t: t.counts[alone].sum()),
            taken=of(had(*_PLAYED), had(SKIPPED, *_PLAYED)) if stage.is_conditional else None,
            won_if_played=of(had(*_PLAYED, name="fates_in_wins"), had(*_PLAYED)),
            won_if_skipped=of(had(SKIPPED, name="fates_in_wins"), had(SKIPPED)),
        )

    def not_lost(self, mission: int) -> Estimate:
        """The share of campaigns that go on after the mission of this index."""
        return self.tallies.share(lambda t: t.games - t.counts["fates"][: mission + 1, LOST].sum())

    @cached_property
    def losses(self) -> list[Loss]:
        """The commonest first."""
        found = []
        for key, example in self.tallies.examples.items():
            mission, number = map(int, key.split("/"))
            part = self.tallies.share(lambda t, m=mission, n=number: t.counts[f"endings: {m}"][n])  # type: ignore[misc]
            found.append(
                Loss(mission, endings_of(self.campaign.missions[mission])[number], part, example)
            )
        return sorted(found, key=lambda each: (-each.share.value, each.example))

    def arrives_with(self, mission: int, figure: str) -> Estimate | None:
        """The mean of one of the outline's figures among those that play a mission."""
        name = f"arrives with: {figure}"

        def games(tallies: Tallies) -> int:
            return int(tallies.counts["fates"][mission, _PLAYED].sum())

        if self.outline.is_yes_or_no(figure):
            return self._ratio(name, lambda each: each.counts[name][mission, 0], games)
        if not (count := games(self.tallies)):
            return None
        total, squares = self.tallies.counts[name][mission].tolist()
        groups = [(g.counts[name][mission, 0], games(g)) for g in self._groups(name) if games(g)]
        spread = likely_spread(squares / count - (total / count) ** 2)
        mean = average(total, squares, count, spread, groups=groups)
        lowest = self.outline.union.bounds()[figure][0] * (1 if total >= 0 else count)
        return Estimate(mean.value, max(mean.low, lowest), mean.high)

    @cached_property
    def arrivals(self) -> dict[str, list[Estimate | None]]:
        """By figure that differs from one mission to another, its mean at each mission's start."""
        found = {f: [self.arrives_with(n, f) for n in self.numbers] for f in self.outline.figures}
        return {
            figure: means
            for figure, means in found.items()
            if len({round(each.value, 1) for each in means if each}) > 1
        }

    @cached_property
    def effects(self) -> list[Effect]:
        """The largest first. Their intervals hold all together."""
        names = [name for name in self.tallies.counts if name.startswith("effect: ")]
        found, z = [], bonferroni_z(len(names))
        for name in names:
            _, number, figure = name.split(": ", 2)
            lost, same, gained, _ = self.tallies.counts[name].tolist()
            if (games := lost + same + gained) and (mean := self.arrives_with(int(number), figure)):
                counts = (each.counts[name].tolist() for each in self._groups(name))
                groups = [
                    (up - down, up + down + tie) for down, tie, up, _ in counts if up + down + tie
                ]
                change = paired_difference(gained, lost, games, z, groups)
                mission, outline = self.outline.names[int(number)], self.outline
                found.append(
                    Effect(
                        mission, outline.label(figure), outline.is_yes_or_no(figure), mean, change
                    )
                )
        return sorted(found, key=lambda each: -abs(each.change.value))

    @cached_property
    def played_on(self) -> Estimate | None:
        """The share of campaigns in which a mission was begun when they were already lost."""
        return self.played_on_for(1)

    def played_on_for(self, missions: int) -> Estimate | None:
        """The same, for at least this many missions."""
        return self._ratio(
            "in_vain",
            lambda t: t.counts["in_vain"][missions:].sum(),
            lambda t: t.counts["in_vain"].sum(),
        )
