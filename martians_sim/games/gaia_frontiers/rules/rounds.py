"""Income and passing: how a round begins and ends (GF-1, GF-7, GF-17, GF-22, GF-25, GF-26)."""

from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods, Receipt, total
from martians_sim.games.gaia_frontiers.rules.inputs import finish_gaia_forming
from martians_sim.games.gaia_frontiers.rules.moves import Effect, Illegal, Pass
from martians_sim.games.gaia_frontiers.rules.names import COLONY
from martians_sim.games.gaia_frontiers.rules.player import Player, Source
from martians_sim.games.gaia_frontiers.rules.rulebook import Booster
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.rules.tiles import passing_points


def begin_round(state: State, *, with_income: bool = True) -> None:
    """Start the next round, with turns in the order in which the players passed."""
    state.round += 1
    state.waiting, state.passed = state.passed, []
    state.step_actions_used.clear()
    for player in state.waiting:
        player.has_used_booster = False
    if with_income:
        for player in state.waiting:
            _pay_income(state, player)
        finish_gaia_forming(state)


def _board_income(state: State, player: Player) -> Goods:
    """The income from everything except colonies and posts."""
    book = state.book
    return total(
        [
            player.faction.income,
            player.booster.income if player.booster else NOTHING,
            *(book.tracks[track][level].income for track, level in player.levels.items()),
            *(
                book.buildings[building].totals[len(sites)]
                for building, sites in player.sites.items()
                if sites and building != COLONY
            ),
        ]
    )


def income(state: State, player: Player) -> Goods:
    colonies = state.book.buildings[COLONY].totals[len(player.colonies)]
    posts = len(player.posts)
    return _board_income(state, player).plus(colonies).plus(state.book.post_income, posts)


def _pay_income(state: State, player: Player) -> None:
    """Colonies and posts pay last, so that no ship is credited with what the caps would take."""
    due = [_board_income(state, player)]
    received = [player.gain(due[0])]
    yields = zip(player.colonies, state.book.buildings[COLONY].incomes, strict=False)
    for account, goods, source in (
        *((account, goods, Source.COLONY_INCOME) for account, goods in yields),
        *((account, state.book.post_income, Source.TRADE) for account in player.posts.values()),
    ):
        due.append(goods)
        received.append(player.gain(goods, source))
        account.received.append((state.round, received[-1]))
    player.incomes.append(total(due))
    state.note(1, "Income of {}: {}.", player.name, Receipt(player.incomes[-1], total(received)))


def free_boosters(state: State) -> list[Booster]:
    held = {player.booster.name for player in state.players if player.booster}
    return [booster for name, booster in state.book.boosters.items() if name not in held]


def pass_(state: State, player: Player, move: Pass) -> Effect:
    taken = None if move.booster is None else state.book.boosters[move.booster]
    if taken and taken not in free_boosters(state):
        holder = next(each.name for each in state.players if each.booster == taken)
        raise Illegal(10, f'{holder} holds the booster "{taken.name}". Take one that is free.')
    if player.booster and not taken and state.round < state.book.rounds:
        for free in free_boosters(state):
            example = f'"{player.name}: pass {free.name}"'
            raise Illegal(10, f"passing swaps the booster for a free one, as in {example}.")

    def effect() -> None:
        state.waiting.remove(player)
        state.passed.append(player)
        state.note(1, "Passes.")
        if player.booster and (points := passing_points(state, player, player.booster.passing)):
            player.score(points, Source.BOOSTERS)
            state.note(10, "The booster scores {}vp.", points)
        player.booster = taken

    return effect
