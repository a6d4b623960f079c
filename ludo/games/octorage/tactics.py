"""Rules of thumb for OctoRage."""

import math
import random
from functools import cache

from ludo.core import Move, Seat, Sketch, State, View
from ludo.games.octorage.cards import (
    CARDS,
    CROWN,
    DODGE,
    DYNAMITE,
    JEWELS,
    SCEPTRE,
    SEATS,
    SKULL,
    STATUETTE,
    UNSEEN,
    WEAPONS,
    Card,
)
from ludo.games.octorage.powers import TRIGGERS
from ludo.games.octorage.rules import ATTACK, DECLINE, LOOK, forbidding
from ludo.games.octorage.state import OctoRageState

# How much a card is worth keeping: roughly, the share of weapons that it answers.
_WORTH: dict[Card, float] = {
    **{weapon: (weapon / DYNAMITE) ** 2 for weapon in WEAPONS},
    **dict.fromkeys((STATUETTE, JEWELS, SCEPTRE, SKULL, CROWN), 1.1),
    DODGE: 1.2,
    UNSEEN: 0.6,
}
_HARM: dict[Card, float] = {STATUETTE: 0.2, JEWELS: 0.2, SCEPTRE: 0.2, SKULL: 0.5, CROWN: 0.4}


def evaluate(state: OctoRageState) -> tuple[float, ...]:
    """The chances of this round, from life, cards and curses; later rounds are anybody's."""
    players = state.game.players
    weights = [
        math.exp(_strength(state, seat)) if life else 0.0 for seat, life in enumerate(state.lives)
    ]
    total = sum(weights)
    leaders = sum(wins > 0 for wins in state.wins)
    goes_on = sum(weight for weight, wins in zip(weights, state.wins, strict=True) if not wins)
    leading, trailing = _prospects(players, min(leaders + 1, players))
    return tuple(
        (weight + goes_on * leading if wins else weight * leading + (goes_on - weight) * trailing)
        / total
        - 1 / players
        for weight, wins in zip(weights, state.wins, strict=True)
    )


@cache
def _prospects(players: int, leaders: int) -> tuple[float, float]:
    """The chances of the game with and without a round in hand, when `leaders` seats have one."""
    if leaders == players:
        return 1 / players, 0.0
    leading, trailing = _prospects(players, leaders + 1)
    others = players - leaders
    return (1 + others * leading) / players, (leading + (others - 1) * trailing) / players


def _strength(state: OctoRageState, seat: Seat) -> float:
    life = state.lives[seat]
    return 0.3 * life + 0.5 * sum(_worth(state, seat, c) for c in state.hands[seat])


def _worth(state: OctoRageState, seat: Seat, card: Card) -> float:
    if card > DODGE and JEWELS in state.curses[seat]:
        return 0
    return _WORTH[card]


def greedy(view: View[OctoRageState], rng: random.Random) -> Move:
    return _by_rule_of_thumb(view.known, rng.random())


def _by_rule_of_thumb(state: OctoRageState, luck: float = 0) -> Move:
    return max(state.moves(), key=lambda move: _appeal(state, move))


def _appeal(state: OctoRageState, move: Move) -> float:
    seat = state.player or 0
    verb, _, rest = move.partition(" ")
    if move in (ATTACK, DECLINE):
        return -9
    if verb == LOOK:
        return 0
    if verb in ("keep", "recover"):
        return _worth(state, seat, CARDS[rest])
    if verb == "discard":
        return -_worth(state, seat, CARDS[rest])
    threat = state.lives[SEATS[rest]] / 100 + state.wins[SEATS[rest]] / 10 if rest else 0
    return threat - (_worth(state, seat, CARDS[verb]) if verb in CARDS else 0)
