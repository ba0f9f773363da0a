"""The map: its rings, the places that the mission lays itself, and each ring's stack of tiles."""

from nicegui import ui

from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.rules import hub
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import refuse_if_used, remove_list
from martians_sim.workbench.fields import Form
from martians_sim.workbench.forms.groups import Keys
from martians_sim.workbench.mission.form_screens import ListsScreen
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import box, button, heading

_PLACES: KeyPath = ("map", "places")
_STACKS = [("decks", name) for name in hub.STACKS]
_STACK_NOTE = "Explore lays one at random, or a blank if none is left (R8)."
_LISTS = [
    (_PLACES, "Places", "Tiles that the mission lays itself, on a space or somewhere in a ring."),
    *((path, f"Ring {ring} tiles", _STACK_NOTE) for ring, path in enumerate(_STACKS, 1)),
]
_WITHIN_STANDARD_MAP = {"standard", "standard-crew"}


class MapScreen(ListsScreen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(_LISTS, tab)

    def build(self) -> None:
        with box("actions"):
            heading("Map", "Rings of spaces around the HUB, which the crew explores and crosses.")
            self._remove = button("Remove the map", self._take_away, icon="delete_outline")
        with box("", "section") as self._without:
            ui.label("This mission has no map. Explore and Gather only count regions and samples.")
            with box("actions"):
                button("Add a blank map", self._add_blank, icon="add")
                self._standard = button("Use the standard map, crew and decks", self._use_standard)
        with box("", "section") as self._rings:
            self._keys = Keys(self.tab)
        super().build()

    def draw(self, form: Form) -> None:
        area, parent = form.field(("map",)), form.checked.draft.family
        assert parent
        parents = {file.path.stem for file in parent.lineage[:-1]}
        self._standard.set_visibility(parents <= _WITHIN_STANDARD_MAP)
        self._without.set_visibility(not area.is_written)
        for part in (self._remove, self._rings, *self._sections.values()):
            part.set_visibility(area.is_written)
        if area.is_written:
            area.children = [each for each in area.children if each.path != _PLACES]
            area.options.pop(_PLACES, None)
            self._keys.show(area, "")
            super().draw(form)

    async def _add_blank(self) -> None:
        await self.tab.edit("Map added", lambda editor: editor.set(("map",), {}))

    async def _use_standard(self) -> None:
        await self.tab.edit("Builds on the standard map", lambda e: e.set_parent("standard-map"))

    async def _take_away(self) -> None:
        if await self.tab.edit("Map removed", remove_map):
            self.tab.say("The map and its tiles are removed. Undo brings them back.")


def remove_map(editor: Editor) -> None:
    for path in (_PLACES, *_STACKS):
        for name in editor.draft.names(path, editor.view):
            refuse_if_used(editor, (*path, name))
    for path in (_PLACES, *_STACKS):
        remove_list(editor, path)
    for _ in range(2):  # the file's own keys, and then a parent's
        editor.unset(("map",))
