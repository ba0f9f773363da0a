"""A batch as HTML: the whole page, and the parts of its summary that the workbench shows too."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from martians_sim.estimates import Estimate
from martians_sim.games.playback import Playback
from martians_sim.games.protocol import Batch, Cooperative, Findings
from martians_sim.report import palette
from martians_sim.report.web import figures
from martians_sim.report.web.figures import Mark
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.loading import Scenario
from martians_sim.target import target_words
from martians_sim.words import capitalised, counted

_MOST_CAUSES = 5
_CERTAIN = Estimate(1, 1, 1)


def hero(what: str, figure: str, interval: str) -> Markup:
    return tag(
        "div.figure",
        tag("span", what),
        tag("strong", figure),
        tag("small", f"95% interval {interval}"),
    )


def gauge(scenario: Scenario, marks: Mapping[str, tuple[str, Estimate | None]]) -> Markup:
    """`marks` holds each one's label and estimate, by its kind: "rate", "veteran" or "pinned"."""
    target = scenario.spec.target
    drawn = [Mark(kind, label, each) for kind, (label, each) in marks.items() if each]
    return figures.gauge(drawn, target, f"Target {target_words(target)}" if target else "")


def survival(findings: Findings, round_name: str) -> Content:
    curves = {
        title: [_CERTAIN, *(Estimate(*row) for row in shares.itertuples(index=False))]
        for title, shares in findings.curves().items()
    }
    if not curves:
        return None
    lines = list(zip((palette.BLUE, palette.INK), curves.values(), strict=False))
    keys = (
        tag(
            "p.curve-key",
            tag("i", style=f"background:{colour}"),
            title,
            tag("span", share_words(shares[-1])),
        )
        for title, (colour, shares) in zip(curves, lines, strict=False)
    )
    ticks = [str(number) for number in range(len(lines[0][1]))]
    return tag(
        "div.survival", tag("h3", f"By {round_name}"), figures.curves(lines[::-1], ticks), keys
    )


def share_words(share: Estimate) -> Content:
    return tag("b", share.value_as_percent()), " ", tag("small", share.interval_as_percent())


def causes(findings: Findings) -> Content:
    rows = [(each.label, each.share, each.colour) for each in findings.causes()]
    if not rows:
        return None
    rarer = len(rows) - _MOST_CAUSES
    note = (
        tag("p.note", f"And {counted(rarer, 'rarer cause')}, in the full report.")
        if rarer > 0
        else None
    )
    return tag("div.causes", figures.bars(rows[:_MOST_CAUSES], "How games are lost"), note)


def chances(playback: Playback) -> Markup:
    shares = [frame.chance for frame in playback.frames]
    return figures.curves(
        [(palette.ACCENT, shares)], [str(frame.round) for frame in playback.frames]
    )


def chance_words(playback: Playback, index: int) -> str:
    if playback.ending and index == len(playback.frames) - 1:
        return playback.ending
    return f"Chance of winning from here: {playback.frames[index].chance.as_percent()}"


def replays(playbacks: Mapping[str, Playback]) -> Iterator[Content]:
    """Radio buttons step through the rounds, so that the page needs no script."""
    for what, playback in playbacks.items():
        steps = []
        for index, frame in enumerate(playback.frames):
            name = f"game-{playback.number}"
            button = f"{name}-{frame.round}"
            steps += [
                tag("input", type="radio", name=name, id=button, checked=not index and "checked"),
                tag("label", frame.round if index else frame.title, for_=button),
                tag(
                    "div.frame",
                    tag("h4", f"{frame.title}. {chance_words(playback, index)}"),
                    frame.board,
                    figures.story(frame.log),
                ),
            ]
        yield tag(
            "details.replay",
            tag(
                "summary",
                tag("b", capitalised(what)),
                f" Game {playback.number}. {playback.ending}",
            ),
            tag("h3", "Chance of winning, in its 95% band"),
            chances(playback),
            tag("div.steps", steps),
            open=what == next(iter(playbacks)) and "open",
        )


def run_page(
    scenario: Scenario, batch: Batch[Any], findings: Findings, playbacks: Mapping[str, Playback]
) -> Iterator[Content]:
    from martians_sim.report.web.page import sheets

    game, verdict, rate = scenario.simulator, findings.verdict(), batch.tallies.win_rate
    facts = (
        counted(batch.tallies.games, "game"),
        f"seed {batch.seed}",
        game.crew_words(batch.crew),
    )
    yield tag(
        "header",
        tag("p.kicker", game.title),
        tag("h1", scenario.name),
        tag("p.flavour", scenario.spec.text),
        tag(
            "p.note", " · ".join(filter(None, (game.outline(scenario.spec), batch.variant, *facts)))
        ),
    )
    if isinstance(game, Cooperative):
        marks = {"rate": ("Win rate", rate), "veteran": ("Veteran crew", batch.veteran)}
        yield tag(
            "div.hero",
            hero("Games won", rate.value_as_percent(), rate.interval_as_percent()),
            gauge(scenario, marks),
        )
    yield tag("p", tag("b", verdict.headline))
    yield (tag("p", line) for line in (*verdict.findings, *verdict.veteran))
    yield tag("div.pair", survival(findings, game.round_name), causes(findings))
    if playbacks:
        yield tag("section", tag("h2", "Games to watch"), replays(playbacks))
    yield scenario_section(scenario)
    yield tag("section", tag("h2", "The full report"), sheets(findings.pages()))


def scenario_section(scenario: Scenario) -> Markup:
    """The scenario in words, if the game has them, and as a file that plays the same games."""
    game = scenario.game
    words = game.in_words(scenario.spec) if isinstance(game, Cooperative) else {}
    lists: list[Content] = [tag("p", words.get((), ()))]
    for path, keys in groupby(filter(None, words), lambda key: key[:-1]):
        rows = tag("dl", (_entry(str(key[-1]), words[key]) for key in keys))
        title = "Built-in actions" if path[0] == "rules" else ": ".join(map(str, path))
        title = capitalised(title.replace("_", " "))
        lists.append(tag("details", tag("summary", title), rows, open=len(path) == 1 and "open"))
    file = tag("details", tag("summary", "As a file"), tag("pre", scenario.to_toml()))
    return tag("section", tag("h2", "The scenario"), lists, file)


def _entry(name: str, paragraphs: Sequence[str]) -> Markup:
    return joined([tag("dt", capitalised(name)), tag("dd", " ".join(paragraphs))])
