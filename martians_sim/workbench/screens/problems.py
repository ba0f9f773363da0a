"""From a problem to the key that it is about."""

import re

from martians_sim.errors import Problem
from martians_sim.files.tree import KeyPath, locate
from martians_sim.workbench.history import Checked

_STEP = re.compile(r'"(.*?)"(?=\.|$)|([^.]+)', re.DOTALL)


def path_of(problem: Problem, checked: Checked) -> KeyPath:
    """As a form has it. Empty if its line is not that key's, as in an [edit] that fits nothing."""
    if not checked.draft.family:
        return ()
    steps = _STEP.findall(problem.key)
    path = tuple(int(word) - 1 if word.isdecimal() else name or word for name, word in steps)
    document = checked.draft.document(checked.view)
    return path if document.problem(locate(document, path), "").place == problem.place else ()
