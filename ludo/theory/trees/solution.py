"""What a solver found in a tree, and how far that is from an equilibrium."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from ludo.theory.trees.layout import NATURE, NONE
from ludo.theory.trees.tree import Tree

Number: TypeAlias = Fraction | float

Strategy: TypeAlias = dict[str, dict[str, Number]]
"""For each of a player's information sets by name, the probability of each action."""


@dataclass(frozen=True, eq=False, repr=False)
class TreeSolution:
    """Strategies, with the `payoffs` and `regrets` (gains from a best reply) that they give.

    Numbers are Fractions when the answer is exact, and else floats. `converged` says whether the
    exploitability is within the tolerance: only then is this an equilibrium. `curve` holds
    (iteration, exploitability) for the methods that iterate.
    """

    game: Tree
    method: str
    probabilities: Sequence[tuple[Number, ...]]  # by information set, chance's included
    payoffs: tuple[Number, ...]
    regrets: tuple[Number, ...]
    converged: bool
    curve: tuple[tuple[int, float], ...] = ()
    tied: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # actions by information set

    @property
    def exploitability(self) -> Number:
        """The players' mean gain from switching to a best reply."""
        return sum(self.regrets[1:], self.regrets[0]) / len(self.regrets)

    @property
    def regret(self) -> Number:
        """The most that any player would gain by a best reply."""
        return max(self.regrets)

    @property
    def exact(self) -> bool:
        return all(isinstance(payoff, Fraction) for payoff in self.payoffs)

    @property
    def iterations(self) -> int:
        return self.curve[-1][0] if self.curve else 0

    @property
    def notes(self) -> tuple[str, ...]:
        return self.game.notes

    @cached_property
    def strategies(self) -> tuple[Strategy, ...]:
        """By player: {information set: {action: probability}}."""
        names, infosets = self.game.infoset_names, self.game.infosets
        return tuple(
            {
                names[n]: dict(zip(infosets[n].actions, self.probabilities[n], strict=True))
                for n in own
            }
            for own in self.game.infosets_by_player
        )

    @cached_property
    def ties(self) -> tuple[dict[str, tuple[str, ...]], ...]:
        """By player, where backward induction found several best actions. It took the first."""
        ties: tuple[dict[str, tuple[str, ...]], ...] = tuple({} for _ in self.game.players)
        for number, best in sorted(self.tied.items()):
            infoset, name = self.game.infosets[number], self.game.infoset_names[number]
            ties[infoset.player][name] = tuple(infoset.actions[action] for action in best)
        return ties

    @cached_property
    def path(self) -> tuple[str, ...]:
        """The actions played from the root, up to the end, a draw or a mixed choice."""
        tree, node, moves = self.game, 0, []
        while (number := tree.infoset[node]) != NONE and tree.mover[node] != NATURE:
            if 1 not in self.probabilities[number]:
                break
            node = tree.children(node)[self.probabilities[number].index(1)]
            moves.append(tree.move_to(node))
        return tuple(moves)

    def __repr__(self) -> str:
        from ludo.theory.trees.display import solution_text

        return solution_text(self)
