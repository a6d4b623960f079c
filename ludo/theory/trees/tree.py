"""A game in extensive form."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ludo.core.errors import LudoError, quoted
from ludo.theory.trees.builder import Subtree, lay_out
from ludo.theory.trees.layout import NATURE, NONE, Layout, Payoffs, distinct
from ludo.theory.trees.paths import Array, forgetful_infoset
from ludo.theory.trees.sequence_form import SequenceForm

LEAF = -2  # The mover at a leaf.
NAMED_MOVES = 6  # An unnamed information set is called after this many of the latest moves.


class Tree:
    """A game tree with chance, information sets and exact payoffs. `notes` state what it assumes.

    Players are seated in the order of `players`, or else as they first move. Nodes are numbered
    in prefix order from 0, the root, and held in arrays, so that depth and size cost little.

    >>> from ludo.theory import Tree, decision
    >>> reply = decision("Incumbent", {"fight": (-1, -1), "share": (1, 1)})
    >>> Tree(decision("Entrant", {"stay out": (0, 2), "enter": reply}), title="Entry")
    Entry: 2 players, 5 nodes, 2 information sets
    Entrant
    ├─ stay out → 0, 2
    └─ enter → Incumbent
       ├─ fight → -1, -1
       └─ share → 1, 1
    """

    def __init__(
        self,
        root: Subtree | Layout,
        players: Iterable[object] | None = None,
        title: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        if players is not None and (isinstance(players, str) or not isinstance(players, Iterable)):
            raise LudoError(f'Give players as a list, like ["Ann", "Bob"], not {quoted(players)}.')
        names = None if players is None else distinct(map(str, players), "Player ")
        layout, self.players = (
            (root, names or ()) if isinstance(root, Layout) else lay_out(root, names)
        )
        self.title = str(title)
        self.notes = (notes,) if isinstance(notes, str) else tuple(map(str, notes))
        self.infosets = tuple(layout.infosets)
        self.outcomes = tuple(layout.outcomes)
        self.labels = layout.labels
        # By node. `action` is the branch that leads to it; `infoset` and `outcome` index the above.
        self.parent = _frozen(layout.parent)
        self.action = _frozen(layout.action)
        self.infoset = _frozen(layout.infoset)
        self.outcome = _frozen(layout.outcome)
        owners = np.array([*(each.player for each in self.infosets), LEAF], dtype=np.int8)
        self.mover = _frozen(owners[self.infoset])
        self.leaves = _frozen(np.flatnonzero(self.infoset == NONE))

    def __len__(self) -> int:
        return len(self.parent)

    def children(self, node: int) -> list[int]:
        order, first = self._by_parent
        children: list[int] = order[first[node] : first[node + 1]].tolist()
        return children

    def move_to(self, node: int) -> str:
        """The label of the action that leads to a node other than the root."""
        if not hasattr(node, "__index__") or not 0 < node < len(self.parent):
            raise LudoError(f"No move leads to {quoted(node)}; give 1 to {len(self.parent) - 1}.")
        return self.infosets[int(self.infoset[self.parent[node]])].actions[int(self.action[node])]

    def payoffs_at(self, leaf: int) -> Payoffs:
        return self.outcomes[int(self.outcome[leaf])]

    def player_index(self, player: int | str) -> int:
        if isinstance(player, str) and player in self.players:
            return self.players.index(player)
        if isinstance(player, int | np.integer) and 0 <= player < len(self.players):
            return int(player)
        raise LudoError(
            f"{quoted(player)} is no player. Give one of {quoted(self.players, 80)}, "
            f"or a seat from 0 to {len(self.players) - 1}."
        )

    @cached_property
    def infoset_names(self) -> tuple[str, ...]:
        """A name for each information set, unique for its player: its label, or the way there."""
        numbers, first_nodes = np.unique(self.infoset, return_index=True)
        first = dict(zip(numbers.tolist(), first_nodes.tolist(), strict=True))
        names = [each.label for each in self.infosets]
        parent, infoset, action = self.parent.tolist(), self.infoset.tolist(), self.action.tolist()

        def way_to(node: int) -> str:
            moves: list[str] = []
            while node and len(moves) < NAMED_MOVES:
                moves.append(self.infosets[infoset[parent[node]]].actions[action[node]])
                node = parent[node]
            return "after " + "…, " * bool(node) + ", ".join(moves[::-1]) if moves else "start"

        for own in self.infosets_by_player:
            wanted = (names[number] or way_to(first[number]) for number in own)
            for number, name in zip(own, distinct(wanted), strict=True):
                names[number] = name
        draws = [n for n, each in enumerate(self.infosets) if each.odds and each.label]
        for number, name in zip(draws, distinct(names[n] for n in draws), strict=True):
            names[number] = name
        return tuple(names)

    @cached_property
    def infosets_by_player(self) -> tuple[list[int], ...]:
        owners = np.array([each.player for each in self.infosets])
        return tuple(np.flatnonzero(owners == seat).tolist() for seat in range(len(self.players)))

    @cached_property
    def infoset_sizes(self) -> Array:
        """How many nodes each information set has."""
        return np.bincount(self.infoset + 1, minlength=len(self.infosets) + 1)[1:]

    @cached_property
    def has_perfect_information(self) -> bool:
        """Whether every player who has a choice knows exactly where they are."""
        shared = (self.infosets[number] for number in np.flatnonzero(self.infoset_sizes > 1))
        return all(each.player == NATURE or len(each.actions) == 1 for each in shared)

    @cached_property
    def has_perfect_recall(self) -> bool:
        """Whether no player ever forgets what they knew or did."""
        return forgetful_infoset(self) is None

    @cached_property
    def is_constant_sum(self) -> bool:
        total = sum(self.outcomes[0])
        return all(sum(outcome) == total for outcome in self.outcomes)

    @cached_property
    def graph(self) -> Any:
        """The tree as a `networkx.DiGraph` on the node numbers.

        A node has `player` (a name, "chance", or None at a leaf), `label`, and `infoset` or
        `payoffs`. An edge has `action` and, after chance, `probability`.
        """
        import networkx

        graph = networkx.DiGraph(title=self.title, notes=self.notes)
        rows = zip(self.infoset.tolist(), self.parent.tolist(), self.action.tolist(), strict=True)
        for node, (number, parent, action) in enumerate(rows):
            facts: dict[str, object]
            if number == NONE:
                facts = {"player": None, "payoffs": self.payoffs_at(node)}
            elif (seat := self.infosets[number].player) == NATURE:
                facts = {"player": "chance"}
            else:
                facts = {"player": self.players[seat], "infoset": self.infoset_names[number]}
            graph.add_node(node, label=self.labels.get(node, ""), **facts)
            if node:
                above = self.infosets[self.infoset[parent]]
                odds = {"probability": above.odds[action]} if above.odds else {}
                graph.add_edge(parent, node, action=above.actions[action], **odds)
        return graph

    @cached_property
    def _by_parent(self) -> tuple[Array, Array]:
        order = np.argsort(self.parent, kind="stable")
        return order, np.searchsorted(self.parent[order], np.arange(len(self) + 1))

    @cached_property
    def _sequence_form(self) -> SequenceForm:
        return SequenceForm(self)

    def __eq__(self, other: object) -> bool:
        """Games are equal when their shape, labels and payoffs are. Titles and notes may differ."""
        return isinstance(other, Tree) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.players, self.parent.tobytes(), self.outcomes))

    def _key(self) -> tuple[object, ...]:
        # Nobody knows anything at a chance node, so it does not matter which of them share a set.
        described = [
            (each.player, "" if each.odds else name, each.actions, each.odds)
            for each, name in zip(self.infosets, self.infoset_names, strict=True)
        ]
        nodes = [described[number] for number in self.infoset.tolist() if number != NONE]
        return self.players, self.outcome.tobytes(), self.outcomes, nodes

    def __repr__(self) -> str:
        from ludo.theory.trees.display import tree_text

        return tree_text(self)

    def _repr_svg_(self) -> str:
        from ludo.theory.trees.picture import tree_scene

        return tree_scene(self)._repr_svg_()


def _frozen(values: Any) -> Array:
    array = np.array(values)
    array.flags.writeable = False
    return array


def require_tree(game: object, task: str) -> None:
    if not isinstance(game, Tree):
        raise LudoError(
            f"{task} needs a Tree, not a {type(game).__name__}. Make one with "
            "theory.Tree(decision(...)), theory.tree(state) or theory.classic(name)."
        )


def sequence_form(tree: Tree, task: str) -> SequenceForm:
    """The tree's sequence form, which exists only under perfect recall."""
    require_tree(tree, task)
    if not tree.has_perfect_recall:
        number = forgetful_infoset(tree) or 0
        raise LudoError(
            f"{task} needs perfect recall, but at {quoted(tree.infoset_names[number])}, "
            f"{tree.players[tree.infosets[number].player]} has forgotten something that they "
            "knew or did. theory.solve(theory.normal_form(tree)) finds an equilibrium in mixtures "
            "of whole plans."
        )
    return tree._sequence_form
