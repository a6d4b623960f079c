"""A position in Rahan, and what may happen in it.

`errands.py` has the turns that draw and walk, `shots.py` those that throw the flint, and
`refusals.py` says why anything else is forbidden.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

from ludo.core import CHANCE, IllegalMove, Move, Seat, State
from ludo.core.state import MOVE_LIMIT
from ludo.core.tuples import put
from ludo.core.words import count
from ludo.games.rahan import errands, refusals, shots
from ludo.games.rahan.board import OFF, Board, Square
from ludo.games.rahan.box import (
    ANIMALS,
    COLOURS,
    DECK,
    EXCHANGED,
    HAND_LIMIT,
    PACES,
    Cards,
    in_order,
    less,
    plus,
)
from ludo.games.rahan.flint import scatter

if TYPE_CHECKING:
    from ludo.games.rahan.game import Rahan

Phase: TypeAlias = Literal[
    "lot", "action", "die", "deal", "hunt", "aim", "flint", "fight", "spoils", "won", "drawn"
]

_DIE = {f"die {pips}": 1 for pips in range(1, 7)}


@dataclass(frozen=True, repr=False)
class RahanState(State):
    game: Rahan = field(hash=False)
    men: tuple[Square, ...]
    hands: tuple[Cards, ...]
    goods: tuple[frozenset[str], ...]
    beasts: tuple[str, ...]
    """The beast that each player must get rid of, or an empty string."""
    fought: tuple[bool, ...]
    """Who has used their combat card."""
    rahan: Square
    taken: tuple[str, ...] = ()
    """The animals that have left the board, the latest last."""
    deck: Cards = DECK
    """What the deck holds. Its order is left to chance."""
    discards: Cards = ()
    played: int = 0
    """The turns that are over."""
    turn: Seat = 0
    """Whose turn it is, even while chance or a rival moves within it."""
    phase: Phase = "lot"
    left: int = 0
    """The cards still to be dealt, or the shots still to be thrown."""
    aim: Square = OFF
    """Where the flint is aimed, while chance is to throw it."""
    duel: tuple[Seat, ...] = ()
    """In a fight, the one to shoot and the other; after it, the winner and the loser."""

    def legal(self) -> list[Move]:
        if self.phase == "aim":
            return _aims(self.game.land)
        if self.phase == "spoils":
            return [f"take {good}" for good in in_order(self.goods[self.duel[1]])]
        # One action a turn. A wild beast must be dealt with before anything else.
        seat, land = self.turn, self.game.land
        hand = self.hands[seat]
        weapons = range(1, hand.count("weapon") + 1)
        moves = ["draw"] if self.has_room else []
        if self.beasts[seat]:
            return [*moves, *(f"shoot {number}" for number in weapons), *_exchanges(hand)]
        for card in PACES:
            if card in hand:
                moves += _walks(land, self.men[seat], card)
        if "rahan" in hand:
            moves += _rahan_walks(land, self.rahan)
        if self.hungry(seat):
            arms = [*weapons, "dagger"] if "dagger" in hand else weapons
            moves += [f"hunt {animal} {arm}" for arm in arms for animal in self.animals]
        if not self.fought[seat]:
            moves += [f"fight {COLOURS[rival]}" for rival in self.rivals]
        return [*moves, *_exchanges(hand)]

    def chances(self) -> Mapping[Move, int]:
        if self.phase == "deal":
            return {f"card {card}": self.deck.count(card) for card in dict.fromkeys(self.deck)}
        if self.phase == "die":
            return _DIE
        if self.phase == "lot":
            return {f"first {colour}": 1 for colour in COLOURS[: self.game.players]}
        land = self.game.land
        distance = land.distance(self.men[self.thrower], self.aim)
        return _landings(land, self.game.accuracy, self.aim, distance)

    def after(self, move: Move) -> RahanState:
        verb, *words = move.split()
        return _VERBS[verb](self, *words)

    def read(self, text: object) -> Move:
        """The cards of an exchange may be named in any order."""
        if isinstance(text, str) and len(text) <= MOVE_LIMIT and "exchange" in text.lower():
            verb, *cards = text.lower().replace(",", " ").split()
            text = " ".join([verb, *sorted(cards)]) if verb == "exchange" else text
        return super().read(text)

    def refusal(self, move: Move) -> IllegalMove:
        return IllegalMove(*refusals.objection(self, move))

    @property
    def has_room(self) -> bool:
        return len(self.hands[self.turn]) < HAND_LIMIT

    def hungry(self, seat: Seat) -> bool:
        return "food" not in self.goods[seat]

    @property
    def animals(self) -> list[str]:
        """Those still on the board."""
        return [animal for animal in ANIMALS if animal not in self.taken]

    @property
    def rivals(self) -> list[Seat]:
        """Clockwise, so that taking the first of equals picks on no seat."""
        seats = len(self.men)
        return [(self.turn + step) % seats for step in range(1, seats)]

    @property
    def thrower(self) -> Seat:
        return self.duel[0] if self.duel else self.turn

    @property
    def who(self) -> str:
        """The name of the player whose turn it is."""
        return self.game.seat_names[self.turn]

    def spending(self, cards: Cards) -> dict[str, Any]:
        """The changes that put cards from the player's hand on the discards."""
        hand = less(self.hands[self.turn], cards)
        return {"hands": put(self.hands, self.turn, hand), "discards": plus(self.discards, cards)}

    def end_turn(self) -> Self:
        seat = (self.turn + 1) % len(self.men)
        state = self.but(
            player=seat, turn=seat, played=self.played + 1, phase="action", left=0, aim=OFF, duel=()
        )
        if state.played < self.game.turn_limit:
            return state
        text = f"Nobody is home after {count(state.played, 'turn')}, so the game is drawn."
        return state.tell("turn-limit", text, player=None, phase="drawn")

    def scores(self) -> tuple[int, ...]:
        """The rulebook has no points, so these count errands: four goods, and coming home."""
        return tuple(len(goods) + (seat in self.winners()) for seat, goods in enumerate(self.goods))

    def winners(self) -> tuple[Seat, ...]:
        return (self.turn,) if self.phase == "won" else ()

    @property
    def notation(self) -> str:
        return self.game.write(self)


