"""What we chose where the rules are silent, by the rule that it touches."""

ASSUMED = {
    "GF-1": "Starting mines go on home planets, in seat order and back. Free actions belong to "
    "a player's own turn, before or after the main action. In income, tokens come before power.",
    "GF-4": "A map of seven sectors holds seven tenths of each planet type, to the nearest "
    "planet. Planets are dealt evenly to the sectors, onto any hexes.",
    "GF-5": "Each of the two step actions can be taken once a round, by one player.",
    "GF-6": "A mine on a Gaia planet pays what a colony would. A planet with your Gaia former "
    "needs no reach. Space stations give reach, and only buildings and colonies count as near.",
    "GF-8": "A rival charges all that the bowls take and their points pay for, or nothing.",
    "GF-10": "Factions, federations, Gaia forming, boosters and tiles are scenario inputs. "
    "Those of the bundled scenario are our own. Most points win, and ties are shared.",
    "GF-17": "A colony's terraforming steps, Gaia planet and new planet type count for round "
    "tiles. A colony cannot be upgraded.",
    "GF-22": "A post stays when its host upgrades the mine.",
}
