"""`play`."""

import click

from martians_sim.cli import options
from martians_sim.cli.commands import replay_command
from martians_sim.cli.console import print_table


@click.command()
@options.scenario
@options.seed
@click.option("--game", type=options.COUNT, default=1, metavar="K", help="The game's number.")
@options.difficulty
@options.settings
def play(
    source: str, seed: int | None, game: int, difficulty: str | None, settings: tuple[str, ...]
) -> None:
    """Take the crew's decisions yourself.

    Type `hint` at any question for the expert's advice, and `quit` to stop.
    """
    scenario = options.load(source, difficulty, settings)

    from martians_sim.batch import plan
    from martians_sim.batch.replay import replay

    seed, game = plan.checked_seed(seed), plan.checked_games(game, "game")
    if not scenario.game.play_by_hand(scenario.spec, seed, game):
        click.echo("You left the game.")
        return
    click.echo()
    told = [replay(scenario, seed, game, crew=crew) for crew in scenario.game.crews]
    print_table(("With the same luck", ""), [(each.crew, each.log[-1]) for each in told])
    command = replay_command(scenario, told[-1].crew, seed, game)
    click.echo(f"To see one of their games:\n  {command}")
