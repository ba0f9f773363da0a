"""The engine's keyed chance over again in plain integers, so that the plain model meets it too."""

import hashlib

WORD = 2**64
BLOCKS = ["system", "living", "working"]
FACILITIES = [
    *["oxygenator_1", "oxygenator_2", "solar_panel_1", "solar_panel_2", "farm"],
    *["quiet_place", "crew_quarters", "med_lab", "control_center"],
    *["garage_hall", "probe_bay", "lab", "working_bay"],
]
KINDS = ["hardware", "cpu", "energy_connector", "oxygen_filter"]
PARTS = [f"{facility}.{kind}" for facility in FACILITIES for kind in KINDS]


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

    def happens(self, event, sol, chance):
        return mixed(self.key, key_of("events", event), sol) < chance * 2**63

    def rising_block(self, sol):
        return BLOCKS[mixed(self.key, key_of("random track"), sol) % 3]

    def malfunction_roll(self, block, sol, faces):
        return faces[mixed(self.key, key_of("malfunction die", block), sol) % len(faces)]

    def part(self, sol, parts):
        earlier = self.random_parts.get(sol, 0)
        self.random_parts[sol] = earlier + 1
        key = mixed(self.key, key_of("random part"), sol, earlier)
        return min(parts, key=lambda part: mixed(key, PARTS.index(part)), default=None)

    def shuffled(self, deck, cards, shuffles):
        key = mixed(self.key, key_of("deck", deck), shuffles)
        return sorted(cards, key=lambda card: mixed(key, key_of("card", *card)))
