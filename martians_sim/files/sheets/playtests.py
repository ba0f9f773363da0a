"""Reading a log of playtests: a sheet with a row for each game, perhaps among notes and totals."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from martians_sim.errors import Problem, ScenarioError
from martians_sim.files.numerals import parse_number
from martians_sim.files.sheets import playtest_words as words
from martians_sim.files.sheets.cells import unreadable
from martians_sim.files.sheets.columns import is_for_notes
from martians_sim.files.sheets.entries import COMMENT, SUMMARY, TOTAL
from martians_sim.files.sheets.grid import Covered, Grid, Row, letters
from martians_sim.files.sheets.playtest_apps import AppColumns, names_in
from martians_sim.files.sheets.playtest_words import CAUSE, DIFFICULTY, GROUP, RESULT, ROUND, SEATS
from martians_sim.files.sheets.reader import read_sheet
from martians_sim.files.text import Notify, log_notice
from martians_sim.files.tree import MAX_PROBLEMS, Unreadable
from martians_sim.words import canonical, listed, listed_briefly, nearest, suggestion

Table = tuple[str | None, int]
"""A difficulty, and a number of seats."""

_TALLY = re.compile(r"(totals?|wins?|won|loss(es)?|lost|games|played|overall)\b.*", re.I | re.S)
_HINT = re.compile(r"\(.*\)|\[.*\]|[-=:_]+", re.S)
"""Matches a cell under a heading that holds instructions or a ruled line."""
_SHARED = (SEATS, DIFFICULTY, GROUP)
"""The columns that a session's games share, which may be merged down or hold ditto marks."""
_MOST_QUOTED, _MOST_TIMES = 5, 100
_NO_GAME = "not counted as games"
_TO_SKIP = 'To skip a column, start its heading with "#".'


@dataclass(frozen=True)
class Playtest:
    table: Table
    won: bool
    last_round: int | None = None
    cause: str | None = None
    group: str = ""


@dataclass(frozen=True)
class LogSchema:
    """The values that a scenario allows in its playtest log."""

    titles: Sequence[str]
    """The game's title and the scenario's."""
    seats_key: str
    seat_counts: range
    round_name: str
    difficulties: Sequence[str]
    difficulty: str | None
    """The difficulty of every game, if the log has no column for it."""
    causes: Sequence[str]
    rounds: Mapping[Table, int]
    invalid: Mapping[Table, str]
    """For each difficulty and number of seats that cannot be played, the reason."""


def read_playtests(path: str, terms: LogSchema, notify: Notify = log_notice) -> list[Playtest]:
    """The log's finished games. Raises `ScenarioError`, which lists every bad cell."""
    headings = words.Headings(terms.seats_key, terms.round_name)
    try:
        return _Log(read_sheet(path, "playtest", headings, notify), headings, terms, notify).games()
    except ScenarioError as error:
        raise ScenarioError(error.problems, "log") from None


