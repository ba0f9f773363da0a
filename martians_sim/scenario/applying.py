"""Writing overrides, such as those that a study found, into a scenario's file."""

from collections.abc import Mapping, Sequence
from typing import Any

from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, locate
from martians_sim.games.protocol import Swap
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.keys import steps_of
from martians_sim.scenario.layer import Entry
from martians_sim.words import canonical


def apply_overrides(editor: Editor, overrides: Mapping[str, Any]) -> None:
    """Edit the file so that, without overrides, it gives the scenario that it gave with them."""
    game = editor.game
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


def _swap(editor: Editor, entry: KeyPath, news: Sequence[Entry]) -> None:
    if news:
        editor.replace(entry, news[0])
    else:
        editor.remove(entry)
