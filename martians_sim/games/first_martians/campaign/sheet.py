"""A campaign's sheet: its own page, the carry sheet, each mission's pages, and one appendix."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from martians_sim.games.first_martians.campaign import carry_sheet
from martians_sim.games.first_martians.campaign.carried import MAP
from martians_sim.games.first_martians.campaign.carry_words import CARRIED, CarryWords, condition
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.union import foreign_tiles
from martians_sim.games.first_martians.printouts import appendix, entry_tables, log_form
from martians_sim.games.first_martians.printouts.entry_tables import Arrival, EntryTables
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.printouts.sheet import MARGINS, own_pages
from martians_sim.games.first_martians.printouts.variants import Variant, Variants
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.protocol import Seating
from martians_sim.report import theme
from martians_sim.report.document import Document, on_few_pages, paged
from martians_sim.report.emphasis import italic, strong
from martians_sim.report.handout import banner, section
from martians_sim.report.layout import Block, new_page, stack
from martians_sim.report.prose import paragraph
from martians_sim.report.tables import Cell, Column, table
from martians_sim.words import capitalised, counted, listed

_FEW, _BRIEF = 6, 600
"""With no more missions than this, and characters in their stories, those fit on the first page."""


def sheet(
    campaign: Campaign,
    variant: str,
    seatings: Sequence[Seating[Campaign]],
    standards: Sequence[Mission | None],
    paper: str,
) -> Document:
    outline = Outline(campaign)
    missions = [
        EntryTables(mission, standard, _variants(mission, seatings), _arrival(outline, number))
        for number, (mission, standard) in enumerate(zip(campaign.missions, standards, strict=True))
    ]
    blocks = [on_few_pages([*_sections(outline, variant, seatings)], paper, MARGINS)]
    blocks += carry_sheet.pages(outline)
    for number, tables in enumerate(missions, 1):
        blocks += new_page(), *own_pages(tables, variant, paper, number)
    blocks += appendix.blocks(missions)
    blocks += log_form.blocks([each.variants for each in missions], is_campaign=True)
    return paged(blocks, campaign.name, variant, paper, MARGINS)


def _variants(mission: Mission, seatings: Sequence[Seating[Campaign]]) -> Variants:
    """Without the crews and difficulties at which the campaign lacks the mission."""
    own = [
        Seating(each.difficulty, each.seats, found)
        for each in seatings
        for found in (each.spec.missions if each.spec else [None])
        if not found or found.name == mission.name
    ]
    return Variants(mission, own)


def _arrival(outline: Outline, number: int) -> Arrival:
    """What `Series.known` gives, if no mission is skipped."""
    if not number:
        return Arrival()
    things = outline.changed_between.union(*outline.things[:number]) & outline.things[number]
    mission, words = outline.campaign.missions[number], CarryWords(outline)
    keys = {line.key.removeprefix(CARRIED) for line in words.lines_of(things)}
    earlier = outline.campaign.missions[:number] * (MAP in things)
    kinds = {kind: None for each in earlier for kind in each.sample_kinds}
    return Arrival(
        words.in_brief(things),
        keys | things,
        [*foreign_tiles(mission, earlier).values()],
        [kind for kind in kinds if kind not in mission.sample_kinds],
    )


def _sections(
    outline: Outline, variant: str, seatings: Sequence[Seating[Campaign]]
) -> Iterator[Block]:
    campaign, rules = outline.campaign, _rules(outline)
    facts = [counted(len(outline.names), "mission"), counted(campaign.astronauts, "astronaut")]
    yield banner(
        "First Martians · Campaign sheet",
        campaign.name,
        " · ".join(filter(None, [*facts, variant])),
    )
    yield paragraph(campaign.text, theme.Style(9.5, italic=True))
    note = "Play them in order, each with the cards that name it and those that name no mission."
    yield stack(section("Missions", note), _missions(outline))
    yield stack(section("Winning and losing"), paragraph(rules["Winning and losing"]))
    if "What is carried" in rules:
        yield stack(section("What is carried"), paragraph(rules["What is carried"]))
        yield from _steps("After a mission", [*_after(outline)])
        yield from _steps("Setting up the next", [*_before(outline)])
    if differences := [*_differences(outline, seatings)]:
        columns = [Column("With", 3), Column("Rule", 3, style=theme.STRONG), Column("Reads", 11)]
        yield stack(section("Other crews and difficulties"), table(columns, differences, padding=2))


def _steps(title: str, steps: Sequence[str]) -> Iterator[Block]:
    columns = [Column(share=1, style=theme.STRONG), Column(share=40)]
    if rows := [(f"{number}.", step) for number, step in enumerate(steps, 1)]:
        note = "These steps are assumed, and are those that were simulated."
        yield stack(section(title, note), table(columns, rows, padding=1.5, after=2))


def _when(outline: Outline, number: int) -> str:
    is_conditional = outline.campaign.stages[number].is_conditional
    return f"Only if {condition(outline, number)}." if is_conditional else "Always."


def _missions(outline: Outline) -> Block:
    missions, tries = outline.campaign.missions, outline.campaign.campaign.tries
    has_stories = len(missions) <= _FEW and sum(len(each.text) for each in missions) <= _BRIEF
    rows: list[Sequence[Cell]] = [
        (
            str(number + 1),
            [(each.name, theme.STRONG), (each.text * has_stories, theme.FLAVOUR)],
            str(each.sols),
            _when(outline, number),
            *["☐" * tries] * (tries > 1),
        )
        for number, each in enumerate(missions)
    ]
    shares = {"No.": 0.8, "Mission": 10, "Sols": 0.9, "Played": 6}
    shares |= {"Tries lost": max(2, tries / 3)} if tries > 1 else {}
    return table([Column(*each) for each in shares.items()], rows, padding=1.5, after=2)


def _assumed(rule: str, is_ours: bool = True) -> str:
    return " " + italic(f"Assumed ({rule}).") if is_ours else ""


def _rules(outline: Outline) -> dict[str, str]:
    """All that a campaign's own keys decide, by subject."""
    rules, tries = outline.campaign.campaign, outline.campaign.campaign.tries
    again = (
        f"You have {strong(f'{tries} tries')} at each. A new try starts from the same set-up and "
        "the same column of the carry sheet, with the decks shuffled. When the tries at a mission "
        "run out, the campaign is lost."
        if tries > 1
        else f"You have {strong('one try')} at each, so a lost mission loses the campaign."
    )
    found = {"Missions": f"{listed(outline.names)}."}
    found |= {f"Playing {name}": _when(outline, n) for n, name in enumerate(outline.names)}
    found["Winning and losing"] = (
        f"Win every mission that you play, with the same astronauts. {again}{_assumed('K5')}"
    )
    if len(outline.names) > 1:
        carried = CarryWords(outline).in_brief(outline.carried)
        found["What is carried"] = (
            f"{capitalised(carried)}. All else starts as each mission's sheet says"
            if carried
            else "Nothing. Each mission starts as its sheet says"
        ) + f", and the decks are shuffled.{_assumed('K4', rules.carry is None)}"
        found["Between missions"] = (
            f"{capitalised(PrintedTerms(outline.union).effects(rules.between)) or 'Nothing'}."
        )
    return found


