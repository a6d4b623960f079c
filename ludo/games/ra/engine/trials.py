"""Counting and random play in compiled code, for the tests, the benchmark and the notebooks."""

from __future__ import annotations

from ludo.games.ra.engine.jit import compiled
from ludo.games.ra.engine.layout import Work
from ludo.games.ra.engine.moves import Heights, generate, make, points_for, set_up, unmake


@compiled
def perft(work: Work, seat: int, quiet: int, depth: int) -> int:
    """The number of move sequences of this length within one game."""
    found = generate(work, seat, depth)
    if depth == 1:
        return found
    total = 0
    for index in range(found):
        move = work.moves[depth, index]
        if not points_for(work, seat, move):
            taken = make(work, seat, move)
            later = 0 if taken else quiet + 1
            if later < work.quiet_limit:
                total += perft(work, 1 - seat, later, depth - 1)
            unmake(work, seat, move, taken)
    return total


@compiled
def playouts(work: Work, heights: Heights, opener: int, games: int, seed: int) -> int:
    """Play games at random, add their moves to `work.nodes`, and return West's net points."""
    lead = 0
    for _ in range(games):
        set_up(work, heights)
        seat, quiet, points = opener, 0, 0
        while not points and quiet < work.quiet_limit:
            seed = seed * 6364136223846793005 + 1442695040888963407  # Knuth's generator.
            move = work.moves[0, (seed >> 33 & 0x7FFFFFFF) * generate(work, seat, 0) >> 31]
            points = points_for(work, seat, move)
            lead += -points if seat else points
            quiet = 0 if make(work, seat, move) else quiet + 1
            seat = 1 - seat
            work.nodes += 1
    return lead
