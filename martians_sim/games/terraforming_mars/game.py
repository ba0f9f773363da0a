"""Terraforming Mars as a `Contest`. Slow imports wait until they are needed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from martians_sim.files.validation import Finding
from martians_sim.games.contest.deal import Dealer
from martians_sim.games.contest.definition import Catalogue, Extras
from martians_sim.games.contest.game import Contest
from martians_sim.games.protocol import Batch, Lever
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.games.terraforming_mars.levers import levers
from martians_sim.games.terraforming_mars.referee import review as referee
from martians_sim.games.terraforming_mars.referee.position import scoresheet
from martians_sim.games.terraforming_mars.rules.terms import BEGINNER
from martians_sim.games.terraforming_mars.scenario.advice import advise
from martians_sim.games.terraforming_mars.scenario.lowering import rulebook
from martians_sim.games.terraforming_mars.scenario.model import SEATS, Setting
from martians_sim.games.terraforming_mars.scenario.review import review
from martians_sim.games.terraforming_mars.strategies import at_random
from martians_sim.games.terraforming_mars.strategies.styles import STYLES
from martians_sim.words import counted


class TerraformingMars(Contest[Setting]):
    name = base = "terraforming-mars"
    title = "Terraforming Mars"
    rules_version = 2
    main_deck = "projects"
    model = Setting
    seat_counts = range(1, SEATS + 1)
    round_name = "generation"
    origin_name = "corporation"
    chunk_size = 20
    default_games = 3000
    search_share = 0.3
    scope = (
        "An unofficial model of Terraforming Mars with Prelude, played with cards of our own. "
        "Drafting and the other expansions are left out."
    )
    strategies: Mapping[str, str] = {
        "random": at_random.DESCRIPTION,
        **{name: style.description for name, style in STYLES.items()},
    }
    endings: Mapping[str, str] = {
        "terraformed": "Mars was terraformed",
        "out_of_time": "the solo game ran out of generations",
        "unfinished": "stopped unfinished",
    }
    unfinished_ending = "unfinished"
    assumed: Mapping[str, str] = {
        "TM-7": "A negative income takes M€ no lower than 0.",
        "TM-13": "A card's reserved or volcanic city must still touch no other city.",
        "TM-19": "A card's losses come before its gains, and its own tags count for its effects.",
        "TM-20": "A removal takes as much as it can from one player, or nothing.",
        "TM-28": "A game is stopped at generation 100, and an exhausted deck gives no cards.",
        "TM-29 to 31": "A card has only the parts, requirements and effects that the manual lists.",
        "TM-32": "A trigger fires once for each tag or tile, and lapses if it is impossible.",
    }

    def outline(self, spec: Setting) -> str:
        if spec.record:
            return f"a position of {counted(len(spec.record.players), 'player')}"
        book = rulebook(spec)
        solo = f"solo, {counted(book.generations, 'generation')}"
        seats = solo if book.is_solo else counted(book.players, "player")
        decks = {
            "project": book.projects,
            "prelude": book.preludes,
            "corporation": book.corporations,
        }
        return ", ".join(
            [seats, *(counted(len(deck), noun) for noun, deck in decks.items() if deck)]
        )

    def review(self, spec: Setting) -> Iterator[Finding]:
        yield from review(spec)
        if spec.record:
            yield from referee.review(spec, spec.record)

    def advise(self, spec: Setting) -> Iterator[Finding]:
        return referee.advise(spec, spec.record) if spec.record else advise(spec)

    def in_full(self, spec: Setting) -> dict[str, Any]:
        keys = super().in_full(spec)
        start = keys["start"] | {"tr": spec.start_tr, "production": spec.start_production}
        return keys | {"start": start, "generations": spec.last_generation}

    def score(self, spec: Setting) -> Scoresheet | None:
        return scoresheet(spec, spec.record) if spec.record else None

    def levers(self, spec: Setting) -> Iterator[Lever]:
        return levers(spec, self.in_full(spec))

    def catalogue(self, spec: Setting) -> Catalogue:
        book = rulebook(spec)
        origins = [card.name for card in book.corporations]
        if book.beginner_seats or book.beginner in book.tested_cards:
            origins.append(BEGINNER)
        cards = {card.name: f"{card.kind}, {card.cost} M€" for card in book.projects}
        cards |= {card.name: "prelude" for card in book.preludes}
        awards, land = spec.awards, (book.map.land | book.map.reserved).bit_count()
        most_points = {
            "Milestones": spec.milestones.limit * spec.milestones.vp,
            "Awards": len(awards.costs) * max(awards.first_vp, awards.second_vp),
            "Greeneries": land * spec.rules.greenery_vp,
            # A city touches at most six greeneries, and a greenery three cities (TM-12).
            "Cities": 2 * land * spec.rules.city_vp,
        }
        return Catalogue(book.generations, origins, cards, most_points)

    def dealer(self, spec: Setting) -> Dealer:
        from martians_sim.games.terraforming_mars import dealer

        return dealer.Dealer(rulebook(spec))

    def extras(self, batch: Batch[Setting]) -> Extras:
        from martians_sim.games.terraforming_mars.results.extras import extras

        return extras(batch)


GAME = TerraformingMars()
