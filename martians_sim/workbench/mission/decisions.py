"""The panel beside the board of a game that is taken over: its jobs, its plan and its questions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from markupsafe import Markup

from martians_sim.games.first_martians.by_hand.live_board import press
from martians_sim.games.first_martians.by_hand.offers import (
    TRAIL,
    Offer,
    Planning,
    Question,
    Variant,
    crew_words,
)
from martians_sim.games.first_martians.by_hand.person import Menu
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.report.web.markup import Content, tag
from martians_sim.words import capitalised


def question(menu: Menu, picked: list[int], hint: Sequence[int]) -> Iterator[Content]:
    yield tag("h3", menu.question, tabindex=-1)
    yield tag("div.dice", (tag("span" + ".good" * is_good, f) for f, is_good in menu.dice.items()))
    yield (tag("p", line) for line in menu.details)
    for number, words in menu.options.items():
        times, advised = picked.count(number), hint.count(number)
        yield press(
            ".act.option" + ".suggested" * bool(advised),
            ["pick", number],
            capitalised(words) + f" ×{times}" * (times > 1),
            tag("span.advice", "Expert's choice" + f" ×{advised}" * (advised > 1))
            if advised
            else None,
            aria_pressed=menu.count > 1 and str(times > 0).lower(),
        )
    if menu.count > 1:
        yield tag("p.note", f"{len(picked)} of {menu.count} chosen.", role="status")


def jobs(
    planning: Planning,
    offers: list[Offer],
    leader: int,
    wanted: Mapping[str, list[str]],
    hint: Sequence[Job],
) -> Iterator[Content]:
    """`wanted` holds the choices that have been made, by offer."""
    advised = {*map(planning.gist, hint)}
    for offer in sorted(offers, key=lambda each: (not each.is_missions, not each.variants)):
        if not offer.variants:
            yield _offer(offer, tag("p.reason", capitalised(offer.reason)))
            continue
        questions, variant = offer.narrowed(wanted.get(offer.key, ()))
        fields = [_field(offer, questions, index) for index in range(len(questions))]
        yield _offer(offer, fields, _ways(planning, variant, leader, advised))
    if not offers:
        yield tag("p.note", "There is no job here in this sol.")


def _field(offer: Offer, questions: list[Question], index: int) -> Markup:
    """Trails are listed in full, since their tolls are what they are chosen by."""
    words, answers, chosen = questions[index]
    earlier, name = [each.chosen for each in questions[:index]], f"{offer.key} {index}"
    orders = {each: ["choose", offer.key, [*earlier, each]] for each in answers}
    if words == TRAIL:
        buttons = (
            press(".trail", order, each, name=name, aria_pressed=str(each == chosen).lower())
            for each, order in orders.items()
        )
        return tag(
            "div.choices", tag("span", words), tag("div", buttons, role="group", aria_label=words)
        )
    if len(answers) == 1:
        return tag("div.choices", tag("span", words), tag("span", chosen))
    options = (
        tag("option", each, value=json.dumps(order), selected=each == chosen and "selected")
        for each, order in orders.items()
    )
    field = tag("select", options, aria_label=words, name=name)
    return tag("label.choices", tag("span", words), field)


def _offer(offer: Offer, *content: Content) -> Markup:
    star = tag("span.star", " ★", aria_hidden="true") if offer.is_missions else None
    look = ".closed" * (not offer.variants)
    name = tag("b", offer.name, star)
    return tag(f"div.offer{look}", name, content, role="group", aria_label=offer.name)


def _ways(
    planning: Planning, variant: Variant, leader: int, advised: set[tuple[Job, str]]
) -> Iterator[Content]:
    yield tag("p", capitalised(variant.outcome))
    yield tag("p.note", variant.dice)
    if (seat := (variant.ways[0].job.leader or 1) - 1) != leader:
        terms = planning.situation.terms
        words = f"{terms.astronaut(leader)} cannot lead it, so {terms.astronaut(seat)} will."
        yield tag("p.reason", capitalised(words))
    buttons = (
        press(
            ".act.way" + ".suggested" * (planning.gist(way.job) in advised),
            ["place", asdict(way.job)],
            crew_words(way),
        )
        for way in variant.ways
    )
    yield tag("div.ways", buttons)


def plan(planning: Planning, label: str, *, is_own: bool) -> Markup:
    """The player's own plan has a button to take off each job."""
    lines = []
    for index, row in enumerate(planning.rows):
        name, leader = planning.name(row), planning.situation.terms.astronaut(row.leader)
        crew = "; ".join([crew_words(planning.way(row)), *planning.tolls(row)])
        remove = press(".remove", ["take_off", index], "×", aria_label=f"Take off: {name}")
        lines.append(
            tag(
                "li",
                tag("i.pawn", row.leader + 1, role="img", aria_label=leader, title=leader),
                tag("span", name, " ", tag("small", crew)),
                remove if is_own else None,
            )
        )
    return tag("ul.placed-jobs", lines, aria_label=label)
