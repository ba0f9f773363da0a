"""The extra columns in a playtest log that was exported from a play-logging app or site."""

import re
from collections.abc import Iterable, Mapping, Sequence

from martians_sim.files.sheets import playtest_words as words
from martians_sim.files.sheets.grid import Row

_GAME = re.compile(r"(board)?game(name|title|played)?|(item|object)name")
_MAY_BE_THE_GAME = re.compile(r"name|title")
_MISSION = re.compile(r"board|(mission|scenario)(name)?")
_VERSION = re.compile(r"(v|version|draft)? ?\d[\d ]*[a-z]?")
_TIMES = re.compile(r"timesplayed|quantity|qty|playcount|numberofplays")
_UNCOUNTED = re.compile(
    r"incomplete|unfinished|abandoned|nowinstats|ignored?(for|in)?(stats|statistics)?"
)
_PLAYER = re.compile(r"player(\d+)(name|username)?")
_PLAYER_WON = re.compile(r"player\d+(win|won|winner)")
_EVERYONE = {"all", "everyone", "players", "the players", "team", "crew", "us", "we"}
_NOBODY = {"", "none", "nobody", "no one", "no winner", "game", "the game", "board", "the board"}


def names_in(cell: object) -> list[str]:
    """The people's names in a cell such as `Ann, Bob and Cy`. Empty if it holds anything else."""
    names = [name for name in re.split(r"\s*(?:[,;&|+/]|\band\b)\s*", str(cell)) if name]
    return names if all(name[0].isalpha() and not words.size_of(name) for name in names) else []


class AppColumns:
    """Interprets an app's columns. `columns` maps each meaning in a plain log to its column."""

    def __init__(
        self,
        headings: Mapping[int, object],
        rows: Sequence[Row],
        columns: Mapping[int, int],
        titles: Sequence[str],
    ) -> None:
        keys = {column: words.key_of(heading) for column, heading in headings.items()}

        def headed(pattern: re.Pattern[str]) -> list[int]:
            return [column for column, key in keys.items() if pattern.fullmatch(key)]

        def texts(column: int) -> Iterable[str]:
            return (words.plain(cell) for row in rows if isinstance(cell := row.get(column), str))

        self._game, self._mission = map(words.plain, titles)
        # A column that never names this game or this mission may hold anything.
        self._games = [c for c in headed(_GAME) if any(map(self._names_ours, texts(c)))]
        self._games += [c for c in headed(_MAY_BE_THE_GAME) if self._game in "|".join(texts(c))]
        self._missions = [c for c in headed(_MISSION) if any(map(self._names_ours, texts(c)))]
        self.of_other_games = [
            column
            for column in headed(_GAME)
            if column not in self._games
            and any(re.fullmatch(r"\D{2,}", text) for text in texts(column))
        ]
        self._is_foreign = dict.fromkeys([*self._games, *self._missions], False)
        self.times = next(iter(headed(_TIMES)), None)
        self._uncounted, self._wins = headed(_UNCOUNTED), headed(_PLAYER_WON)
        self._players = {column: re.sub(r"\D", "", keys[column]) for column in headed(_PLAYER)}
        self._seats, self._result = columns[words.SEATS], columns[words.RESULT]
        self._people = [self._seats, columns.get(words.GROUP, 0), *self._players]
        self._lists_names = any(len(names_in(row.get(self._seats, ""))) > 1 for row in rows)
        self.has_winners = keys[self._result] in ("winner", "winners")
        self.read = {*self._is_foreign, self.times, *self._uncounted}

    def _names_ours(self, text: str) -> bool:
        return self._game in text or f"{text} ".startswith(f"{self._mission} ")

    def is_of_another_game(self, row: Row) -> bool:
        """Call this on rows in order: a row that names no game belongs to the game above it."""
        for column in self._is_foreign:
            cell = row.get(column, "")
            if column in self._missions and (not cell or _VERSION.fullmatch(words.plain(cell))):
                self._is_foreign[column] = False
            elif cell and isinstance(cell, str | int) and not words.is_ditto(str(cell)):
                self._is_foreign[column] = not self._names_ours(words.plain(cell))
        return any(self._is_foreign.values())

    def is_uncounted(self, row: Row) -> bool:
        """Whether it is ticked as incomplete, or as not for the statistics."""
        return any(words.is_ticked(str(row.get(column, ""))) for column in self._uncounted)

    def as_plain(self, row: Row, column: int, text: str) -> str:
        """A cell's text as a plain log would have it."""
        if column == self._seats:
            return self._size(row, text)
        return self._outcome(row, text) if column == self._result else text

    def _size(self, row: Row, text: str) -> str:
        """The cell's text or, where the players are named, their number."""
        if self._seats in self._players:
            return str(len({number for each, number in self._players.items() if each in row}) or "")
        is_named = self._lists_names and not words.is_ditto(text)
        return str(len(names)) if is_named and (names := names_in(text)) else text

    def _outcome(self, row: Row, text: str) -> str:
        """The cell's text or, where winners are noted, the result. All win or lose together."""
        if self._result in self._wins:
            marks = [str(row[each]) for each in self._wins if each in row]
            return "won" if any(map(words.is_ticked, marks)) else next(iter(marks), "lost")
        if not self.has_winners or words.result_of(text):
            return text
        if words.plain(text) in (*_NOBODY, self._game):
            return "lost"
        people = {words.plain(name) for c in self._people for name in names_in(row.get(c, ""))}
        winners = {*map(words.plain, names_in(text))}
        return "won" if winners and winners <= people | _EVERYONE else text
