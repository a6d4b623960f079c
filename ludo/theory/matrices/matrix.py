"""A game in normal form: each player picks a strategy, and all are paid by one table."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludo.core.errors import LudoError, quoted
from ludo.theory.exact import exact
from ludo.theory.gambit_tokens import MAX_PLAYERS

MAX_PAYOFFS = 1_000_000
"""The most numbers that a matrix may hold: its cells times its players."""

MAX_STRATEGIES = 100_000

Cell: TypeAlias = tuple[int, ...]
"""One strategy for each player, by index."""

Mixture: TypeAlias = tuple[Fraction, ...]
"""A probability for each of one player's strategies."""

Table: TypeAlias = NDArray[Any]


class Matrix:
    """A game given by one payoff table for each player, with one axis for each player.

    A single two-dimensional table is a zero-sum game. Payoffs are kept as exact Fractions in
    `payoffs[player][row, column, ...]`. `notes` state what the game assumes. Empty labels get a
    number, and repeated ones a suffix, so that a label always names one thing.

    >>> dilemma = Matrix([[3, 0], [5, 1]], [[3, 5], [0, 1]], strategies=[["Hush", "Tell"]] * 2)
    >>> dilemma
    Player 1 \\ Player 2  Hush  Tell
    Hush                 3, 3  0, 5
    Tell                 5, 0  1, 1
    >>> dilemma["Tell", "Hush"]
    (Fraction(5, 1), Fraction(0, 1))
    """

    def __init__(
        self,
        *payoffs: Any,
        strategies: Iterable[Iterable[object]] | None = None,
        players: Iterable[object] | None = None,
        title: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        self.payoffs: tuple[Table, ...] = _tables(payoffs)
        self.shape: tuple[int, ...] = self.payoffs[0].shape
        self.players = _labels(players, len(self.shape), "players", "Player ")
        if strategies is None:
            lists = _frame_labels(payoffs[0]) or [None] * len(self.shape)
        else:
            lists = _listed(strategies, len(self.shape), "lists of strategies, one for each player")
        self.strategies = tuple(
            _labels(labels, count, f"strategies of {player}")
            for labels, count, player in zip(lists, self.shape, self.players, strict=True)
        )
        self.title = str(title)
        several = isinstance(notes, Iterable) and not isinstance(notes, str)
        self.notes = tuple(map(str, notes)) if several else (str(notes),)

    def __getitem__(self, choices: Sequence[int | str]) -> tuple[Fraction, ...]:
        """Each player's payoff when they choose these strategies, by label or index."""
        cell = tuple(
            self.strategy_index(player, choice)
            for player, choice in enumerate(_listed(choices, len(self.shape), "strategies"))
        )
        return tuple(table[cell] for table in self.payoffs)

    __iter__ = None  # Else Python would iterate by calling __getitem__(0).

    def cells(self) -> Iterator[Cell]:
        """Every pure profile, with the last player's strategy varying fastest."""
        return itertools.product(*map(range, self.shape))

    def labels(self, cell: Iterable[int]) -> tuple[str, ...]:
        return tuple(labels[i] for labels, i in zip(self.strategies, cell, strict=True))

    def player_index(self, player: int | str) -> int:
        return _index(player, self.players, "player")

    def strategy_index(self, player: int, strategy: int | str) -> int:
        return _index(strategy, self.strategies[player], f"strategy of {self.players[player]}")

    def mixture(self, player: int, choice: Any) -> Mixture:
        """A label, an index, a list of probabilities or {label: probability}, as a mixture."""
        player = self.player_index(player)
        name, count = self.players[player], self.shape[player]
        if isinstance(choice, str) or not isinstance(choice, Iterable):
            choice = {choice: 1}
        if isinstance(choice, Mapping):
            weights = [Fraction(0)] * count
            for strategy, weight in choice.items():
                weights[self.strategy_index(player, strategy)] += exact(weight)
        else:
            weights = [exact(p) for p in _listed(choice, count, f"probabilities for {name}")]
        total = sum(weights, Fraction(0))
        if min(weights) < 0 or abs(total - 1) > 1e-6:
            raise LudoError(f"The probabilities for {name} must be 0 or more, and add up to 1.")
        return tuple(weight / total for weight in weights)

    def profile(self, choices: Iterable[Any]) -> tuple[Mixture, ...]:
        """One mixture for each player, from anything that `mixture` takes."""
        listed = _listed(choices, len(self.shape), "strategies, one for each player")
        return tuple(itertools.starmap(self.mixture, enumerate(listed)))

    def restricted(self, keep: Sequence[Sequence[int]]) -> "Matrix":
        """The game in which each player has only the strategies with these indices."""
        keep = [
            [self.strategy_index(player, each) for each in kept]
            if isinstance(kept, Iterable) and not isinstance(kept, str)
            else [self.strategy_index(player, kept)]
            for player, kept in enumerate(_listed(keep, len(self.shape), "lists of strategies"))
        ]
        return Matrix(
            *(table[np.ix_(*keep)] for table in self.payoffs),
            strategies=[[self.strategies[p][i] for i in kept] for p, kept in enumerate(keep)],
            players=self.players,
            title=self.title,
            notes=self.notes,
        )

    def unsolved(self) -> object:
        """The table as a notebook shows it, but with no mixed equilibria listed beneath."""
        from ludo.theory.matrices.display import Unsolved

        return Unsolved(self)

    @cached_property
    def is_constant_sum(self) -> bool:
        totals = map(sum, zip(*(table.flat for table in self.payoffs), strict=True))
        first = next(totals)
        return all(total == first for total in totals)

    def __eq__(self, other: object) -> bool:
        """Games are equal when their payoffs and labels are. Titles and notes may differ."""
        return isinstance(other, Matrix) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.players, self.strategies, *(tuple(table.flat) for table in self.payoffs)

    def __repr__(self) -> str:
        from ludo.theory.matrices.display import matrix_text

        return matrix_text(self)

    def _repr_html_(self) -> str:
        from ludo.theory.matrices.display import matrix_html

        return matrix_html(self)


def require_matrix(game: object, task: str, players: int | None = None) -> None:
    """Refuse anything but a Matrix, of so many players if that is given."""
    if not isinstance(game, Matrix):
        raise LudoError(
            f"{task} needs a Matrix, not a {type(game).__name__}. Make one with "
            "theory.Matrix(a, b), theory.matrix(state) or theory.normal_form(tree)."
        )
    if players is not None and len(game.players) != players:
        raise LudoError(
            f"{task} needs {players} players, and this game has {len(game.players)}. "
            "theory.solve and theory.pure_equilibria take any number."
        )


def check_size(shape: Sequence[int]) -> None:
    """Refuse a shape that is empty or too large, before any table is built."""
    if not 0 < len(shape) <= MAX_PLAYERS:
        raise LudoError(f"A matrix game has 1 to {MAX_PLAYERS} players, with one table each.")
    if 0 in shape:
        raise LudoError("Each player needs at least one strategy.")
    if math.prod(shape) * len(shape) > MAX_PAYOFFS:
        raise LudoError(
            f"A {' x '.join(map(str, shape))} game has more than {MAX_PAYOFFS:,} payoffs, "
            "which is the limit. Leave out some strategies."
        )
    if max(shape) > MAX_STRATEGIES:
        raise LudoError(f"A player may have {MAX_STRATEGIES:,} strategies. Leave some out.")


def _tables(payoffs: Sequence[Any]) -> tuple[Table, ...]:
    if not payoffs:
        raise LudoError("Give one payoff table for each player, as in Matrix(a, b).")
    shapes = [_shape(table) for table in payoffs]
    zero_sum = len(payoffs) == 1 and len(shapes[0]) == 2
    if not zero_sum and any(len(shape) != len(payoffs) for shape in shapes):
        raise LudoError(
            "Give one payoff table for each player, each with one axis for each player, as in "
            f"Matrix(a, b). The shapes given are {quoted(shapes)}."
        )
    if len(set(shapes)) > 1:
        raise LudoError(f"The payoff tables must have the same shape, not {quoted(shapes)}.")
    check_size(shapes[0])
    tables = [_exact_table(table, shapes[0]) for table in payoffs]
    if zero_sum:
        tables.append(-tables[0])
    for table in tables:
        table.flags.writeable = False
    return tuple(tables)


def _shape(table: Any) -> tuple[int, ...]:
    """The shape that a table's first entries promise, found without copying it."""
    shape: list[int] = []
    while isinstance(table, list | tuple | range) and len(shape) <= MAX_PLAYERS:
        shape.append(len(table))
        table = table[0] if table else None
    return (*shape, *getattr(table, "shape", ()))


def _exact_table(table: Any, shape: tuple[int, ...]) -> Table:
    entries = [table.to_numpy() if hasattr(table, "to_numpy") else table]
    for length in shape:
        if any(not _is_row(row) or len(row) != length for row in entries):
            raise LudoError(f"A payoff table is ragged: each of its rows needs {length} entries.")
        entries = [entry for row in entries for entry in row]
    entries = [bool(entry) if type(entry) is np.bool_ else entry for entry in entries]
    return np.fromiter(map(exact, entries), object, len(entries)).reshape(shape)


def _is_row(row: object) -> bool:
    return isinstance(row, list | tuple | range) or getattr(row, "ndim", 0) > 0


def _frame_labels(table: Any) -> list[Any]:
    """A DataFrame brings its own labels."""
    return [table.index, table.columns] if hasattr(table, "columns") else []


def _listed(items: Any, count: int, what: str) -> list[Any]:
    if isinstance(items, Iterable) and not isinstance(items, str):
        listed = list(itertools.islice(items, count + 1))
        if len(listed) == count:
            return listed
    raise LudoError(f"Expected a list of {count} {what}, not {quoted(items)}.")


def _labels(given: Any, count: int, what: str, prefix: str = "") -> tuple[str, ...]:
    listed = [""] * count if given is None else _listed(given, count, f"names for the {what}")
    labels = [str(label) or f"{prefix}{i}" for i, label in enumerate(listed, 1)]
    taken, seen = set(labels), Counter[str]()
    for i, label in enumerate(labels):
        seen[label] += 1
        if seen[label] > 1:
            while f"{label} ({seen[label]})" in taken:
                seen[label] += 1
            labels[i] = f"{label} ({seen[label]})"
            taken.add(labels[i])
    return tuple(labels)


def _index(choice: object, labels: tuple[str, ...], what: str) -> int:
    if isinstance(choice, str) and choice in labels:
        return labels.index(choice)
    if isinstance(choice, int | np.integer) and 0 <= choice < len(labels):
        return int(choice)
    names = ", ".join(map(quoted, labels[:8])) + (", …" if len(labels) > 8 else "")
    raise LudoError(
        f"{quoted(choice)} is no {what}. Give one of {names}, or an index from 0 to "
        f"{len(labels) - 1}."
    )
