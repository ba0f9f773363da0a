"""The sentence for each note that the rules write. A method is named after its `Note`."""

from martians_sim.games.first_martians.narration import terms
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.codes import Note, Work
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.scenario.entries import Choice, Happening
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.games.first_martians.view import slots
from martians_sim.words import capitalised, counted, listed

# These begin something, and the notes after them are indented as its consequences.
HEADINGS = frozenset(
    {
        Note.LASTING_ENDS,
        Note.RANDOM_TRACK,
        Note.EVENT,
        Note.FOLLOW_UP,
        Note.CARD,
        Note.RESHUFFLE,
        Note.MORALE,
        Note.OUTPUT,
        Note.FARM_SHUT_DOWN,
        Note.GROWTH,
        Note.WILT,
        Note.WILT_HALTED,
        Note.HARVEST,
        Note.STRESS,
        Note.GARAGE_PENALTY,
        Note.PENALTY,
        Note.JOB_PLACED,
        Note.JOB,
        Note.TILE_TURNED,
        Note.TILE_DISCARDED,
        Note.TILE_UNCOVERED,
        Note.TILE_UNPAID,
        Note.MALFUNCTION,
        Note.OBJECTIVE_MET,
        Note.OBJECTIVE_LAPSED,
        Note.OBJECTIVE_MISSED,
    }
)
_COLOURS = ("Green", "Grey", "Blue", "Brown")


