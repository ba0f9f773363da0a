"""Editing a campaign's list of missions, and finding what its file changes in them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from martians_sim.errors import InputError
from martians_sim.files import rewrite
from martians_sim.files.shapes import VARIANT_TABLES, file_shape
from martians_sim.files.toml import parse_toml
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.games.campaigns import MISSIONS, CampaignFormat
from martians_sim.scenario.campaigns import entries_of, mission_number
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.words import canonical, spelt

_NEXT = ("position", "mission")


def has_own_list(draft: Draft) -> bool:
    """Whether the file itself lists all the missions, so that they can be arranged in it."""
    assert draft.family
    own, shown = entries_of(draft.family.own), entries_of(draft.document(View()))
    return [each.place for each in own] == [each.place for each in shown]


def add_mission(editor: Editor, file: str) -> None:
    _accept(editor, rewrite.with_entry(editor.draft.text, _list(editor), {"file": file}))


def repoint_mission(editor: Editor, index: int, file: str) -> None:
    key = locate(editor.own, (*_list(editor), index, "file"))
    _accept(editor, rewrite.with_value(editor.draft.text, key, file))


def swap_missions(editor: Editor, index: int) -> None:
    """Exchange a mission with the next one."""
    path, order = _list(editor), [*range(len(entries_of(editor.draft.document(View()))))]
    order[index : index + 2] = index + 1, index
    text = rewrite.with_swapped(editor.draft.text, (*path, index), (*path, index + 1))
    _accept(editor, _renumbered(text, order))


def remove_mission(editor: Editor, index: int) -> None:
    """Its file stays."""
    path, entries = _list(editor), entries_of(editor.draft.document(View()))
    if len(entries) == 1:
        raise InputError("A campaign needs a mission. Add another one first.")
    text = rewrite.without(editor.draft.text, (*path, index))
    _accept(editor, _renumbered(text, [n for n in range(len(entries)) if n != index]))


def _list(editor: Editor) -> KeyPath:
    if not has_own_list(editor.draft):
        raise InputError("These missions are listed in another file. Arrange them there.")
    return locate(editor.own, MISSIONS)


def _accept(editor: Editor, text: str) -> None:
    (draft := editor.draft.with_text(text)).document(View())  # raises, if a file is unreadable
    editor.draft, editor.is_for_all = draft, True


def _renumbered(text: str, order: Sequence[int]) -> str:
    """Make whatever names a mission by its number follow it. `order` has the old indexes."""
    own, new = parse_toml(text, ""), {str(old + 1): n for n, old in enumerate(order, 1)}
    if (named := own.get(*(key := locate(own, _NEXT)))) and str(named.value).isdecimal():
        text = rewrite.with_value(text, key, new.get(str(named.value), named.value))
    edits = [
        path
        for path, _ in own.walk()
        if _plain(path)[-3:-1] == MISSIONS and isinstance(path[-1], str) and path[-1].isdecimal()
    ]
    for path in edits:  # by way of another name, since two may change places
        text = rewrite.with_key_renamed(text, path, f"was {path[-1]}")
    for *holder, old in edits:
        if old in new:
            text = rewrite.with_key_renamed(text, (*holder, f"was {old}"), str(new[str(old)]))
        else:
            text = rewrite.without(text, (*holder, f"was {old}"))
    return text


def _plain(path: KeyPath) -> KeyPath:
    return tuple(canonical(step) if isinstance(step, str) else step for step in path)


class Override(NamedTuple):
    """A value of one mission, or of all, that the campaign's file sets."""

    written: KeyPath
    view: View
    key: KeyPath
    """Without its layers, and with the mission's name."""
    value: Any


def overrides_in(draft: Draft) -> Iterator[Override]:
    assert draft.family
    game = draft.family.game
    assert isinstance(game, CampaignFormat)
    document, own = draft.document(View()), draft.family.lineage[-1].document
    entries, own_keys = entries_of(document), file_shape(game.model).keys
    for written, value in _values(own):
        steps, variant = written, dict[str, str]()
        while steps[2:] and (table := spelt(str(steps[0]), VARIANT_TABLES)):
            variant[table], steps = str(steps[1]), steps[2:]
        steps = tuple(step for step in steps if not spelt(str(step), ("edit", "add")))
        if _plain(steps[:2]) == MISSIONS and steps[3:]:
            which = steps[2] if isinstance(steps[2], int) else mission_number(entries, steps[2])
            entry = None if which is None else document.get(*MISSIONS, which)
            # A mission with no file is written out in its entry.
            if not (entry and entry.get("file")) or spelt(str(steps[3]), game.entry_keys):
                continue
            steps = (*MISSIONS, str(entry.name), *steps[3:])
        elif not steps or spelt(str(steps[0]), own_keys):
            continue
        size = variant.get("crew_size", "")
        view = View(variant.get("difficulty"), int(size) if size.isdecimal() else None)
        yield Override(written, view, steps, value.plain())


def _values(node: Node, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Node]]:
    """Each single value and list, looking into no list but that of the missions."""
    if node.is_table or (node.is_list and _plain(path) == MISSIONS):
        for key, child in enumerate(node.value) if node.is_list else node.table.items():
            yield from _values(child, (*path, key))
    else:
        yield path, node


def remove_override(editor: Editor, override: Override) -> None:
    if override not in overrides_in(editor.draft):
        raise InputError("That has been removed or changed meanwhile, so it is left as it is.")
    path, kept = override.written, 2 * sum(map(bool, override.view))
    # An edit that is left empty would still need its entry to be there.
    while path[kept + 1 :] and isinstance(path[-2], str):
        if len((editor.own.get(*path[:-1]) or editor.own).table) > 1:
            break
        path = path[:-1]
    _accept(editor, rewrite.without(editor.draft.text, path))
