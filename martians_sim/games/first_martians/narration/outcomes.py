"""What an action asks and does, and what an upgrade is good for, for someone who must choose."""

from martians_sim.games.first_martians.scenario.declarations import Upgrade
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.words import counted


def demands(lowered: Lowered, option: Option) -> list[str]:
    """Its price, place, rover, conditions and limits."""
    task = option.task
    per_sol, times = getattr(task, "per_sol", 1), getattr(task, "times", None)
    clauses = (
        counted(task.pawns, "pawn"),
        task.at and f"at {task.at}, with the trail's pawn icons",
        task.rover and f"with {'a rover' if task.rover == 'any' else task.rover}",
        task.seat and f"led by {lowered.terms.whom(task.seat)}",
        lowered.terms.only_if(task),
        per_sol > 1 and f"up to {per_sol} tries in a sol",
        times and f"{'once' if times == 1 else f'{times} times'} in a game",
    )
    return [clause for clause in clauses if isinstance(clause, str) and clause]


def outcomes(lowered: Lowered, option: Option) -> list[str]:
    """Its cost and effects, its choices, and what a failure does."""
    task, terms = option.task, lowered.terms
    upgrades = (each for each in lowered.mission.upgrades if each.name == option.name)
    clauses = (
        terms.cost_and_effects(task),
        task.choices and f"choose one: {' or '.join(map(terms.choice, task.choices))}",
        option.installs and f"from the next sol, {upgrade_words(lowered, next(upgrades))}",
        task.on_failure and f"on a failure, {terms.effects(task.on_failure, task.lasts)}",
    )
    return [clause for clause in clauses if isinstance(clause, str) and clause]


def upgrade_words(lowered: Lowered, upgrade: Upgrade) -> str:
    """`Heal is "heal 2 wounds" (off while Med Lab is shut down)`."""
    terms = lowered.terms
    each_sol = [f"each sol, {terms.effects(upgrade.each_sol, 1)}"] * bool(upgrade.each_sol)
    edits = (_edit(lowered, name, upgrade.name) for name in upgrade.edit.actions)
    if not (does := [*each_sol, *filter(None, edits)]):
        return "it counts as installed"
    running = upgrade.facility and f" (off while {terms.facility(upgrade.facility)} is shut down)"
    return ", and ".join(does) + (running or "")


def _edit(lowered: Lowered, name: str, upgrade: str) -> str:
    """The clauses in which an action differs under that upgrade alone."""
    versions = [each for each in lowered.options if each.name == name and each.edited_by]
    old, new = (
        dict.fromkeys(
            clause
            for each in versions
            if each.upgrades == upgrades
            for clause in (*demands(lowered, each), *outcomes(lowered, each))
        )
        for upgrades in ((), (upgrade,))
    )
    if gained := [clause for clause in new if clause not in old]:
        return f'{versions[0].title} is "{"; ".join(gained)}"'
    lost = [clause for clause in old if clause not in new]
    return f'{versions[0].title} is no longer "{"; ".join(lost)}"' if lost else ""
