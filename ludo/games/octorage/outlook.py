"""Each seat's chance of winning the round, by a small neural network.

It has one hidden layer, and scores a seat from the rows of `features` for that seat and its two
neighbours. The weights come from games between greedy players, by scripts/fit_octorage.py.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludo.games.octorage.features import living, rows
from ludo.games.octorage.rules import forbidding
from ludo.games.octorage.state import OctoRageState as State

Array: TypeAlias = NDArray[np.floating[Any]]
WEIGHTS = "outlook.json"


class Network(NamedTuple):
    inner: Array
    """For each feature, its weights as a seat's own, as the next seat's and as the last one's."""
    outer: Array

    def hidden(self, table: Array) -> Array:
        """The hidden layer, from features indexed by seat, position and feature."""
        seats, positions, width = table.shape
        parts = (table.reshape(-1, width) @ self.inner).reshape(seats, positions, 3, -1)
        after, before = _neighbours(seats)
        layer: Array = np.maximum(parts[:, :, 0] + parts[after, :, 1] + parts[before, :, 2], 0)
        return layer


@cache
def _neighbours(seats: int) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    return np.roll(np.arange(seats), -1), np.roll(np.arange(seats), 1)


@cache
def _network() -> Network:
    text = files("ludo.games.octorage").joinpath(WEIGHTS).read_text(encoding="utf-8")
    return Network(**{name: np.array(part) for name, part in json.loads(text).items()})


def round_chances(state: State) -> list[float]:
    """By seat. One with no answer to a fatal attack is as good as out."""
    seats, network = living(state), _network()
    table = np.frombuffer(rows(state, seats), np.uint8).reshape(len(seats), 1, -1)
    scores = network.hidden(table.astype(float))[:, 0] @ network.outer
    if _doomed(state):
        scores[0] = -np.inf
    odds = dict(zip(seats, np.exp(scores - scores.max()).tolist(), strict=True))
    total = sum(odds.values())
    return [odds.get(seat, 0) / total for seat in range(len(state.lives))]


def _doomed(state: State) -> bool:
    seat = state.turn
    fatal = state.stage == "play" and state.rage_cost >= state.lives[seat]
    return fatal and all(forbidding(state, seat, card) for card in state.hands[seat])
