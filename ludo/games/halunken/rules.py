"""The rules of Halunken & Spelunken: which choice comes next, and what each move sets off.

Each phase has a module of its own: `evening`, `auction`, `sealing`, `movement` and `prowl`.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from ludo.core import CHANCE, IllegalMove, Move, Seat
from ludo.games.halunken import auction, cards, evening, movement, prowl, refusals, sealing
from ludo.games.halunken.box import FACE_DOWN, VALUE, reckon
from ludo.games.halunken.state import Phase, Position

_TURN = {ruffian: f"turn {ruffian}" for ruffian in VALUE}


@dataclass(frozen=True, repr=False)
class HalunkenState(Position):
    def legal(self) -> Iterable[Move]:
        seat = self.player or 0
        match self.phase:
            case "seal":
                return sealing.choices(self, seat)
            case "auction":
                return auction.bids(self, seat)
            case "reveal":
                return sealing.calls(self)
            case "meet":
                return movement.thefts(self)
            case "prowl":
                return prowl.tolls(self)
            case _:
                return evening.placings(self)

    def chances(self) -> Mapping[Move, int]:
        if self.turning:
            return Counter(map(_TURN.__getitem__, self.unseen))
        if self.played[-1]:
            return dict.fromkeys(sealing.calls(self), 1)
        return {f"draw {card}": 1 for card in self.hands[-1]}

    def _rolled(self, rng: random.Random) -> Move:
        return _TURN[rng.choice(self.unseen)] if self.turning else rng.choice(self.moves())

    def after(self, move: Move) -> HalunkenState:
        seat = self.player or 0
        state = self.but(player=CHANCE)  # No seat is to move in the steps on the way.
        if self.phase == "seal":
            return sealing.seal(state, seat, move).played_on()
        verb, _, what = move.partition(" ")
        return _MOVES[verb](state, seat, what).played_on()

    def played_on(self) -> HalunkenState:
        """This state after all that follows by itself, up to the next choice or the end."""
        state = self
        while not state.turning:
            if state.phase in ("auction", "over"):
                return state
            outcome = _PHASES[state.phase](state)
            if isinstance(outcome, int):
                return state if outcome == state.player else state.but(player=outcome)
            state = outcome
        return state if state.player == CHANCE else state.but(player=CHANCE)

    def refusal(self, move: Move) -> IllegalMove:
        return refusals.why_not(self, move)

    def scores(self) -> tuple[int, ...]:
        pairs = zip(self.banked, self.crews, strict=True)
        return tuple(banked + reckon(crew)[0] for banked, crew in pairs)

    @property
    def notation(self) -> str:
        return self.game.write(self)

    @property
    def sealing(self) -> tuple[Seat, ...]:
        if self.phase != "seal":
            return ()
        return tuple(seat for seat in range(self.game.players) if not self.played[seat])

    def masked(self, seat: Seat | None) -> HalunkenState:
        if self.phase != "seal" or not any(self.played):
            return self
        played = (
            card if not card or self.master(figure) == seat else FACE_DOWN
            for figure, card in enumerate(self.played)
        )
        return self.but(played=tuple(played))

    def dealt(self, seat: Seat | None, rng: random.Random) -> HalunkenState:
        if FACE_DOWN not in self.played:
            return self
        pairs = zip(self.played, self.hands, strict=True)
        played = (rng.choice(hand) if card == FACE_DOWN else card for card, hand in pairs)
        return self.but(played=tuple(played))


_MOVES: dict[str, Callable[[HalunkenState, Seat, str], HalunkenState]] = {
    "tavern": evening.place_captain,
    "jack": evening.place_jack,
    "turn": lambda state, _, ruffian: cards.turn(state, ruffian),
    "bid": auction.bid,
    "pass": auction.pass_,
    "call": sealing.call,
    "rob": movement.rob,
    "loot": movement.loot,
    "spare": movement.spare,
    "draw": prowl.draw,
    "give": prowl.give,
}

# Each gives the next thing that happens by itself, or else whose choice is needed.
_PHASES: dict[Phase, Callable[[HalunkenState], HalunkenState | Seat]] = {
    "setup": evening.set_up,
    "seal": sealing.reveal,
    "reveal": sealing.line_up,
    "move": movement.move,
    "land": movement.land,
    "meet": movement.meet,
    "prowl": prowl.waylay,
}