def job_name(lowered: Lowered, action: int, target: int, donor: int) -> str:
    """`Build: repair Lab cpu`."""
    option = lowered.options[action]
    if option.work == Work.REPAIR:
        return f"Build: repair {terms.part(target)}"
    if option.work == Work.STRIP:
        stripped = "another facility" if donor == hub.NONE else terms.facility(donor // 4)
        return f"Build: repair {terms.part(target)}, stripping {stripped}"
    if option.work == Work.RESTART:
        return f"Restart: {terms.tile(target)}"
    return action_name(option)


def action_name(option: Option) -> str:
    """`Unwind: stress`."""
    if option.work == Work.RESPOND:
        return f'Respond to "{option.name}"'
    if option.work == Work.UNBLOCK:
        return "Build: unblock Froggy"
    name = option.name.title() if option.name == option.type else option.name
    return f"{name}: {terms.quantity(option.option)}" if option.option else name


def name_of(lowered: Lowered, job: Job) -> str:
    return job_name(lowered, job.action, job.target, job.donor)


def choice_name(choice: Choice) -> str:
    words = terms.bargain(choice) or "do nothing"
    return f"{choice.name} ({words})" if choice.name else words


class Sentences:
    def __init__(self, lowered: Lowered, game: Game) -> None:
        self._lowered = lowered
        self._game = game
        self._quantities = {number: name for name, number in lowered.numbers.items()}

    def of(self, note: Note, figures: list[int]) -> str:
        method = getattr(self, f"_{note.name.lower()}")
        return str(method(*figures[: method.__code__.co_argcount - 1]))

    def _quantity(self, number: int) -> str:
        seat, number = divmod(number, quantities.COUNT)
        words = terms.quantity(self._quantities[number])
        return f"Astronaut {seat}'s {words}" if seat else capitalised(words)

    def _entry(self, number: int) -> str:
        label = self._lowered.labels[number]
        return f'"{label.name}".' + (f" {label.entry.text}" if label.entry.text else "")

    def _change(self, quantity: int, amount: int, before: int, after: int) -> str:
        bound = "" if after - before == amount else ", stopped by its bound"
        return f"{self._quantity(quantity)} {amount:+}: {before} -> {after}{bound}."

    def _lasting_begins(self, quantity: int, amount: int, last_sol: int) -> str:
        return f"{self._quantity(quantity)} is {amount:+} until the end of sol {last_sol}."

    def _lasting_ends(self, quantity: int, amount: int) -> str:
        return f"{self._quantity(quantity)}: the lasting {amount:+} ends. [E1]"

    def _dropped(self, facility: int) -> str:
        return f"{terms.facility(facility)} is shut down, so an effect on it is dropped. [P8]"

    def _wounds(self, seat: int, amount: int, before: int, after: int) -> str:
        if before == after:
            return f"Astronaut {seat + 1} has no wound to heal."
        verb = "takes" if amount > 0 else "heals"
        return f"Astronaut {seat + 1} {verb} {counted(abs(amount), 'wound')}: {before} -> {after}."

    def _wound_mark(self, marks: int) -> str:
        return f"Wounds reach {counted(marks, 'mark')}, so morale falls. [H5]"

    def _death(self, seat: int) -> str:
        return f"Astronaut {seat + 1} dies. [H4]"

    def _fight(self, limit: int) -> str:
        return f"Stress has reached {limit}: a fight. [H6]"

    def _break(self, part: int) -> str:
        return f"{terms.part(part)} breaks."

    def _repair(self, part: int) -> str:
        return f"{terms.part(part)} works again."

    def _unchanged_part(self, part: int, broken: int) -> str:
        if part == hub.NONE:
            return f"There is no part to {'break' if broken else 'repair'}."
        return f"{terms.part(part)} is {'already' if broken else 'not'} broken."

    def _tile(self, resource: int, facility: int) -> str:
        return f"{terms.facility(facility)} gets an {hub.RESOURCES[resource]} tile. [P4]"

    def _track_full(self, block: int) -> str:
        return f"The {hub.BLOCKS[block].title()} track is full, and returns to 0. [H7]"

    def _reshuffle(self, deck: int) -> str:
        return f"The {self._lowered.decks[deck]} deck is reshuffled. [H7]"

    def _card(self, entry: int, deck: int) -> str:
        return f"{capitalised(self._lowered.decks[deck])} card: {self._entry(entry)}"

    def _card_discarded(self, facilities: int) -> str:
        names = listed(map(terms.facility, hub.names_in(facilities, hub.FACILITIES)))
        return f"It names the shut-down {names}, and is discarded. [P8]"

    def _card_idle(self) -> str:
        return "Its conditions do not hold, so it does nothing."

    def _choice(self, entry: int) -> str:
        choice = self._lowered.labels[entry].entry
        assert isinstance(choice, Choice)
        return f"The crew chooses: {choice_name(choice)}. {choice.text}".strip()

    def _random_track(self, block: int) -> str:
        return f"The track that rises at random is {hub.BLOCKS[block].title()}. [E1]"

    def _event(self, entry: int) -> str:
        return f"Event: {self._entry(entry)}"

    def _follow_up_set(self, number: int, due: int) -> str:
        entry = self._lowered.labels[number].entry
        assert isinstance(entry, Happening)
        if not entry.later:
            return f"A response is open until the end of sol {due - 1}. [E2]"
        unless = ", unless the crew responds" if entry.response else ""
        return f"On sol {due}{unless}: {terms.effects(entry.later, entry.lasts)}. [E2]"

    def _follow_up(self, entry: int) -> str:
        return f'Time is up on "{self._lowered.labels[entry].name}". [E2]'

    def _morale(self, seat: int, morale: int, unpaid: int) -> str:
        short = f", and is {counted(unpaid, 'token')} short" if unpaid else ""
        return f"Morale is {morale}. Astronaut {seat + 1} is first player{short}. [M1]"

    def _output(self, resource: int, made: int, demand: int) -> str:
        name = capitalised(hub.RESOURCES[resource])
        balance = f"{demand - made} short" if made < demand else f"{made - demand} to spare"
        return f"{name}: output {made}, demand {demand}, so {balance}. [P1-P7]"

    def _farm_shut_down(self) -> str:
        return "The Farm is shut down: no growth, no wilting and no crop. [P15]"

    def _farm(self, seedlings: int, plants: int) -> str:
        where = f"seedlings on {listed(slots(seedlings))}" if seedlings else "no seedlings"
        return f"now {counted(plants, 'plant')}, {where}"

    def _growth(self, seedlings: int, plants: int, ripe: int) -> str:
        ripens = ", and a seedling becomes a plant" if ripe else ""
        return f"The Farm grows{ripens}: {self._farm(seedlings, plants)}. [P10]"

    def _wilt(self, seedlings: int, plants: int, lost: int, withered: int) -> str:
        harm = ["a seedling is lost"] * lost + ["a plant goes back to slot 6"] * withered
        what = listed(["The Farm wilts", *harm])
        return f"{what}: {self._farm(seedlings, plants)}. [P11]"

    def _wilt_halted(self) -> str:
        return "The crew pays to halt the wilting. [P12]"

    def _harvest(self, crop: int, eaten: int, reserve: int) -> str:
        missed = max(0, eaten - crop - reserve)
        hunger = f", with {reserve} in reserve: {counted(missed, 'portion')} missed"
        return f"Food: harvest {crop}, need {eaten}{hunger if missed else ''}. [P16, P17]"

    def _stress(self, astronauts: int, tiles: int, each: int) -> str:
        for_tiles = f", and {tiles * each} for {counted(tiles, 'tile')}" if tiles else ""
        return f"Stress: {astronauts} for the crew{for_tiles}. [P18]"

    def _garage_penalty(self, blocked: int, tokens: int) -> str:
        result = (
            f"a wound, so Froggy has {counted(tokens, 'Blocked token')}" if blocked else "blank"
        )
        return f"Garage Hall hardware is broken. The green wound die shows {result}. [P19]"

    def _penalty(self, facility: int, ring: int) -> str:
        result = {
            hub.PROBE_BAY: f"a sample in ring {ring + 1} is lost",
            hub.LAB: "stress rises",
            hub.WORKING_BAY: "this sol's first Build needs one more pawn",
        }[facility]
        return f"{terms.facility(facility)} hardware is broken: {result}. [P19]"

    def _job_placed(self, number: int) -> str:
        job = self._game.jobs[number]
        rover = f" and {hub.ROVERS[job.rover]}" if job.rover else ""
        crew = f"{counted(int(job.pawns), 'pawn')}{rover}, led by astronaut {job.leader + 1}"
        return f"Placed on {name_of(self._lowered, job)}: {crew} (price {job.price})."

    def _job(self, number: int) -> str:
        job = self._game.jobs[number]
        text = self._lowered.options[job.action].task.text
        return f"{name_of(self._lowered, job)}, by astronaut {job.leader + 1}. {text}".strip()

    def _job_cancelled(self) -> str:
        return "It is no longer possible, and what was set aside returns."

    def _dice(self, colour: int, success: int, wound: int, adventure: int) -> str:
        faces = [
            "success" if success else "failure",
            *["wound"] * wound,
            *["adventure"] * adventure,
        ]
        return f"{_COLOURS[colour]} dice: {', '.join(faces)}. [A2, A3]"

    def _success_die(self, colour: int, success: int) -> str:
        result = "success" if success else "failure"
        return f"Broken hardware forces the {_COLOURS[colour].lower()} success die: {result}. [A7]"

    def _cargo(self, ring: int, cargo: int) -> str:
        return f"A sample comes in from ring {ring + 1}: {cargo} in cargo."

    def _planted(self) -> str:
        return "A seedling enters slot 1. [A8]"

    def _unblocked(self, tokens: int) -> str:
        return f"Froggy has {counted(tokens, 'Blocked token')} left. [A4]"

    def _tile_turned(self, place: int, front: int, seat: int) -> str:
        return f"Astronaut {seat + 1} turns over the {terms.tile(place)}: {self._entry(front)} [A9]"

    def _tile_discarded(self, place: int, made: int, demand: int) -> str:
        return f"Output {made} covers {demand + 1} users: the {terms.tile(place)} goes. [A9]"

    def _tile_uncovered(self, place: int, made: int, demand: int) -> str:
        return f"Output {made} cannot cover {demand + 1} users: the {terms.tile(place)} stays. [A9]"

    def _tile_unpaid(self, place: int, front: int) -> str:
        cost = terms.cost(getattr(self._lowered.labels[front].entry, "cost", {}))
        return f"The crew cannot pay {cost}: the {terms.tile(place)} stays. [A9]"

    def _malfunction(self, block: int, roll: int, cpus: int) -> str:
        plus = f", plus {counted(cpus, 'broken cpu')}" if cpus else ""
        return f"{hub.BLOCKS[block].title()} Block: the die shows {roll}{plus}. [F1]"

    def _objective_met(self, entry: int) -> str:
        return f"Objective met: {self._entry(entry)}"

    def _objective_lapsed(self, entry: int) -> str:
        return f'Objective no longer met: "{self._lowered.labels[entry].name}".'

    def _objective_missed(self, entry: int) -> str:
        return f'Objective missed: "{self._lowered.labels[entry].name}".'
