"""What jobs, actions and choices are called."""

from martians_sim.games.first_martians.narration import terms
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.state import Job
from martians_sim.games.first_martians.scenario.entries import Choice
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.options import Option


def job_name(lowered: Lowered, action: int, target: int, donor: int) -> str:
    """`Build: repair Lab cpu`."""
    option = lowered.options[action]
    if option.work == Work.REPAIR:
        return f"Build: repair {terms.part(target)}"
    if option.work == Work.STRIP:
        stripped = "another facility" if donor == hub.NONE else terms.facility(donor // 4)
        return f"Build: repair {terms.part(target)}, stripping {stripped}"
    if option.work == Work.RESTART:
        return f"Restart: {terms.tile(target)}"
    return action_name(option)


def action_name(option: Option) -> str:
    """`Unwind: stress`."""
    if option.work == Work.RESPOND:
        return f'Respond to "{option.name}"'
    if option.work == Work.UNBLOCK:
        return "Build: unblock Froggy"
    name = option.name.title() if option.name == option.type else option.name
    return f"{name}: {terms.quantity(option.option)}" if option.option else name


def name_of(lowered: Lowered, job: Job) -> str:
    return job_name(lowered, job.action, job.target, job.donor)


def choice_name(choice: Choice) -> str:
    words = terms.bargain(choice) or "do nothing"
    return f"{choice.name} ({words})" if choice.name else words