def _after(outline: Outline) -> Iterator[str]:
    """As `Series.hand_on`, `Series.between` and `Series.due` do it."""
    if outline.carried:
        yield "End every temporary change. Consequences that were still to come are dropped."
    if outline.changed_between:
        yield " ".join(_between(outline))
    if CarryWords(outline).lines:
        yield "Fill in that mission's column of the carry sheet."
    if any(stage.is_conditional for stage in outline.campaign.stages):
        asks_seat = any("first player" in _when(outline, n) for n in range(len(outline.names)))
        yield (
            "Go on to the next mission whose condition holds, by the carry sheet. "
            + "The first player is astronaut 1. " * asks_seat
            + "What was done or found in any mission that you won counts. " * bool(outline.tested)
            + "Nothing happens for a mission that you skip."
        )


def _between(outline: Outline) -> Iterator[str]:
    union, changed = outline.union, outline.changed_between
    yield f"{strong('Between missions:')} {_rules(outline)['Between missions']}"
    yield "It changes only what is carried, and sets off no wound mark, death, fight or card."
    keys = {key for key, _ in outline.campaign.campaign.between.in_order()}
    if keys & {"wound", "tokens", "extra_pawns", *union.personal}:
        yield "“You” are astronaut 1."
    if not changed.isdisjoint(quantities.RESERVES):
        yield f"A reserve holds at most {union.rules.reserve_max}."
    if changed - outline.things[0]:
        yield "What no mission so far has had counts from 0."


def _before(outline: Outline) -> Iterator[str]:
    """As `rules/arrival.py` does it."""
    if not (carried := outline.carried):
        return
    kinds = {thing.rpartition(".")[2] for thing in carried}
    yield (
        "Set it up by its sheet, for your crew and difficulty. Then replace what it marks "
        f"{entry_tables.CARRIED} and lists there with your last column of the carry sheet, even "
        "where you have less. What that column has no value for starts as printed."
    )
    limits = ["Bring each value within the mission's range."]
    limits += ["Stress stops one short of a fight."] * ("stress" in carried)
    is_track = not carried.isdisjoint(quantities.TRACKS)
    limits += [f"A malfunction track stops at {hub.CARD_AT - 1}."] * is_track
    if kinds & {"greenhouses", "plants", "seedlings"}:
        limits.append("A farm with too few greenhouses loses its youngest seedlings, then plants.")
    yield " ".join(limits)
    if "wounds" in carried:
        yield (
            "Carried wounds pass no mark. If they would kill, the astronaut starts one wound from "
            f"death.{_assumed('K6')}"
        )
    base = ["A facility that the mission starts with stands. One that never stood is as printed."]
    base *= bool(outline.union.facilities)
    if kinds & {"broken", "oxygen_tiles", "energy_tiles"}:
        base.append("Leave off a broken part or a Shutdown tile that the mission has no place for.")
    if kinds & {"oxygen_tiles", "energy_tiles"}:
        base.append("Draw each carried Shutdown tile afresh, and lay it face down.")
    yield from [" ".join(base)] * bool(base)
    if MAP in carried and outline.union.map:
        yield "Lay the carried map as the mission's map page says. Keep the cards of its tiles."


def _differences(
    outline: Outline, seatings: Sequence[Seating[Campaign]]
) -> Iterator[Sequence[str]]:
    """The campaign's own rules, where another crew size or difficulty changes them."""
    own, playable = _rules(outline), [each for each in seatings if each.spec]
    first = [Seating(e.difficulty, e.seats, e.spec.missions[0]) for e in playable if e.spec]
    variants = Variants(outline.campaign.missions[0], first)
    cases = defaultdict[tuple[str, str], list[Variant]](list)
    for seating, variant in zip(playable, variants.playable, strict=True):
        for subject, words in _rules(Outline(seating.spec)).items() if seating.spec else ():
            if subject in own and words != own[subject]:
                cases[subject, words].append(variant)
    for (subject, words), some in cases.items():
        again = " Print this sheet again for them." * (subject in ("Missions", "What is carried"))
        yield capitalised(variants.where(some, variants.playable)), subject, words + again
