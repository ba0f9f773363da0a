"""The Ask screen: choose a study, start it, and follow its progress."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from nicegui import ui

from martians_sim.batch.tasks import Entrant
from martians_sim.errors import InputError
from martians_sim.games.campaigns import CampaignFormat
from martians_sim.report.web.markup import tag
from martians_sim.scenario.commands import scenario_command
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.explain import explain
from martians_sim.studies.learn import learn
from martians_sim.studies.rate import rate
from martians_sim.studies.results.study import Study
from martians_sim.studies.sweep import sweep
from martians_sim.studies.tune import tune
from martians_sim.target import target_words
from martians_sim.workbench.batch_runner import SEED
from martians_sim.workbench.forms.typed import as_target
from martians_sim.workbench.mission.answer import Answer
from martians_sim.workbench.mission.form_labels import FormWording
from martians_sim.workbench.mission.ranges import Ranges
from martians_sim.workbench.rule_book import with_links
from martians_sim.workbench.study_task import StudyTask
from martians_sim.workbench.tab import Screen, Tab
from martians_sim.workbench.widgets.basic import (
    Command,
    Html,
    box,
    button,
    heading,
    labelled,
    set_class,
)
from martians_sim.workbench.widgets.text_box import TextBox


@dataclass(frozen=True)
class _Question:
    title: str
    note: str
    study: Callable[..., Study]
    most_keys: int = 0
    takes: str = ""
    """For one mission."""


_QUESTIONS = {
    "explain": _Question(
        "What matters?",
        "Tries every small change, and ranks them.",
        explain,
        takes="Under a minute.",
    ),
    "learn": _Question(
        "How is it won?",
        "The veteran crew works it out, and tells.",
        learn,
        takes="About a minute.",
    ),
    "rate": _Question(
        "Is it fair?",
        "Every crew size, skill and difficulty.",
        rate,
        takes="A few minutes, the first time.",
    ),
    "sweep": _Question(
        "What if?", "The win rate for each value of one thing, or of two.", sweep, 2
    ),
    "tune": _Question(
        "Hit my target",
        "Finds the smallest change that does, in the ranges that you allow.",
        tune,
        4,
    ),
}


class AskScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        heading("Ask")
        self._asking, family = self.opened.asking, self.opened.now.draft.family
        self._is_campaign = bool(family and isinstance(family.game, CampaignFormat))
        with box("segments").props("role=group aria-label=Questions"):
            self._choices = {
                name: button(each.title, partial(self._choose, name))
                for name, each in _QUESTIONS.items()
                if not (self._is_campaign and name == "learn")
            }
        self._note = ui.label()
        self._ranges = Ranges(tab)
        look = 'label=Target stack-label placeholder="40%, or 35% to 45%"'
        self._target = TextBox(look, text=self._asking.target or "", on_typing=self._aim)
        self._target.classes("paper")
        with box("actions"):
            self._ask = button("Ask", self._start, "main", "play_arrow")
            self._cancel = button("Cancel", lambda: self.opened.studies[self._name].cancel.set())
            self._bar = labelled(ui.linear_progress(0, show_value=False, size="8px"), "Progress")
            self._progress = ui.label().classes("note")
        self._failure = Html()
        self._outdated = box("notice", text="The scenario has changed since this was asked.")
        self._answer = box("answer").props("aria-live=polite")
        self._shown: object = None
        self._choose(self._asking.question if self._asking.question in self._choices else "explain")

    def _choose(self, name: str) -> None:
        self._name = self._asking.question = name
        self._refusal = ""
        for each, choice in self._choices.items():
            choice.props["aria-pressed"] = str(each == name).lower()
        takes = _QUESTIONS[name].takes
        takes = takes and "For a campaign, many minutes." if self._is_campaign else takes
        self._note.text = f"{_QUESTIONS[name].note} {takes}"
        self._ranges.allow(_QUESTIONS[name].most_keys)
        self._target.set_visibility(name == "tune")
        self.opened.notify()

    def _aim(self, text: str) -> None:
        self._asking.target = text

    def _settings(self, scenario: Scenario) -> tuple[list[Any], list[str]]:
        """The screen's settings, as the study's arguments and as the command's options."""
        if not _QUESTIONS[self._name].most_keys:
            return [], []
        vary = self._ranges.chosen(scenario)
        options = [word for key, span in vary.items() for word in ("--vary", f"{key}={span}")]
        if self._name != "tune":
            return [vary], options
        target = target_words(as_target(self._target.text)).replace(" to ", "..")
        return [vary, target], [*options, "--target", target]

    def _start(self) -> None:
        name, checked = self._name, self.opened.now
        if (scenario := checked.scenario) is None:
            return
        try:
            arguments, options = self._settings(scenario)
        except InputError as error:
            self._refusal = error.message
            self.opened.notify()
            return
        # Play the same games as the verdict, so that an applied change shows the promised figure.
        games = Entrant(scenario, None).engine.default_games
        options += ["--seed", str(SEED), "--games", str(games)]
        command = scenario_command(name, scenario, scenario.simulator.default_crew, *options)
        study = partial(_QUESTIONS[name].study, scenario, *arguments, seed=SEED, games=games)
        studies, self._refusal = self.opened.studies, ""
        studies[name] = StudyTask(
            study, checked, command, self.opened.notify_soon, studies.get(name)
        )
        self.opened.notify()

    async def refresh(self) -> None:
        opened, task = self.opened, self.opened.studies.get(self._name)
        is_running = bool(task and task.is_running)
        self._ask.set_enabled(bool(opened.now.scenario) and not (is_running or opened.waiting))
        for part in (self._cancel, self._bar, self._progress):
            part.set_visibility(is_running)
        await self._ranges.refresh()
        if task and is_running:
            played, expected = task.progress
            self._bar.value = played / max(1, expected)
            self._progress.text = f"{played:,} games played" if played else "Getting ready…"
        if self._asking.target is None and (scenario := opened.now.scenario):
            self._target.text = target_words(scenario.spec.target) if scenario.spec.target else ""
        self._show_failure(task)
        answered = task and task.last_answered
        is_outdated = bool(answered and (opened.waiting or not answered.is_about(opened.now)))
        self._outdated.set_visibility(is_outdated)
        set_class(self._answer, "outdated", is_outdated or is_running)
        if self._shown is not answered:
            self._shown = answered
            self._answer.clear()
            if answered and (result := answered.result):
                worded = replace(result, wording=FormWording(result.scenario))
                with self._answer:
                    Answer(self.tab, answered.checked, worded).show()
                    Command().show(answered.command)

    def _show_failure(self, task: StudyTask | None) -> None:
        failure = self._refusal
        if task and not (failure or task.is_running or task.result):
            failure = task.failure or "A fault in martians-sim stopped it."
        words = with_links(self.tab.in_words(failure))
        self._failure.show(tag("p.error", words, role="alert") if failure else "")
