"""Finding the key that a problem is about."""

import re
from itertools import chain

from martians_sim.errors import Problem
from martians_sim.files.tree import KeyPath, locate
from martians_sim.scenario.drafts import Draft, View

_STEP = re.compile(r'"(.*?)"(?=\.|$)|([^.]+)', re.DOTALL)


def path_of(problem: Problem, draft: Draft, view: View) -> KeyPath:
    """The key's path in a form. Empty if it is on another line, as for an unmatched [edit]."""
    if not draft.family:
        return ()
    steps = _STEP.findall(problem.key)
    path = tuple(int(word) - 1 if word.isdecimal() else name or word for name, word in steps)
    document = draft.document(view)
    return path if document.problem(locate(document, path), "").place == problem.place else ()


def view_of(problem: Problem, draft: Draft, shown: View) -> View:
    """The view in which a problem has its field: the one shown, if that will do."""
    sizes = (None, *draft.family.game.seat_counts) if draft.family else ()
    others = (
        View(name, size) for size in sizes for name in (None, *draft.names(("difficulty",), shown))
    )
    return next((view for view in chain([shown], others) if path_of(problem, draft, view)), shown)
