"""The rulebook's words as they are printed: each quantity in bold, after its icon."""

import re

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.effects import SetTo
from martians_sim.games.first_martians.scenario.terms import YOU, Terms
from martians_sim.report.emphasis import strong

_ICONS = {
    **{key: name for name in ("oxygen", "energy", "food") for key in (name, f"extra_{name}")},
    **dict.fromkeys(("samples", "analysed", "map_samples"), "flask"),
    **dict.fromkeys((f"{block}_track" for block in hub.BLOCKS), "warning"),
    **dict.fromkeys(("wounds", "wound", "wound_all"), "drop"),
    "oxygenator": "oxygen",
    "solar_panel": "energy",
    "spare_parts": "nut",
    "seeds": "seed",
    "plants": "sprout",
    "greenhouses": "dome",
    "morale": "smile",
    "tokens": "coin",
    "stress": "pulse",
    "extra_pawns": "pawn",
}


class PrintedTerms(Terms):
    def icon(self, name: str) -> str:
        """A quantity's icon, if it has one."""
        if name in self.mission.counters:
            return "cube"
        if name in self._base.markers:
            return _ICONS[self._base.row(name).like]
        return _ICONS.get(name.rpartition(".")[2], "")

    def noun_phrase(self, name: str, who: str = YOU) -> str:
        whole = super().noun_phrase(name, who)
        noun = self.facility(name) if name in self._base.markers else self.quantity(name)
        # After "the" or "your", which a counter's name could be a part of.
        start = whole.find(f" {noun}") + 1
        return whole[:start] + whole[start:].replace(noun, strong(noun, self.icon(name)), 1)

    def change(self, name: str, amount: int, who: str = YOU) -> str:
        words = super().change(name, amount, who)
        is_piece = name in ("extra_pawns", "map_samples") and name not in self.mission.counters
        return self._with_amount(words, name) if is_piece else words

    def _pieces(self, name: str, count: int | None) -> str:
        return strong(super()._pieces(name, count), self.icon(name))

    def _effect(self, name: str, what: int | str | SetTo, lasts: int | None) -> str:
        words = super()._effect(name, what, lasts)
        if name in ("wound", "wound_all"):
            return self._with_amount(words, name)
        if name in ("break", "repair"):
            verb, part = words.split(" ", 1)
            return f"{verb} {strong(part)}"
        return words

    def _with_amount(self, words: str, name: str) -> str:
        """For a sentence that is all ours, and has one number with its noun."""
        return re.sub(r"[\d,]+ \w+", lambda found: strong(found[0], self.icon(name)), words)
