"""Small games whose right answers are known."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from ludo import CHANCE, Game, State


class Nim(Game):
    """Take 1 to 3 from a heap; the last stone wins. The winning move leaves a multiple of 4."""

    name = "test-nim"

    def start(self):
        return Heap(self, 0, 9)


@dataclass(frozen=True, repr=False)
class Heap(State):
    stones: int
    winner: int | None = None

    def legal(self):
        return [str(n) for n in (1, 2, 3) if n <= self.stones]

    def after(self, move):
        left = self.stones - int(move)
        if left:
            return self.but(stones=left, player=1 - self.player)
        return self.but(stones=0, player=None, winner=self.player)

    def scores(self):
        return tuple(int(seat == self.winner) for seat in (0, 1))


class Guess(Game):
    """Seat 0 takes 1/2 for sure, or hides a coin. Seat 1 then names its side, or pays 2."""

    name = "test-guess"

    def start(self):
        return Hiding(self, 0)


@dataclass(frozen=True, repr=False)
class Hiding(State):
    coin: str = ""
    paid: float = 0

    def legal(self):
        return ["heads", "tails"] if self.coin else ["settle", "heads", "tails"]

    def after(self, move):
        if move == "settle":
            return self.but(player=None, paid=0.5)
        if not self.coin:
            return self.but(player=1, coin=move)
        return self.but(player=None, paid=0 if move == self.coin else 2)

    @property
    def sealing(self):
        return () if self.is_over else (0, 1)[self.player :]

    def masked(self, seat):
        return self.but(coin="?") if self.coin and seat != 0 else self

    def dealt(self, seat, rng):
        return self.but(coin=rng.choice(["heads", "tails"])) if self.coin == "?" else self

    def scores(self):
        return self.paid, -self.paid

    def payoffs(self):
        return self.scores()


class Dice(Game):
    """Each of three seats names a number, and adds a die to it. The highest total wins."""

    name = "test-dice"
    players = 3

    def start(self):
        return Throws(self, 0, ())


@dataclass(frozen=True, repr=False)
class Throws(State):
    numbers: tuple[int, ...]

    def legal(self):
        return ["0", "1", "9"]

    def chances(self):
        return dict.fromkeys("123456", 1)

    def after(self, move):
        numbers = (*self.numbers, int(move))
        seat = CHANCE if len(numbers) % 2 else len(numbers) // 2
        return self.but(numbers=numbers, player=None if len(numbers) == 6 else seat)

    def scores(self):
        return tuple(sum(self.numbers[2 * seat : 2 * seat + 2]) for seat in range(3))


@pytest.fixture(scope="session")
def toys():
    return SimpleNamespace(nim=Nim(), guess=Guess(), dice=Dice())
