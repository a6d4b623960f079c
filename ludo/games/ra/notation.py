"""Ra positions as text: `3e3,3g6,3i3/3e9,3g8,3i9 w`.

West's stacks, East's stacks (`-` for none) and the mover: `w`, `e`, `?` before a match's lot, or
`-` after the end. Then, unless zero: the quiet count, the score as `3-1`, and in a match the
number of this game and its opener, as `game2e`.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ludo.core import CHANCE, LudoError
from ludo.core.errors import quoted
from ludo.games.ra.board import Board
from ludo.games.ra.rules import (
    ENTRY_POINTS,
    LAST_PAWN_POINTS,
    MATCH_GAMES,
    SIDES,
    RaState,
    Stacks,
    match_won,
)

if TYPE_CHECKING:
    from ludo.games.ra.game import Ra

PAWNS = 9

_MOVERS = {"w": 0, "e": 1, "?": CHANCE, "-": None}
_POSITION = re.compile(
    r"(?P<stacks>[^ /]*/[^ /]*) (?P<mover>[we?-])(?: (?P<quiet>[0-9]{1,4}))?"
    r"(?: (?P<west>[0-9]{1,3})-(?P<east>[0-9]{1,3}))?"
    r"(?: game(?P<game>[1-9][0-9]?)(?P<opener>[we]))?"
)


def write(state: RaState) -> str:
    names = state.game.board.names
    sides = (",".join(f"{pawns}{names[cell]}" for cell, pawns in side) for side in state.stacks)
    mover = next(letter for letter, player in _MOVERS.items() if player == state.player)
    parts = ["/".join(side or "-" for side in sides), mover]
    if state.quiet:
        parts.append(str(state.quiet))
    if any(state.points):
        parts.append("{}-{}".format(*state.points))
    if state.played or state.opener:
        parts.append(f"game{state.played + (not state.is_over)}{'we'[state.opener]}")
    return " ".join(parts)


def read(game: Ra, text: str) -> RaState:
    tidy = re.sub(" ?([,/]) ?", r"\1", " ".join(text.lower().split()))
    parts = _POSITION.fullmatch(tidy)
    if not parts:
        raise LudoError(
            f"{quoted(text)} is not a Ra position; write West's stacks, East's and the mover, "
            f"as in '{game.board.opening} w'"
        )
    player = _MOVERS[parts["mover"]]
    state = RaState(
        game,
        player,
        read_stacks(game.board, parts["stacks"]),
        quiet=int(parts["quiet"] or 0),
        points=(int(parts["west"] or 0), int(parts["east"] or 0)),
        played=int(parts["game"]) - (player is not None) if parts["game"] else 0,
        opener=int(parts["opener"] == "e"),
    )
    if fault := _fault(state):
        raise LudoError(f"{quoted(text, 70)} can't arise: {fault}")
    return state


def read_stacks(board: Board, text: str) -> tuple[Stacks, Stacks]:
    sides: list[dict[int, int]] = []
    for seat, side in enumerate(text.split("/")):
        sides.append({})
        for stack in side.split(",") if side not in ("", "-") else ():
            cell = board.cells.get(stack[1:])
            if stack[:1] not in ("1", "2", "3") or cell is None:
                raise LudoError(
                    f"{quoted(stack)} is not a stack; write 1 to 3 pawns and a cell of the "
                    f"{len(board.names)}-cell board, as in '3e3'"
                )
            if any(cell in placed for placed in sides):
                raise LudoError(f"Two stacks stand on {stack[1:]}; keep one")
            if cell == board.zones[seat]:
                raise LudoError(f"{stack} stands in {SIDES[seat]}'s own Ra zone; move it out")
            sides[seat][cell] = int(stack[0])
        if sum(sides[seat].values()) > PAWNS:
            raise LudoError(f"{SIDES[seat]} has more than {PAWNS} pawns; take some off")
    west, east = (tuple(sorted(side.items())) for side in sides)
    return west, east


def _fault(state: RaState) -> str:
    """What makes a well-written position impossible."""
    game = state.game
    entered = any(cell in game.board.zones for side in state.stacks for cell, _ in side)
    ended = entered or not all(state.stacks) or state.quiet >= game.quiet_limit
    if ended and not state.is_over:
        return "a zone is entered, a side has no pawn or the quiet limit is met; the mover is '-'"
    if state.is_over and not ended:
        return "nothing has ended the game; the mover is 'w' or 'e'"
    if state.player == CHANCE and state != game.start():
        return "the lot ('?') comes only at the start of a match"
    if len(wins := _wins(state)) > 1:
        return "both sides have won; take pawns out of a zone, or give each side some"
    if not game.match:
        if state.played or state.opener or (any(state.points) and not state.is_over):
            return "a match score needs match=True"
        score = (wins.get(0, 0), wins.get(1, 0))
        return "" if state.points == score else "its score must be {}-{}".format(*score)
    settled = match_won(state.points) or state.played >= MATCH_GAMES
    if state.played > MATCH_GAMES or (settled and not state.is_over):
        return "the match is already over; lower the score or the number of the game"
    if state.is_over and not settled:
        return "that score doesn't end the match; set up the next game"
    return ""


def _wins(state: RaState) -> dict[int, int]:
    """The points of each side that stands as a winner does."""
    wins = {}
    for seat, stacks in enumerate(state.stacks):
        if entered := dict(stacks).get(state.game.board.zones[1 - seat]):
            wins[seat] = ENTRY_POINTS[entered]
        elif not state.stacks[1 - seat]:
            wins[seat] = LAST_PAWN_POINTS
    return wins
