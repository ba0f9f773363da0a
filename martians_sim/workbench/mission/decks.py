"""The decks, one at a time: a grid of its cards, and the chosen card as a form."""

from dataclasses import replace

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.files.sheets.grid import Cell
from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.rules import hub
from martians_sim.scenario.drafts import View
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import refuse_if_used, remove_list
from martians_sim.words import counted, listed, match
from martians_sim.workbench.fields import PLAIN_TEXT, Field, Form, Kind
from martians_sim.workbench.forms.controls import remarks_markup
from martians_sim.workbench.forms.grid import EntryGrid
from martians_sim.workbench.forms.groups import EntryWidget, Rows, add_entry
from martians_sim.workbench.mission.form_screens import FormScreen, name_box
from martians_sim.workbench.widgets.basic import Html, box, button, dropdown, heading, labelled

_FIRST = ("event", "adventure", "region")


def _built_in(form: Form) -> list[str]:
    return [*hub.DECKS, *(hub.STACKS if form.node(("map",)) else ())]


class DecksScreen(FormScreen):
    def build(self) -> None:
        self._deck, self._card = _FIRST[0], KeyPath()
        self._id: KeyPath = ("decks", self._deck)
        self._grid: EntryGrid | None = None
        heading(
            "Decks",
            "Type in a cell, or paste rows from a spreadsheet. Choose a row to see its whole card.",
        )
        with box("actions"):
            self._choice = labelled(dropdown({}), "Deck").classes("paper")
            self._choice.on_value_change(lambda event: self._open(event.value))
            self._add = button("", lambda: add_entry(self.tab, ("decks", self._deck)), icon="add")
            button("Paste rows", self._paste, icon="content_paste")
            self._remove = button("", self._remove_deck, icon="delete_outline")
        self._name = Rows(self.tab, "rows")
        self._holder = box()
        with box("actions"):
            self._origin = ui.label().classes("note")
            self._copy = button("Copy the deck into this file", self._adopt, "chip")
        self._remarks = Html()
        self._chosen = Rows(self.tab, "cards", EntryWidget)
        name_box("deck", self._add_deck)

    def _open(self, deck: str | None) -> None:
        if deck and deck != self._deck:
            self._deck, self._card = deck, ()
            self._id = self.tab.form.identify(("decks", deck))
            self.tab.redraw()

    def _paste(self) -> None:
        if self._grid:
            self._grid.paste()

    def _choose(self, card: KeyPath) -> None:
        if (id_ := self.tab.form.identify(card)) != self._card:
            self._card = id_
            self.tab.expanded.add(id_)
            self.tab.redraw()

    def draw(self, form: Form) -> None:
        if (wanted := self.tab.to_focus) and wanted[0] == "decks" and len(wanted) > 1:
            self._id, self._card = wanted[:2], wanted[:3]
            self.tab.to_focus = wanted if len(wanted) > 2 else None
        if now := form.checked.draft.path_of(self._id):  # it may have been renamed
            self._deck = str(now[1])
        decks, built_in = form.node(("decks",)), _built_in(form)
        written = list(decks.table) if decks else []
        names = [match(name, written) or name for name in (*_FIRST, *built_in, *written)]
        self._deck = match(self._deck, names) or names[0]
        rows = {name: len(list(form.entries(("decks", name)))) for name in names}
        options = {
            n: f"{form.hints.label(('decks', n))} · {counted(count, 'row')}"
            for n, count in rows.items()
        }
        if (self._choice.options, self._choice.value) != (options, self._deck):
            self._choice.set_options(options, value=self._deck)
        path = ("decks", self._deck)
        self._id, is_own = form.identify(path), self._deck not in built_in
        name = Field((*path, "name"), Kind.TEXT, "Name of the deck", PLAIN_TEXT, self._deck)
        self._name.show([replace(name, is_written=True)] * is_own, "")
        noun = form.hints.noun(path)
        self._add.text = f"Add {noun}"
        self._remove.text = "Remove deck" if is_own else f"Remove all {noun}s"
        self._remove.set_visibility(is_own or rows[self._deck] > 0)
        if self._grid is None or self._grid.path != path:
            with self._holder.clear():
                self._grid = EntryGrid(self.tab, path, self._choose)
        self._grid.show(form)
        self._remarks.show(remarks_markup(form.remarks(path, deep=False)))
        self._say_origin(form, path)
        cards = {form.identify(card): card for card in form.entries(path)}
        chosen = [cards[self._card]] if self._card in cards else []
        if chosen and wanted:
            self._grid.scroll_to([*cards].index(self._card))
        self._chosen.show([*map(form.entry, chosen)], "")

    def _say_origin(self, form: Form, path: KeyPath) -> None:
        deck, own = form.node(path), str(self.opened.now.draft.path)
        places = [card.place for card in deck.value] if deck and deck.is_list else []
        sources = list(dict.fromkeys(place.source for place in places if place.source != own))
        kind = "sheet" if any(isinstance(place, Cell) for place in places) else "file"
        words = (
            f"Cards come from {listed(sources)}. That {kind} is never rewritten: your changes go "
            "in this scenario."
        )
        self._origin.text = words * bool(sources)
        self._copy.set_visibility(bool(sources))

    async def _adopt(self) -> None:
        path = ("decks", self._deck)
        await self.tab.edit(
            f"Deck {self.tab.form.hints.label(path)} copied in", lambda editor: editor.adopt(path)
        )

    async def _remove_deck(self) -> None:
        form, path = self.tab.form, ("decks", self._deck)
        is_own = self._deck not in _built_in(form)

        def remove(editor: Editor) -> None:
            now = editor.follow(path)
            if is_own and editor.view == View():
                refuse_if_used(editor, now)
            remove_list(editor, now)

        label = f"Deck {form.hints.label(path)} {'removed' if is_own else 'emptied'}"
        if await self.tab.edit(label, remove):
            self.tab.say(f"{label}. Undo brings it back.")

    async def _add_deck(self, name: str) -> None:
        def add(editor: Editor) -> None:
            if editor.draft.names(("decks", name), editor.view):
                raise InputError(f'There is already a deck "{name}".')
            editor.add(("decks", name), {"name": "New card"})

        if await self.tab.edit(f"Deck {name} added", add):
            self.tab.reveal(("decks", name, "New card"))
