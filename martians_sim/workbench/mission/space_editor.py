"""Under the set-up's board: what lies on the space of the map that was clicked."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from nicegui import ui

from martians_sim.files.tree import KeyPath, locate
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES, Place, Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.visible_map import Seen, VisibleMap
from martians_sim.scenario.editing import Editor
from martians_sim.words import capitalised, match, spelt
from martians_sim.workbench.fields import Form
from martians_sim.workbench.forms.groups import EntryWidget, Rows, add_entry
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import box, button, icon_button, labelled

_PLACES, _IN_POSITION, _EXPLORED = ("map", "places"), ("position", "map"), ("start", "explored")
_Entry = dict[str, Any]
"""Of a position's map. It is empty for a space that is not listed."""


class SpaceEditor:
    """A mission lays places on its map. A position says what each space holds by now."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._drawn: object = None
        with box("space-editor", "section") as self.root:
            self._head = box("form")
            self._place = Rows(tab, "cards", EntryWidget)
        self.root.set_visibility(False)

    def show(self, form: Form, mission: Mission, area: VisibleMap, space: str | None) -> None:
        seen = next((each for each in area.spaces if each.space.name == space), None)
        self.root.set_visibility(seen is not None)
        if seen is None:
            return
        self._mission, self._area, self._seen = mission, area, seen
        if self._drawn != (mission, space):
            self._drawn = mission, space
            labelled(self.root, f"Space {space}")
            with self._head.clear():
                box("", "h3", area.words(seen))
                if mission.position:
                    self._offer_tiles(mission, area, seen)
                elif not seen.tile:
                    self._offer_places(mission, seen.space.name)
        # The form may be of a later version than the mission, if that one has an error.
        places = () if mission.position else places_on(form, seen.space.name)
        self._place.show([*map(form.entry, places)], "")

    def _offer_places(self, mission: Mission, space: str) -> None:
        assert mission.map
        with box("offers"):
            lay = partial(add_entry, self._tab, _PLACES, {"space": space})
            button("Lay a place here", lay, "chip", icon="add")
            for place in mission.map.places:
                if place.copies == 1:
                    button(f"Move {place.name} here", partial(self._move, place, space), "chip")

    async def _move(self, place: Place, space: str) -> None:
        def move(editor: Editor) -> None:
            path = editor.follow((*_PLACES, place.name))
            editor.unset((*path, "ring"))
            editor.unset((*path, "hidden"))
            editor.set((*path, "space"), space)

        await self._tab.edit(f"{place.name} moved to {space}", move)

    def _offer_tiles(self, mission: Mission, area: VisibleMap, seen: Seen) -> None:
        now = (seen.tile.name if seen.tile else None, seen.is_explored)
        with box("offers").props("role=group aria-label=Tile"):
            for choice in dict.fromkeys(_possible(mission, area, seen)):
                chip = button(_words(choice), partial(self._lay, choice), "chip")
                chip.props["aria-pressed"] = str(choice == now).lower()
        with box("offers"):
            for kind in mission.sample_kinds if seen.is_explored else ():
                step, count = partial(self._add_sample, kind), seen.samples.get(kind, 0)
                with box("stepper"):
                    ui.label(f"{capitalised(kind)}: {count}")
                    icon_button("remove", f"Fewer {kind}", partial(step, -1)).set_enabled(count > 0)
                    icon_button("add", f"More {kind}", partial(step, 1))

    async def _lay(self, choice: tuple[str | None, bool]) -> None:
        (name, is_explored), seen = choice, self._seen
        if choice != (seen.tile and seen.tile.name, seen.is_explored):
            entry = {"name": name, "explored": is_explored} if name else {"explored": True}
            await self._change(_words(choice), lambda _: entry if name or is_explored else {})

    async def _add_sample(self, kind: str, amount: int) -> None:
        seen = self._seen

        def changed(old: _Entry) -> _Entry:
            samples = old.get("samples", seen.samples)
            samples = samples if isinstance(samples, dict) else {PLAIN_SAMPLES: samples}
            key = match(kind, samples) or kind
            tile = {"name": seen.tile.name} if seen.tile else {}
            return tile | old | {"samples": samples | {key: max(0, samples.get(key, 0) + amount)}}

        await self._change(f"{kind} {amount:+}", changed)

    async def _change(self, words: str, changed: Callable[[_Entry], _Entry]) -> None:
        """Tiles can share a name, so the list is written whole. The count of regions follows it."""
        space, area = self._seen.space.name, self._area
        given = [p.name for p in self._mission.tiles if isinstance(p, Place) and p.explored]

        def regions(entry: _Entry) -> bool:
            return entry.get("explored", bool(entry)) and not match(entry.get("name", ""), given)

        def change(editor: Editor) -> None:
            entries = _value(editor, _IN_POSITION)
            if entries is None:  # the list will take the place of the set-up's samples
                entries = [
                    {"space": each.space.name, "explored": False, "samples": each.samples}
                    for each in area.spaces
                    if each.samples and not each.is_explored
                ]
            spaces = [each["space"] for each in entries]
            index = [*spaces, space].index(match(space, spaces) or space)
            old = entries[index] if index < len(entries) else {}
            new = changed(old)
            entries[index : index + 1] = [{"space": space, **new}] if new else []
            editor.set(_IN_POSITION, entries)
            if step := regions(new) - regions(old):
                editor.set(_EXPLORED, max(0, (_value(editor, _EXPLORED) or 0) + step))

        await self._tab.edit(f"{space}: {words}", change)


def _words(choice: tuple[str | None, bool]) -> str:
    name, is_explored = choice
    if is_explored:
        return name or "Blank"
    return f"{name}, unexplored" if name else "Unexplored"


def _possible(mission: Mission, area: VisibleMap, seen: Seen) -> Iterator[tuple[str | None, bool]]:
    """Each name that a position could give a space, and whether the space is then explored."""
    assert mission.map
    space, ring = seen.space.name, seen.space.ring
    tiles: list[Tile] = [place for place in mission.map.laid if place.space == space]
    if not tiles:
        yield from ((None, False), (None, True))
        tiles += (place for place in mission.map.places if place.ring == ring + 1)
        tiles += (t for t in mission.decks.get(hub.STACKS[ring], ()) if isinstance(t, Tile))
    for tile in tiles:
        if sum(each.tile is tile for each in area.spaces if each is not seen) < tile.copies:
            if isinstance(tile, Place) and not (tile.hidden or tile.explored):
                yield tile.name, False
            yield tile.name, True


def places_on(form: Form, space: str) -> Iterator[KeyPath]:
    for path in form.entries(_PLACES):
        if (given := form.node((*path, "space"))) and spelt(str(given.value), [space]):
            yield path


def _value(editor: Editor, path: KeyPath) -> Any:
    node = editor.document.get(*locate(editor.document, path))
    return node.plain() if node else None
