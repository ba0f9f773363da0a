"""Parses moves as people type them, and writes moves the same way for a replay."""

import re
from collections.abc import Callable, Sequence

from martians_sim.games.gaia_frontiers.rules import moves, names
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, UNITS, Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, label
from martians_sim.games.gaia_frontiers.rules.moves import Illegal, Move
from martians_sim.games.gaia_frontiers.rules.rulebook import Rulebook
from martians_sim.games.gaia_frontiers.scenario.record import HEX, read_hex, tidy
from martians_sim.words import canonical, listed, match, nearest, spelt, suggestion

_UNIT = "|".join(UNITS)
_AID = r"(?: with (?P<aid>.+))?"
# Synonyms, as patterns, each with the standard wording that `_FORMS` expects.
_OPENINGS = {
    r"(?:build|upgrade(?: to)?) (?:an? )?": "",
    r"trading[ -]?station": "station",
    r"research[ -]?lab": "lab",
    r"planetary[ -]?institute": "institute",
}
_PHRASES = {
    r" ?(?:->|→) ?": " to ",
    r",(?![-0-9])|\b(?:from|and|on|at)\b|\.$": " ",
    r"\btrade with\b": "trade",
    r"\bcoloni[sz]e\b": "colony",
    r"\bone\b": "1",
    r"\btwo\b": "2",
}
_ACTS = {"colony": names.COLONY_SHIP, "trade": names.TRADE_SHIP}
_FLIGHT = (
    rf"(?:(?P<ship>colony|trade)[ -]?ship )?(?P<start>{HEX})(?: to (?P<end>{HEX}))?"
    rf"(?: (?P<act>colony|trade) (?P<target>{HEX}){_AID})?"
)
# For each verb, the pattern of its arguments and an example for error messages.
_FORMS = {
    "mine": (rf"(?P<hex>{HEX}){_AID}", "2,-1 with 1 step"),
    **dict.fromkeys(names.UPGRADED_FROM, (rf"(?P<hex>{HEX})", "2,-1")),
    "research": (r"(?P<name>.+)", "navigation"),
    "colony-ship": (rf"(?P<hex>{HEX})", "1,0"),
    "trade-ship": (rf"(?P<hex>{HEX})", "1,0"),
    "move": (_FLIGHT, "1,0 to 3,0 trade 4,0"),
    "pass": (r"(?P<name>.*)", ""),
    "convert": (rf"(\d{{1,3}}) ?({_UNIT}) to (\d{{1,3}})? ?({_UNIT})", "6pw to 2o"),
    "burn": (r"([1-9]\d?)?", "2"),
    "charge": ("", ""),
    "decline": ("", ""),
    "other": (".*", ""),
    "former": (rf"(?P<hex>{HEX})", "2,-1"),
    "space-station": (rf"(?P<hex>{HEX})", "1,0"),
    "federation": ("", ""),
    "tile": (r"(?P<name>.+)", "trade"),
    "advance": (r"(?P<name>.+)", "navigation"),
    "adjust": (rf"(?:[-+] ?\d{{1,3}} ?(?:{_UNIT})[ ,]?)+", "+7vp -4pw"),
}
VERBS = tuple(_FORMS)
_ON_A_HEX: dict[str, Callable[[Hex], Move]] = {
    "colony-ship": lambda place: moves.Launch(names.COLONY_SHIP, place),
    "trade-ship": lambda place: moves.Launch(names.TRADE_SHIP, place),
    "former": moves.PlaceFormer,
    "space-station": moves.PlaceSpaceStation,
}
_BARE: dict[str, Move] = {
    "charge": moves.Answer(True),
    "decline": moves.Answer(False),
    "federation": moves.FormFederation(),
    "other": moves.OtherAction(),
}


def read_line(line: str, players: Sequence[str], book: Rulebook) -> tuple[int, Move]:
    """Parse `Ada: mine 2,-1` into a seat and a move. Raises `ValueError` or `Illegal`."""
    colons = [found.start() for found in re.finditer(":", line)]
    if not colons:
        raise ValueError(f'a move starts with a name and a colon, as in "{players[0]}: pass".')
    for colon in reversed(colons):  # a name may hold a colon
        if name := match(line[:colon], players):
            return players.index(name), read_move(line[colon + 1 :], book)
    typed = line[: colons[0]].strip()
    raise ValueError(f'"{typed}" is not a player. {suggestion(typed, players)}')


def read_move(text: str, book: Rulebook) -> Move:
    text = " ".join(text.split())
    for words, usual in _OPENINGS.items():
        text = re.sub(f"^{words}", usual, text, flags=re.IGNORECASE)
    verb, rest = _verb(text.split())
    form, example = _FORMS[verb]
    found = re.fullmatch(form, rest if verb in ("pass", "other") else _plain(rest))
    if not found:
        raise ValueError(f'this cannot be read. It goes like "{f"{verb} {example}".strip()}".')
    if verb in _BARE:
        return _BARE[verb]
    if "hex" in found.groupdict():
        return _placement(verb, found)
    if "name" in found.groupdict():
        return _choice(verb, found["name"], book)
    if verb == "move":
        return _flight(found)
    if verb == "convert":
        return _conversion(found, book)
    return moves.Burn(int(found[0] or 1)) if verb == "burn" else _adjustment(found[0])


