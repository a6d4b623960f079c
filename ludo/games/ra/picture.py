"""Ra's board, and the clicks that spell a move: a stack, how many pawns, a cell."""

import math
from functools import cache

from ludo.core import Clicks, Drawing, Move, Scene, View, palette
from ludo.core.scene import Point, around
from ludo.core.words import count
from ludo.games.ra.board import REACH, Board, Cell
from ludo.games.ra.rules import SIDES, RaState, steps_of

RADIUS = 22  # From a cell's centre to its corner.
_ACROSS = RADIUS * math.sqrt(3)
_CENTRE = 272, 235
_PANEL = 604  # The middle of the column beside the board.
_SANDS = ("#ecdcb2", "#e2cf9f", "#f3e6c4")
_ZONES = ("#f0b3a4", "#a9c9ee")
_LINE = "#a98f58"


def centre(board: Board, cell: Cell) -> Point:
    row, column = board.places[cell]
    return _CENTRE[0] + column * _ACROSS / 2, _CENTRE[1] + row * RADIUS * 1.5


def hexagon(board: Board, cell: Cell, radius: float = RADIUS) -> list[Point]:
    return [around(*centre(board, cell), radius, degrees) for degrees in range(0, 360, 60)]


def picture(view: View[RaState], clicks: Clicks) -> Scene:
    state, board = view.known, view.known.game.board
    drawing = Drawing(ground=_ground(board))
    pawns = _pawns_chosen(state, clicks)
    if clicks:
        origin = board.cells[clicks[0]]
        taken = {cell for stacks in state.stacks for cell, _ in stacks}
        drawing.polygon(hexagon(board, origin), palette.INK)
        for step in filter(None, map(steps_of(board).get, view.moves())):
            if (step.pawns, step.origin) == (pawns, origin):
                drawing.polygon(hexagon(board, step.stop), palette.GOLD, palette.INK, 2)
                if step.stop not in taken:
                    name = "Ra" if step.stop in board.zones else board.names[step.stop]
                    drawing.text(*centre(board, step.stop), name, 13, bold=True)
    for seat, stacks in enumerate(state.stacks):
        for cell, height in stacks:
            x, y = centre(board, cell)
            _stack(drawing, x, y, seat, height)
            drawing.text(x, y - 2 * (height - 1), str(height), 16, palette.PAPER, bold=True)
            tip = f"{board.names[cell]}: {count(height, SIDES[seat] + ' pawn')}"
            drawing.spot(board.names[cell], x, y, _ACROSS + 2, _ACROSS + 2, tip, round=True)
        _side(drawing, state, seat)
    _choices(drawing, view, clicks, pawns)
    return drawing.scene(f"Ra: {state.notation}")


def spell(view: View[RaState], clicks: Clicks) -> Move | Clicks:
    state, board = view.known, view.known.game.board
    own = dict(state.stacks[state.mover])
    *earlier, last = clicks
    if last == "pass":
        return last
    if last.isdigit():
        return (*earlier[:1], last) if earlier else ()
    if not earlier:
        if board.cells[last] in own:
            return (last,)
        # A rival's stack is refused by the rule on turns; an empty cell is just a stray click.
        return f"1{last}-{last}" if board.cells[last] in dict(state.stacks[1 - state.mover]) else ()
    if last == earlier[0]:
        return ()
    pawns = _pawns_chosen(state, tuple(earlier))
    move = f"{pawns}{earlier[0]}-{last}"
    # One's own stack, out of reach, is a change of mind.
    return (last,) if board.cells[last] in own and move not in steps_of(board) else move


def spelling(view: View[RaState], move: Move) -> Clicks:
    if move == "pass":
        return (move,)
    origin, stop = move[1:].split("-")
    whole = _pawns_chosen(view.known, (origin,)) == int(move[0])
    return (origin, stop) if whole else (origin, move[0], stop)


def _pawns_chosen(state: RaState, clicks: Clicks) -> int:
    """The whole stack, until a number is clicked."""
    if len(clicks) != 1:
        return int(clicks[1]) if clicks else 0
    return dict(state.stacks[state.mover])[state.game.board.cells[clicks[0]]]