def mover_in(phase: Phase, turn: Seat, duel: tuple[Seat, ...]) -> Seat | None:
    if phase in ("won", "drawn"):
        return None
    if phase == "spoils":
        return duel[0]
    return turn if phase in ("action", "aim") else CHANCE


_VERBS: dict[str, Callable[..., RahanState]] = {
    "first": errands.begin,
    "draw": errands.draw,
    "die": errands.read_die,
    "card": errands.deal,
    "exchange": errands.exchange,
    "move": errands.move,
    "rahan": errands.move_rahan,
    "hunt": shots.hunt,
    "shoot": shots.face_beast,
    "aim": shots.take_aim,
    "fight": shots.fight,
    "lands": shots.land,
    "take": shots.take,
}


# The same few lists of moves come up again and again, so each is written once.


@lru_cache(maxsize=8192)
def _walks(land: Board, origin: Square, card: str) -> list[Move]:
    return [f"move {card} {land.names[stop]}" for stop in land.reach[origin][PACES[card]]]


@lru_cache(maxsize=2048)
def _rahan_walks(land: Board, origin: Square) -> list[Move]:
    return [f"rahan {land.names[stop]}" for stops in land.reach[origin].values() for stop in stops]


@lru_cache(maxsize=16)
def _aims(land: Board) -> list[Move]:
    return [f"aim {name}" for name in land.names]


@lru_cache(maxsize=20_000)
def _exchanges(hand: Cards) -> list[Move]:
    return [_exchange(cards) for cards in dict.fromkeys(combinations(hand, EXCHANGED))]


@lru_cache(maxsize=256)
def _exchange(cards: Cards) -> Move:
    return f"exchange {' '.join(cards)}"


@lru_cache(maxsize=4096)
def _landings(land: Board, accuracy: Fraction, aim: Square, distance: int) -> dict[Move, int]:
    return {
        f"lands {'off' if square == OFF else land.names[square]}": weight
        for square, weight in scatter(land, accuracy, aim, distance).items()
    }
