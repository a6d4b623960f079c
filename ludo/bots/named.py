"""Bots by name, and games between them."""

import random
from collections.abc import Sequence

from ludo.core import Game, LudoError, Move, State, View
from ludo.core.errors import quoted
from ludo.core.record import Record
from ludo.core.registry import load
from ludo.core.table import Bot, play_out


def random_bot(view: View[State], rng: random.Random) -> Move:
    return rng.choice(view.moves())


def greedy_bot(view: View[State], rng: random.Random) -> Move:
    return view.game.greedy(view, rng)


BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot}


def bot(name: str | Bot) -> Bot:
    """A bot by its name. A function of a view and a generator is a bot already."""
    if callable(name):
        return name
    if not isinstance(name, str) or name not in BOTS:
        raise LudoError(f"There is no bot {quoted(name)}; give a function or {', '.join(BOTS)}")
    return BOTS[name]


def simulate(
    game: str | Game | State, bots: Sequence[str | Bot], seed: int | None = None
) -> Record:
    """Play a game, or finish a position, with one bot for each seat."""
    start = game if isinstance(game, State) else load(game).start()
    players = start.game.players
    if not isinstance(bots, list | tuple) or len(bots) != players:
        raise LudoError(f"This game has {players} seats; give a list of {players} bots")
    return play_out(start, [bot(each) for each in bots], seed)
