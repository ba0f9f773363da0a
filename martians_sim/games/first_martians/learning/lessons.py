"""What one group has learned of a scenario, and that as text."""

import base64
import json
from dataclasses import dataclass
from functools import lru_cache

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews.playbook import Advice, Playbook, Title
from martians_sim.games.first_martians.learning.later_odds import LaterOdds
from martians_sim.games.first_martians.learning.value_network import Network


@dataclass(frozen=True)
class Lessons:
    playbook: Playbook
    network: Records[Network] | None = None
    """With one, the group looks ahead."""
    later: LaterOdds | None = None
    """In a campaign: by what the network's games were scored."""

    def to_text(self) -> str:
        book, network = self.playbook, self.network and base64.b64encode(self.network.as_bytes())
        ahead = book.carried, book.aims, book.earliest_win, self.later
        advice = [*book.advice.items()]
        return json.dumps([book.habits, advice, book.route, network and network.decode(), *ahead])


@lru_cache(256)
def from_text(text: str) -> Lessons:
    habits, advice, route, network, carried, aims, earliest_win, later = json.loads(text)
    advice = {Title(*on): Advice(*said) for on, said in advice}
    playbook = Playbook(habits, advice, True, route, carried, aims, earliest_win)
    records = network and Records.zeros(Network)
    if network:
        records.array.view("uint8")[:] = memoryview(base64.b64decode(network))
    return Lessons(playbook, records, later and LaterOdds(*later))
