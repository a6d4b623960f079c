"""A position as a game tree, in which an information set is all that a seat has seen and done."""

import random
from collections.abc import Hashable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from ludo.core import Move, Seat, State, View
from ludo.core.words import count
from ludo.theory.lookahead import Lookahead, TooLarge, Trail, average, whole
from ludo.theory.trees.layout import NATURE, InfoSet, Layout, distinct
from ludo.theory.trees.tree import NAMED_MOVES, Tree

MAX_DEPTH = 10_000
PROBES = 24
REAL_HAND = "real hand"
UNSEEN = "?"


class Branch(NamedTuple):
    """A node that has yet to be laid out."""

    trail: Trail
    deal: int
    decisions: int  # made so far
    path: tuple[str, ...]  # the latest moves, from which information sets are named


class Unfolding:
    def __init__(self, lookahead: Lookahead) -> None:
        self.look = lookahead
        self.deals = lookahead.deals(public=True)

    def _moves(self, trail: Trail) -> tuple[Move, ...]:
        """The choice at the root is what was asked about, so no policy may make it."""
        moves = trail.sketch.moves(trail.state)
        if len(moves) == 1 and trail.before is None:
            return self.look.game.plausible(trail.state)
        return moves

    def estimates(self, depth: int) -> Iterator[float]:
        """About how many moves it takes to build the tree to depth 1, 2, ..., by Knuth's probes."""
        look, rng, spent = self.look, random.Random(0), 0.0
        sketches = [rng.choice(self.deals).sketch for _ in range(PROBES)]
        # A probe stands for `weight` nodes like its own.
        probes = [(len(self.deals) / PROBES, Trail(each)) for each in sketches]
        for _ in range(depth):
            deeper, leaves = [], 0.0
            for weight, trail in probes:
                look.forget()
                outcomes = look.outcomes(trail, within_round=False)
                spent += weight * look.steps
                trail = rng.choice(outcomes).trail
                if not trail.state.is_over:
                    moves = self._moves(trail)
                    weight *= len(outcomes) * len(moves)
                    spent += weight
                    deeper.append((weight, look.step(trail, rng.choice(moves))))
                    look.forget()
                    look.outcomes(deeper[-1][1], within_round=True)
                    leaves += weight * look.steps
                if spent + leaves > look.budget:
                    deeper = []  # That is answer enough.
                    break
            look.forget()
            yield spent + leaves
            if not (probes := deeper):
                return

    def build(self, depth: int | None) -> Tree:
        depth = MAX_DEPTH if depth is None else whole(depth, "depth", 0, MAX_DEPTH)
        fits = 0
        try:
            for estimate in self.estimates(depth):
                if estimate > self.look.budget:
                    raise TooLarge
                fits += 1
            fits -= 1  # If the probes were wrong, they were most so at the last level.
            return self.lay_out(depth)
        except TooLarge:
            way_out = f"Try depth={fits}" if fits > 0 else "Start from a later position"
            way_out += ", or fewer samples" * (len(self.deals) > 1)
            raise TooLarge(
                f"This tree would take more than {self.look.budget:,} moves to build. {way_out}."
            ) from None

    def lay_out(self, depth: int) -> Tree:
        look, layout = self.look, Layout()
        knowledge = Knowledge(layout)
        hands = [self._hands(seat) for seat in range(look.game.players)]
        if len(self.deals) > 1:
            layout.add_branch(layout.new_infoset(self._dealing()))
        stack = [Branch(Trail(deal.sketch), n, 0, ()) for n, deal in enumerate(self.deals)]
        stack.reverse()
        while stack:
            trail, deal, decisions, path = stack.pop()
            outcomes = look.outcomes(trail, within_round=decisions == depth)
            if decisions == depth:
                if len(outcomes) > 1:
                    look.used.add("averaged")
                if trail.before and _seals_first(trail.before.state, trail.state):
                    look.used.add("unrevealed")
                layout.add_leaf(average((p, look.worth(end.state)) for p, _, end in outcomes))
            elif len(outcomes) > 1:
                labels = distinct(", ".join(each.draws) for each in outcomes)
                odds = tuple(each.odds for each in outcomes)
                layout.add_branch(layout.new_infoset(InfoSet(NATURE, labels, "", odds)))
                for label, outcome in zip(labels[::-1], outcomes[::-1], strict=True):
                    stack.append(Branch(outcome.trail, deal, decisions, _extend(path, label)))
            elif (seat := (trail := outcomes[0].trail).state.player) is None:
                layout.add_leaf(look.worth(trail.state))
            else:
                moves = self._moves(trail)
                layout.add_branch(knowledge.infoset(trail, seat, moves, hands[seat][deal], path))
                for move in reversed(moves):
                    after = look.step(trail, move)
                    stack.append(Branch(after, deal, decisions + 1, _extend(path, move)))
        knowledge.name_sets()
        players = map(look.game.seat_name, range(look.game.players))
        reach = f"the next {count(depth, 'decision')}" if "horizon" in look.used else "to the end"
        return Tree(layout, players, f"{look.game.title}, {reach}", self._notes(depth))

    def _is_real(self, state: State) -> bool:
        source = self.look.source
        return isinstance(source, View) and state.view(source.seat) == source

    def _dealing(self) -> InfoSet:
        real = [self._is_real(deal.state) for deal in self.deals]
        labels = tuple(
            f"deal {number}" + f", {REAL_HAND}" * (is_real and not all(real))
            for number, is_real in enumerate(real, 1)
        )
        return InfoSet(NATURE, labels, "", tuple(deal.odds for deal in self.deals))

    def _hands(self, seat: Seat) -> list[str]:
        """For each deal, a name for what the seat sees of it; none if that is always the same."""
        views = [deal.state.view(seat) for deal in self.deals]
        names = {view: f"hand {n}" for n, view in enumerate(dict.fromkeys(views), 1)}
        if getattr(self.look.source, "seat", None) == seat:
            names[views[0]] = REAL_HAND
        return [names[view] if len(names) > 1 else "" for view in views]

    def _notes(self, depth: int) -> list[str]:
        look = self.look
        notes = look.notes(f"after {count(depth, 'decision')}", self.deals)
        if "averaged" in look.used:
            notes.append("A leaf's payoffs are averaged over the draws that follow its last move.")
        if "unrevealed" in look.used:
            notes.append(
                "The tree stops before some sealed moves are revealed, so its payoffs cannot yet "
                "reflect them. Go deeper, or use theory.matrix."
            )
        if isinstance(look.source, View) and len(self.deals) > 1:
            real = sum(deal.odds for deal in self.deals if self._is_real(deal.state))
            notes.append(
                f"Chance first picks one of {len(self.deals)} deals that fit the public view "
                f"(samples={look.samples}, seed={look.seed}). Those that fit all that the viewer "
                f"sees have probability {real}. Everybody knows this short list, and so more than "
                "in the real game."
            )
        else:
            notes.append("The whole position at the root is taken to be common knowledge.")
        return notes


