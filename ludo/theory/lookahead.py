"""What `theory.matrix` and `theory.tree` share: deals, runs of chance, payoffs and their notes."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import cycle
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

from ludo.core import CHANCE, Move, Sketch, State, View
from ludo.core.errors import LudoError, quoted
from ludo.theory.exact import exact
from ludo.theory.trees.layout import Payoffs

MAX_STEPS = 500_000  # Moves played in building one game: some tens of seconds.
OVERRUN = 3  # An estimate may be out by this factor before work under way is given up.
MAX_SAMPLES = 1_000
EXACT_OUTCOMES = 100  # Several draws in a row are followed in full up to this many outcomes.
SURVEY = 100  # Samples for each state found, before trusting that there are no others.
GUESS_UNIT = 10_000  # An estimate is no better than its fourth decimal.

PayoffRule: TypeAlias = str | Callable[[Any], Iterable[Any]]


class TooLarge(LudoError):
    """The game would take too long to build."""


class Trail:
    """A state, with the moves that led to it and the sketch of the round that it is in."""

    __slots__ = ("before", "memories", "move", "opens", "round_over", "sketch", "state")

    def __init__(self, sketch: Sketch) -> None:
        self.before: Trail | None = None
        self.move: Move = ""
        self.memories: dict[int, int] = {}
        self.open(sketch)

    def open(self, sketch: Sketch) -> None:
        """Start a round here."""
        self.state, self.sketch, self.opens, self.round_over = sketch.root, sketch, True, False

    def then(self, move: Move) -> Trail:
        after = Trail(self.sketch)
        after.state, after.before, after.move, after.opens = (
            self.state.step(move),
            self,
            move,
            False,
        )
        after.round_over = self.round_over or self.sketch.settled(after.state)
        return after


class Outcome(NamedTuple):
    """One way in which a run of draws and forced moves can end."""

    odds: Fraction
    draws: tuple[Move, ...]
    trail: Trail


class Deal(NamedTuple):
    odds: Fraction
    state: State
    sketch: Sketch


class Lookahead:
    """Plays on from a position within a budget of moves, and notes each assumption that it uses."""

    def __init__(
        self,
        source: State | View[Any],
        payoff: PayoffRule = "win",
        samples: int = 8,
        seed: int = 0,
        budget: int = MAX_STEPS,
    ) -> None:
        if not isinstance(source, State | View):
            raise LudoError(
                f"Expected a state or a view, such as game.start(), not {quoted(source)}."
            )
        if not callable(payoff) and not (isinstance(payoff, str) and payoff in ("win", "score")):
            raise LudoError(
                f'payoff is "win", "score" or a function of a state, not {quoted(payoff)}.'
            )
        if isinstance(source, View) and _shows_secrets(source):
            source = source.known
        self.source, self.game, self.payoff = source, source.game, payoff
        self.samples = whole(samples, "samples", 1, MAX_SAMPLES)
        self.seed = whole(seed, "seed", -(2**128), 2**128)
        self.budget, self.steps = budget, 0
        self.exact_outcomes = EXACT_OUTCOMES
        self.used: set[str] = set()
        self.sketched: dict[str, None] = {}  # The notes of later rounds' sketches.
        self._guesses: dict[tuple[int, ...], Payoffs] = {}

    def forget(self) -> None:
        """Start afresh, after probing how large the game would be."""
        self.steps = 0
        self.used.clear()
        self.sketched.clear()

    def deals(self, public: bool) -> list[Deal]:
        """The states that the source could be. With `public`, also some that rivals suspect."""
        source, rng = self.source, random.Random(self.seed)
        if isinstance(source, State):
            return [Deal(Fraction(1), source, self.game.sketch(source))]
        doubts = self.samples // 2 if public else 0
        weights = _likely_states(source, self.samples - doubts, self.samples, rng)
        # Unrelated deals would each show a rival one hand, from which they could tell the rest.
        # So a deal is dealt again from a rival's view, starting with the next rival to move.
        seats, first = self.game.players, max(0, source.player or 0)
        rivals = sorted(set(range(seats)) - {source.seat}, key=lambda seat: (seat - first) % seats)
        for _, state, rival in zip(range(doubts), cycle(list(weights)), cycle(rivals)):
            twin = state.view(rival).sample(rng)
            if twin.view(source.seat) != source:
                weights[twin] = weights.get(twin, 0) + Fraction(1, self.samples - doubts)
        total = sum(weights.values())
        return [Deal(w / total, state, self.game.sketch(state)) for state, w in weights.items()]

    def step(self, trail: Trail, move: Move) -> Trail:
        self.steps += 1
        if self.steps > OVERRUN * self.budget:
            raise TooLarge(f"More than {self.budget:,} moves would have to be played.")
        return trail.then(move)

    def outcomes(self, trail: Trail, within_round: bool) -> list[Outcome]:
        """Play chance and lone moves, up to the next real choice or else the end of the round."""
        ended: list[Outcome] = []
        frontier = [Outcome(Fraction(1), (), trail)]
        while frontier:
            drawing: list[Outcome] = []
            for outcome in frontier:
                trail, draws = self._to_draw(outcome.trail, within_round)
                (drawing if draws else ended).append(outcome._replace(trail=trail))
            total = len(ended) + sum(len(each.trail.state.moves()) for each in drawing)
            if drawing and drawing[0].draws and total > max(self.exact_outcomes, len(frontier)):
                return ended + self._sampled(drawing, within_round)
            frontier = [
                Outcome(odds * p, (*draws, move), self.step(trail, move))
                for odds, draws, trail in drawing
                for move, p in trail.state.odds().items()
            ]
        return ended

    def _to_draw(self, trail: Trail, within_round: bool) -> tuple[Trail, bool]:
        """Play the lone moves. Say whether a draw comes next, rather than a reason to stop."""
        while not trail.state.is_over and not (within_round and trail.round_over):
            state = trail.state
            if state.player != CHANCE and trail.round_over:
                trail.open(self.game.sketch(state))  # The last one spoke of its own round only.
                self.sketched.update(dict.fromkeys(trail.sketch.notes))
            if state.player != CHANCE and trail.opens:
                break  # Even a lone move counts here, or a whole game might pass as no decision.
            moves = state.moves() if state.player == CHANCE else trail.sketch.moves(state)
            if len(moves) > 1:
                return trail, state.player == CHANCE
            trail = self.step(trail, moves[0])
        return trail, False

    def _sampled(self, starts: list[Outcome], within_round: bool) -> list[Outcome]:
        self.used.add("sampled")
        # The same luck in every branch keeps noise out of the differences between them.
        rng = random.Random(self.seed)
        found: dict[tuple[Move, ...], Outcome] = {}
        for start in starts:
            copies = math.ceil(start.odds * self.samples)
            for _ in range(copies):
                draws, trail, drawing = list(start.draws), start.trail, True
                while drawing:
                    draws.append(trail.state.roll(rng))
                    trail, drawing = self._to_draw(self.step(trail, draws[-1]), within_round)
                odds = start.odds / copies
                if twin := found.get(tuple(draws)):
                    odds += twin.odds
                found[tuple(draws)] = Outcome(odds, tuple(draws), trail)
        return list(found.values())

    def worth(self, state: State) -> Payoffs:
        """The payoffs where the search stops."""
        self.used.add("end" if state.is_over else "horizon")
        if self.payoff == "win" and not state.is_over:
            return self._guess(state)
        if isinstance(self.payoff, str):
            return tuple(map(exact, state.payoffs() if self.payoff == "win" else state.scores()))
        values = self.payoff(state)
        payoffs = tuple(map(exact, values)) if isinstance(values, Iterable) else ()
        if len(payoffs) != self.game.players:
            raise LudoError(
                f"The payoff function must return {self.game.players} numbers, one for each seat, "
                f"not {quoted(values)}."
            )
        return payoffs

    def _guess(self, state: State) -> Payoffs:
        units = tuple([round(value * GUESS_UNIT) for value in self.game.evaluate(state)])
        if units not in self._guesses:
            mean = Fraction(sum(units), len(units))  # Rounding must not spoil the zero sum.
            self._guesses[units] = tuple((unit - mean) / GUESS_UNIT for unit in units)
        return self._guesses[units]

    def notes(self, horizon: str, deals: list[Deal]) -> list[str]:
        """What the payoffs are, and how chance and the game were simplified."""
        if callable(self.payoff):
            paid = "the values of your function"
        elif self.payoff == "score":
            paid = "each player's own score"
        else:
            paid = "the true result"
        if "horizon" not in self.used:
            notes = [f"Payoffs are {paid} at the end of the game."]
        elif self.payoff == "win":
            notes = [
                f"Payoffs are the game's own estimate of the result {horizon}, not the result "
                "itself, except where the game has ended. They sum to zero."
            ]
        else:
            notes = [f"Payoffs are {paid} {horizon}. Later play is ignored."]
        if "sampled" in self.used:
            notes.append(
                f"Where several draws in a row have more than {self.exact_outcomes} outcomes, the "
                f"first are exact and the rest are sampled (samples={self.samples}, "
                f"seed={self.seed})."
            )
        first = dict.fromkeys(note for deal in deals for note in deal.sketch.notes)
        return [*notes, *(first | self.sketched)]


def _shows_secrets(view: View[Any]) -> bool:
    """Whether this is a teacher's view, made of the whole state."""
    whole_state = view.sample(random.Random(0)) == view.known
    return bool(whole_state and view.known.view(view.seat).known != view.known)


