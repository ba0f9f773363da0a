import numpy as np
import pytest

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews.idle import give_up_farthest_sample
from martians_sim.games.first_martians.rules.state import Game


def test_a_step_refuses_a_record_of_another_type():
    games = Records.zeros(Game)
    with pytest.raises(TypeError, match="Rules"):
        give_up_farthest_sample(games, np.arange(1), games)
