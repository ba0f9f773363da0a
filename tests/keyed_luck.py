"""The engine's keyed chance over again in plain integers, so that the plain model meets it too."""

import hashlib

WORD = 2**64
BLOCKS = ["system", "living", "working"]
KINDS = ["hardware", "cpu", "energy_connector", "oxygen_filter"]


def key_of(*names):
    digest = hashlib.sha256("\n".join(map(str, names)).encode()).digest()
    return int.from_bytes(digest[:8]) // 2


def mixed(key, *values):
    """Fold each value into the key, with one round of SplitMix64 cut to 63 bits."""
    for value in values:
        bits = (key + 0x9E3779B97F4A7C15 * (value + 1)) % WORD
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % WORD
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % WORD
        key = (bits ^ bits >> 31) // 2
    return key


class KeyedLuck:
    """The luck of one game of one seed."""

    def __init__(self, seed, game):
        self.key = mixed(key_of("luck"), seed, game)
        self.random_parts = {}  # how many each sol has asked for

    def happens(self, event, sol, chance, *seat):
        """The seat is given if the event is rolled for each astronaut."""
        return mixed(self.key, key_of("events", event), sol, *seat) < chance * 2**63

    def follows(self, deck, card, sol, twins, chance):
        """`twins` counts that card's other follow-ups that are still due on this sol."""
        return mixed(self.key, key_of("later"), key_of(deck, card), sol, twins) < chance * 2**63

    def seat(self, deck, card, sol, turn, seats):
        return mixed(self.key, key_of("random seat"), key_of(deck, card), sol, turn) % seats

    def action_die(self, names, sol, attempt, die, skill):
        """A face from 0 to 5. `skill` names the one that rolls it again, if any."""
        again = key_of("action", skill) if skill else 0
        return mixed(mixed(self.key, key_of(*names), sol) ^ again, 3 * attempt + die) % 6

    def garage_die(self, sol, earlier):
        """`earlier` holds the numbers of the garages that have rolled on this sol."""
        return mixed(self.key, key_of("garage die"), sol, *earlier) % 6

    def rough_die(self, sol, rover, tile):
        number = 1 + ["Froggy", "Scorpio"].index(rover)
        return mixed(self.key, key_of("rough ground"), sol, number, tile) % 6

    def space(self, place, copy, numbers):
        """Which of these spaces a place gets."""
        key = mixed(self.key, key_of("place", place, copy))
        return min(numbers, key=lambda number: mixed(key, number))

    def rising_block(self, sol):
        return BLOCKS[mixed(self.key, key_of("random track"), sol) % 3]

    def malfunction_roll(self, block, sol, faces):
        return faces[mixed(self.key, key_of("malfunction die", block), sol) % len(faces)]

    def part(self, sol, parts, facilities):
        def number(part):
            facility, kind = part.split(".")
            return len(KINDS) * facilities.index(facility) + KINDS.index(kind)

        earlier = self.random_parts.get(sol, 0)
        self.random_parts[sol] = earlier + 1
        key = mixed(self.key, key_of("random part"), sol, earlier)
        return min(parts, key=lambda part: mixed(key, number(part)), default=None)

    def shuffled(self, deck, cards, shuffles):
        key = mixed(self.key, key_of("deck", deck), shuffles)
        return sorted(cards, key=lambda card: mixed(key, key_of("card", *card)))
