"""Scores Earth Contracts, choosing the best final deliveries (OM-25, OM-26)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from martians_sim.games.on_mars.scenario.model import Contract, Resources
from martians_sim.games.on_mars.scenario.values import ContractValues


@dataclass(frozen=True)
class Settlement:
    met: Sequence[bool]
    points: Sequence[int]
    delivered: Counter[str]
    """The items that were delivered at final scoring."""


def settle_contracts(
    contracts: Sequence[Contract], resources: Resources, crystals: int, values: ContractValues
) -> Settlement:
    """Try every set of deliveries, and pick the most OP and then the most Crystals kept."""
    stock = Counter(dict(resources) | {"crystal": crystals})
    needs = {index: Counter(dict(c.needs)) for index, c in enumerate(contracts) if c.needs}
    choices = []
    for size in range(len(needs) + 1):
        for chosen in combinations(needs, size):
            delivered = sum((needs[index] for index in chosen), Counter[str]())
            if delivered <= stock:
                met = [n in chosen or _is_met(each, values) for n, each in enumerate(contracts)]
                points = [_points(*each, values) for each in zip(contracts, met, strict=True)]
                choices.append(Settlement(met, points, delivered))
    return max(choices, key=lambda choice: (sum(choice.points), -choice.delivered["crystal"]))


def _is_met(contract: Contract, values: ContractValues) -> bool:
    return bool(contract.met) or (contract.size or 0) >= values.complex_size


def _points(contract: Contract, is_met: bool, values: ContractValues) -> int:
    usual = values.delivery if contract.kind == "delivery" else values.complex
    if is_met:
        return usual.reward if contract.reward is None else contract.reward
    return -(usual.penalty if contract.penalty is None else contract.penalty)
