"""Who takes the decisions. The questions and answers are those of docs/guides/crews.md."""

from collections import deque

from tests.plain_model.hub import PARTS, USERS


class Idle:
    """The idle crew of docs/reference/rules.md."""

    def plan(self, table):
        return []

    def shut_down(self, table, resource, count):
        order = [*(key for key in table.facilities if key not in PARTS), *USERS[resource]]
        return [key for key in order if key in table.users(resource)][:count]

    def pay_for_wilting(self, table, farm):
        return True

    def go_hungry(self, table, portions):
        hungry = []
        for _ in range(portions):
            eaters = [s for s in table.seats if hungry.count(s) < table.rules["portions"]]
            hungry.append(
                min(eaters, key=lambda s: table.wounds[s] + hungry.count(s) - table.fatal[s])
            )
        return [seat + 1 for seat in hungry]

    def give_up_sample(self, table):
        where, kind = table.farthest_sample()
        return (where, kind) if table.surface else where

    def choose(self, table, card, choices):
        return choices[0]

    def choose_skill(self, table, skills):
        return None


class Given:
    """Answers from a list of (question, answer), and insists on being asked the same questions.

    A question is the sol, the method's name, and its arguments after the table.
    """

    def __init__(self, decisions):
        self.left = deque(decisions)

    def __getattr__(self, method):
        def answer(table, *details):
            asked = table.sol, method, *details
            question, given = self.left.popleft() if self.left else (None, None)
            assert asked == question, (
                f"the model asks {asked}, and the next answer is to {question}"
            )
            table.note(method)
            return given

        return answer
