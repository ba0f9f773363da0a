"""A table to set positions up on, with players who do as they are told."""

from functools import cache

from martians_sim import load_scenario
from martians_sim.games.contest.deal import Deal, Luck
from martians_sim.games.contest.lineup import Lineup
from martians_sim.games.terraforming_mars.dealer import Dealer
from martians_sim.games.terraforming_mars.game import GAME
from martians_sim.games.terraforming_mars.rules import moves
from martians_sim.games.terraforming_mars.rules.board import SPACE_AT, spaces_in
from martians_sim.games.terraforming_mars.rules.table import Table
from martians_sim.games.terraforming_mars.rules.terms import MC, OCEAN, OCEANS, RESOURCES
from martians_sim.games.terraforming_mars.scenario.cards import Project
from martians_sim.games.terraforming_mars.scenario.lowering import card_from, rulebook
from martians_sim.games.terraforming_mars.scenario.model import Setting


class Scripted:
    """Takes its next answer from a queue, or else the first on offer."""

    def __init__(self):
        self.moves, self.sites, self.picks, self.offers = [], [], [], []
        self.cards_to_buy = 0
        self.offer = None

    def corporation(self, view, offer):
        self.offer = offer
        return offer.corporations[0]

    def preludes(self, view, dealt, count):
        return list(dealt[:count])

    def buys(self, view, drawn, most):
        return list(drawn[: self.cards_to_buy])

    def move(self, view):
        return self.moves.pop(0) if self.moves else None

    def site(self, view, tile, legal):
        return SPACE_AT[self.sites.pop(0)] if self.sites else next(spaces_in(legal))

    def _pick(self, offered):
        self.offers.append(list(offered))
        return offered[self.picks.pop(0) if self.picks else 0]

    def option(self, view, options, source):
        return self._pick(options)

    def victim(self, view, step, players):
        return self._pick(players)

    holder = victim

    def plants_at_end(self, view):
        return True


class ScriptedTable(Table):
    """Its methods act for the first player, unless given another `seat`."""

    def __init__(self, game_log=None, **keys):
        spec = Setting.model_validate({"game": GAME.name, "name": "Test", **keys})
        scripts = [Scripted() for _ in range(spec.players)]
        super().__init__(rulebook(spec), scripts, Luck(0, 1), game_log)
        self.players, self.scripts = self.state.players, tuple(scripts)
        self.me, self.script, self.hand = self.players[0], scripts[0], self.views[0].hand

    def give(self, seat=0, **stock):
        for name, amount in stock.items():
            self.players[seat].stock[RESOURCES.index(name)] = amount
        return self

    def put(self, tile, *places, seat=None):
        """Tiles that were there before, and so give nothing."""
        for place in places:
            self.state.board.put(tile, SPACE_AT[place])
            self.state.levels[OCEANS] += tile == OCEAN
            if seat is not None:
                self.players[seat].own(tile, SPACE_AT[place])

    def make(self, move, seat=0):
        moves.make(self, self.players[seat], move)

    def buy(self, name, *sites, seat=0):
        self.scripts[seat].sites += sites
        self.make(moves.Buy(self.book.purchases[name]), seat)

    def play(self, *sites, seat=0, pay=(), **keys):
        """Play a card made of these keys, and give it as it lies on the table."""
        played = card(**keys)
        self.views[seat].hand.append(played)
        self.scripts[seat].sites += sites
        self.make(moves.Play(played, *pay), seat)
        return self.players[seat].played[-1]

    @property
    def mc(self):
        return self.me.stock[MC]


def seated(table, name="settler"):
    table.strategies[0] = Dealer(table.book).strategy(name, Luck(0, 1), 0)
    return table.strategies[0], table.views[0]


def card(**keys):
    return card_from(Project.model_validate({"name": "Card", "cost": 0, **keys}))


def blanks(count, prefix="Card", **keys):
    return [{"name": f"{prefix} {number}", **keys} for number in range(count)]


def decks(**given):
    return {
        "projects": blanks(60, cost=1),
        "preludes": blanks(20, "Prelude"),
        "corporations": blanks(10, "Corporation", start_mc=40),
        **given,
    }


@cache
def bundled():
    return load_scenario(GAME.name)


def variant(**keys):
    """The bundled scenario with other keys, more quickly than by loading it again."""
    return Setting.model_validate({**dict(bundled().spec), **keys})


def games(spec, crew, count, seed=1):
    """Each game's deal and outcome."""
    dealer, lineup = GAME.dealer(spec), Lineup.named(crew, GAME.strategies, spec.players)
    for number in range(count):
        luck, test_seat = Luck(seed, number), number % spec.players
        deal = Deal(luck, lineup.seated(luck, spec.players, test_seat), test_seat)
        yield deal, dealer(deal)


def loaded(folder, text):
    path = folder / "game.toml"
    path.write_text(f'game = "{GAME.name}"\n{text}', encoding="utf-8")
    return load_scenario(path)
