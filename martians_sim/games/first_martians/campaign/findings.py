"""A batch of campaigns as a verdict, as JSON and as tables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import pandas as pd

from martians_sim.estimates import Estimate, flattened
from martians_sim.games.first_martians.campaign.assumptions import assumptions
from martians_sim.games.first_martians.campaign.follow_up import COPIES
from martians_sim.games.first_martians.campaign.results import Effect, Results
from martians_sim.games.first_martians.charts.colours import colour_of
from martians_sim.games.first_martians.endings import endings_of
from martians_sim.games.protocol import Cause, Verdict
from martians_sim.target import against_target, veteran_words
from martians_sim.words import Listing, capitalised

if TYPE_CHECKING:
    from martians_sim.report.document import Document

_MOST_EFFECTS, _MOST_LOSSES = 3, 8
_OFTEN = 0.05  # of campaigns


class CampaignFindings(Results):
    def verdict(self) -> Verdict:
        rate, batch = self.tallies.win_rate, self.batch
        headline = (
            f"The {batch.crew} crew wins {rate.value_as_percent()} of campaigns "
            f"(95% interval {rate.interval_as_percent()})."
        )
        standard = rate if batch.crew == "standard" else None
        return Verdict(
            headline=headline,
            findings=[
                *filter(None, [against_target(rate, self.campaign.target)]),
                *self._findings(),
            ],
            example=("a typical loss", self.losses[0].example) if self.losses else None,
            listings=[each for each in self.listings() if each.rows],
            remarks=[*self._remarks()],
            veteran=veteran_words(batch.veteran, standard) if batch.veteran else [],
        )

    def _findings(self) -> Iterator[str]:
        if self.losses:
            worst = max(self.missions, key=lambda each: each.lost_here.value)
            label = next(e.ending.label for e in self.losses if e.mission == worst.number - 1)
            yield (
                f'Most are lost in "{worst.name}": {worst.lost_here.as_percent()} of campaigns. '
                f"The main cause there is {label[0].lower()}{label[1:]}."
            )
        clear = [each for each in self.effects if each.change.excludes_zero]
        yield from map(effect_words, clear[:_MOST_EFFECTS])
        if not clear and self.played_on and len(self.missions) > 1:
            yield "Nothing that is carried was seen to decide a later mission."
        if (share := self.played_on) and len(self.missions) > 1:
            verb = "often" if share.value >= _OFTEN else "seldom"
            yield (
                f"Crews {verb} play on in a campaign that is already lost: {share.as_percent()} of "
                f"campaigns begin a mission from which none of {COPIES} tries at the rest is won."
            )

    def _remarks(self) -> Iterator[str]:
        if self.campaign.position:
            yield f'Played on from the start of "{self.missions[0].name}".'
        for each in self.missions:
            if not each.reached.value:
                yield f'No campaign reached "{each.name}".'

    def listings(self) -> Iterator[Listing]:
        columns = {"Reached": "reached", "Won": "win_rate"}
        columns |= {"First try": "first_try"} if self.campaign.campaign.tries > 1 else {}
        columns |= {"Alone": "alone"}
        rows = [
            (
                f"{each.number}. {each.name}",
                *(_brief(getattr(each, key)) for key in columns.values()),
            )
            for each in self.missions
        ]
        note = "Won: of those who reached it. Alone: in one try from its own set-up."
        yield Listing(("Mission", *columns), rows, 1, note)
        rows = [
            (each.name, *map(_brief, (each.taken, each.won_if_played, each.won_if_skipped)))
            for each in self.missions
            if each.taken
        ]
        note = "The last two are whole campaigns won, by those who played it and who skipped it."
        yield Listing(("Branch", "Taken", "If played", "If skipped"), rows, 1, note)
        rows = [
            (
                f"{capitalised(each.thing)}, in {each.mission}",
                mean_words(each),
                each.points,
            )
            for each in self.effects
            if each.change.excludes_zero
        ]
        note = "Against arriving without it or, for an amount, with the mission's own set-up."
        yield Listing(("What decides a mission", "Arrives with", "Points"), rows, 2, note)
        rows = [
            (c.label, c.share.value_as_percent(), c.share.interval_as_percent())
            for c in self.causes()
        ]
        yield Listing(("How campaigns were lost", "Of all", "95% interval"), rows[:_MOST_LOSSES], 2)

    def causes(self) -> list[Cause]:
        return [
            Cause(f"{mission.name}: {each.ending.label}", each.share, colour)
            for each in self.losses
            for mission in [self.campaign.missions[each.mission]]
            for colour in [colour_of(each.ending, endings_of(mission))]
        ]

    def summary(self) -> dict[str, Any]:
        return {
            "missions": [*map(asdict, self.missions)],
            "losses": [
                {"mission": self.outline.names[each.mission], **asdict(each.ending)}
                | {"share": each.share.to_json(), "example": each.example}
                for each in self.losses
            ],
            "arrivals": [
                {"mission": mission.name, "thing": self.outline.label(figure), "mean": asdict(mean)}
                for figure, means in self.arrivals.items()
                for mission, mean in zip(self.missions, means, strict=True)
                if mean
            ],
            "effects": [*map(asdict, self.effects)],
            "played_on": self.played_on and self.played_on.to_json(),
            "typical_loss": self.losses[0].example if self.losses else None,
            "assumed_rules": [*map(asdict, assumptions(self.campaign, self.batch.crew))],
        }

    def tables(self) -> dict[str, pd.DataFrame]:
        summary = self.summary()
        names = ("missions", "losses", "arrivals", "effects")
        return {name: pd.DataFrame(map(flattened, summary[name])) for name in names}

    def curves(self) -> dict[str, pd.DataFrame]:
        numbers = pd.RangeIndex(1, len(self.outline.names) + 1, name="mission")
        shares = [self.not_lost(number - 1).to_json() for number in numbers]
        return {"Campaign not yet lost": pd.DataFrame(shares, numbers)}

    def poster(self) -> Document:
        from martians_sim.games.first_martians.campaign.charts import poster

        return poster(self, self.verdict())

    def pages(self) -> Document:
        from martians_sim.games.first_martians.campaign.charts import pages

        return pages(self, self.verdict())


def _brief(share: Estimate | None) -> str:
    return share.in_whole_percent() if share else "-"


def mean_words(effect: Effect) -> str:
    mean = effect.arrives_with
    return (
        mean.in_whole_percent() if effect.is_yes_or_no else f"{mean.value:.1f} ±{mean.margin:.1f}"
    )


def effect_words(effect: Effect) -> str:
    change, mean = effect.change, effect.arrives_with
    low, high = sorted(abs(100 * each) for each in (change.low, change.high))
    way = "easier" if change.value > 0 else "harder"
    by = f"{abs(100 * change.value):.0f} points {way} ({low:.0f} to {high:.0f})"
    if effect.is_yes_or_no:
        return (
            f'With {effect.thing}, "{effect.mission}" is {by}. {mean.value:.0%} of crews arrive so.'
        )
    return (
        f'Carried {effect.thing}, {mean.value:.1f} on average, make "{effect.mission}" {by} than '
        "its own set-up does."
    )
