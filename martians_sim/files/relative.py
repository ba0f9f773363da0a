"""Numbers written as `{ plus = 1 }`: relative to the layers below, or else to the default."""

import contextlib
from collections.abc import Sequence
from decimal import Decimal

from martians_sim.files.schema import shown
from martians_sim.files.shapes import Shape
from martians_sim.files.tree import REPORTED, KeyPath, Node, Unreadable, locate


def _step(node: Node) -> Node | None:
    return node.find("plus") if len(node.table) == 1 else None


def is_relative(node: Node, shape: Shape) -> bool:
    """Whether the node is `{ plus = n }` in a number's place. Elsewhere "plus" may be a counter."""
    return bool(_step(node)) and shape.may_be_a_number


def is_relative_list(node: Node, shape: Shape) -> bool:
    """A list of numbers, given a `plus` that only one of its items could take."""
    return shape.is_list and is_relative(node, shape.item)


def _number(value: object) -> Decimal | None:
    """A number or percentage as a `Decimal`, so that 0.1 plus 0.2 is 0.3. Otherwise None."""
    with contextlib.suppress(ArithmeticError, ValueError):
        if isinstance(value, str) and value.strip().endswith("%"):
            number = Decimal(value.strip()[:-1].strip().replace(",", ".")) / 100
        elif isinstance(value, int | float) and not isinstance(value, bool):
            number = Decimal(str(value))
        else:
            return None
        return number if number.is_finite() else None
    return None


def added(below: Node | None, top: Node) -> Node | None:
    """The sum, which stays relative if `below` is. None unless both are numbers."""
    step = _step(top)
    base = below and (_step(below) or below)
    first, second = _number(base and base.value), _number(step and step.value)
    if not (below and step) or first is None or second is None:
        return None
    total = first + second
    node = Node(int(total) if total == total.to_integral() else float(total), step.place)
    return Node({"plus": node}, top.place) if below.is_table else node


def laid_over(below: Node | None, top: Node) -> Node:
    """Add a relative value to the value below. If there is none, it stays relative for now."""
    if below is None or below.is_unreadable:
        return below or top
    return added(below, top) or Node(Unreadable(_why_not(below, top)), top.place)


def items_laid_over(below: Node | None, top: Node, shape: Shape) -> Node:
    """The top list, with each relative item added to the item at the same index below."""
    if not (below and top.is_list):
        return top
    items = list(top.value)
    for index, old in enumerate((below.value if below.is_list else [below])[: len(items)]):
        if is_relative(items[index], shape.item):
            items[index] = laid_over(old, items[index])
    return Node(items, top.place)


def _why_not(below: Node | None, top: Node) -> str:
    step = _step(top) or top
    if _number(step.value) is None:
        return f"plus must be a number, not {shown(step.value)}."
    if below is None:
        return "has no value for plus to add to. Give it a number."
    hint = " Name one of its items, counting from 1." * below.is_list
    return f"is {shown(below.value)}, and plus adds only to a number.{hint}"


def unresolved(document: Node, shape: Shape) -> list[KeyPath]:
    found = (path for path, node in document.walk() if _step(node))
    return [path for path in found if shape.at(*path).may_be_a_number]


def left_out(document: Node, shape: Shape, paths: Sequence[KeyPath]) -> Node:
    """The document without these values, so that validation fills in their defaults.

    A partial list or an emptied table would hide its default, so that is removed too.
    """
    for path in reversed(paths):
        owner = document.get(*path[:-1])
        is_emptied = owner and len(owner.table) == 1 and shape.at(*path[:-1]).default_items
        path = path[:-1] if isinstance(path[-1], int) or is_emptied else path
        document = document.with_node(path, None) if document.get(*path) else document
    return document


def on_defaults(
    document: Node, shape: Shape, paths: Sequence[KeyPath], in_full: Node | None, is_reported: bool
) -> Node:
    """The document with the relative values at `paths` added to their defaults.

    `in_full` is the document with its defaults, or None if errors prevented that. `is_reported`
    says that those errors are at other keys, and are reported there.
    """
    for path in paths:
        top = document.get(*path)
        assert top is not None
        below = in_full and in_full.get(*locate(in_full, path))
        is_quantity = any(shape.at(*path[:cut]).keys_from for cut in (-1, -2))
        is_shadowed = below and shape.at(*path).is_newer and below.value in ([], {})  # by a counter
        if (below is None or is_shadowed) and is_quantity:
            below = Node(0, top.place)
        elif below and below.is_list and shape.at(*path).padding:  # one number is the first seat's
            below = below.value[0]
        fault = REPORTED if is_reported else Unreadable(_why_not(below, top))
        document = document.with_node(path, added(below, top) or Node(fault, top.place))
    return document
