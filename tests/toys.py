"""Two small games with no folder, for testing the shared layers."""

from dataclasses import dataclass

import ludo
from ludo.core.tuples import put


@dataclass(frozen=True, repr=False)
class Heap(ludo.State):
    sticks: int = 5
    last: int | None = None

    def legal(self):
        return [str(take) for take in (1, 2) if take <= self.sticks]

    def after(self, move):
        left = self.sticks - int(move)
        player = 1 - self.player if left else None
        return self.tell(
            "take", f"<b>{move}</b> taken.", sticks=left, player=player, last=self.player
        )

    def scores(self):
        return tuple(int(self.is_over and seat == self.last) for seat in (0, 1))


class Sticks(ludo.Game):
    title = "Sticks <&>"
    rules = {"take": "Take one or <i>two</i>."}  # noqa: RUF012

    def start(self):
        return Heap(self, 0)


@dataclass(frozen=True, repr=False)
class Guesses(ludo.State):
    """Both seal a side of the coin, and then it is tossed."""

    calls: tuple = ("", "")
    coin: str = ""

    @property
    def sealing(self):
        return tuple(seat for seat, call in enumerate(self.calls) if not call)

    def legal(self):
        return ["heads", "tails"]

    def chances(self):
        return {"heads": 1, "tails": 3}

    def after(self, move):
        if self.player == ludo.CHANCE:
            state = self.tell("toss", f"The coin shows {move}.", coin=move)
            return state.tell("toss", f"The calls were {self.calls}.", player=None)
        name = self.game.seat_name(self.player)
        return self.tell(
            "call",
            f"{name} calls {move}.",
            seen_by=(self.player,),
            cover=f"{name} calls.",
            calls=put(self.calls, self.player, move),
            player=ludo.CHANCE if self.player else 1,
        )

    def masked(self, seat):
        shown = [self.is_over or each == seat for each in (0, 1)]
        return self.but(
            calls=tuple(c if s or not c else "?" for c, s in zip(self.calls, shown, strict=True))
        )

    def dealt(self, seat, rng):
        return self.but(
            calls=tuple(rng.choice(self.legal()) if c == "?" else c for c in self.calls)
        )

    def scores(self):
        return tuple(int(self.is_over and call == self.coin) for call in self.calls)


class Toss(ludo.Game):
    def start(self):
        return Guesses(self, 0)
