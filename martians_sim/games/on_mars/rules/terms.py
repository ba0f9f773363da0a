"""The game's nouns, and the spellings that a record may use for them."""

LSS = ("generator", "water", "greenhouse", "oxygen")
COMPLEXES = ("mine", *LSS)
"""The types whose complexes place a Progress cube (OM-9)."""
BUILDINGS = (*COMPLEXES, "shelter")
BUILDING_NAMES = {kind: kind for kind in BUILDINGS} | {
    "water": "water extractor",
    "oxygen": "oxygen condenser",
}

TILES = {
    "tech": "highest Tech level",
    "ships": "Hangar Ships",
    "advanced": "Advanced Buildings",
    "mines": "Mines",
    "bots": "Bots",
    "discoveries": "Discovery tiles",
    "shelters": "Shelters",
    "colonists": "Colonists in Living Quarters",
}
"""What each Reward tile counts, in the order (a) to (h) of OM-5."""

BENEFITS = {"moves": "Bot move", "mineral": "mineral", "crystal": "Crystal", "recall": "recall"}
BLUEPRINT_LEVELS = (1, 3)

DEEDS = (*BUILDINGS, "ship", "travel", "bot", "discovery", "blueprint", "upgrade", "crystal", "op")
"""The words that an event can start with, besides those of the game's Missions."""

_SAME_AS = {
    "extractor": "water",
    "condenser": "oxygen",
    "advanced": "upgrade",
    "discoveries": "discovery",
    "complexes": "complex",
}


def stem(word: str) -> str:
    """Normalise a word of an event for comparison, so that `Bots` equals `bot`."""
    word = word.casefold()
    word = _SAME_AS.get(word, word).removesuffix("s")
    return _SAME_AS.get(word, word)