@cache
def _ground(board: Board) -> Drawing:
    drawing = Drawing()
    cells = range(len(board.names))
    for cell in cells:
        drawing.polygon(hexagon(board, cell, RADIUS + 5), "#6d5426")
    for shade, sand in enumerate(_SANDS):
        for cell in cells:
            if board.places[cell][1] % 3 == shade:
                drawing.polygon(hexagon(board, cell), sand, _LINE)
    for cell, name in enumerate(board.names):
        x, y = centre(board, cell)
        tip = name
        if cell in board.zones:
            seat = board.zones.index(cell)
            drawing.polygon(hexagon(board, cell), _ZONES[seat], palette.SEATS[seat], 2)
            rays = [around(x, y, 12 if turn % 2 else 18, turn * 15) for turn in range(24)]
            drawing.polygon(rays, palette.SEATS[seat])
            drawing.text(x, y, "Ra", 12, palette.PAPER, bold=True)
            tip = f"{name}: {SIDES[seat]}'s Ra zone. {SIDES[1 - seat]} wins by entering it."
        else:
            drawing.text(x, y, name, 11, "#6b582f")
        drawing.spot(name, x, y, _ACROSS + 2, _ACROSS + 2, tip, round=True)
    return drawing


def _stack(drawing: Drawing, x: float, y: float, seat: int, height: int) -> None:
    """West's pawns are round and East's square, for those who can't tell red from blue."""
    for level in range(height):
        top = y + 2 * (height - 1) - 4 * level
        if seat:
            drawing.rect(x, top, 26, 24, palette.SEATS[seat], palette.PAPER, 1.2, radius=5)
        else:
            drawing.ellipse(x, top, 29, 26, palette.SEATS[seat], palette.PAPER, 1.2)


def _side(drawing: Drawing, state: RaState, seat: int) -> None:
    y = 46 + 378 * seat
    edge = palette.GOLD if state.player == seat else None
    drawing.rect(_PANEL, y, 132, 66, palette.FELT_LIGHT, edge, 2, radius=8)
    _stack(drawing, _PANEL - 42, y, seat, 1)
    pawns = sum(height for _, height in state.stacks[seat])
    drawing.text(_PANEL - 20, y - 17, SIDES[seat], 16, palette.PAPER, align="left", bold=True)
    drawing.text(_PANEL - 20, y + 2, count(pawns, "pawn"), 13, palette.MIST, align="left")
    points = count(state.points[seat], "point")
    drawing.text(_PANEL - 20, y + 19, points, 13, palette.MIST, align="left")


def _choices(drawing: Drawing, view: View[RaState], clicks: Clicks, pawns: int) -> None:
    state = view.known
    if clicks:
        drawing.text(_PANEL, 160, "How many pawns?", 14, palette.PAPER, bold=True)
        for number in range(1, _pawns_chosen(state, clicks[:1]) + 1):
            caption = f"{number} · go {count(REACH[number], 'cell')}"
            drawing.button(
                str(number), _PANEL, 156 + 36 * number, 124, caption, chosen=number == pawns
            )
        drawing.text(_PANEL, 298, "Then click a cell.", 13, palette.PAPER)
    elif view.moves() == ("pass",):
        drawing.button("pass", _PANEL, 228, 124, "Pass")
    else:
        if view.moves():
            drawing.text(_PANEL, 160, "Click a stack.", 14, palette.PAPER, bold=True)
        for number, reach in REACH.items():
            line = f"{count(number, 'pawn')}: {count(reach, 'cell')}"
            drawing.text(_PANEL, 186 + 22 * number, line, 13, palette.MIST)
    if state.game.match:
        drawing.text(_PANEL, 104, f"Game {state.played + (not state.is_over)}", 13, palette.MIST)
    if state.quiet:
        drawing.text(
            _PANEL, 366, f"Quiet: {state.quiet}/{state.game.quiet_limit}", 12, palette.MIST
        )
        tip = "Moves in a row with no capture. At the limit the game is drawn."
        drawing.spot("quiet", _PANEL, 366, 124, 20, tip, clickable=False)
