"""What the game adds to a batch's results."""

from statistics import mean

from martians_sim.games.protocol import Batch
from martians_sim.games.terraforming_mars.game import GAME
from martians_sim.report.document import paged
from tests.layout import plots_of
from tests.terraforming_mars.tables import variant


def played(spec, games):
    block = GAME.engine(spec, "all").play(1, 1, games)
    return block.columns, GAME.extras(Batch(spec, "all", 1, block.tallies))


def test_the_shares_maxed_agree_with_the_table_of_games():
    columns, extras = played(variant(players=1, generations=11), 20)
    for name, goal in (("temperature", 8), ("oxygen", 14), ("oceans", 9)):
        shares = [each["value"] for each in extras.summary["maxed"][name]]
        assert (len(shares), shares[0]) == (11, 0)
        assert shares[-1] == mean((columns[name] == goal).tolist())
    assert f"temperature in {mean((columns['temperature'] < 8).tolist()):.1%}" in extras.findings[0]
    assert extras.listings == []


def test_prizes_are_counted_and_the_charts_are_drawn():
    _, extras = played(variant(milestones={"limit": 1}), 4)
    assert sum(each["value"] for each in extras.summary["milestones"].values()) == 1
    drawn = {axes.get_label() for axes in plots_of(paged(extras.charts(), ""))}
    assert drawn >= {"maxed", "Cities", "Oceans", "Milestones claimed", "Awards funded"}
