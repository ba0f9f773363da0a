"""Renaming entries, counters, decks and difficulties, together with every reference to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from martians_sim.errors import InputError, Place
from martians_sim.files import rewrite
from martians_sim.files.shapes import Shape, file_shape
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.games.protocol import GameFormat
from martians_sim.phrases import Either, phrase
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.words import canonical, capitalised, listed_briefly, match, spelt

_MOST_USERS = 5
_PARTS: dict[object, str] = {
    "start": "the set-up",
    "edit": "a change to an inherited entry",
    "difficulty": "a difficulty",
    "crew_size": "a crew size",
}


def rename(editor: Editor, path: KeyPath, name: str) -> None:
    """Rename something at every difficulty and crew size that has it."""
    name = name.strip()
    if path[-1] == name:
        if name not in editor.draft.names(path[:-1], editor.view):
            raise InputError(f'"{name}" has been removed or renamed meanwhile.')
        return
    if not name:
        raise InputError("That needs a name.")
    if match(name, _taken(editor, path)) or _would_confuse(editor, path, name):
        raise InputError(f'The name "{name}" is taken.')
    draft, view = editor.draft, editor.view
    wider = (View(), View(view.difficulty))
    widest = next((each for each in wider if path[-1] in draft.names(path[:-1], each)), view)
    _rename(renaming := Editor(draft, widest), path, name)
    _refuse_to_break_a_parent(draft, renaming.draft, path[-1])
    editor.draft, editor.is_for_all = renaming.draft, True
    if isinstance(path[-1], str):
        editor.draft.move_id(path, name)


def refuse_if_used(editor: Editor, path: KeyPath) -> None:
    """Refuse to remove something that is referred to, at any difficulty or crew size."""
    if users := _users(editor, _kinds(editor, path), str(path[-1]), besides=path):
        words = listed_briefly(users, _MOST_USERS)
        raise InputError(f'"{path[-1]}" is used by {words}. Take it out there first.')


def _users(editor: Editor, kinds: Sequence[str], name: str, besides: KeyPath = ()) -> list[str]:
    """What refers to that name. An entry that is `besides` may name itself."""
    references = _References(editor.game, kinds, name, "")
    users = (user for each in (editor.document, editor.own) for user in references.users(each))
    is_entry = besides[:-1] not in editor.game.declares
    own = f'"{besides[-1]}"' if besides and is_entry else None
    return [user for user in dict.fromkeys(users) if user != own] if kinds else []


def _kinds(editor: Editor, path: KeyPath) -> Sequence[str]:
    """The kinds of name by which keys refer to this, and not to something else of its name."""
    if kinds := editor.game.declares.get(path[:-1]):
        return () if _clash(editor, path) else kinds
    kinds = editor.game.named_lists(editor.document).get(path[:-1], ())
    return [kind for kind in kinds if _lists_with(editor, kind, str(path[-1]))[:1] == [path[:-1]]]


def _lists_with(editor: Editor, kind: str, name: str) -> list[KeyPath]:
    """The lists of that kind that have the name. An entry of the game's own counts as one."""
    lists = editor.game.named_lists(editor.document)
    holders = [holder for holder, kinds in lists.items() if kind in kinds]
    built_in = (e for e in editor.game.built_in if e[:-1] in holders and match(name, [str(e[-1])]))
    return [*built_in, *(h for h in holders if match(name, editor.draft.names(h, editor.view)))]


def _would_confuse(editor: Editor, path: KeyPath, name: str) -> bool:
    """Whether the new name is in another list, so that a key could come to mean the wrong one."""
    return any(
        _users(editor, [kind], each)
        for kind in editor.game.named_lists(editor.document).get(path[:-1], ())
        if {*_lists_with(editor, kind, name)} - {path[:-1]}
        for each in (str(path[-1]), name)
    )


def remove_list(editor: Editor, path: KeyPath) -> None:
    """Remove a list, such as a deck, with all its edits. One that is inherited is left empty."""
    while editor.view == View() and (spots := _spots(editor.own, path)):
        editor.draft = editor.draft.with_text(rewrite.without(editor.draft.text, spots[-1]))
    if editor.draft.names(path, editor.view):
        editor.set(path, [])


def _taken(editor: Editor, path: KeyPath) -> Iterator[str]:
    """The names in use. A name under [edit] counts, or the renamed entry would get that edit."""
    holder, old = path[:-1], path[-1]
    names = editor.draft.names(holder, editor.view)
    yield from (each for index, each in enumerate(names) if old not in (index, each))
    yield from (str(entry[-1]) for entry in editor.game.built_in if entry[:-1] == holder)
    own = editor.own
    for spot in _spots(own, ("edit", *holder)):
        for key, edit in (own.get(*spot) or own).table.items():
            if not match(str(old), [key, edit.name or key]):
                yield key


