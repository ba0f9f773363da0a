"""Merging the layers of a campaign, whose keys are partly its own and partly its missions'."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from martians_sim.files.layers import Layering
from martians_sim.files.tree import KeyPath, Node
from martians_sim.games.campaigns import MISSIONS

FOR_MISSIONS = "\0"
"""The key, which no file can hold, of the list of layers that wait for the missions."""
_CHANGES = ("add", "edit")


@dataclass(kw_only=True)
class CampaignLayering(Layering):
    entry_keys: Collection[str]
    numbers: Callable[[list[Node]], Mapping[str, int]]
    """The index of each entry by its names, which may be in its mission's file."""

    def apply(self, base: Node, layer: Node) -> Node:
        theirs = layer.without(*self.shape.keys)
        for key in _CHANGES:
            if (changes := layer.get(key)) and (part := changes.without(*self.shape.keys)).table:
                theirs = theirs.with_node((key,), part)
                layer = layer.with_node((key,), changes.without(*part.table))
        document = super().apply(base, layer)
        if not theirs.table:
            return document
        return document.with_node((FOR_MISSIONS,), Node([*waiting(base), theirs], layer.place))

    def edit(self, document: Node, change: Node, path: KeyPath = ()) -> Node:
        """An edit of a mission's key waits in its entry, as an edit."""
        if path[:-1] == MISSIONS and (theirs := change.without(*self.entry_keys, *_CHANGES)).table:
            document = super().edit(document, theirs, (*path, "edit"))
            change = change.without(*theirs.table)
        return super().edit(document, change, path)

    def _targets(self, items: list[Node], path: KeyPath) -> dict[str, KeyPath]:
        if path != MISSIONS:
            return super()._targets(items, path)
        return {name: (*path, index) for name, index in self.numbers(items).items()}


def waiting(document: Node) -> list[Node]:
    return list(layers.value) if (layers := document.get(FOR_MISSIONS)) else []
