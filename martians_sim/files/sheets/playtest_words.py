"""The words that people use in a log of playtests, for its headings and in its cells."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from martians_sim.words import match, nearest

SEATS, RESULT, DIFFICULTY, ROUND, CAUSE, GROUP = range(6)

# The most reliable spelling comes first: beside "astronauts", "players" is the people at the table.
_HEADINGS = {
    SEATS: "{seats}, {seat}, {seat} count, crew size, size, seats, player count, players, crew, "
    "player 1, player 1 name, player 1 username",
    RESULT: "result, results, won, win, won lost, won or lost, win loss, win or loss, win lose, "
    "win or lose, w l, outcome, victory, success, wins, game result, winner, winners, "
    "player 1 win, player 1 won, player 1 winner",
    DIFFICULTY: "difficulty, difficulty level, diff, level, mode",
    ROUND: "last {round}, final {round}, end {round}, ended on {round}, {round} ended, "
    "{round} reached, lost on {round}, {round}s played, {round}, {round}s, last round, last turn, "
    "final round, final turn, end round, rounds played, round, rounds, turn, turns, ended on",
    CAUSE: "cause, cause of loss, loss cause, cause of death, cause of defeat, reason, "
    "loss reason, reason for loss, lost to, lost by, why lost, how lost, why, ending",
    GROUP: "group, playtest group, test group, play group, team, playtesters, testers, table, who",
}
_COUNT_OF = re.compile(r"^(number|num|no|nr|n)( of)? |^of ")
_BOOKKEEPING = re.compile(
    r"|(play )?date|day|when|time|no|nr|id|(game|test|playtest|session|play|bgg)( no| ?id)?"
    r"|location|length|duration|player ?\d+.*"
)
_DITTO = ('"', "''", "”", "〃", "ditto", "same", "as above")


def plain(text: object) -> str:
    """The text's words alone, in lower case: `Won / Lost?` becomes `won lost`."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", str(text)).casefold()))


def key_of(text: object) -> str:
    return plain(text).replace(" ", "")


def _meanings(spellings: Mapping[str, str]) -> dict[str, str]:
    return {key_of(each): name for name, words in spellings.items() for each in words.split(", ")}


_RESULTS = _meanings(
    {
        "won": "won, win, w, wins, victory, success, survived, yes, y, true, 1, wahr, vrai",
        "lost": "lost, loss, lose, l, defeat, defeated, fail, failed, failure, conceded, gave up, "
        "no, n, false, 0, falsch, faux",
        "unfinished": "unfinished, incomplete, not finished, abandoned, aborted, dnf, "
        "cancelled, canceled, planned, not played, tbd, in progress",
    }
)
_TICKS = dict.fromkeys("✓✔✅☑", "won") | dict.fromkeys("✗✘❌", "lost")
# These count only where the game has an ending of that name.
_CAUSES = _meanings(
    {
        "starvation": "starved, starve, starving, hunger, famine, food, no food, out of food",
        "fight": "fights, fighting, brawl, stress",
        "morale": "low morale",
        "event": "events, malfunction, event or malfunction, event card",
        "action": "actions, adventure, accident",
        "dead": "death, died, die, killed, wounds, astronaut died, someone died",
        "timeout": "time, out of time, timed out, time up, time ran out, too slow, out of sols",
        "threshold": "broken parts, too many broken parts, malfunction threshold",
        "failed": "failure, deadline, deadline missed, missed deadline",
    }
)
_AROUND_A_CAUSE = re.compile(
    r"^(we )?((died|death|dead|killed|lost) (by|of|from|in|on|to)( an?| the)?|ran|an?) "
    r"| (to death|(on )?(sol|round|turn) \d+)$"
)
_NOTHING = {"", "na", "none", "unknown", "other", "notsure", "unsure", "conceded", "gaveup"}
_AS_WRITTEN = {"", "na", "none", "normal", "standard", "default", "base", "medium", "regular"}
_SIZES = {"solo": 1, "one": 1, "two": 2, "duo": 2, "three": 3, "four": 4, "five": 5, "six": 6}


