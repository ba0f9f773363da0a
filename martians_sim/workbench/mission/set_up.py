"""The set-up: the HUB and the map to click on, and the same keys as a form."""

import json
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from martians_sim.compiled.interpreted import widened
from martians_sim.files.tree import locate
from martians_sim.games.first_martians.charts.board import LEGEND, SPACE_PICK, Board
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.exploring import lay_tile
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.scenario.editing import Editor
from martians_sim.words import spelt
from martians_sim.workbench.fields import Form
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.form_screens import TableScreen
from martians_sim.workbench.mission.space_editor import SpaceEditor, places_on
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, set_class

# If the board is drawn anew between a press and its release, the browser reports no click.
_ON_POINTER = """(event) => {
    const board = event.currentTarget, part = event.target.closest("[data-pick]");
    const { pressed } = board, pick = part?.dataset.pick;
    board.pressed = event.type === "pointerdown" && event.button === 0 ? part : null;
    const isLost = event.type === "pointerup" && !pressed?.isConnected;
    const isClick = event.type === "click" || (isLost && pressed?.dataset.pick === pick);
    if (pick && isClick) emit(pick, part.matches("button"));
}"""


class SetUpScreen(TableScreen):
    def __init__(self, tab: Tab) -> None:
        note = "Click a part to break it, a need to lay a Shutdown tile, or a track to set it."
        super().__init__("start", "Set-up", note, tab)
        self._pressed = ""
        self._space: str | None = None
        self._picture: tuple[Mission, Board] | None = None

    def prepare(self, checked: Checked) -> Form:
        form = super().prepare(checked)
        if self.valid and isinstance(mission := self.valid.spec, Mission):
            self._picture = mission, _set_up_board(mission)
        return form

    def before_keys(self) -> None:
        self._board = Html()
        for event in ("pointerdown", "pointerup", "click"):
            self._board.on(event, self._clicked, js_handler=_ON_POINTER)
        self._space_editor = SpaceEditor(self.tab)
        self._legend = ui.label(LEGEND).classes("note")

    def draw(self, form: Form) -> None:
        if self._picture:
            mission, board = self._picture
            board.chosen_space = self._space
            set_class(self._board.show(board.whole()), "outdated", not self.opened.now.scenario)
            self._space_editor.show(form, mission, board.map, self._space)
            self._legend.text = (
                "Click a space to lay something on it. " * bool(mission.map) + LEGEND
            )
        if self._pressed:  # the board is drawn anew, and the keyboard must not lose its place
            self.tab.focus(self._board, f"button[data-pick={json.dumps(self._pressed)}]")
            self._pressed = ""
        super().draw(form)

    def _choose(self, space: str) -> None:
        """A second click on a space lets go of it. The form of a place on it opens."""
        self._space = None if space == self._space else space
        self.tab.expanded |= {*map(self.tab.form.identify, places_on(self.tab.form, space))}
        self.tab.redraw()

    async def _clicked(self, event: GenericEventArguments) -> None:
        pick, is_button = event.args
        key, what, *seat = json.loads(pick)
        self._pressed, hints = pick * is_button, self.tab.form.hints
        if key == SPACE_PICK:
            self._choose(what)
            return
        path = ("start", *key.split("."))

        def change(editor: Editor) -> None:
            node = editor.document.get(*locate(editor.document, path))
            old = [] if node is None else node.plain() if node.is_list else [node.value]
            editor.set(path, _picked(old, what, *seat))

        whose = f" of astronaut {seat[0] + 1}" if seat else ""
        words = f"{hints.name_label(what)} switched" if is_button else what
        await self.tab.edit(f"{hints.label(path)}{whose}: {words}", change)


def _set_up_board(mission: Mission) -> Board:
    """To click on. It has the places that lie where they do in every game, and no others."""
    lowered = Lowered(mission)
    game, rules = widened(lowered.start), widened(lowered.rules)
    for number in range(rules.place_count):
        place, space = rules.places[number], game.place_spaces[number]
        if place.explored and space != hub.NONE and not has(game.explored_spaces, space):
            lay_tile(game, rules, space, place.terrain)
    return Board(lowered, lowered.start[0], to_click=True)


def _picked(old: list[Any], what: int | str, seat: int | None = None) -> Any:
    if isinstance(what, str):
        others = [each for each in old if not spelt(str(each), [what])]
        return others if others != old else [*old, what]
    if seat is None:
        return what
    by_seat = [*old, *[0] * (seat + 1 - len(old))]
    by_seat[seat] = what
    return by_seat