def _seals_first(before: State, after: State) -> bool:
    return 0 < len(after.sealing) < len(before.sealing)


def _extend(path: tuple[str, ...], move: str) -> tuple[str, ...]:
    return (*path, move) if len(path) < NAMED_MOVES else ("…", *path[2 - NAMED_MOVES :], move)


class Knowledge:
    """Numbers each path of views, visible events and own moves, so that recall is perfect."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.numbers: dict[Hashable, int] = {}
        self.views: list[View[State]] = []  # the latest, by number
        self.sets: dict[Hashable, int] = {}
        self.names: dict[int, tuple[str, tuple[str, ...]]] = {}

    def infoset(
        self, trail: Trail, seat: Seat, moves: tuple[Move, ...], hand: str, path: tuple[str, ...]
    ) -> int:
        key = (seat, self._memory(trail, seat), moves)
        if key not in self.sets:
            self.sets[key] = self.layout.new_infoset(InfoSet(seat, moves))
        number = self.sets[key]
        # A set is named by the way to it, with a blank wherever its nodes' ways differ.
        _, shared = self.names.get(number, (hand, path))
        self.names[number] = (
            hand,
            tuple(a if a == b else UNSEEN for a, b in zip_longest(shared, path)),
        )
        return number

    def name_sets(self) -> None:
        infosets = self.layout.infosets
        for number, (hand, path) in self.names.items():
            parts = [hand, "after " + ", ".join(path) if path else ""]
            label = ", ".join(filter(None, parts)) or "start"
            infosets[number] = infosets[number]._replace(label=label)

    def _memory(self, end: Trail, seat: Seat) -> int:
        unnumbered = []
        trail: Trail | None = end
        while trail is not None and seat not in trail.memories:
            unnumbered.append(trail)
            trail = trail.before
        for trail in reversed(unnumbered):
            trail.memories[seat] = self._remember(trail, seat)
        return end.memories[seat]

    def _remember(self, trail: Trail, seat: Seat) -> int:
        view, before = trail.state.view(seat), trail.before
        key: Hashable = view
        if before is not None:
            earlier, events = before.memories[seat], trail.state.events_for(seat)
            own_move = trail.move if before.state.player == seat else None
            if own_move is None and not events and view == self.views[earlier]:
                return earlier  # The seat can't even tell that something happened.
            key = (earlier, own_move, events, view)
        number = self.numbers.setdefault(key, len(self.views))
        if number == len(self.views):
            self.views.append(view)
        return number