def _plain(text: str) -> str:
    text = tidy(text).lower()
    for words, usual in _PHRASES.items():
        text = re.sub(words, usual, text)
    return tidy(text)


def _verb(words: list[str]) -> tuple[str, str]:
    for length in (2, 1):
        if verb := spelt(" ".join(words[:length]), VERBS):
            return verb, " ".join(words[length:])
    typed = "".join(words[:1])
    if canonical(typed) in _ACTS:
        raise ValueError(f'a ship acts as part of its move, as in "move 1,0 to 3,0 {typed} 4,0".')
    choice = f"A move starts with {listed(VERBS, 'or')}."
    hint = suggestion(typed, VERBS) if nearest(typed, VERBS) else choice
    raise ValueError(f'"{typed}" is not a move. {hint}')


def _one_of(typed: str, valid: Sequence[str], kind: str) -> str:
    if found := spelt(typed, valid):
        return found
    raise ValueError(f'"{typed}" is not {kind}. {suggestion(typed, valid)}')


def _aid(found: re.Match[str]) -> str | None:
    return found["aid"] and _one_of(found["aid"], names.AIDS, "an action that helps to settle")


def _placement(verb: str, found: re.Match[str]) -> Move:
    place = read_hex(found["hex"])
    if verb == "mine":
        return moves.BuildMine(place, _aid(found))
    return _ON_A_HEX[verb](place) if verb in _ON_A_HEX else moves.Upgrade(verb, place)


def _choice(verb: str, typed: str, book: Rulebook) -> Move:
    if verb == "pass":
        return moves.Pass(_one_of(typed, list(book.boosters), "a booster") if typed else None)
    if verb == "tile":
        return moves.TakeTile(_one_of(typed, names.TILES, "a tech tile of these rules"))
    track = _one_of(typed, names.TRACKS, "a research track")
    return moves.Research(track) if verb == "research" else moves.FreeLevel(track)


def _flight(found: re.Match[str]) -> Move:
    if found["ship"] and found["act"] and found["ship"] != found["act"]:
        raise Illegal(13, "only a colony ship founds a colony, and only a trade ship trades.")
    if found["aid"] and found["act"] == "trade":
        raise Illegal(14, 'no action helps a trade ship. Leave out "with".')
    start, end = read_hex(found["start"]), read_hex(found["end"] or found["start"])
    target = read_hex(found["target"]) if found["target"] else None
    return moves.Fly(_ACTS.get(found["ship"] or found["act"]), start, end, target, _aid(found))


def _conversion(found: re.Match[str], book: Rulebook) -> Move:
    amount, paid, count, gained = found.groups()
    if (rate := book.rates.get((paid, gained))) is None:
        trades = listed(f"{rate}{one} to 1{other}" for (one, other), rate in book.rates.items())
        raise Illegal(3, f"no free trade turns {paid} into {gained}. They are {trades}.")
    number = int(count) if count else int(amount) // rate
    if not number or number * rate != int(amount):
        raise Illegal(3, f"the rate is {rate}{paid} to 1{gained}.")
    return moves.Convert(paid, gained, number)


def _adjustment(text: str) -> Move:
    sides = {"-": NOTHING, "+": NOTHING}
    for sign, amount, unit in re.findall(rf"([-+]) ?(\d+) ?({_UNIT})", text):
        sides[sign] = sides[sign].plus(Goods(**{unit: int(amount)}))
    return moves.Adjust(sides["-"], sides["+"])


def written(move: Move, book: Rulebook) -> str:
    """The notation for a move. It covers only the moves that strategies make."""
    match move:
        case moves.BuildMine(planet, aid):
            return f"mine {label(planet)}{_with(aid)}"
        case moves.Upgrade(building, planet):
            return f"{building} {label(planet)}"
        case moves.Research(track):
            return f"research {track}"
        case moves.Launch(ship, place):
            return f"{ship.replace(' ', '-')} {label(place)}"
        case moves.Fly():
            return _written_flight(move)
        case moves.Pass(booster):
            return f"pass {booster}" if booster else "pass"
        case moves.Convert(paid, gained, count):
            return f"convert {count * book.rates[paid, gained]}{paid} to {count}{gained}"
        case moves.Burn(count):
            return f"burn {count}"
    return next(verb for verb, bare in _BARE.items() if bare == move)


def _written_flight(move: moves.Fly) -> str:
    act = next(act for act, ship in _ACTS.items() if ship == move.ship)
    path = label(move.start) + f" to {label(move.end)}" * (move.end != move.start)
    if move.target is None:
        return f"move {act}-ship {path}"
    return f"move {path} {act} {label(move.target)}{_with(move.aid)}"


def _with(aid: str | None) -> str:
    return f" with {aid}" if aid else ""
