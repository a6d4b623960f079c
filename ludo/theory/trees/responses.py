"""Best responses and exploitability, for strategies that a user writes or a solver found."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ludo.core.errors import LudoError, quoted
from ludo.theory.exact import brief, exact
from ludo.theory.trees.layout import InfoSet
from ludo.theory.trees.paths import Array
from ludo.theory.trees.sequence_form import SequenceForm
from ludo.theory.trees.solution import Number, TreeSolution
from ludo.theory.trees.tree import Tree, sequence_form

Profile: TypeAlias = TreeSolution | Sequence[Mapping[str, Any] | None] | None


class BestResponse(NamedTuple):
    """An action for each information set, what it earns, and how much more that is than before."""

    strategy: dict[str, str]
    payoff: Number
    gain: Number

    def __repr__(self) -> str:
        return (
            f"Best response, earning {brief(self.payoff)} (a gain of {brief(self.gain)}): "
            + quoted(self.strategy, 400)
        )


def best_response(tree: Tree, player: int | str, strategies: Profile = None) -> BestResponse:
    """The player's best pure strategy against the others'.

    `strategies` is a solution, or a dict for each player from information set to an action or to
    {action: probability}. Wherever it is silent, a player picks evenly.

    >>> from ludo import theory
    >>> best_response(theory.classic("kuhn"), 0).payoff  # against random play
    Fraction(1, 2)
    """
    form = sequence_form(tree, "A best response")
    seat = tree.player_index(player)
    own, plans = form.players[seat], form.plans(_behaviours(form, strategies))
    gains = form.gains(seat, plans)
    values = own.best_values(gains)
    chosen = np.flatnonzero(own.favourite(values))[1:] - own.starts
    strategy = {
        tree.infoset_names[number]: tree.infosets[number].actions[action]
        for number, action in sorted(zip(own.infosets.tolist(), chosen.tolist(), strict=True))
    }
    gain = max(values[0] - (gains * plans[seat]).sum(), values[0] * 0)
    return BestResponse(strategy, plain(values[0]), plain(gain))


def exploitability(tree: Tree, strategies: Profile = None) -> Number:
    """The players' mean gain from a best reply: 0 at an equilibrium. See `best_response`.

    >>> from ludo import theory
    >>> exploitability(theory.classic("kuhn"))  # of random play
    Fraction(11, 24)
    """
    form = sequence_form(tree, "Exploitability")
    return plain(sum(form.measure(_behaviours(form, strategies))[1]) / len(tree.players))


def plain(number: Any) -> Number:
    return number if isinstance(number, Fraction) else float(number)


def _behaviours(form: SequenceForm, strategies: Profile) -> list[Array]:
    tree = form.tree
    if isinstance(strategies, TreeSolution):
        strategies = strategies.strategies
    if strategies is None:
        strategies = [None] * len(tree.players)
    if not isinstance(strategies, list | tuple) or len(strategies) != len(tree.players):
        raise LudoError(f"Give a solution, or a list of {len(tree.players)} strategies.")
    behaviours = []
    for name, own, given in zip(tree.players, form.players, strategies, strict=True):
        if not isinstance(given, Mapping | None):
            raise LudoError(f"{name}'s strategy must be a dict from information set to action.")
        numbers = {tree.infoset_names[number]: number for number in own.infosets.tolist()}
        for key in given or ():
            if key not in numbers:
                raise LudoError(
                    f"{name} has no information set {quoted(key)}. "
                    f"They have {quoted(list(numbers)[:20], 200)}."
                )
        behaviour = [Fraction(1)]
        for key, number in numbers.items():
            behaviour += _mixture(tree.infosets[number], key, (given or {}).get(key))
        behaviours.append(behaviour)
    simple = form.exact_stakes is not None and all(
        p.denominator <= 10**6 for behaviour in behaviours for p in behaviour
    )
    return [np.array(behaviour, dtype=object if simple else float) for behaviour in behaviours]


def _mixture(infoset: InfoSet, name: str, choice: Any) -> list[Fraction]:
    if choice is None:
        return [Fraction(1, len(infoset.actions))] * len(infoset.actions)
    given = choice.items() if isinstance(choice, Mapping) else [(choice, 1)]
    weights: dict[str, Fraction] = dict.fromkeys(infoset.actions, Fraction(0))
    for action, weight in given:
        if str(action) not in weights:
            raise LudoError(
                f"{quoted(action)} is no action at {quoted(name)}. "
                f"Give one of {quoted(infoset.actions, 200)}."
            )
        vanishing = isinstance(weight, float) and math.isclose(weight, 0, abs_tol=1e-18)
        weights[str(action)] = exact(0 if vanishing else weight)
    total = sum(weights.values(), Fraction(0))
    if min(weights.values()) < 0 or abs(total - 1) > Fraction(1, 10**6):
        raise LudoError(f"The probabilities at {quoted(name)} must be 0 or more, and add up to 1.")
    return [weight / total for weight in weights.values()]