class _Log:
    def __init__(
        self, grid: Grid, headings: words.Headings, terms: LogSchema, notify: Notify
    ) -> None:
        self._grid, self._headings, self._terms, self._notify = grid, headings, terms, notify
        self._problems: list[Problem] = []
        self._top, self._bottom = 0, max(grid.rows, default=0)
        self._columns: dict[int, int] = {}
        self._app: AppColumns
        self._above: dict[int, str] = {}
        self._groups: dict[str, str] = {}

    def games(self) -> list[Playtest]:
        games: list[Playtest] = []
        remarks = defaultdict[str, list[int]](list)
        for number, row in sorted(self._grid.rows.items()):
            if len(self._problems) >= MAX_PROBLEMS:
                break
            if self._is_headings(row):  # each month's block may have its own
                self._read_headings(number)
            elif not self._top:
                if len(row) > 1 and any(words.result_of(str(each)) for each in row.values()):
                    remarks[_NO_GAME].append(number)
            elif (why := self._why_left_out(number, row)) or not (game := self._game(number)):
                remarks[why or _NO_GAME].append(number)
            else:
                games += [game] * self._times(number)
                remarks["hidden, but counted"] += {number} & self._grid.hidden
                if self._app.has_winners and self._columns[RESULT] not in row:
                    remarks["counted as lost, since they have no winner"].append(number)
        if not self._top:
            self._refuse_headings()
        if self._problems:
            raise ScenarioError(self._problems)
        for what in filter(remarks.get, remarks):
            self._notice(f"these rows are {what}: {self._quoted(remarks[what])}.")
        if not games:
            raise ScenarioError.at(self._grid.place(), "has no finished games under its headings.")
        return games

    def _why_left_out(self, number: int, row: Row) -> str | None:
        if self._app.is_of_another_game(row):
            return "of another game or mission, and are left out"
        if any((number, c) in self._grid.struck for c in (min(row), self._columns[RESULT])):
            return "struck out, and are left out"
        return _NO_GAME if self._is_note_or_total(number, row) else None

    def _notice(self, message: str) -> None:
        self._notify(Problem(self._grid.place(), "", message))

    def _quoted(self, numbers: Sequence[int]) -> str:
        def quote(number: int) -> str:
            texts = (v for v in self._grid.rows[number].values() if not isinstance(v, Unreadable))
            return f'{number} ("{_cut(", ".join(map(str, texts)))}")'

        return listed_briefly(map(quote, numbers), _MOST_QUOTED)

    def _is_headings(self, row: Row) -> bool:
        # A game may hold "Won" and a group called "Crew", but a row of headings holds no size.
        seats = row.get(self._columns.get(SEATS, 0), "")
        is_sized = _has_size(row) or (len(names_in(seats)) > 1 and not self._headings.get(seats))
        return not (self._top and is_sized) and self._headings.fit(row.values())[0]

    def _read_headings(self, top: int) -> None:
        self._top, self._columns, self._above = top, {}, {}
        row = {c: v for c, v in self._grid.rows[top].items() if not isinstance(v, Unreadable)}
        known = sorted((found, c) for c, v in row.items() if (found := self._headings.get(v)))
        firsts: dict[tuple[int, int], int] = {}
        for found, column in known:
            self._columns.setdefault(found[0], column)
            if (first := firsts.setdefault(found, column)) != column:
                self._refuse(top, column, f"repeats column {letters(first)}. Keep one of the two.")
        row = {c: v for c, v in row.items() if not is_for_notes(_one_line(v))}
        below = filter(None, map(self._grid.rows.get, range(top + 1, self._bottom + 1)))
        block = list(takewhile(lambda each: not self._is_headings(each), below))
        plays = [each for each in block if self._is_played(each)]
        self._app = AppColumns(row, plays, self._columns, self._terms.titles)
        for column in self._app.of_other_games:
            titles = listed((f'"{title}"' for title in self._terms.titles), "or")
            self._refuse(top, column, f"no row names {titles}. {_TO_SKIP}")
        unread = []
        for column, value in row.items():
            typed = _one_line(value)
            if column in (*self._columns.values(), *self._app.read, *self._app.of_other_games):
                continue
            if (meant := self._headings.typo_for(typed)) is not None and meant not in self._columns:
                hint = f'Did you mean "{self._headings.names[meant]}"?'
                self._refuse(top, column, f"there is no such column. {hint} {_TO_SKIP}")
            elif not words.is_bookkeeping(typed):
                unread.append(f'"{_cut(typed)}"')
        if unread:
            names = listed(self._headings.names.values())
            self._notice(f"not read: {listed(unread)}. The columns that count are {names}.")

    def _is_played(self, row: Row) -> bool:
        first = str(row[min(row)])
        is_remark = COMMENT.match(first) or SUMMARY.fullmatch(first) or _TALLY.fullmatch(first)
        return self._columns[SEATS] in row and not is_remark

    def _cell(self, row: Row, meaning: int) -> str:
        """The text of the seats or result cell, converted from an app's form if need be."""
        column = self._columns[meaning]
        return self._app.as_plain(row, column, _one_line(row.get(column, "")))

    def _refuse_headings(self) -> None:
        """Report the columns missing from the row that looks most like headings."""
        grid, names = self._grid, self._headings.names
        wordy = (number for number, row in grid.rows.items() if not _has_size(row))
        top = max(wordy, key=lambda n: self._headings.fit(grid.rows[n].values()), default=0)
        row = grid.rows.get(top, {})
        present = {found[0] for found in map(self._headings.get, row.values()) if found}
        needs = f'A log needs the columns "{names[SEATS]}" and "{names[RESULT]}".'
        if len(row) < 2 and not present:
            cause = "has no row of headings." if grid.rows else "is empty."
            raise ScenarioError.at(grid.place(), f"{cause} {needs}")
        unknown = {_one_line(v): c for c, v in row.items() if not self._headings.get(v)}
        for name in (names[meaning] for meaning in (SEATS, RESULT) if meaning not in present):
            if close := nearest(name, unknown):
                place = grid.place(top, unknown[close], close)
                message = f'there is no such column. Did you mean "{name}"?'
            else:
                place, message = grid.place(top), f'has no column "{name}". {needs}'
            self._problems.append(Problem(place, "", message))

    def _refuse(self, number: int, column: int, message: str) -> None:
        heading = _one_line(self._grid.rows[self._top].get(column, ""))
        self._problems.append(Problem(self._grid.place(number, column, heading), "", message))

    def _is_note_or_total(self, number: int, row: Row) -> bool:
        """Whether a row is a note, a title or a total. Any other must be a valid game."""
        own = {c: v for c, v in sorted(row.items()) if not isinstance(v, Covered)}
        texts = [value for value in own.values() if isinstance(value, str)]
        first = str(next(iter(own.values()), ""))
        seats = self._cell(own, SEATS)
        result = self._cell(own, RESULT) if seats else str(own.get(self._columns[RESULT], ""))
        has_seats, has_result = words.size_of(seats), words.result_of(result)
        if COMMENT.match(first) or TOTAL.fullmatch(first):
            return True
        if number == self._top + 1 and all(_HINT.fullmatch(str(each)) for each in own.values()):
            return True
        if not (has_seats or has_result) and (len(own) == 1 or not (seats or result)):
            # A cause with nothing else is more likely a game that was half filled in.
            return len(own) == 1 or not any(self._columns.get(m) in own for m in (ROUND, CAUSE))
        is_figure = not result or (not has_result and bool(re.match(r"[\d=]", result)))
        # "Max" may be a group, so a label alone makes no total.
        label = next((text for text in texts if not text[0].isdigit()), "")
        is_labelled = bool(SUMMARY.fullmatch(label) or _TALLY.fullmatch(label))
        is_last = number == self._bottom
        if has_seats and has_seats in self._terms.seat_counts and not result:
            return is_labelled and label == first and self._columns.get(GROUP) not in own
        return is_figure and (is_labelled or (is_last and not has_seats))

    def _text(self, number: int, meaning: int) -> str:
        column = self._columns.get(meaning, 0)
        value = self._grid.rows[number].get(column, "")
        if isinstance(value, Covered) and value.top < number and meaning in _SHARED:
            value = self._grid.rows[value.top].get(column, value)
        if fault := unreadable(value):
            raise ValueError(fault.cause)
        text = self._app.as_plain(self._grid.rows[number], column, _one_line(value))
        if meaning in _SHARED:
            if words.is_ditto(text):
                text = self._above.get(meaning, text)
            self._above[meaning] = text
        return text

    def _game(self, number: int) -> Playtest | None:
        """The game in a row, or None if it was not finished or has a problem."""
        before, terms = len(self._problems), self._terms

        def read(meaning: int, parse: Callable[[str], Any]) -> Any:
            try:
                return parse(self._text(number, meaning))
            except ValueError as error:
                return self._refuse(number, self._columns[meaning], str(error))

        group = read(GROUP, lambda text: self._groups.setdefault(canonical(text), text))
        table = read(DIFFICULTY, self._difficulty), read(SEATS, self._seats)
        result, cause = read(RESULT, self._result) or (None, None)
        if result == "unfinished" or self._app.is_uncounted(self._grid.rows[number]):
            del self._problems[before:]
            return None
        if len(self._problems) == before and table in terms.invalid:
            message = f"the scenario cannot be played at this table. {terms.invalid[table]}"
            self._refuse(number, self._columns[SEATS], message)
        last = read(ROUND, lambda text: self._round(text, terms.rounds.get(table)))
        if result == "lost":
            cause = read(CAUSE, self._cause) or cause
        elif result == "won":
            self._check_win_has_no_cause(number)
        if len(self._problems) > before:
            return None
        return Playtest(table, result == "won", last, cause, group)

    def _times(self, number: int) -> int:
        """How many plays with the same result a row stands for."""
        if (column := self._app.times) is None:
            return 1
        text = _one_line(self._grid.rows[number].get(column, 1))
        heading = self._grid.rows[self._top][self._columns[RESULT]]
        if (times := _whole(text)) is None or not 0 <= times <= _MOST_TIMES:
            self._refuse(number, column, f"{_holds(text)}. Write 1 to {_MOST_TIMES} plays.")
            return 1
        if times > 1 and words.plain(heading) == "wins":
            self._refuse(number, column, "may count wins and losses. Give each its own row.")
        return times

    def _check_win_has_no_cause(self, number: int) -> None:
        text = str(self._grid.rows[number].get(self._columns.get(CAUSE, 0), ""))
        if cause := words.cause_of(text, self._terms.causes):
            self._notice(f'row {number} is counted as won, though it has the cause "{cause}".')

    def _seats(self, text: str) -> int:
        counts = self._terms.seat_counts
        if (size := _whole(text) or words.size_of(text)) in counts:
            return int(size or 0)
        raise ValueError(f"{_holds(text)}. Write a number from {counts[0]} to {counts[-1]}.")

    def _result(self, text: str) -> tuple[str, str | None]:
        """The result, and the cause if the text has one, as `Lost (starved)` and `starved` do."""
        causes = self._terms.causes
        if result := words.result_of(_figure(text)):
            return result, None
        head, *rest = re.split(r"\s*[(:,;–—]\s*|\s+-\s+", text, maxsplit=1)
        if rest and not head.isdigit() and (result := words.result_of(head)):
            cause = words.cause_of(rest[0], causes)
            others = map(words.result_of, re.findall(r"[^\W\d]{3,}", rest[0]))
            is_doubted = words.plain(head) == "survived" or (cause and words.is_usual(cause))
            if result == "won" and (is_doubted or "lost" in others):
                raise ValueError(f'"{_cut(text)}" could be a win or a loss. Write won or lost.')
            return result, cause if result == "lost" else None
        # An objective's name alone could as well tell how the game was won.
        if (cause := words.cause_of(text, causes)) and words.is_usual(cause):
            return "lost", cause
        close = nearest(text, ("won", "lost", "win", "loss"))
        hint = f'Did you mean "{close}"?' if close else "Write won or lost."
        raise ValueError(f'{_holds(text)}. {hint} To skip a row, start it with "# ".')

    def _difficulty(self, text: str) -> str | None:
        names = self._terms.difficulties
        if DIFFICULTY not in self._columns:
            return self._terms.difficulty
        if (name := words.name_of(text, names)) or words.means_as_written(text):
            return name
        hint = f"{suggestion(text, [*names, 'normal'])} " if names else ""
        raise ValueError(
            f'the scenario has no difficulty "{_cut(text)}". {hint}'
            "A blank cell means the scenario as written."
        )

    def _round(self, text: str, most: int | None) -> int | None:
        name = self._terms.round_name
        if words.says_nothing(text) or _whole(text) == 0:  # apps write 0 for "not noted"
            return None
        number = _whole(text) or words.round_of(text, name)
        if not number or number < 1 or number > (most or number):
            span = f", from 1 to {most}" if most else ""
            raise ValueError(f"{_holds(text)}. Write the {name} on which the game ended{span}.")
        return number

    def _cause(self, text: str) -> str | None:
        if (cause := words.cause_of(text, self._terms.causes)) or words.says_nothing(text):
            return cause
        raise ValueError(
            f'the scenario has no cause of loss "{_cut(text)}". '
            f"{suggestion(text, self._terms.causes)} If none fits, write other."
        )


def _has_size(row: Row) -> bool:
    return any(words.size_of(str(each)) for each in row.values())


def _figure(text: str) -> str:
    """`1.0` as `1`, and anything else as it is."""
    return text if (number := _whole(text)) is None else str(number)


def _whole(text: str) -> int | None:
    number = parse_number(text.removeprefix("'"))
    return number if isinstance(number, int) else None


def _one_line(value: object) -> str:
    return " ".join(str(value).split())


def _cut(text: str) -> str:
    text = _one_line(text)
    return text if len(text) <= 40 else f"{text[:39]}…"


def _holds(text: str) -> str:
    return f'cannot be "{_cut(text)}"' if text else "is empty"
