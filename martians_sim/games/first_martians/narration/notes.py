"""The replay's sentence for each `Note` that the rules write, with the numbers behind it."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from martians_sim.games.first_martians.narration.names import name_of
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.rules.codes import Note, Work
from martians_sim.games.first_martians.rules.sets import part_of
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.scenario.base import of_farm
from martians_sim.games.first_martians.scenario.entries import Choice, Event, EventOrCard
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.map import Tile
from martians_sim.games.first_martians.scenario.terms import COLOURS, YOU
from martians_sim.games.first_martians.view import slots
from martians_sim.words import capitalised, counted, listed

Sentence = TypeVar("Sentence", bound=Callable[..., str])

SENTENCES: dict[Note, Callable[..., str]] = {}
HEADINGS: set[Note] = set()
"""Notes that start a paragraph. Those after them are indented as their consequences."""

_STRUCK = "the astronaut"
_SUPPLY_PARTS = (hub.OXYGEN_FILTER, hub.ENERGY_CONNECTOR)  # by resource


def _sentence_for(note: Note, *, heading: bool = False) -> Callable[[Sentence], Sentence]:
    def enter(sentence: Sentence) -> Sentence:
        SENTENCES[note] = sentence
        HEADINGS.update([note] * heading)
        return sentence

    return enter


class Sentences:
    """A method for each note. It gets the note's four numbers, and sees the game after the step."""

    def __init__(self, lowered: Lowered, game: Game) -> None:
        self._lowered = lowered
        self._game = game
        self._terms = lowered.terms
        self._placings: dict[int, deque[tuple[int, int, int]]] = defaultdict(deque)

    def of(self, note: Note, figures: Sequence[int]) -> str:
        return SENTENCES[note](self, *figures)

    def _owned(self, number: int) -> tuple[str, str]:
        """A quantity's name and its owner. `markers.change` packs a seat into the number."""
        seat, number = divmod(number, quantities.COUNT)
        name, owner = self._lowered.quantity(number)
        seat = seat if owner is None else owner + 1
        return name, f"astronaut {seat}" if seat else YOU

    def _changed(self, number: int, amount: int) -> str:
        name, who = self._owned(number)
        return capitalised(self._terms.change(name, amount, who))

    def _entry(self, number: int, reason: str = "") -> str:
        label = self._lowered.labels[number]
        return f'"{label.name}"{f" ({reason})" if reason else ""}. {label.entry.text}'.strip()

    def _conditions(self, number: int) -> str:
        return self._terms.conditions(self._lowered.labels[number].entry, _STRUCK)

    def _is_broken(self, facility: int, kind: int) -> bool:
        return bool(self._game.broken.of_kind[kind] >> facility & 1)

    # Effects, in any phase

    @_sentence_for(Note.EFFECT_OF, heading=True)
    def _effect_of(self, entry: int, *_: int) -> str:
        """Shown only when another card has interrupted this one's effects."""
        label = self._lowered.labels[entry]
        is_unnamed = isinstance(label.entry, Choice) and not label.entry.name
        return "Back to the crew's choice." if is_unnamed else f'Back to "{label.name}".'

    @_sentence_for(Note.CHANGE)
    def _change(self, quantity: int, amount: int, before: int, after: int) -> str:
        bound = "" if after - before == amount else ", stopped by its bound"
        return f"{self._changed(quantity, amount)}: {before} -> {after}{bound}."

    @_sentence_for(Note.LASTING_BEGINS)
    def _lasting_begins(self, quantity: int, amount: int, last_sol: int, *_: int) -> str:
        return f"{self._changed(quantity, amount)} until the end of sol {last_sol}."

    @_sentence_for(Note.DROPPED)
    def _dropped(self, facility: int, is_unraised: int, *_: int) -> str:
        state, rule = ("not standing", "X2") if is_unraised else ("shut down", "P8")
        name = self._terms.facility(facility)
        return f"{name} is {state}, so an effect on it is dropped. [{rule}]"

    @_sentence_for(Note.RAISED)
    def _raised(self, facility: int, is_new: int, *_: int) -> str:
        base, name = self._lowered.base, self._terms.facility(facility)
        parts = (part.split(".") for part in self._lowered.mission.start.broken)
        kinds = listed(kind.replace("_", " ") for key, kind in parts if key == base.keys[facility])
        broken = f", with its {kinds} broken" * bool(kinds)
        return f"{name} now stands{broken}. [X2]" if is_new else f"{name} stands already."

    @_sentence_for(Note.WOUNDS)
    def _wounds(self, seat: int, amount: int, before: int, after: int) -> str:
        if before == after:
            return f"Astronaut {seat + 1} has no wound to heal."
        verb = "takes" if amount > 0 else "heals"
        return f"Astronaut {seat + 1} {verb} {counted(abs(amount), 'wound')}: {before} -> {after}."

    @_sentence_for(Note.WOUND_MARK)
    def _wound_mark(self, marks: int, seats: int, *_: int) -> str:
        mission = self._lowered.mission
        effects, result = mission.rules.on_wound_mark, ", so morale falls"
        where = f"at {listed(mission.rules.wound_marks, 'or')}"
        if is_own := mission.rules.has_own_mark_effects:
            brings = "which brings" if marks == 1 else "and each brings"
            result = f", {brings}: {self._terms.effects(effects) or 'nothing'}"
        if is_own or mission.roles:
            where = "; ".join(
                f"astronaut {seat + 1}'s are at {listed(track)}"
                for seat, track in enumerate(mission.wound_marks)
                if seats >> seat & 1
            )
        return f"Wounds reach {counted(marks, 'mark')} ({where}){result}. [H5]"

    @_sentence_for(Note.DEATH)
    def _death(self, seat: int, *_: int) -> str:
        return f"Astronaut {seat + 1} dies. [H4]"

    @_sentence_for(Note.FIGHT)
    def _fight(self, limit: int, *_: int) -> str:
        return f"Stress has reached {limit}: a fight, in which everyone takes a wound. [H6]"

    @_sentence_for(Note.FIGHT_ENDS)
    def _fight_ends(self, *_: int) -> str:
        return "The fight costs 1 morale, and stress returns to 0. [H6]"

    @_sentence_for(Note.BREAK)
    def _break(self, part: int, is_random: int, *_: int) -> str:
        return f"{self._terms.part(part)}{', picked at random,' * is_random} breaks."

    @_sentence_for(Note.REPAIR)
    def _repair(self, part: int, is_random: int, *_: int) -> str:
        return f"{self._terms.part(part)}{', picked at random,' * is_random} works again."

    @_sentence_for(Note.UNCHANGED_PART)
    def _unchanged_part(self, part: int, broken: int, *_: int) -> str:
        if part == hub.NONE:
            return f"There is no part to {'break' if broken else 'repair'}."
        return f"{self._terms.part(part)} is {'already' if broken else 'not'} broken."

    @_sentence_for(Note.TILE)
    def _tile(self, resource: int, facility: int, *_: int) -> str:
        return f"{self._terms.facility(facility)} gets an {hub.RESOURCES[resource]} tile. [P4]"

    @_sentence_for(Note.TILE_ALREADY)
    def _tile_already(self, resource: int, facility: int, *_: int) -> str:
        name = self._terms.facility(facility)
        return f"{name} already has an {hub.RESOURCES[resource]} tile. [P5]"

    # Cards

    @_sentence_for(Note.TRACK_FULL)
    def _track_full(self, block: int, *_: int) -> str:
        name = hub.BLOCKS[block]
        has_cards = any(card.copies for card in self._lowered.mission.decks.get(name, ()))
        no_card = "" if has_cards else " Its block has no cards."
        return f"The {name.title()} track is full, and returns to 0.{no_card} [H7]"

    @_sentence_for(Note.RESHUFFLE, heading=True)
    def _reshuffle(self, deck: int, *_: int) -> str:
        return f"The {self._lowered.decks[deck]} deck is reshuffled. [H7]"

    @_sentence_for(Note.CARD, heading=True)
    def _card(self, entry: int, deck: int, *_: int) -> str:
        return f"{capitalised(self._lowered.decks[deck])} card: {self._entry(entry)}"

    @_sentence_for(Note.CARD_DISCARDED)
    def _card_discarded(self, facilities: int, *_: int) -> str:
        names = listed(map(self._terms.facility, hub.names_in(facilities, self._lowered.base.keys)))
        if facilities & self._game.unraised:
            return f"It names the {names}, which is not running, and is discarded. [P8]"
        return f"It names the shut-down {names}, and is discarded. [P8]"

    @_sentence_for(Note.STRIKES)
    def _strikes(self, entry: int, seat: int, *_: int) -> str:
        whom = dict(self._lowered.labels[entry].entry)["seat"]
        if seat == hub.NOBODY:
            return f"Nobody is the {whom}, so it does nothing."
        how = f", as {self._terms.whom(whom)}" if whom in hub.SEAT_WORDS and whom != "each" else ""
        return "" if isinstance(whom, int) else f"It strikes {self._terms.astronaut(seat)}{how}."

    @_sentence_for(Note.CARD_IDLE)
    def _card_idle(self, entry: int, *_: int) -> str:
        return f"Its conditions ({self._conditions(entry)}) do not hold, so it does nothing."

    @_sentence_for(Note.CHOICE)
    def _choice(self, entry: int, *_: int) -> str:
        choice = self._lowered.labels[entry].entry
        assert isinstance(choice, Choice)
        return f"The crew chooses: {self._terms.choice(choice)}. {choice.text}".strip()

    @_sentence_for(Note.FOLLOW_UP_SET)
    def _follow_up_set(self, number: int, due: int, *_: int) -> str:
        entry = self._lowered.labels[number].entry
        assert isinstance(entry, EventOrCard)
        if not entry.later:
            return f"A response is open until the end of sol {due - 1}. [E2]"
        unless = ", unless the crew responds" if entry.response else ""
        unless += f", with a {100 * entry.later_chance:g}% chance" * (entry.later_chance < 1)
        return f"On sol {due}{unless}: {self._terms.effects(entry.later, entry.lasts)}. [E2]"

    # The Event and Morale phases

    @_sentence_for(Note.LASTING_ENDS, heading=True)
    def _lasting_ends(self, quantity: int, amount: int, *_: int) -> str:
        subject = self._terms.noun_phrase(*self._owned(quantity))
        return f"The lasting change of {amount:+} to {subject} ends. [E1]"

    @_sentence_for(Note.RANDOM_TRACK, heading=True)
    def _random_track(self, block: int, *_: int) -> str:
        return f"The track that rises at random is {hub.BLOCKS[block].title()}. [E1]"

    @_sentence_for(Note.EVENT, heading=True)
    def _event(self, number: int, *_: int) -> str:
        event = self._lowered.labels[number].entry
        assert isinstance(event, Event)
        if self._lowered.labels[number].kind == "each_sol":
            return f'The upgrade "{event.name}" works. [X9]'
        chance = event.chance or 1
        reasons = (
            f"set for sol {self._game.sol}" if event.sol else "",
            f"a {100 * chance:g}% chance" if chance < 1 else "",
            listed(self._terms.clauses(event, _STRUCK)),
        )
        return f"Event: {self._entry(number, '; '.join(filter(None, reasons)) or 'every sol')}"

    @_sentence_for(Note.FOLLOW_UP, heading=True)
    def _follow_up(self, entry: int, *_: int) -> str:
        return f'Time is up on "{self._lowered.labels[entry].name}". [E2]'

    @_sentence_for(Note.SPARED, heading=True)
    def _spared(self, entry: int, seat: int, *_: int) -> str:
        name = self._lowered.labels[entry].name
        whose = "" if seat == hub.NONE else f" for {self._terms.astronaut(seat)}"
        return f'Time is up on "{name}"{whose}, but by luck nothing comes of it. [E2]'

    @_sentence_for(Note.MORALE, heading=True)
    def _morale(self, seat: int, morale: int, unpaid: int, *_: int) -> str:
        tokens = counted(abs(morale), "token")
        does = f", and {'gains' if morale > 0 else 'owes'} {tokens}" if morale else ""
        short = f": {unpaid} short, at a wound each" if unpaid else ""
        return f"Morale is {morale}. Astronaut {seat + 1} is first player{does}{short}. [M1]"

    # The Production phase

    @_sentence_for(Note.OUTPUT, heading=True)
    def _output(self, resource: int, made: int, demand: int, *_: int) -> str:
        base, name = self._lowered.base, hub.RESOURCES[resource]
        users = (base.mask(base.users(resource)) & ~int(self._game.unraised)).bit_count()
        less = f" ({users} users, less {counted(users - demand, f'{name} tile')})"
        less *= demand < users
        balance = f"{demand - made} short" if made < demand else f"{made - demand} to spare"
        return f"{capitalised(name)}: output {made}, demand {demand}{less}, so {balance}. [P1-P7]"

    @_sentence_for(Note.PRODUCTIVITY)
    def _productivity(self, facility: int, gives: int, marker: int, lasting: int) -> str:
        broken = self._is_broken(facility, hub.HARDWARE)
        steps = [
            f"marker {marker}",
            *["-1 for broken hardware"] * broken,
            *[f"{lasting:+} from lasting changes"] * bool(lasting),
            *["stopped by its bound"] * (gives != marker - broken + lasting),
        ]
        return f"{self._terms.facility(facility)} gives {gives}: {', '.join(steps)}. [P2]"

    @_sentence_for(Note.NO_PRODUCTIVITY)
    def _no_productivity(self, facility: int, *_: int) -> str:
        return f"{self._terms.facility(facility)} is shut down, and gives 0. [P2]"

    @_sentence_for(Note.EXTRA_OUTPUT)
    def _extra_output(self, resource: int, amount: int, *_: int) -> str:
        return f"The mission's change to {hub.RESOURCES[resource]} output is {amount:+}."

    @_sentence_for(Note.STORED)
    def _stored(self, reserve: int, *_: int) -> str:
        rule = "P17" if reserve == quantities.FOOD else "P7"
        return f"Half of what is spare, rounded up, is stored. [{rule}]"

    @_sentence_for(Note.DRAWN)
    def _drawn(self, reserve: int, *_: int) -> str:
        rule = "P16" if reserve == quantities.FOOD else "P6"
        return f"The reserve makes up what it can. [{rule}]"

    @_sentence_for(Note.FARM_SHUT_DOWN, heading=True)
    def _farm_shut_down(self, farm: int, *_: int) -> str:
        name = self._terms.facility(farm)
        return f"The {name} is shut down: no growth, no wilting and no crop. [P15]"

    def _farm(self, seedlings: int, plants: int) -> str:
        where = f"seedlings on {listed(slots(seedlings))}" if seedlings else "no seedlings"
        return f"now {counted(plants, 'plant')}, {where}"

    def _broken_supplies(self, farm: int) -> str:
        kinds = (hub.PART_KINDS[kind] for kind in _SUPPLY_PARTS if self._is_broken(farm, kind))
        return f"its {listed(kinds).replace('_', ' ')} broken"

    @_sentence_for(Note.GROWTH, heading=True)
    def _growth(self, farm: int, seedlings: int, plants: int, ripe: int) -> str:
        ripens = ", and a seedling becomes a plant" if ripe else ""
        name = self._terms.facility(farm)
        return f"The {name} grows{ripens}: {self._farm(seedlings, plants)}. [P10]"

    @_sentence_for(Note.WILT, heading=True)
    def _wilt(self, farm: int, seedlings: int, plants: int, lost: int) -> str:
        withered = hub.GROWTH_SLOTS in slots(seedlings)
        harm = ["a seedling is lost"] * lost + ["a plant goes back to slot 6"] * withered
        what = listed([f"the {self._terms.facility(farm)} wilts", *harm])
        broken = self._broken_supplies(farm)
        return f"With {broken}, {what}: {self._farm(seedlings, plants)}. [P11]"

    @_sentence_for(Note.WILT_HALTED, heading=True)
    def _wilt_halted(self, farm: int, *_: int) -> str:
        name, broken = self._terms.facility(farm), self._broken_supplies(farm)
        return f"The {name} has {broken}. The crew pays to halt the wilting. [P12]"

    def _crops(self) -> list[str]:
        """What each running farm gives, where there are several."""
        base, game, numbers = self._lowered.base, self._game, self._lowered.numbers
        idle = hub.names_in(int(game.unraised | game.tiles[0] | game.tiles[1]), base.keys)
        return [
            f"{game.quantities[numbers[of_farm(farm, 'plants')]]} from the {base.title(farm)}"
            for farm in base.farms
            if len(base.farms) > 1 and farm not in idle
        ]

    @_sentence_for(Note.HARVEST, heading=True)
    def _harvest(self, crop: int, eaten: int, reserve: int, extra: int) -> str:
        missed = max(0, eaten - crop - reserve)
        terms = [*self._crops(), *[f"with the mission's {extra:+}"] * bool(extra)]
        change = f" ({', '.join(terms)})" if terms else ""
        hunger = (
            f", with {reserve} in reserve: {counted(missed, 'portion')} missed, at a wound each"
        )
        return f"Food: harvest {crop}{change}, need {eaten}{hunger if missed else ''}. [P16, P17]"

    @_sentence_for(Note.STRESS, heading=True)
    def _stress(self, astronauts: int, tiles: int, each: int, *_: int) -> str:
        for_tiles = f", and {tiles * each} for {counted(tiles, 'tile')}" if tiles else ""
        return f"Stress: {astronauts} for the crew{for_tiles}. [P18]"

    @_sentence_for(Note.GARAGE_PENALTY, heading=True)
    def _garage_penalty(self, garage: int, blocked: int, *_: int) -> str:
        result = "a wound" if blocked else "blank"
        name = self._terms.facility(garage)
        return f"{name} hardware is broken. The green wound die shows {result}. [P19]"

    @_sentence_for(Note.PENALTY, heading=True)
    def _penalty(self, facility: int, slot: int, *_: int) -> str:
        result = {
            hub.PROBE_BAY: "{} in {} is lost".format(*self._sample(slot)),
            hub.LAB: "stress rises",
            hub.WORKING_BAY: "it gets a token, so this sol's first Build needs one more pawn",
        }[hub.LIKES[self._lowered.base.rows[facility].like]]
        return f"{self._terms.facility(facility)} hardware is broken: {result}. [P19]"

    # Placing pawns

    @_sentence_for(Note.PAWNS, heading=True)
    def _pawns(self, pawns: int, machines: int, *_: int) -> str:
        if not machines:
            return f"The crew has {counted(pawns, 'pawn')}. [A1]"
        own = f"{pawns - machines} of its own, and {counted(machines, 'machine')}"
        return f"The crew has {counted(pawns, 'pawn')}: {own}. [A1, A5]"

    @_sentence_for(Note.OWN_PAWNS)
    def _own_pawns(self, seat: int, pawns: int, extra: int, *_: int) -> str:
        return (
            f"Astronaut {seat + 1} has {counted(pawns, 'pawn')}: their extra pawns are {extra:+}."
        )

    @_sentence_for(Note.JOB_TERMS)
    def _job_terms(self, action: int, distance: int, token: int, by_machine: int) -> str:
        """Save these for `_job_placed`. The plan's sort is stable, so a queue per action works."""
        self._placings[action].append((distance, token, by_machine))
        return ""

    @_sentence_for(Note.JOB_PLACED, heading=True)
    def _job_placed(self, number: int, rover_pawns: int, *_: int) -> str:
        job = self._game.jobs[number]
        distance, token, by_machine = self._placings[job.action].popleft()
        usual = self._lowered.options[job.action].task.pawns
        bays = hub.names_in(int(self._game.bay_tokens), self._lowered.base.keys)
        bay = self._terms.facility(bays[0] if bays else hub.WORKING_BAY)
        changes = {
            "for distance": distance,
            "from the mission's change": job.price - usual - distance - token,
            f"for the {bay}'s token": token,
        }
        steps = "".join(f", {amount:+} {why}" for why, amount in changes.items() if amount)
        price = f"price {job.price}: {usual}{steps}" if steps else f"price {job.price}"
        rover = f" and {hub.ROVERS[job.rover]}, which counts as {rover_pawns}" if job.rover else ""
        rover += " and a skill's pawn" * int(job.skill != hub.NONE)
        leader = f"{self._terms.astronaut(job.leader)}{' through a machine' * by_machine}"
        crew = f"{counted(int(job.pawns), 'pawn')}{rover}, led by {leader}"
        return f"Placed on {name_of(self._lowered, job)}{self._for_whom(job)}: {crew} ({price})."

    def _for_whom(self, job: Job) -> str:
        """Several astronauts may each have a response open to one card."""
        if self._lowered.options[job.action].work != Work.RESPOND:
            return ""
        follow_up = self._game.follow_ups[job.target]
        whom = dict(self._lowered.labels[follow_up.entry].entry)["seat"]
        return f" for astronaut {follow_up.seat + 1}" * (whom in hub.SEAT_WORDS)

    @_sentence_for(Note.SKILL, heading=True)
    @_sentence_for(Note.JOB_SKILL)
    def _skill(self, entry: int, *_: int) -> str:
        role = dict(self._lowered.labels[entry].entry)["seat"]
        return f"The {role} uses the skill {self._entry(entry)} [X7]"

    @_sentence_for(Note.HOSTED)
    def _hosted(self, host: int, usual: int, *_: int) -> str:
        here, there = map(self._terms.facility, (host, usual))
        return f"It is done in the {here}, in place of the {there}. [X4]"

    @_sentence_for(Note.FEE)
    def _fee(self, facility: int, resource: int, *_: int) -> str:
        part = self._terms.part(part_of(facility, _SUPPLY_PARTS[resource]))
        name = hub.RESOURCES[resource]
        return f"{part} is broken, so the action takes 1 {name}, even if it fails. [A6]"

    @_sentence_for(Note.SET_ASIDE)
    def _set_aside(self, *_: int) -> str:
        return "Its cost is set aside. [A1]"

    @_sentence_for(Note.IDLE_PAWNS, heading=True)
    def _idle_pawns(self, pawns: int, jobs: int, *_: int) -> str:
        if not jobs:
            return "No pawn is placed."
        return f"{counted(pawns, 'pawn stays', 'pawns stay')} idle."

    # Resolving jobs

    @_sentence_for(Note.JOB, heading=True)
    def _job(self, number: int, *_: int) -> str:
        job = self._game.jobs[number]
        option = self._lowered.options[job.action]
        upgrades = listed(f'"{name}"' for name in option.upgrades)
        who = f"by astronaut {job.leader + 1}" + f", with {upgrades}" * bool(upgrades)
        return f"{name_of(self._lowered, job)}, {who}. {option.task.text}".strip()

    @_sentence_for(Note.JOB_CANCELLED)
    def _job_cancelled(self, facility: int, *_: int) -> str:
        if facility == hub.NONE:
            return "It is called off: what it was to work on has gone, or is shut down. [A1]"
        name = self._terms.facility(facility)
        return f"It is called off: the {name} has been shut down. [A1, P8]"

    @_sentence_for(Note.DICE)
    def _dice(self, colour: int, showing: int, *_: int) -> str:
        success, wound, adventure = (showing >> die & 1 for die in range(3))
        faces = [
            "success" if success else "failure",
            *["wound"] * wound,
            *["adventure"] * adventure,
        ]
        return f"{COLOURS[colour]} dice: {', '.join(faces)}. [A2, A3]"

    @_sentence_for(Note.SUCCESS_DIE)
    def _success_die(self, colour: int, success: int, *_: int) -> str:
        result = "success" if success else "failure"
        return f"Broken hardware forces the {COLOURS[colour].lower()} success die: {result}. [A7]"

    @_sentence_for(Note.REROLL)
    def _reroll(self, die: int, shows: int, *_: int) -> str:
        name = hub.DIE_NAMES[die]
        face = name if shows else "failure" if die == hub.SUCCESS_DIE else "blank"
        return f"The {name} die is rolled again: {face}."

    @_sentence_for(Note.NO_ROLL)
    def _no_roll(self, pawns: int, price: int, *_: int) -> str:
        return f"With {pawns} against a price of {price}, it succeeds with no roll. [A2]"

    @_sentence_for(Note.FAILURE)
    def _failure(self, *_: int) -> str:
        return f"A failure gives the leader {hub.FAILURE_TOKENS} morale tokens. [A3]"

    @_sentence_for(Note.REFUND)
    def _refund(self, *_: int) -> str:
        return "The cost that was set aside comes back. [A1]"

    @_sentence_for(Note.AVERTED)
    def _averted(self, entry: int, *_: int) -> str:
        has_threat = getattr(self._lowered.labels[entry].entry, "later", None)
        return "The card's consequence is averted. [E2]" if has_threat else ""

    @_sentence_for(Note.CARGO)
    def _cargo(self, slot: int, cargo: int, *_: int) -> str:
        sample, space = self._sample(slot)
        return f"{capitalised(sample)} comes in from {space}: {cargo} in cargo."

    def _sample(self, slot: int) -> tuple[str, str]:
        kind, space = divmod(slot, limits.SPACES)
        return self._terms.sample(kind), self._terms.space(space)

    @_sentence_for(Note.TERRAIN)
    def _terrain(self, entry: int, space: int, seat: int, *_: int) -> str:
        name, where = self._lowered.labels[entry].name, self._terms.space(space)
        return f'Astronaut {seat + 1} comes to "{name}", on {where}. [R5]'

    @_sentence_for(Note.TILE_LAID)
    def _tile_laid(self, entry: int, space: int, *_: int) -> str:
        tile, where = self._lowered.labels[entry].entry, self._terms.space(space)
        if not isinstance(tile, Tile):
            return f"{where} is blank. [R8]"
        return f"{where} is {self._entry(entry, '; '.join(self._terms.terrain(tile)))} [R8]"

    @_sentence_for(Note.ROUGH_GROUND, heading=True)
    def _rough_ground(self, rover: int, shows: int, *_: int) -> str:
        face = "a wound" if shows else "blank"
        return f"{hub.ROVERS[rover]} met rough ground. The green wound die shows {face}. [R6]"

    @_sentence_for(Note.BLOCKED)
    def _blocked(self, rover: int, tokens: int, *_: int) -> str:
        return f"{hub.ROVERS[rover]} now has {counted(tokens, 'Blocked token')}. [A4]"

    @_sentence_for(Note.PLANTED)
    def _planted(self, *_: int) -> str:
        return "A seedling enters slot 1. [A8]"

    @_sentence_for(Note.UNBLOCKED)
    def _unblocked(self, rover: int, tokens: int, *_: int) -> str:
        return f"{hub.ROVERS[rover]} has {counted(tokens, 'Blocked token')} left. [A4]"

    @_sentence_for(Note.TILE_TURNED, heading=True)
    def _tile_turned(self, place: int, front: int, seat: int, *_: int) -> str:
        tile = self._terms.tile(place)
        return f"Astronaut {seat + 1} turns over the {tile}: {self._entry(front)} [A9]"

    def _tile_cost(self, front: int) -> str:
        return self._terms.cost(getattr(self._lowered.labels[front].entry, "cost", {}))

    @_sentence_for(Note.TILE_DISCARDED, heading=True)
    def _tile_discarded(self, place: int, made: int, demand: int, front: int) -> str:
        paid = f", for the {cost} on its front" if (cost := self._tile_cost(front)) else ""
        tile = self._terms.tile(place)
        return f"Output {made} covers {demand + 1} users: the {tile} goes{paid}. [A9]"

    @_sentence_for(Note.TILE_UNCOVERED, heading=True)
    def _tile_uncovered(self, place: int, made: int, demand: int, *_: int) -> str:
        tile = self._terms.tile(place)
        return f"Output {made} cannot cover {demand + 1} users: the {tile} stays. [A9]"

    @_sentence_for(Note.TILE_UNPAID, heading=True)
    def _tile_unpaid(self, place: int, front: int, *_: int) -> str:
        tile = self._terms.tile(place)
        return f"The crew cannot pay {self._tile_cost(front)}: the {tile} stays. [A9]"

    # The Malfunction phase and Clean-up

    @_sentence_for(Note.MALFUNCTION, heading=True)
    def _malfunction(self, block: int, roll: int, cpus: int, *_: int) -> str:
        plus = f", plus {counted(cpus, 'broken cpu')}" if cpus else ""
        return f"{hub.BLOCKS[block].title()} Block: the die shows {roll}{plus}. [F1]"

    @_sentence_for(Note.BAY_TOKEN, heading=True)
    def _bay_token(self, bays: int, staying: int, *_: int) -> str:
        keys = self._lowered.base.keys
        return " ".join(
            f"The {name} is shut down, so its token stays. [C1]"
            if staying >> keys.index(key) & 1
            else f"The {name}'s token expires. [C1]"
            for key in hub.names_in(bays, keys)
            for name in [self._terms.facility(key)]
        )

    @_sentence_for(Note.UNLOADED, heading=True)
    def _unloaded(self, *_: int) -> str:
        return "The cargo is unloaded. [C1]"

    @_sentence_for(Note.OBJECTIVE_MET, heading=True)
    def _objective_met(self, entry: int, *_: int) -> str:
        return f"Objective met: {self._entry(entry, self._conditions(entry))}"

    @_sentence_for(Note.OBJECTIVE_LAPSED, heading=True)
    def _objective_lapsed(self, entry: int, *_: int) -> str:
        name = self._lowered.labels[entry].name
        return f'Objective no longer met: "{name}" ({self._conditions(entry)}).'

    @_sentence_for(Note.OBJECTIVE_MISSED, heading=True)
    def _objective_missed(self, entry: int, *_: int) -> str:
        name, goal = self._lowered.labels[entry].name, self._lowered.labels[entry].entry
        routes = self._lowered.mission.routes.items()
        closed = "".join(f' The route "{key}" is closed.' for key, own in routes if goal in own)
        return f'Objective missed: "{name}" ({self._conditions(entry)}) was due this sol.{closed}'

    @_sentence_for(Note.LOSS, heading=True)
    def _loss(self, entry: int, *_: int) -> str:
        return f"A loss holds: {self._entry(entry, self._conditions(entry))}"

    @_sentence_for(Note.OVER_THRESHOLD, heading=True)
    def _over_threshold(self, broken: int, threshold: int, *_: int) -> str:
        return f"No win, with {counted(broken, 'broken part')} and a threshold of {threshold}. [C2]"

    @_sentence_for(Note.ROUTE, heading=True)
    def _route(self, route: int, *_: int) -> str:
        routes = [*self._lowered.mission.routes]
        return f'The route "{routes[route]}" is complete. [C2]' if routes else ""
