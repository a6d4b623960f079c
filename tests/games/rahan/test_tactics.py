import random

import pytest

import ludo
from ludo import theory
from ludo.games.rahan.analysis import fight_chance, greedy_games

GAME = ludo.load("rahan")
ALL = "water fire food invention"


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (f"red i4 4 1 {ALL}; blue {ALL}", "move 4 i8"),
        ("red f7 3 fought", "move 3 c7"),
        ("red i6 rahan", "rahan i6"),
        ("red n3 weapon weapon", "hunt deer 1"),
        ("red m4 weapon dagger", "hunt deer dagger"),
        ("red 3 bear", "draw"),
        ("red f6 weapon weapon bear", "shoot 1"),
        (f"red water; blue i5 4 {ALL}", "fight blue"),
        ("red water fought; blue water fire; turn red spoils red blue", "take fire"),
        (
            "red 1 1 2 2 3 3 4 dagger dagger rahan food invention bear",
            "exchange dagger dagger rahan",
        ),
    ],
)
def test_greedy_does_the_sensible_thing(position, move):
    state = GAME.position(position)
    assert GAME.greedy(state.view(state.player), random.Random(0)) == move
    assert GAME.plausible(state)[0] == move


def test_greedy_does_not_fight_with_all_to_lose_and_nothing_to_gain():
    state = GAME.position("red water fire food; blue i8")
    assert GAME.greedy(state.view(0), random.Random(0)) == "draw"


def test_greedy_beats_random(count):
    games = count(60, 1000)
    records = (ludo.simulate(GAME, ["greedy", "random"], seed=seed) for seed in range(games))
    assert sum(record.state.winners() == (0,) for record in records) >= 0.95 * games


@pytest.mark.parametrize("players", [2, 3, 4])
def test_greedy_games_end_soon_and_favour_no_seat(players, count):
    games = count(60, 1000)
    results = greedy_games(ludo.load("rahan", players=players), games)
    assert results.winner.count() >= 0.95 * games and results.turns.median() <= 20 * players
    error = (games * (players - 1)) ** 0.5 / players
    for seat in range(players):
        assert abs((results.winner == seat).sum() - games / players) < 3 * error


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_same_luck_wins_from_every_seat(players):
    start = ludo.load("rahan", players=players).start()
    for seed in range(4):
        ends = [
            ludo.simulate(start.play(lot), ["greedy"] * players, seed=seed).state
            for lot in start.moves()
        ]
        places = {(end.winners()[0] - first) % players for first, end in enumerate(ends)}
        assert len(places) == len({end.played for end in ends}) == 1


def test_evaluate_prefers_goods_cards_and_no_beast():
    ladder = ["red bear", "red", "red 2 4 weapon", "red 2 4 weapon fire", f"red i5 4 {ALL}"]
    values = [GAME.evaluate(GAME.position(position))[0] for position in ladder]
    assert values == sorted(set(values)) and values[-1] > 0.3


def test_a_fight_in_a_tree_has_its_exact_odds():
    state = GAME.position("red fire fought; blue i4 water; turn red fight red blue")
    solution = theory.solve(theory.tree(state, depth=1, payoff="score"))
    assert float(solution.payoffs[0]) == pytest.approx(2 * float(fight_chance(GAME, 5)))


def test_a_sketch_keeps_a_tree_small_and_says_how():
    state = GAME.position("red k5 1 3 weapon fire; blue e5 2 4 rahan water")
    tree = theory.tree(state, depth=3)
    assert 20 < len(tree.graph) < 3000
    assert any("face down" in note for note in GAME.sketch(state).notes)
