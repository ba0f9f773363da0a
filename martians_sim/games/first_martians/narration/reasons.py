"""Why a crew placed its pawns as it did, read from the planner's scratch space."""

from typing import Any

import numpy as np

from martians_sim.compiled.jit import Indexes
from martians_sim.errors import CrewError
from martians_sim.games.first_martians.cohort import Cohort, Decider, Question
from martians_sim.games.first_martians.crews.appraising import PRESSING
from martians_sim.games.first_martians.crews.context import (
    BROKEN,
    ON_MAP,
    ROOM,
    SURPLUS,
    TOKENS,
    Context,
)
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.learning.expert import Expert
from martians_sim.games.first_martians.narration.names import name_of
from martians_sim.games.first_martians.narration.narrator import Narrator
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.scenario.conditions import flag
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.words import listed

_WANTS_SHOWN = 5
_A_TRAIL = "a trail to "


class Explaining:
    """Wraps the crew of a single game, and gives the narrator its reasons for each plan."""

    def __init__(self, crew: Decider, lowered: Lowered, narrator: Narrator) -> None:
        if not isinstance(crew, Planning | Expert):
            raise CrewError(
                "--why shows how a crew weighs its jobs. Only novice, standard, veteran, expert "
                "and playbooks do that."
            )
        self.reasons: list[dict[str, Any]] = []
        self._crew, self._lowered, self._narrator = crew, lowered, narrator

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        again = Cohort(cohort.games.copy(), self._lowered.rules.copy())
        self._crew.answer(question, cohort, among)
        if question is not Question.PLAN or cohort.games[0].outcome != Outcome.PLAYING:
            return
        # The same position gives the same plan, so it is made once more, keeping the details.
        planner, lead = self._crew, None
        if isinstance(planner, Expert):
            again.games.column("policy")[0], lead = planner.chosen[0], float(planner.leads[0])
            planner = planner.habit
        planner.ctx.column("is_explaining")[0] = True
        planner.answer(question, again, np.arange(1))
        planner.ctx.column("is_explaining")[0] = False
        self.reasons.append(self._read(planner.ctx[0], again.games[0]) | {"lead": lead})
        self._narrator.remark(_in_words(self.reasons[-1]))

    def _read(self, ctx: Context, game: Game) -> dict[str, Any]:
        passed = ctx.passed_over
        jobs = zip(game.jobs[: game.job_count], ctx.job_worth, strict=False)
        return {
            "sol": int(game.sol),
            "values": {
                "the worst wound": _rounded(ctx.dearest_wound),
                "a point of stress": _rounded(ctx.stress_worth),
                "a step of morale": _rounded(ctx.morale_worth),
                "a portion of food": _rounded(ctx.portion_worth),
            },
            "wants": self._wants(ctx),
            "jobs": [self._job(job, worth) for job, worth in jobs],
            "passed_over": None
            if passed == hub.NONE
            else self._job(ctx.candidates[passed].job, ctx.ratios[passed]),
        }

    def _job(self, job: Job, worth: float) -> dict[str, Any]:
        return {"job": name_of(self._lowered, job), "worth": _rounded(worth % PRESSING)}

    def _wants(self, ctx: Context) -> list[dict[str, Any]]:
        """Each quantity that falls short, once, and the dearest first."""
        wants: dict[int, dict[str, Any]] = {}
        for need in ctx.needs[1 : ctx.need_count]:
            if need.gap > 0 and need.worth > 0:
                name, way = self._stake(need.way // 2), "less" if need.way % 2 else "more"
                want = wants.setdefault(need.way, {"quantity": name, "way": way})
                want["worth"] = _rounded(want.get("worth", 0) + need.worth)
        return sorted(wants.values(), key=lambda want: -want["worth"])

    def _stake(self, variable: int) -> str:
        base, terms = self._lowered.base, self._lowered.terms
        if variable >= BROKEN:
            return f"damage to the {terms.part(base.places[variable - BROKEN])}"
        if variable >= ROOM:
            return f"room in the {terms.facility(base.keys[variable - ROOM])}"
        if variable >= ON_MAP + limits.SAMPLE_KINDS:
            return (
                f"{_A_TRAIL}{self._lowered.mission.sites[variable - ON_MAP - limits.SAMPLE_KINDS]}"
            )
        if variable >= ON_MAP:
            return (
                f"{terms.quantity(self._lowered.mission.sample_kinds[variable - ON_MAP])} in reach"
            )
        if variable >= SURPLUS:
            return f"{q.STORED[variable - SURPLUS]} output"
        key, seat = self._lowered.quantity(variable) if variable < TOKENS else ("", None)
        if variable >= TOKENS:
            kind, seat = divmod(variable - TOKENS, hub.SEATS)
            key = ("tokens", "extra_pawns")[kind]
        if key in self._lowered.mission.flags:
            return self._flag(key)
        return terms.quantity(key) + ("" if seat is None else f" for astronaut {seat + 1}")

    def _flag(self, key: str) -> str:
        """`"Autodoc" installed`."""
        state = key.partition(":")[0]
        name = next(each.name for each in self._lowered.labels if flag(state, each.name) == key)
        return f'"{name}" {state}'


def _rounded(worth: float) -> float:
    return round(float(worth), 2)


def _in_words(reasons: dict[str, Any]) -> list[str]:
    values = listed(f"{what} {worth:.1f}" for what, worth in reasons["values"].items())
    lines = [f"Why: the crew values, in pawns, {values}."]
    if wants := reasons["wants"]:
        shown = [
            f"the {name} ({w['worth']:.1f})"
            if name.endswith(" standing")
            else f"{name} ({w['worth']:.1f})"
            if name.startswith(('"', _A_TRAIL)) and w["way"] == "more"
            else f"{w['way']} {name} ({w['worth']:.1f} each)"
            for w in wants[:_WANTS_SHOWN]
            for name in [w["quantity"]]
        ]
        rest = [f"{len(wants) - _WANTS_SHOWN} lesser things"] * (len(wants) > _WANTS_SHOWN)
        lines.append(f"  It wants {listed(shown + rest)}.")
    if jobs := reasons["jobs"]:
        worths = "; ".join(f"{each['job']} {each['worth']:.1f}" for each in jobs)
        lines.append(f"  Worth for each pawn: {worths}.")
    if passed := reasons["passed_over"]:
        lines.append(
            f"  Best job passed over: {passed['job']}, worth {passed['worth']:.1f} a pawn."
        )
    else:
        lines.append("  It passed over no job that was open and worth a pawn.")
    if reasons["lead"]:
        lines.append(
            f"  Looking ahead, it put this plan {100 * reasons['lead']:.1f} points above its "
            "playbook's."
        )
    elif reasons["lead"] is not None:
        lines.append("  Looking ahead, it found no plan clearly better than its playbook's.")
    return lines
