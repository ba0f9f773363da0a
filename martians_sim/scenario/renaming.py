"""Renaming entries, counters, decks and difficulties, together with every reference to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from martians_sim.errors import InputError, Place
from martians_sim.files import rewrite
from martians_sim.files.shapes import Shape, file_shape
from martians_sim.files.tree import KeyPath, Node, locate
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
    if match(name, _taken(editor, path)):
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
    if not (kinds := editor.game.declares.get(path[:-1])) or _clash(editor, path):
        return
    references = _References(file_shape(editor.game.model), kinds, str(path[-1]), "")
    users = [user for each in (editor.document, editor.own) for user in references.users(each)]
    if users:
        words = listed_briefly(dict.fromkeys(users), _MOST_USERS)
        raise InputError(f'"{path[-1]}" is used by {words}. Take it out there first.')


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
    was_its_own = path[:-1] in game.declares and not _clash(editor, path)
    if holder and holder.is_list:
        editor.set((*path, "name"), name)
    else:
        editor.draft = editor.draft.with_text(_with_keys_renamed(editor, path, name))
    if kinds := game.declares.get(path[:-1]):
        refuse_a_clash(editor, (*path[:-1], name))
        new = canonical(name) if path[0] == game.declaring_list else name
        if was_its_own:
            _References(file_shape(game.model), kinds, str(path[-1]), new).update(editor)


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

    shape: Shape
    kinds: Sequence[str]
    old: str
    new: str

    def update(self, editor: Editor) -> None:
        """Rename every reference. A sheet's heading cannot be renamed here, and gets an error."""
        editor.draft = editor.draft.with_text(self._in_own_text(editor))
        for path, node, _, own in _shaped(editor.document, self.shape):
            if word := self._value(node, own):
                editor.set(path, word)

    def users(self, document: Node) -> Iterator[str]:
        """Whatever holds each reference: an entry's name, or else a part of the scenario."""
        for path, node, holder, own in _shaped(document, self.shape):
            is_key = holder.keys_from in self.kinds and self._renamed(path[-1]) is not None
            if is_key or self._value(node, own) is not None:
                names = (n.name for d in range(1, len(path)) if (n := document.get(*path[:d])))
                name = next(filter(None, names), None)
                yield f'"{name}"' if name else _PARTS.get(path[0], f"the {path[0]}")

    def _in_own_text(self, editor: Editor) -> str:
        text = editor.draft.text
        # From the inside out, since a key that is renamed changes the paths below it.
        for path, node, holder, own in reversed(list(_shaped(editor.own, self.shape))):
            if word := self._value(node, own):
                text = rewrite.with_value(text, path, word)
            if holder.keys_from in self.kinds and (word := self._renamed(path[-1])):
                text = rewrite.with_key_renamed(text, path, word)
        return text

    def _value(self, node: Node, shape: Shape) -> str | None:
        is_reference = set(shape.item.names_from + shape.names_from) & set(self.kinds)
        return self._renamed(node.value) if is_reference else None

    def _renamed(self, word: object) -> str | None:
        if not isinstance(word, str):
            return None
        if spelt(word, [self.old]):
            return self.new
        first, dot, rest = word.partition(".")
        return self.new + dot + rest if dot and spelt(first, [self.old]) else None


def _shaped(
    node: Node, shape: Shape, path: KeyPath = ()
) -> Iterator[tuple[KeyPath, Node, Shape, Shape]]:
    """Each descendant's path, node, container's shape and own shape, however keys are spelt."""
    for key, child in enumerate(node.value) if node.is_list else node.table.items():
        own = shape.at(spelt(str(key), shape.keys) or key)
        yield (*path, key), child, shape, own
        yield from _shaped(child, own, (*path, key))
