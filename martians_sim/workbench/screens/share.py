"""Reports and printouts, written beside the scenario and handed to the browser."""

import asyncio
import io
import logging
import threading
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nicegui import ui

from martians_sim.batch.result import Result
from martians_sim.errors import InputError
from martians_sim.files.output import check_writable
from martians_sim.games.protocol import Cooperative
from martians_sim.referee.scoring import score
from martians_sim.scenario import printouts
from martians_sim.scenario.commands import command_line, scenario_command
from martians_sim.scenario.loading import Scenario
from martians_sim.workbench.batch_runner import batch_options
from martians_sim.workbench.tab import Screen, Tab
from martians_sim.workbench.widgets.basic import Command, box, button, dropdown, heading, labelled


@dataclass(frozen=True)
class _Output:
    title: str
    note: str
    icon: str
    ending: str
    option: str = "--report"


_REPORTS = (
    _Output("Report", "The verdict and every chart, as a PDF.", "picture_as_pdf", "report.pdf"),
    _Output("Picture", "The summary as one PNG, for a forum or a chat.", "image", "summary.png"),
    _Output(
        "Web page",
        "One file with the verdict, the charts and the scenario. It opens in any browser.",
        "language",
        "report.html",
    ),
)
_PRINTOUTS = (
    _Output(
        "Scenario sheet",
        "The mission on a page or two, with any map, an appendix and a form for playtests.",
        "assignment",
        "sheet.pdf",
        "--sheet",
    ),
    _Output(
        "Cards",
        "Every card, tile and upgrade, to print and cut out.",
        "style",
        "cards.pdf",
        "--cards",
    ),
    _Output(
        "Tabletop decks",
        "A folder with a picture of each deck, its back and any map, for Tabletop Simulator.",
        "grid_view",
        "tabletop",
        "--tabletop",
    ),
)
_WHICH = {"": "All cards", printouts.OWN: "Only new and changed cards"}


class _Notices(logging.Handler):
    """Collects this thread's log messages, such as a warning about letters that no font has."""

    def __init__(self) -> None:
        super().__init__()
        self.said: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.said.append(record.getMessage())


def _with_notices(work: Callable[[], None]) -> list[str]:
    logger = logging.getLogger("martians_sim")
    logger.addHandler(notices := _Notices())
    try:
        work()
    finally:
        logger.removeHandler(notices)
    return list(dict.fromkeys(notices.said))


def _zipped(folder: Path) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for file in sorted(folder.iterdir()):
            archive.write(file, file.name)
    return content.getvalue()


class ShareScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        heading("Share", "Each is saved beside your scenario, and your browser gets a copy.")
        family = self.opened.now.draft.family
        is_mission = bool(family and isinstance(family.game, Cooperative))
        self._buttons: dict[_Output, ui.button] = {}
        self._offered: Scenario | None = None
        self._busy: set[_Output] = set()
        with box("covers"):
            for output in (*_REPORTS, *_PRINTOUTS * is_mission):
                with box("cover"):
                    ui.icon(output.icon)
                    box("", "h3", output.title)
                    ui.label(output.note)
                    made = button("Make it", partial(self._make, output), "main")
                    self._buttons[output] = labelled(made, f"Make the {output.title.lower()}")
        with ui.row().classes("items-center") as choices:
            papers = {"a4": "A4", "letter": "US Letter"}
            self._paper = dropdown(papers, value="a4", label="Paper for the sheet and cards")
            self._only = dropdown(_WHICH, value="", label="Which cards")
            for each in (self._paper, self._only):
                each.classes("paper")
            self._backs = ui.switch("Cards with backs, to print on both sides").props("dense")
        choices.set_visibility(is_mission)
        self._waits = ui.label().classes("note")
        self._done = ui.label().props("role=status")
        self._command = Command()

    def _result(self) -> Result | None:
        scenario = self.opened.now.scenario
        return score(scenario) if scenario and scenario.has_record else self.opened.run()

    async def refresh(self) -> None:
        opened = self.opened
        scenario = None if opened.waiting or opened.read_error else opened.now.scenario
        is_ready = bool(scenario and (scenario.has_record or opened.figures().settled))
        for output, made in self._buttons.items():
            made.set_enabled(
                (is_ready if output in _REPORTS else bool(scenario)) and output not in self._busy
            )
            made.text = "Making it…" if output in self._busy else "Make it"
        if scenario and isinstance(scenario.game, Cooperative):
            self._offer_decks(scenario)
        is_learning = (
            is_ready and len(self._buttons) > len(_REPORTS) and not opened.figures().veteran
        )
        self._waits.text = (
            "The veteran crew is still learning. A report that is made now leaves it out."
            if is_learning
            else "A report needs the finished verdict." * (not is_ready)
        )

    def _offer_decks(self, scenario: Scenario) -> None:
        if scenario is not self._offered:
            self._offered = scenario
            which = _WHICH | {deck.name: deck.title for deck in printouts.decks(scenario)}
            self._only.set_options(
                which, value=self._only.value if self._only.value in which else ""
            )

    async def _make(self, output: _Output) -> None:
        self._busy.add(output)
        self.opened.notify()
        try:
            path = self.opened.file.workspace.output(self.opened.file.name, output.ending)
            if output.option != "--tabletop":
                check_writable(path)
            work, command = self._job(output, path)
            notices = await asyncio.to_thread(_with_notices, work)
        except InputError as error:
            self.tab.say(str(error), is_bad=True)
            return
        finally:
            self._busy.remove(output)
            self.opened.notify()
        if path.is_dir():
            self.tab.client.download(await asyncio.to_thread(_zipped, path), f"{path.name}.zip")
        else:
            self.tab.client.download(path.read_bytes(), path.name)
        self._done.text = " ".join([f"Saved as {path}.", *notices])
        self._command.show(command)

    def _job(self, output: _Output, path: Path) -> tuple[Callable[[], None], str]:
        scenario, options = self.opened.now.scenario, (output.option, path.as_posix())
        if scenario and output in _PRINTOUTS:
            return self._printout(scenario, output, path)
        if not (scenario and (result := self._result())):
            raise InputError("The scenario has just changed. Wait for its verdict.")
        if scenario.has_record:
            return lambda: result.report(path), command_line("score", scenario.source, *options)
        game = scenario.simulator
        quick = ["--quick"] * bool(game.learners and not self.opened.figures().veteran)
        batch = batch_options(self.opened.figures().settled)
        command = scenario_command("run", scenario, game.default_crew, *batch, *quick, *options)
        return lambda: result.report(path), command

    def _printout(
        self, scenario: Scenario, output: _Output, path: Path
    ) -> tuple[Callable[[], None], str]:
        paper, only, backs = self._paper.value, self._only.value or None, self._backs.value
        on_paper = ["--paper", paper] * (paper != "a4")
        cards = ["--cards", path.as_posix(), *["--only", only] * bool(only)]

        def make() -> None:
            if output.option == "--tabletop":
                printouts.write(printouts.tabletop(scenario, path, only))
            elif output.option == "--cards":
                printouts.cards(scenario, paper, only, backs=backs).save(path, scenario.name)
            else:
                printouts.sheet(scenario, paper).save(path, scenario.name)

        options = {
            "--tabletop": [*cards, "--tabletop"],
            "--cards": [*cards, *["--backs"] * backs, *on_paper],
            "--sheet": ["--sheet", path.as_posix(), *on_paper],
        }[output.option]
        return make, scenario_command("check", scenario, scenario.simulator.default_crew, *options)
