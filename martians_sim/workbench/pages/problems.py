"""Finding the key that a problem is about."""

import re

from martians_sim.errors import Problem
from martians_sim.files.tree import KeyPath, locate
from martians_sim.workbench.history import Checked

_STEP = re.compile(r'"(.*?)"(?=\.|$)|([^.]+)', re.DOTALL)


def path_of(problem: Problem, checked: Checked) -> KeyPath:
    """The key's path in a form. Empty if it is on another line, as for an unmatched [edit]."""
    if not checked.draft.family:
        return ()
    steps = _STEP.findall(problem.key)
    path = tuple(int(word) - 1 if word.isdecimal() else name or word for name, word in steps)
    document = checked.draft.document(checked.view)
    return path if document.problem(locate(document, path), "").place == problem.place else ()
