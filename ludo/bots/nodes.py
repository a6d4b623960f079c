"""What a search has learnt about one information set, and how it picks a move there."""

import math
import random
from collections.abc import Sequence

from ludo.core import Move

CURIOSITY = 0.6
"""The weight of the exploration term, for payoffs that range over one unit."""

WANDER = 0.15
"""How often a sealed choice is made at random, so that every move keeps being tried."""


class OpenNode:
    """A choice that rivals will see: best so far, with a bonus for little-tried moves.

    This is PUCT (Rosin 2011), with half of the prior on the greedy move, which comes first.
    """

    def __init__(self, moves: Sequence[Move]) -> None:
        self.moves = moves
        self.tries = [0] * len(moves)
        self.totals = [0.0] * len(moves)

    def pick(self, rng: random.Random, spread: float) -> tuple[int, float]:
        """A move's index, and the probability that it had."""
        visits = sum(self.tries)
        if not visits:
            return 0, 1.0
        usual = sum(self.totals) / visits
        bonus = CURIOSITY * spread * math.sqrt(visits)
        share = 1 / len(self.moves)

        def promise(index: int) -> float:
            prior = share if index else share + 1
            return (self.totals[index] + usual + bonus * prior) / (self.tries[index] + 1)

        return max(range(len(self.moves)), key=promise), 1.0

    def learn(self, index: int, value: float, weight: float) -> None:
        self.tries[index] += 1
        self.totals[index] += value

    @property
    def favourite(self) -> Move:
        return self.moves[self.tries.index(max(self.tries))]


class SealedNode:
    """A secret choice: regret matching on sampled outcomes (Lanctot, Lisý and Winands 2013)."""

    def __init__(self, moves: Sequence[Move]) -> None:
        self.moves = moves
        self.regrets = [0.0] * len(moves)
        self.guesses = [0.0] * len(moves)
        """Each move's recent worth. It stands in for the moves not tried, to cut the noise."""
        self.visits = 0

    def pick(self, rng: random.Random, spread: float) -> tuple[int, float]:
        size = len(self.moves)
        odds = [(1 - WANDER) * p + WANDER / size for p in matching(self.regrets)]
        index = rng.choices(range(size), odds)[0]
        return index, odds[index]

    def learn(self, index: int, value: float, weight: float) -> None:
        if not self.visits:
            self.guesses = [value] * len(self.moves)
        self.visits += 1
        surprise = value - self.guesses[index]
        values = list(self.guesses)
        values[index] += weight * surprise
        self.guesses[index] += min(1.0, 0.1 * weight) * surprise
        self.regrets = regretted(self.regrets, values)


def matching(regrets: Sequence[float]) -> list[float]:
    """Each move in proportion to the regret of not having played it; with none, the first.

    >>> matching([3, -2, 1]), matching([0, 0])
    ([0.75, 0.0, 0.25], [1.0, 0.0])
    """
    positive = [max(regret, 0.0) for regret in regrets]
    total = sum(positive)
    return [part / total for part in positive] if total else [1.0] + [0.0] * (len(regrets) - 1)


def regretted(regrets: Sequence[float], values: Sequence[float]) -> list[float]:
    """The regrets after a round in which each move would have earned its value."""
    earned = sum(p * value for p, value in zip(matching(regrets), values, strict=True))
    return [regret + value - earned for regret, value in zip(regrets, values, strict=True)]
