"""Keyed chance: a roll is a hash of what it is for, not the next number of a stream.

So a game does not depend on its neighbours, and two variants of a scenario meet the same luck.
"""

import hashlib
import unicodedata

import numpy as np

from martians_sim.compiled.jit import rule

# The constants of SplitMix64 (Steele, Lea and Flood, 2014), with Stafford's 13th mixer.
_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)

_KEYS = float(2**63)


def key_of(*names: object) -> int:
    """The 63-bit key of a source of chance, such as `("event", "Dust storm")`."""
    # Names that look alike meet the same luck, however their spaces and accents were typed.
    text = "\n".join(" ".join(str(name).split()) for name in names)
    digest = hashlib.sha256(unicodedata.normalize("NFC", text).encode()).digest()
    return int.from_bytes(digest[:8]) >> 1


@rule
def mix(key: int, value: int) -> int:
    """A new 63-bit key from a key and a number that is not negative."""
    bits = np.uint64(key) + _GAMMA * np.uint64(value) + _GAMMA
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return int((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))


@rule
def pick(key: int, count: int) -> int:
    """One of 0 to count - 1."""
    return int(key % count)


@rule
def happens(key: int, chance: float) -> bool:
    return chance >= 1 or key < chance * _KEYS
