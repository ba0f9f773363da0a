"""What jobs and actions are called."""

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.sets import facility_of
from martians_sim.games.first_martians.rules.state import Job
from martians_sim.games.first_martians.rules.trails import unpacked
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.words import listed


def job_name(lowered: Lowered, action: int, target: int, donor: int) -> str:
    """`Build: repair Lab cpu`."""
    option = lowered.options[action]
    if option.work == Work.REPAIR:
        return f"Build: repair {lowered.terms.part(target)}"
    if option.work == Work.STRIP:
        stripped = (
            "another facility" if donor == hub.NONE else lowered.terms.facility(facility_of(donor))
        )
        return f"Build: repair {lowered.terms.part(target)}, stripping {stripped}"
    if option.work == Work.RESTART:
        return f"Restart: {lowered.terms.tile(target)}"
    return action_name(lowered, option)


def action_name(lowered: Lowered, option: Option) -> str:
    """`Unwind: stress`."""
    if option.work == Work.RESPOND:
        return f'Respond to "{option.name}"'
    if option.work == Work.UNBLOCK:
        return f"Build: unblock {hub.ROVERS[option.unblocks]}"
    if option.installs:
        return f"Install {option.name}"
    name = option.title
    return f"{name}: {lowered.terms.quantity(option.option)}" if option.option else name


def name_of(lowered: Lowered, job: Job) -> str:
    """`Explore at R2-N, through R1-N`."""
    name = job_name(lowered, job.action, job.target, job.donor)
    if not lowered.rules[0].actions[job.action].travels or job.space == hub.NONE:
        return name
    trail = listed(map(lowered.terms.space, unpacked(job.trail)))
    return f"{name} at {lowered.terms.space(job.space)}" + f", through {trail}" * bool(trail)