def _likely_states(
    view: View[Any], wanted: int, most: int, rng: random.Random
) -> dict[State, Fraction]:
    """`wanted` samples with their odds, or every state that fits if there are at most `most`."""
    draws = [view.sample(rng) for _ in range(wanted)]
    found = Counter(draws)
    while len(found) <= most and found.total() < SURVEY * min(most, len(found) + 1):
        found[view.sample(rng)] += 1
    if len(found) > most:
        found = Counter(draws)
    else:
        mean = found.total() / len(found)
        if all(abs(copies - mean) < 4 * math.sqrt(mean) for copies in found.values()):
            found = Counter(found.keys())  # They differ by no more than luck, as sealed cards do.
    return {state: Fraction(copies, found.total()) for state, copies in found.items()}


def average(weighted: Iterable[tuple[Fraction, Payoffs]]) -> Payoffs:
    shares: dict[int, tuple[Fraction, Payoffs]] = {}
    for odds, payoffs in weighted:  # Equal guesses are one object, and need one product.
        twin = shares.get(id(payoffs))
        shares[id(payoffs)] = (odds + twin[0] if twin else odds, payoffs)
    odds_of, rows = zip(*shares.values(), strict=True)
    if len(rows) == 1:
        return tuple(rows[0])
    return tuple(
        sum((p * value for p, value in zip(odds_of, column, strict=True)), Fraction(0))
        for column in zip(*rows, strict=True)
    )


def whole(value: object, name: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        span = f" from {low} to {high:,}" if low >= 0 else ""
        raise LudoError(f"{name} must be a whole number{span}, not {quoted(value)}.")
    return int(value)
