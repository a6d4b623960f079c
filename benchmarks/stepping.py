"""Moves a second in random games, beside OpenSpiel's tic-tac-toe written in Python.

python benchmarks/stepping.py [--seconds S]

A move is listing the legal ones and playing one, or drawing and playing one of chance's.
"""

import argparse
import functools
import random
import time
from collections.abc import Callable
from typing import Any

import open_spiel.python.games.tic_tac_toe  # noqa: F401 (registers the game)
import pyspiel

import ludo

SLICES = 5  # The games take turns, so that a busy machine slows all of them alike.


def ours(game: ludo.Game, rng: random.Random) -> int:
    state, moves = game.start(), 0
    while not state.is_over:
        chance = state.player == ludo.CHANCE
        state = state.step(state.roll(rng) if chance else rng.choice(state.moves()))
        moves += 1
    return moves


def theirs(game: Any, rng: random.Random) -> int:
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        moves += 1
    return moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="of CPU for each game")
    allowed = parser.parse_args().seconds / SLICES
    peer = "python_tic_tac_toe"
    playouts: dict[str, Callable[[random.Random], int]] = {
        peer: functools.partial(theirs, pyspiel.load_game(peer)),
        **{name: functools.partial(ours, ludo.load(name)) for name in ludo.GAMES},
    }
    moves, seconds = dict.fromkeys(playouts, 0), dict.fromkeys(playouts, 0.0)
    rng = random.Random(1)
    for _ in range(SLICES):
        for name, playout in playouts.items():
            started = time.process_time()
            while time.process_time() - started < allowed:
                moves[name] += playout(rng)
            seconds[name] += time.process_time() - started
    for name in playouts:
        rate = moves[name] / seconds[name]
        print(f"{name:20}{rate:9,.0f} moves a second {rate * seconds[peer] / moves[peer]:6.2f} x")


if __name__ == "__main__":
    main()
