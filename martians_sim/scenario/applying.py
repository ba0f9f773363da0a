"""Writing overrides, such as those that a study found, into a scenario's file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files.rewrite import with_value
from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, locate
from martians_sim.games.campaigns import MISSIONS, CampaignFormat
from martians_sim.games.protocol import Swap
from martians_sim.scenario.campaigns import entries_of
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.keys import steps_of
from martians_sim.scenario.layer import Entry
from martians_sim.words import canonical, spelt


def apply_overrides(editor: Editor, overrides: Mapping[str, Any]) -> None:
    """Edit the file so that, without overrides, it gives the scenario that it gave with them."""
    game = editor.game
    if isinstance(game, CampaignFormat):
        wanted = editor.draft.scenario(editor.view).changed(overrides).spec
        editor.draft = with_campaign_overrides(editor.draft, editor.view, overrides)
        if game.in_full(editor.draft.scenario(editor.view).spec) != game.in_full(wanted):
            raise InputError("That has no place in the campaign. Change it in its mission.")
        return
    # The crew size goes first, since it picks the table that may hide the other keys.
    for key in sorted(overrides, key=lambda key: key != game.seats_key):
        path: KeyPath = tuple(steps_of(game, editor.document, key))
        value, holder = overrides[key], file_shape(game.model).at(*path[:-1])
        if isinstance(value, Swap):
            for index, news in sorted(value.changes.items(), reverse=True):
                _swap(editor, (*path, value.entries[index]["name"]), news)
        elif canonical(str(path[-1])) == "plus" and holder.may_be_a_number:
            summed = editor.draft.scenario(editor.view).changed({key: value}).document
            editor.set(path[:-1], (summed.get(*locate(summed, path[:-1])) or summed).plain())
        else:
            editor.set(path, value)


def with_campaign_overrides(draft: Draft, view: View, overrides: Mapping[str, Any]) -> Draft:
    """A mission's key becomes an edit in its entry, so that the mission's file stays as it is."""
    assert draft.family
    game, document, text = draft.family.game, draft.document(view), draft.text
    tables = (("difficulty", view.difficulty), ("crew_size", view.seats))
    table = [str(step) for pair in tables if pair[1] for step in pair]
    names = [entry.name for entry in entries_of(document)]
    is_own = not table and len(entries_of(draft.family.own)) == len(names)
    for key, value in overrides.items():
        steps = steps_of(game, document, key)
        numbers: Iterable[int] = range(len(names))
        if tuple(steps[:2]) == MISSIONS:
            numbers, steps = [names.index(steps[2])], steps[3:]
        elif spelt(steps[0], file_shape(game.model).keys):
            text, numbers = with_value(text, (*table, *["edit"] * bool(table), *steps), value), []
        for number in numbers:
            entry = (*MISSIONS, number) if is_own else (*table, "edit", *MISSIONS, str(number + 1))
            is_condition = steps[0] in getattr(game, "entry_keys", ())
            for within, new in _as_edits(value):
                path = (*entry, *["edit"] * (not is_condition), *steps, *within)
                text = with_value(text, path, new)
    return draft.with_text(text)


def _as_edits(value: Any) -> Iterator[tuple[KeyPath, Any]]:
    """A swap as edits of the entries that it changes, so that the others follow their file."""
    if not isinstance(value, Swap):
        yield (), value
        return
    for index, news in value.changes.items():
        old = value.entries[index]
        new = {key: {"drop": True} for key in old} | news[0] if news else {"drop": True}
        yield from (((old["name"], key), each) for key, each in new.items() if each != old.get(key))


def _swap(editor: Editor, entry: KeyPath, news: Sequence[Entry]) -> None:
    if news:
        editor.replace(entry, news[0])
    else:
        editor.remove(entry)
