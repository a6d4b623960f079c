"""Linear programs: maximise c x, where x >= 0, A x <= b and b >= 0.

The exact solver is the simplex method, with the lexicographic rule of G. Dantzig, A. Orden and
P. Wolfe, "The generalized simplex method", Pacific Journal of Mathematics 5 (1955).
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ludo.core.errors import LudoError
from ludo.theory.matrices.effort import Budget, TooHard
from ludo.theory.matrices.tableau import Tableau, normalised

Weights = tuple[Fraction | float, ...]


def maximise(
    c: Sequence[int], a: Sequence[Sequence[int]], b: Sequence[int], budget: Budget
) -> list[int]:
    """An exact optimum of a bounded program, up to a positive factor.

    >>> maximise([1, 1], [[2, 1], [1, 3]], [1, 1], Budget(1))
    [2, 1]
    """
    tableau = Tableau.at_origin(a, b)
    tableau.rows.append([-gain for gain in c] + [0])
    while (steepest := min(tableau.rows[-1][:-1])) < 0:
        budget.spend(tableau.cost)
        column = tableau.rows[-1].index(steepest)
        tableau = tableau.pivot(tableau.leaving(column), column)
    return tableau.point()


def best_weights(c: Sequence[int], a: Sequence[Mapping[int, int]], b: Sequence[int]) -> Weights:
    """A nonzero optimum scaled to sum to 1: exact if that is quick, and else by HiGHS.

    Each row of A is given by its nonzero entries.
    """
    if len(c) * len(a) <= 40_000:
        dense = [[row.get(j, 0) for j in range(len(c))] for row in a]
        try:
            return normalised(maximise(c, dense, b, Budget(0.1)))
        except TooHard:
            pass
    return _by_highs(c, a, b)


def _by_highs(c: Sequence[int], a: Sequence[Mapping[int, int]], b: Sequence[int]) -> Weights:
    from scipy.optimize import linprog
    from scipy.sparse import csr_array

    # The integers may be far too large for floats. Bring each row, and x, to about 1.
    sizes = [max(map(abs, row.values()), default=0) or 1 for row in a]
    unit = max(size for size, bound in zip(sizes, b, strict=True) if bound)
    entries = [entry / size for row, size in zip(a, sizes, strict=True) for entry in row.values()]
    places = [i for i, row in enumerate(a) for _ in row], [j for row in a for j in row]
    top = max(c)
    result = linprog(
        [-gain / top for gain in c],
        A_ub=csr_array((entries, places), shape=(len(a), len(c))),
        b_ub=[
            min(bound * unit, size * 10**15) / size for bound, size in zip(b, sizes, strict=True)
        ],
        method="highs-ipm",
    )
    if not result.success or result.x.sum() <= 0:
        raise LudoError(f"The linear program failed ({result.message}). Try a smaller game.")
    x = result.x.clip(0)
    return tuple((x / x.sum()).tolist())
