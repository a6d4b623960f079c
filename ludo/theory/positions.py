"""From a position on the board to a game that the solvers take."""

from collections.abc import Mapping
from typing import Any

from ludo.core import State, View
from ludo.theory.lookahead import Lookahead, PayoffRule
from ludo.theory.matrices.matrix import Matrix
from ludo.theory.position_matrix import SealedRound
from ludo.theory.position_tree import Unfolding
from ludo.theory.trees.tree import Tree


def matrix(
    position: State | View[Any],
    fixed: Mapping[int, Any] | None = None,
    payoff: PayoffRule = "win",
    samples: int = 8,
    seed: int = 0,
) -> Matrix:
    """The sealed round that starts here, as a matrix game among the seats yet to seal.

    `fixed` holds some seats to a move, and they drop out of the matrix. `payoff` is "win" (the
    result, or the game's estimate of it), "score", or a function from a state to one number for
    each seat. A view's secrets are averaged over `samples` deals. `.notes` lists the assumptions.

    >>> from ludo import theory
    >>> game = theory.repeated(theory.classic("stag hunt"), rounds=1)
    >>> matrix(game.start(), payoff="score")["hare", "stag"]
    (Fraction(3, 1), Fraction(0, 1))
    """
    return SealedRound(Lookahead(position, payoff, samples, seed), fixed).build()


def tree(
    position: State | View[Any],
    depth: int | None = None,
    payoff: PayoffRule = "win",
    samples: int = 8,
    seed: int = 0,
) -> Tree:
    """The next `depth` decisions from here, or all that are left, as a game tree.

    Chance, and choices with only one move worth a branch, add no depth. Given a state, all of it
    is common knowledge. Given a view, chance first picks among `samples` deals that fit the public
    view, the viewer's real hand among them. `payoff` is as for `matrix`, and `.notes` lists the
    assumptions.

    >>> from ludo import theory
    >>> game = theory.repeated(theory.classic("prisoner's dilemma"), rounds=2)
    >>> theory.solve(tree(game.start(), payoff="score")).path
    ('defect', 'defect', 'defect', 'defect')
    """
    return Unfolding(Lookahead(position, payoff, samples, seed)).build(depth)
