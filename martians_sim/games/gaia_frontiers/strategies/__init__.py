"""The simulated players. All but `random` are one planner, with different ships allowed."""

STRATEGIES = {
    "random": "Any kind of legal move, passing included, is as likely as any other.",
    "no-ships": "Mines, upgrades and research, chosen by what they will be worth.",
    "colony": "As no-ships, but builds colony ships when they seem to pay, and always one.",
    "trade": "As no-ships, but builds trade ships when they seem to pay, and always one.",
    "mixed": "As no-ships, but builds either kind of ship whenever it seems to pay.",
}
