"""Normalising the case and spacing of keys, before anything else reads them."""

from martians_sim.errors import Problem
from martians_sim.files.shapes import Shape
from martians_sim.files.tree import KeyPath, Node
from martians_sim.words import canonical, spelt


def normalise_keys(document: Node, shape: Shape) -> tuple[Node, list[Problem]]:
    """The document with its keys as the model spells them, and a problem for each duplicate.

    The designer's own names, and unknown keys, stay as typed.
    """
    problems: list[Problem] = []

    def visit(node: Node, shape: Shape, path: KeyPath, also: tuple[str, ...] = ()) -> Node:
        if node.is_list:
            items = (visit(item, shape.item, (*path, n)) for n, item in enumerate(node.value))
            return Node(list(items), node.place)
        if not node.is_table:
            return node
        valid, table = [*shape.keys, *also], {}
        first_spellings: dict[str, str] = {}
        for typed, child in node.table.items():
            key = spelt(typed, valid) or typed
            first = first_spellings.setdefault(canonical(key), typed)
            if first == typed:
                # A table where a list belongs edits the list's entries.
                edit_keys = ("drop",) if shape.is_list else ()
                table[key] = visit(child, shape.at(key), (*path, typed), edit_keys)
            else:
                message = f'is given twice: "{first}" is the same key. Use one spelling.'
                problems.append(document.problem((*path, typed), message))
        return Node(table, node.place)

    return visit(document, shape, ()), problems
