"""Two tabs, another editor, failed writes and restarts, in any order, against a plain dict."""

import asyncio
import tempfile
import tomllib
from pathlib import Path
from unittest.mock import patch

import tomlkit
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from martians_sim.errors import InputError
from martians_sim.scenario.renaming import rename
from martians_sim.workbench.batch_runner import BatchRunner
from martians_sim.workbench.open_scenario import OpenScenario
from martians_sim.workbench.scenario_file import ScenarioFile
from martians_sim.workbench.workspace import Workspace

# An event's text is never edited, and so tells the model which event it is.
START = {text: {"name": text.upper(), "sol": 1, "delay": 1} for text in ("a", "b", "c")}
TABS, EVENTS, VALUES = st.sampled_from([0, 1]), st.sampled_from([*START]), st.integers(2, 9)


def events_in(text):
    return {each.pop("text"): each for each in tomllib.loads(text).get("events", [])}


class Workbench(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.loop = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.path = Path(self.folder.name, "m.toml")
        events = [{"text": text, **keys} for text, keys in START.items()]
        self.path.write_text(tomlkit.dumps({"sols": 9, "events": events}))
        self.expected, self.is_held = events_in(self.path.read_text()), False
        write = ScenarioFile.write

        def write_unless_held(file, text):
            if self.is_held:
                raise InputError("It is held.")
            write(file, text)

        self.patches = [
            patch.object(ScenarioFile, "write", write_unless_held),
            patch.object(BatchRunner, "start"),
        ]
        for each in self.patches:
            each.start()
        self.start()

    def start(self):
        self.opened = OpenScenario(Workspace(self.path.parent), self.path.name)
        self.in_editor = self.path.read_text()
        self.bring_back()
        self.seen = [self.opened.now] * 2  # ids do not outlast a restart, and nor do tabs

    def bring_back(self):
        for conflict in self.opened.conflicts.open:
            assert self.loop.run(self.opened.bring_back(conflict)) is None

    def edit(self, tab, event, change):
        """Whether it was made. It names the event as that tab last drew it."""
        if not (shown := events_in(self.seen[tab].draft.text).get(event)):
            return False
        path = ("events", shown["name"])
        try:
            edit = self.opened.edit("", lambda e: change(e, e.follow(path)), seen=self.seen[tab])
            self.loop.run(edit)
        except InputError:
            return False
        return True

    @rule(tab=TABS)
    def redraw(self, tab):
        self.seen[tab] = self.opened.now

    @rule(tab=TABS, event=EVENTS, value=VALUES)
    def set_a_key(self, tab, event, value):
        is_made = self.edit(tab, event, lambda editor, at: editor.set((*at, "sol"), value))
        assert is_made == (event in self.expected)
        if is_made:
            self.expected[event]["sol"] = value

    @rule(tab=TABS, event=EVENTS, name=st.sampled_from("ABCD"))
    def rename(self, tab, event, name):
        is_made = self.edit(tab, event, lambda editor, at: rename(editor, at, name))
        taken = [keys["name"] for other, keys in self.expected.items() if other != event]
        assert is_made == (event in self.expected and name not in taken)
        if is_made:
            self.expected[event]["name"] = name

    @rule(tab=TABS)
    def remove(self, tab):
        self.edit(tab, "c", lambda editor, at: editor.remove(at))
        self.expected.pop("c", None)

    @rule()
    def open_in_another_editor(self):
        self.in_editor = self.path.read_text()

    @rule(value=VALUES)
    def save_in_another_editor(self, value):
        """It changes a key that no tab does, in whatever version it has open."""
        document = tomlkit.parse(self.in_editor)
        if document["events"][0]["delay"] != value:
            document["events"][0]["delay"] = self.expected["a"]["delay"] = value
            self.path.write_text(document.as_string())
            self.loop.run(self.opened.read_again())
            self.bring_back()
            self.open_in_another_editor()

    @rule()
    def hold_or_release_the_file(self):
        self.is_held = not self.is_held
        self.loop.run(self.opened.read_again())

    @precondition(lambda self: self.opened.history.previous())
    @rule()
    def undo_and_redo(self):
        version = self.opened.history.current
        self.loop.run(self.opened.go_to(lambda history: history.previous()))
        self.loop.run(self.opened.go_to(lambda _: version))

    @rule()
    def kill_and_restart(self):
        self.start()

    @invariant()
    def every_edit_is_there_and_nothing_else(self):
        assert events_in(self.opened.now.draft.text) == self.expected
        if not self.opened.write_error:
            assert events_in(self.path.read_text()) == self.expected
        assert self.is_held or not self.opened.write_error

    def teardown(self):
        for each in self.patches:
            each.stop()
        self.loop.close()
        self.folder.cleanup()


TestWorkbench = Workbench.TestCase
TestWorkbench.settings = settings(max_examples=60, stateful_step_count=25)
