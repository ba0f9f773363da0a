"""A card in words, as it might be printed."""

from collections.abc import Iterator

from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, GROUPS, Consume, Match
from martians_sim.words import capitalised, counted, listed

_WORDS = {
    "explore.see": "see +{n}",
    "explore.keep": "keep +{n}",
    "develop.discount": "cost -{n}",
    "develop.draw": "draw {n} first",
    "develop.draw_after": "draw {n} after placing",
    "settle.discount": "cost -{n}",
    "settle.discount_for": "cost -{n} for {kind}",
    "settle.military": "military {n:+}",
    "settle.military_for": "military {n:+} against {kind}",
    "settle.military_against": "military {n:+} against {keyword}",
    "settle.draw_after": "draw {n} after placing",
    "settle.discard_for_military": "discard this for military +{n}",
    "settle.discard_for_free": "discard this to place a world for nothing",
    "settle.pay_for_military": "buy a military world at its defence less {n}",
    "trade.any": "+{n}",
    "trade.this": "+{n} for this world's good",
    "trade.novelty": "+{n} for novelty",
    "trade.rare": "+{n} for rare",
    "trade.genes": "+{n} for genes",
    "trade.alien": "+{n} for alien",
    "produce.fill": "a good on {n} windfall",
    "produce.draw": "draw {n}",
    "produce.draw_if_produced": "draw {n} if this world produced",
    "produce.per_good": "draw {n} per {kind} good",
    "produce.per_kind": "draw {n} per kind",
    "produce.per_world": "draw {n} per {kind} world",
    "produce.most": "draw {n} for the most {kind}",
}
_NOUNS = {
    None: "card",
    "development": "development",
    "world": "world",
    "civil": "civil world",
    "military": "military world",
}


def card_text(design: Design) -> str:
    facts = [design.summary, f"{design.vp} VP"]
    facts += [f"{design.production} production"] * bool(design.production)
    facts += [f"{design.windfall} windfall"] * bool(design.windfall)
    sentences = [", ".join([*facts, *design.keywords])]
    groups = {group: list(_powers(design, group)) for group in GROUPS}
    groups["scores"] = [_match(match) for match in design.scores]
    groups["scores"] += ["1 per 3 chips"] * design.scores_chips
    groups["scores"] += ["1 per point of military"] * design.scores_military
    sentences += [f"{group}: {'; '.join(words)}" for group, words in groups.items() if words]
    return " ".join(f"{capitalised(sentence)}." for sentence in sentences)


def _powers(design: Design, group: str) -> Iterator[str]:
    if group == "consume":
        yield from map(_consumer, design.consume)
        return
    for key, value in getattr(design, group).model_dump(exclude_defaults=True).items():
        if words := _WORDS.get(f"{group}.{key}"):
            for kind, n in value.items() if isinstance(value, dict) else [("", value)]:
                yield words.format(n=n, kind=kind, keyword=design.settle.against)


def _consumer(power: Consume) -> str:
    if power.draw:
        return f"draw {power.draw}"
    if power.discard:
        return f"up to {counted(power.discard, 'hand card')} for 1 VP each"
    if power.sell:
        return f"sell a good, {'with' if power.trade_powers else 'without'} trade powers"
    if power.all:
        return "all goods for 1 VP less than their number"
    kind = "different" if power.different else "" if power.kind == ANY else power.kind
    goods = counted(power.up_to or power.exactly or power.different, f"{kind} good".strip())
    pay = [f"{power.vp} VP"] * bool(power.vp) + [counted(power.cards, "card")] * bool(power.cards)
    deal = f"{goods} for {' and '.join(pay) or 'nothing'}"
    return f"up to {deal} each" if power.up_to > 1 else deal


def _match(match: Match) -> str:
    filters = match.model_dump(exclude={"vp"}, exclude_none=True)
    noun = filters.pop("card", None) or _NOUNS[filters.pop("type", None)]
    traits = [f"{value} {key}".removeprefix(f"{ANY} ") for key, value in filters.items()]
    return f"{match.vp} per {noun}" + (f" with {listed(traits)}" if traits else "")
