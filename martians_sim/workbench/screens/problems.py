"""From a problem to the key that it is about."""

import re

from martians_sim.errors import Problem
from martians_sim.files.tree import KeyPath
from martians_sim.workbench.history import Checked

_STEP = re.compile(r'"(.*?)"(?=\.|$)|([^.]+)', re.DOTALL)


def path_of(problem: Problem, checked: Checked) -> KeyPath:
    """As a form has it. Empty if the problem is not about one key of a text that can be read."""
    if not checked.draft.family:
        return ()
    steps = _STEP.findall(problem.key)
    return tuple(int(word) - 1 if word.isdecimal() else name or word for name, word in steps)