class Headings:
    def __init__(self, seats_key: str, round_name: str) -> None:
        words = {"seats": seats_key, "seat": seats_key.removesuffix("s"), "round": round_name}
        self._spellings = {m: each.format(**words).split(", ") for m, each in _HEADINGS.items()}
        self.names = {meaning: each[0] for meaning, each in self._spellings.items()}
        self._ranked = {
            key_of(spelling): (meaning, rank)
            for meaning, each in self._spellings.items()
            for rank, spelling in reversed(list(enumerate(each)))
        }

    def get(self, heading: object) -> tuple[int, int] | None:
        """A heading's meaning, and its rank among that meaning's spellings."""
        if not isinstance(heading, str):
            return None
        words = plain(re.sub(r"[(\[][^()\[\]]*[)\]]", "", heading))  # as in "Result (W/L)"
        return self._ranked.get(key_of(_COUNT_OF.sub("", words)))

    def typo_for(self, heading: str) -> int | None:
        """The meaning of the heading for which this unknown one is very likely a typo."""
        keys = [key for key in self._ranked if len(key) > 4 and "1" not in key]
        close = nearest(key_of(heading), keys, cutoff=0.8)
        return self._ranked[close][0] if close else None

    def fit(self, row: Collection[object]) -> tuple[bool, int, bool]:
        """A row's score as headings: (has the required ones, number matched, tie-break)."""
        meanings = {found[0] for found in map(self.get, row) if found}
        return {SEATS, RESULT} <= meanings, len(meanings) + (SEATS in meanings), len(row) > 1


def is_bookkeeping(heading: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(plain(heading)))


def result_of(text: str) -> str | None:
    """The result that the text means: "won", "lost", "unfinished" or None."""
    if re.search(r"\d", text):  # -1 and 1% are no win
        return _RESULTS[text[0]] if re.fullmatch(r"[01]([.,]0)?", text) else None
    return _TICKS.get(text.rstrip("\ufe0f")) or _RESULTS.get(key_of(text))


def is_ticked(text: str) -> bool:
    return text.casefold() == "x" or result_of(text) in ("won", "unfinished")


def is_ditto(text: str) -> bool:
    return text.casefold() in _DITTO


def size_of(text: str) -> int | None:
    """The number of players in text such as `3 players`, `3p` or `solo`."""
    found = re.fullmatch(r"(\d{1,3}|[a-z]+?)[ -]?(p|players?|astronauts?|crew)?", text.casefold())
    if not found:
        return None
    return int(found[1]) if found[1].isdecimal() else _SIZES.get(found[1])


def round_of(text: str, round_name: str) -> int | None:
    """The round number in text such as `sol 7`, `7 sols` or `7 of 10`."""
    word = rf"(?:(?:{re.escape(round_name)}|round|turn|day)s?)?"
    found = re.fullmatch(rf"{word} ?(\d{{1,4}})(?: ?(?:/|of) ?\d+)? ?{word}", text.casefold())
    return int(found[1]) if found else None


def name_of(text: str, names: Iterable[str]) -> str | None:
    """The scenario's own name that the text matches, ignoring case and punctuation."""
    names = list(names)
    alike = [name for name in names if key_of(name) == key_of(text) != ""]
    return match(text, names) or (alike[0] if len(alike) == 1 else None)


def cause_of(text: str, causes: Collection[str]) -> str | None:
    """The cause of loss that the text names, also as in `Out of time: Raise it` from a verdict."""
    for words in (text, _AROUND_A_CAUSE.sub("", plain(text))):
        if found := name_of(words, causes):
            return found
        if (usual := _CAUSES.get(key_of(words))) in causes:
            return usual
    kind, colon, detail = text.partition(":")
    return cause_of(detail.replace(":", " "), causes) if colon and cause_of(kind, causes) else None


def is_usual(cause: str) -> bool:
    """Whether the cause is built into the game, rather than named by the scenario."""
    return cause in _CAUSES.values()


def says_nothing(text: str) -> bool:
    return key_of(text) in _NOTHING


def means_as_written(difficulty: str) -> bool:
    return "?" not in difficulty and key_of(difficulty) in _AS_WRITTEN
