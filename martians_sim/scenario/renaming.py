"""Renaming an entry, a counter or a difficulty, so that all that refers to it follows."""

from collections.abc import Iterator, Sequence

from martians_sim.errors import InputError
from martians_sim.files import rewrite
from martians_sim.files.shapes import Shape, file_shape
from martians_sim.files.toml import parse_toml
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.scenario.editing import Editor
from martians_sim.words import canonical, capitalised, match, spelt


def rename(editor: Editor, path: KeyPath, name: str) -> None:
    """Only the open file is changed: a sheet or a parent that uses the old name gets an error."""
    before, path, name = editor.draft, editor.draft.follow(path), name.strip()
    assert before.family
    game, old = before.family.game, path[-1]
    if old == name:
        return
    holder = editor.document.get(*locate(editor.document, path[:-1]))
    if holder and holder.is_list:
        taken = [each.name or "" for index, each in enumerate(holder.value) if index != old]
    else:
        taken = list(holder.table) if holder else before.family.difficulties
    if not name or match(name, [each for each in taken if each != old]):
        raise InputError("That needs a name which no other has.")
    if holder and holder.is_list:
        editor.set((*path, "name"), name)
    else:
        editor.draft = before.with_text(_with_keys_renamed(before.text, path, name))
    if kinds := game.declares.get(path[:-1]):
        _refuse_a_clash(editor, (*path[:-1], name))
        reference = canonical(name) if path[0] == game.declaring_list else name
        shape = file_shape(game.model)
        text = _with_references(editor.draft.text, shape, kinds, str(old), reference)
        editor.draft = editor.draft.with_text(text)
    editor.draft.note_renaming(path, name)


def _with_keys_renamed(text: str, path: KeyPath, name: str) -> str:
    """In every layer that has the key."""
    own = parse_toml(text, "")
    spots = [key for key, _ in own.walk() if locate(own, (*key[: -len(path)], *path)) == key]
    if not spots:
        raise InputError(f'"{path[-1]}" comes from a parent file, and can be renamed only there.')
    for spot in spots:
        text = rewrite.with_key_renamed(text, spot, name)
    return text


def _refuse_a_clash(editor: Editor, path: KeyPath) -> None:
    """With a name such as "stress", nobody could tell later which references were its own."""
    key = editor.document.problem(locate(editor.document, path), "").key
    for problem in editor.problems:
        if problem.key in (key, f"{key}.name"):
            raise InputError(capitalised(problem.message))


def _with_references(text: str, shape: Shape, kinds: Sequence[str], old: str, new: str) -> str:
    def renamed(word: object) -> str | None:
        first, dot, rest = str(word).partition(".")
        if isinstance(word, str) and spelt(word, [old]):
            return new
        return new + dot + rest if dot and spelt(first, [old]) else None

    # From the inside out, since a key that is renamed changes the paths below it.
    for path, node, holder, own in reversed(list(_shaped(parse_toml(text, ""), shape))):
        if set(own.item.names_from + own.names_from) & set(kinds) and (word := renamed(node.value)):
            text = rewrite.with_value(text, path, word)
        if holder.keys_from in kinds and (word := renamed(path[-1])):
            text = rewrite.with_key_renamed(text, path, word)
    return text


def _shaped(
    node: Node, shape: Shape, path: KeyPath = ()
) -> Iterator[tuple[KeyPath, Node, Shape, Shape]]:
    """Each node within, with the shape of what holds it and its own, however it is spelt."""
    for key, child in enumerate(node.value) if node.is_list else node.table.items():
        own = shape.at(spelt(str(key), shape.keys) or key)
        yield (*path, key), child, shape, own
        yield from _shaped(child, own, (*path, key))
