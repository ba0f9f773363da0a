"""What one group has learned of a scenario, and that as text."""

import base64
import json
from dataclasses import dataclass
from functools import lru_cache

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews.playbook import Advice, Playbook, Title
from martians_sim.games.first_martians.learning.value_network import Network


@dataclass(frozen=True)
class Lessons:
    playbook: Playbook
    network: Records[Network] | None = None
    """With one, the group looks ahead."""

    def to_text(self) -> str:
        book, network = (
            self.playbook,
            self.network and base64.b64encode(self.network.as_bytes()).decode(),
        )
        return json.dumps([book.habits, [*book.advice.items()], book.route, network])


@lru_cache(256)
def from_text(text: str) -> Lessons:
    habits, advice, route, network = json.loads(text)
    playbook = Playbook(habits, {Title(*on): Advice(*said) for on, said in advice}, route=route)
    if network is None:
        return Lessons(playbook)
    records = Records.zeros(Network)
    records.array.view("uint8")[:] = memoryview(base64.b64decode(network))
    return Lessons(playbook, records)
