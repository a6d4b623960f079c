"""Fit the network behind OctoRage's `evaluate`, and write its weights into the package.

python scripts/fit_octorage.py [--games N] [--epochs N]

Greedy players play seeded games, and the network learns who wins each round by TD(λ) (Sutton
1988). Run it again after any change to the rules, to `greedy` or to the features.
"""

import argparse
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

import ludo
from ludo.core import CHANCE, Seat, View
from ludo.games.octorage import outlook
from ludo.games.octorage.box import CHARACTERS
from ludo.games.octorage.features import living, rows
from ludo.games.octorage.outlook import Array, Network
from ludo.games.octorage.tactics import greedy

TABLES: list[dict[str, Any]] = [
    *[{}] * 24,
    *[{"players": 3}] * 3,
    *[{"players": 5}] * 2,
    {"players": 6},
    {"rage_reset": "attack"},
    {"draw": "elimination"},
]
STRAY = 0.08  # How often a move is random, since a search asks about odd positions too.
GLIMPSE = 0.08  # The share of the positions in mid-draw that are kept.
TRACE = 0.7  # λ.
HIDDEN, BATCH, RATE, DECAY = 32, 1024, 0.004, 0.02


class Step(NamedTuple):
    rows: bytes
    seats: bytes
    stray: bool


def play(seed: int) -> Iterator[tuple[list[Step], Seat]]:
    """The rounds of one game, each with its winner."""
    rng, steps = random.Random(seed), []
    state: Any = ludo.load("octorage", **TABLES[seed % len(TABLES)]).start()
    while not state.is_over:
        chance = state.player == CHANCE
        stray = not chance and rng.random() < STRAY
        if not chance or (state.stage != "cast" and rng.random() < GLIMPSE):
            seats = living(state)
            steps.append(Step(rows(state, seats), bytes(seats), stray))
        if chance:
            move = state.roll(rng)
        else:
            move = rng.choice(state.moves()) if stray else greedy(View(state.player, state), rng)
        before, state = state, state.step(move)
        if state.wins != before.wins:
            yield steps, state.turn
            steps = []


class Batch(NamedTuple):
    """Positions with the same number of living seats."""

    numbers: NDArray[np.int_]
    seats: NDArray[np.uint8]
    table: NDArray[np.uint8]


class Experience:
    """Every position of many rounds, numbered in order."""

    def __init__(self, rounds: Iterable[tuple[list[Step], Seat]], rng: np.random.Generator) -> None:
        steps: list[Step] = []
        left: list[int] = []
        winners = []
        for played, winner in rounds:
            steps += played
            left += reversed(range(len(played)))
            winners.append(winner)
        self.winners, to_go = np.array(winners), np.array(left)
        self.from_the_end = [np.flatnonzero(to_go == n) for n in range(max(left) + 1)]
        self.stray = np.array([step.stray for step in steps])
        alive = np.array([len(step.seats) for step in steps])
        self.batches = []
        for size in np.unique(alive):
            numbers = rng.permutation(np.flatnonzero(alive == size))
            for part in np.array_split(numbers, -(-len(numbers) // BATCH)):
                tables, seats, _ = zip(*(steps[n] for n in part.tolist()), strict=True)
                table = np.frombuffer(b"".join(tables), np.uint8).reshape(len(part), size, -1)
                order = np.frombuffer(b"".join(seats), np.uint8).reshape(len(part), size)
                self.batches.append(Batch(part, order.T, table.swapaxes(0, 1).copy()))

    def targets(self, guesses: Array, traces: Array) -> Array:
        """λ-returns, with a λ for each position."""
        targets = np.zeros_like(guesses)
        targets[self.from_the_end[0], self.winners] = 1
        for numbers in self.from_the_end[1:]:
            trust = traces[numbers + 1, None]
            targets[numbers] = trust * targets[numbers + 1] + (1 - trust) * guesses[numbers + 1]
        return targets


def gradients(network: Network, table: Array, hidden: Array, errors: Array) -> list[Array]:
    """Of the cross-entropy, given each seat's guess less its target."""
    own = errors[..., None] * network.outer * (hidden > 0)
    parts = np.concatenate([own, np.roll(own, 1, 0), np.roll(own, -1, 0)], axis=2)
    return [np.tensordot(table, parts, ((0, 1), (0, 1))), np.tensordot(errors, hidden, 2)]


def fit(seen: Experience, epochs: int, rng: np.random.Generator) -> Network:
    """By AdamW (Loshchilov and Hutter 2019), at a rate that falls to nothing."""
    shapes = (seen.batches[0].table.shape[2], 3 * HIDDEN), (HIDDEN,)
    network = Network(*(rng.normal(0, 0.07, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    guesses = np.zeros((len(seen.stray), len(CHARACTERS)), np.float32)
    rates = iter(np.linspace(RATE, 0, epochs * len(seen.batches)))
    # What follows a stray move says nothing of the position before it.
    traces = np.where(seen.stray, 0, TRACE)
    for epoch in range(epochs):
        # With no guesses to lean on yet, the first pass learns from the outcomes alone.
        targets = seen.targets(guesses, traces if epoch else np.ones_like(traces))
        for index in rng.permutation(len(seen.batches)):
            numbers, seats, bytes_ = seen.batches[index]
            table = bytes_.astype(np.float32)
            hidden = network.hidden(table)
            guesses[numbers, seats] = guess = softmax(hidden @ network.outer, axis=0)
            errors = (guess - targets[numbers, seats]) * ~seen.stray[numbers] / BATCH
            slopes, rate = gradients(network, table, hidden, errors), next(rates)
            for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * part)
    return network


def write(network: Network) -> None:
    weights = {
        name: part.astype(float).round(3).tolist() for name, part in network._asdict().items()
    }
    text = json.dumps(weights, separators=(",", ":")).replace("],", "],\n")
    Path(outlook.__file__).with_name(outlook.WEIGHTS).write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=15_000)
    parser.add_argument("--epochs", type=int, default=12)
    given, rng = parser.parse_args(), np.random.default_rng(0)
    rounds = (each for seed in range(given.games) for each in play(seed))
    write(fit(Experience(rounds, rng), given.epochs, rng))


if __name__ == "__main__":
    main()