def _refuse_to_break_a_parent(before: Draft, after: Draft, name: str | int) -> None:
    """Refuse a renaming if a parent file, which cannot be edited, uses the old name."""

    def faults(draft: Draft) -> Iterator[Place]:
        assert draft.family
        parents = {file.document.place.source for file in draft.family.lineage[:-1]}
        problems = draft.family.problems_anywhere() if parents else ()
        return (each.place for each in problems if each.place.source in parents)

    for place in faults(after):
        if place not in faults(before):
            raise InputError(
                phrase('"{}" must keep its name, since {} uses it.', name, place.words)
            )


def _rename(editor: Editor, path: KeyPath, name: str) -> None:
    game, holder = editor.game, editor.document.get(*locate(editor.document, path[:-1]))
    kinds = _kinds(editor, path)
    if holder and holder.is_list:
        editor.set((*path, "name"), name)
    else:
        editor.draft = editor.draft.with_text(_with_keys_renamed(editor, path, name))
    if path[:-1] in game.declares:
        refuse_a_clash(editor, (*path[:-1], name))
    if kinds:
        new = canonical(name) if path[0] == game.declaring_list else name
        _References(game, kinds, str(path[-1]), new).update(editor)


def _spots(own: Node, path: KeyPath) -> list[KeyPath]:
    """Where the file has this key, in any of its layers."""
    return [key for key, _ in own.walk() if locate(own, (*key[: -len(path)], *path)) == key]


def _with_keys_renamed(editor: Editor, path: KeyPath, name: str) -> str:
    text = editor.draft.text
    assert editor.draft.family
    parents = [file.document for file in editor.draft.family.lineage[:-1]]
    is_list = file_shape(editor.game.model).at(*path).holds_entries
    is_shared = is_list and any(_spots(parent, path) for parent in parents)
    if is_shared or not (spots := _spots(editor.own, path)):
        raise InputError(f'"{path[-1]}" comes from a parent file, and can be renamed only there.')
    for spot in spots:
        text = rewrite.with_key_renamed(text, spot, name)
    return text


def refuse_a_clash(editor: Editor, path: KeyPath) -> None:
    if message := _clash(editor, path):
        raise InputError(Either(capitalised(message), message))


def _clash(editor: Editor, path: KeyPath) -> str | None:
    """The error at a name, if any: for example, "stress" clashes with a built-in quantity."""
    key = editor.document.problem(locate(editor.document, path), "").key
    return next(
        (each.message for each in editor.problems if each.key in (key, f"{key}.name")), None
    )


@dataclass(frozen=True)
class _References:
    """The keys and values that name one thing of these `kinds`."""

    game: GameFormat[Any]
    kinds: Sequence[str]
    old: str
    new: str

    def update(self, editor: Editor) -> None:
        """Rename every reference. A sheet's heading cannot be renamed here, and gets an error."""
        editor.draft = editor.draft.with_text(self._in_own_text(editor))
        for path, node, _, own in self._keys_of(editor.document):
            if word := self._value(path, node, own):
                editor.set(path, word)

    def users(self, document: Node) -> Iterator[str]:
        """Whatever holds each reference: an entry's name, or else a part of the scenario."""
        for path, node, holder, own in self._keys_of(document):
            if self._key(path, holder) is not None or self._value(path, node, own) is not None:
                names = (n.name for d in range(1, len(path)) if (n := document.get(*path[:d])))
                name = None if path[0] == "position" else next(filter(None, names), None)
                yield f'"{name}"' if name else _PARTS.get(path[0], f"the {path[0]}")

    def _in_own_text(self, editor: Editor) -> str:
        text = editor.draft.text
        # From the inside out, since a key that is renamed changes the paths below it.
        for path, node, holder, own in reversed(self._keys_of(editor.own)):
            if word := self._value(path, node, own):
                text = rewrite.with_value(text, path, word)
            if word := self._key(path, holder):
                text = rewrite.with_key_renamed(text, path, word)
        return text

    def _keys_of(self, document: Node) -> list[tuple[KeyPath, Node, Shape, Shape]]:
        return [*_shaped(document, file_shape(self.game.model))]

    def _key(self, path: KeyPath, holder: Shape) -> str | None:
        kinds = {holder.keys_from, self.game.named_at(path)[0]}
        return self._renamed(path[-1]) if kinds & {*self.kinds} else None

    def _value(self, path: KeyPath, node: Node, shape: Shape) -> str | None:
        kinds = {*shape.item.names_from, *shape.names_from, self.game.named_at(path)[1]}
        return self._renamed(node.value) if kinds & {*self.kinds} else None

    def _renamed(self, word: object) -> str | None:
        if not isinstance(word, str):
            return None
        if spelt(word, [self.old]):
            return self.new
        first, dot, rest = word.partition(".")
        has_parts = dot and self.game.declaring_list in self.kinds
        return self.new + dot + rest if has_parts and spelt(first, [self.old]) else None


def _shaped(
    node: Node, shape: Shape, path: KeyPath = ()
) -> Iterator[tuple[KeyPath, Node, Shape, Shape]]:
    """Each descendant's path, node, container's shape and own shape, however keys are spelt."""
    for key, child in enumerate(node.value) if node.is_list else node.table.items():
        own = shape.at(spelt(str(key), shape.keys) or key)
        yield (*path, key), child, shape, own
        yield from _shaped(child, own, (*path, key))
