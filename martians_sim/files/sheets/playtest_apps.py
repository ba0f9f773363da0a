"""The columns that a log has when it comes from an app or a site for noting plays of any game."""

import re
from collections.abc import Mapping, Sequence

from martians_sim.files.sheets import playtest_words as words
from martians_sim.files.sheets.grid import Row

_GAME = re.compile(r"(board)?game(name|title)?|(item|object)name")
_MAY_BE_A_TITLE = re.compile(r"name|title|board|(mission|scenario)(name)?")
_NUMBERED = re.compile(r"((game|test|playtest|session|play|no) ?)*[\d ]*[a-z]?")
_TIMES = re.compile(r"timesplayed|quantity|qty|playcount|numberofplays")
_UNCOUNTED = re.compile(
    r"incomplete|unfinished|abandoned|nowinstats|ignored?(for|in)?(stats|statistics)?"
)
_PLAYER = re.compile(r"player(\d+)(name|username)?")
_PLAYER_WON = re.compile(r"player\d+(win|won|winner)")
_EVERYONE = {"all", "everyone", "players", "the players", "team", "crew", "us", "we"}
_NOBODY = {"", "none", "nobody", "no one", "no winner", "game", "the game", "board", "the board"}


class AppColumns:
    """`titles` are those of the game and the scenario, and `rows` all that are under `headings`."""

    def __init__(
        self, headings: Mapping[int, object], rows: Sequence[Row], titles: Sequence[str]
    ) -> None:
        keys = {column: words.key_of(heading) for column, heading in headings.items()}

        def headed(pattern: re.Pattern[str]) -> list[int]:
            return [column for column, key in keys.items() if pattern.fullmatch(key)]

        self._titles = [f" {words.plain(title)} " for title in titles]
        # A column that never names this game may hold anything, unless it is headed "game".
        self._naming = [
            column
            for column in (*headed(_GAME), *headed(_MAY_BE_A_TITLE))
            if any(self._names_ours(row.get(column, "")) for row in rows)
        ]
        self.of_other_games = [
            column
            for column in headed(_GAME)
            if column not in self._naming and any(self._is_foreign(row, column) for row in rows)
        ]
        self.times = headed(_TIMES)[:1]
        self._uncounted, self._wins = headed(_UNCOUNTED), headed(_PLAYER_WON)
        self._players = {column: re.sub(r"\D", "", keys[column]) for column in headed(_PLAYER)}
        self._winner = {column for column, key in keys.items() if key in ("winner", "winners")}
        self.read = {*self._naming, *self.times, *self._uncounted}

    def _names_ours(self, cell: object) -> bool:
        return any(title in f" {words.plain(cell)} " for title in self._titles)

    def _is_foreign(self, row: Row, column: int) -> bool:
        cell = row.get(column, "")
        is_title = isinstance(cell, str) and len(row) > 1 and not words.is_ditto(cell)
        return is_title and not (self._names_ours(cell) or _NUMBERED.fullmatch(words.plain(cell)))

    def is_of_another_game(self, row: Row) -> bool:
        return any(self._is_foreign(row, column) for column in self._naming)

    def is_uncounted(self, row: Row) -> bool:
        """Whether it is ticked as incomplete, or as not for the statistics."""
        marks = (str(row.get(column, "")) for column in self._uncounted)
        return any(words.is_ticked(mark) for mark in marks)

    def seats(self, row: Row, column: int, text: str) -> str:
        """The cell's text or, where the players are named, their number."""
        if column in self._players:
            return str(len({number for each, number in self._players.items() if each in row}) or "")
        names = re.split(r"\s*[,;&|]\s*", text)
        are_names = len(names) > 1 and all(name[:1].isalpha() for name in names)
        return str(len(names)) if are_names and not any(map(words.size_of, names)) else text

    def result(self, row: Row, column: int, text: str) -> str:
        """The cell's text or, where winners are noted, the result. All win or lose together."""
        if column in self._wins:
            marks = [str(row[each]) for each in self._wins if each in row]
            return "won" if any(map(words.is_ticked, marks)) else next(iter(marks), "lost")
        if column not in self._winner or words.result_of(text):
            return text
        if words.plain(text) in _NOBODY:
            return "lost"
        others = (str(cell) for each, cell in row.items() if each != column)
        players = {words.plain(name) for cell in others for name in re.split(r"[,;&|]", cell)}
        winners = {words.plain(name) for name in re.split(r"[,;&|]| and ", text)}
        return "won" if winners <= players | _EVERYONE else text
