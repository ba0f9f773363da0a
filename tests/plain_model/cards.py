"""Effects, and the cards, tiles and skills that carry them."""

from collections import Counter
from dataclasses import dataclass

from tests.plain_model.board import UNBOUNDED, Board
from tests.plain_model.hub import BLOCKS, EXTRAS, TRACKS, flat, listed


class GameOverError(Exception):
    def __init__(self, outcome, cause=None, failure=None, route=None):
        self.ending = outcome, cause, failure, route


@dataclass
class Tile:
    front: dict
    copy: tuple | None  # None for a blank
    is_face_up: bool = False


@dataclass(eq=False)
class FollowUp:
    due: int
    deck: str  # or "events"
    entry: dict
    seat: int


class Table(Board):
    """The board, with its decks and the crew that plays it."""

    def __init__(self, scenario, luck, crew):
        super().__init__(scenario, luck)
        self.crew = crew
        self.decks = {
            deck: {card["name"]: card for card in cards}
            for deck, cards in scenario.get("decks", {}).items()
        }
        self.piles, self.shuffles = {}, {}
        self.follow_ups = []
        self.set_off = 0  # this sol's cards and wound marks, on which a random seat's luck depends
        self.skills = [skill for skill in scenario.get("skills", []) if skill["role"] in self.roles]
        self.skills_used, self.skill_uses = set(), Counter()
        for resource in self.tiles:
            keys = scenario.get("start", {}).get(f"{resource}_tiles", [])
            self.shut_down(resource, self.in_board_order(keys))

    # Harm. Whatever wounds returns the seats that reached a mark, for `suffer` when it is time.

    def wound(self, seats, amount, cause):
        before = list(self.wounds)
        for seat in seats:
            self.wounds[seat] = max(0, min(self.fatal[seat], self.wounds[seat] + amount))
        if any(self.wounds[seat] == self.fatal[seat] for seat in seats):  # H4
            raise GameOverError("dead", cause)
        marked = [  # H5
            seat
            for seat in seats
            for mark in self.marks[seat]
            if before[seat] < mark <= self.wounds[seat]
        ]
        self.add("morale", len(marked) * self.rules["on_wound_mark"].get("morale", 0))
        if not any(self.mark_effects().values()):
            return []
        self.set_off += len(marked)
        return marked

    def mark_effects(self):
        return self.rules["on_wound_mark"] | {"morale": 0}

    def suffer(self, marked):
        for seat in sorted(marked):
            self.note("wound mark")
            self.apply(self.mark_effects(), seat)

    def add_stress(self, amount):
        self.add("stress", amount)
        if self.hub["stress"] < self.rules["fight_at"]:
            return []
        marked = self.wound(self.seats, 1, "fight")  # H6
        self.add("morale", -1)
        self.hub["stress"] = 0
        return marked

    def raise_track(self, block, amount):
        self.add(f"{block}_track", amount)
        if self.hub[f"{block}_track"] >= 5:  # H7
            self.hub[f"{block}_track"] = 0
            self.draw(block, self.first_player, "event")

    # Decks and tiles

    def copies(self, deck):
        cards = self.decks.get(deck, {})
        return [(name, n) for name in cards for n in range(cards[name].get("copies", 1))]

    def shuffle(self, deck, copies):
        self.piles[deck] = self.luck.shuffled(deck, copies, self.shuffles.get(deck, 0))
        self.shuffles[deck] = self.shuffles.get(deck, 0) + 1

    def draw(self, deck, seat, cause):
        if not self.piles.get(deck):
            self.shuffle(deck, self.copies(deck))
        if not self.piles[deck]:
            return
        card = self.decks[deck][self.piles[deck].pop(0)[0]]
        self.set_off += 1
        if deck in BLOCKS and self.is_discarded(card):
            self.note("card discarded")
        else:
            self.strike(deck, card, seat, cause)

    def is_discarded(self, card):  # P8
        chosen = [choice.get("effects", {}) for choice in card.get("choices", [])]
        stopped, raised = set(), listed(card.get("effects", {}).get("raise", []))
        for effects in [card.get("effects", {}), card.get("later", {}), *chosen]:
            named = [name for name in self.markers if effects.get(name)]
            named += [name for name in self.markers if name in effects.get("set", {})]
            for verb in ["break", "repair", "shut_down_oxygen", "shut_down_energy"]:
                named += [name for name in listed(effects.get(verb, [])) if name != "random"]
            keys = {name.split(".")[0] for name in named if not self.running(name)}
            stopped |= {key for key in keys if self.stands(key) or key not in raised}  # X2
        return bool(stopped)

    def shut_down(self, resource, keys):
        deck = f"{resource}_tiles"
        for key in keys:
            if key in self.users(resource):
                if deck not in self.piles:
                    self.shuffle(deck, self.copies(deck))
                copy = self.piles[deck].pop(0) if self.piles[deck] else None
                self.tiles[resource][key] = Tile(self.decks[deck][copy[0]] if copy else {}, copy)

    def lift_tile(self, resource, key):
        if copy := self.tiles[resource].pop(key).copy:
            self.shuffle(f"{resource}_tiles", [*self.piles[f"{resource}_tiles"], copy])

    # Events and cards

    def struck(self, deck, entry, usual):
        """The seats that an event or a card is judged for."""
        word = entry.get("seat")
        if word is None:
            return [usual]
        if word == "each":
            return self.seats
        if word == "random":
            turn = 0 if deck == "events" else self.set_off
            return [self.luck.seat(deck, entry["name"], self.sol, turn, len(self.seats))]
        if word in ("most_wounded", "least_wounded"):
            return [self.wounds.index((max if word == "most_wounded" else min)(self.wounds))]
        return [seat for seat in self.seats if seat == self.seat_named(word)]

    def strike(self, deck, card, usual, cause):
        for seat in self.struck(deck, card, usual):
            if self.holds(card, seat):
                self.resolve(deck, card, seat, cause)

    def resolve(self, deck, entry, seat, cause):
        self.note(f"seat {entry.get('seat')}", isinstance(entry.get("seat"), str))
        if "later" in entry or "response" in entry:
            self.follow_ups.append(FollowUp(self.sol + entry.get("delay", 3), deck, entry, seat))
        self.done.add(entry.get("name"))
        self.apply(entry.get("effects", {}), seat, entry.get("lasts"), cause)
        self.offer_choices(entry.get("name"), entry, seat, cause)

    def offer_choices(self, name, entry, seat, cause):
        choices = dict(enumerate(entry.get("choices", []), 1))
        if on_offer := [number for number in choices if self.is_open(choices[number], seat)]:
            choice = choices[self.crew.choose(self, name, on_offer)]
            self.pay(choice.get("cost", {}), seat)
            lasts = choice.get("lasts", entry.get("lasts"))
            self.apply(choice.get("effects", {}), seat, lasts, cause)

    def is_open(self, entry, seat):
        return self.holds(entry, seat) and self.can_pay(entry.get("cost", {}), seat)

    def apply(self, effects, seat, lasts=None, cause="event"):
        effects = flat(effects)
        for key in listed(effects.get("raise", [])):
            self.note("raise", not self.stands(key))
            self.facilities[key].standing = True
        self.set_levels(flat(effects.get("set", {})), seat, lasts, cause)
        # Greenhouses make room for plants, and a region for its samples.
        for name in sorted(effects, key=lambda n: not n.endswith(("greenhouses", "explored"))):
            if name in [*self.hub, *self.personal, "map_samples"] and name not in [
                "stress",
                *TRACKS,
            ]:
                self.change(name, effects[name], seat, lasts)
        for verb in ["break", "repair"]:
            for part in listed(effects.get(verb, [])):
                self.turn_part(verb, part)
        for resource in self.tiles:
            self.shut_down(resource, listed(effects.get(f"shut_down_{resource}", [])))
        for rover in listed(effects.get("block", [])):
            self.note(f"block {rover}")
            self.blocked[rover] += 1
        self.suffer(self.wound([seat], effects.get("wound", 0), cause))
        self.suffer(self.wound(self.seats, effects.get("wound_all", 0), cause))
        self.suffer(self.add_stress(effects.get("stress", 0)))
        for block in BLOCKS:
            self.raise_track(block, effects.get(f"{block}_track", 0))
        if "draw" in effects:
            self.draw(effects["draw"], seat, cause)

    def set_levels(self, levels, seat, lasts, cause):
        last = ["wounds", "stress", *TRACKS]
        others = sorted(levels.keys() - last, key=lambda n: (not n.endswith("greenhouses"), n))
        for name in [*others, *(name for name in last if name in levels)]:
            self.note("set")
            change = {"wound" if name == "wounds" else name: levels[name] - self.value(name, seat)}
            self.apply(change, seat, lasts, cause)

    def change(self, name, amount, seat, lasts):
        if self.is_immune(name):
            return
        if lasts and name in [*self.markers, *EXTRAS, "extra_pawns"]:
            whose = seat if name in self.personal else None
            self.lasting.append((self.sol + lasts - 1, name, whose, amount))
        else:
            self.add(name, amount, seat)

    def turn_part(self, verb, part):
        parts = self.parts_of(*filter(self.running, self.facilities))
        would_change = [each for each in parts if (each in self.broken) == (verb == "repair")]
        if part == "random":
            part = self.luck.part(self.sol, would_change, list(self.facilities))
        if part in would_change:
            self.broken ^= {part}

    # Skills (X7)

    def owner(self, skill):
        return self.roles.index(skill["role"])

    def is_ready(self, skill):
        return self.has_uses(skill) and self.is_open(skill, self.owner(skill))

    def has_uses(self, skill):
        is_spent = self.skill_uses[skill["name"]] == skill.get("times", UNBOUNDED)
        self.note("skill spent", is_spent)
        return not is_spent and skill["name"] not in self.skills_used

    def spend(self, skill):
        self.skills_used.add(skill["name"])
        self.skill_uses[skill["name"]] += 1
        self.pay(skill.get("cost", {}), self.owner(skill))
