import itertools
from fractions import Fraction

import networkx
import pytest

import ludo
from ludo import theory
from ludo.games.halunken.analysis import cancel_odds, ledger, round_tree

BEGINNER = ludo.load("halunken", variant="beginner")
RACE = BEGINNER.position(
    "at=1/5/9 crews=y2,g4,p6/y3,g5,r7/y4,g6,p8 cards=25/12/37 "
    "taverns=1:y1x1,3:r10x1,5:g3x1,6:r15x1,12:r12"
)


def test_a_tree_holds_the_order_and_the_change_in_score():
    tree = round_tree(RACE, fixed={2: 3})
    assert networkx.is_arborescence(tree) and tree.nodes[()]["order"] is None
    ends = {path[:2]: node for path, node in tree.nodes.items() if node["is_leaf"]}
    assert (ends["2", "1"]["order"], ends["2", "1"]["change"]) == (
        ("Bart", "Anne", "Cora"),
        (14, 30, 16),
    )
    assert (ends["2", "2"]["order"], ends["2", "2"]["change"]) == (("Cora",), (-2, 4, 16))
    assert ends["5", "1"]["change"][0] > 0 and ends["5", "2"]["change"][0] == 24


def test_a_next_card_stays_face_down_unless_it_is_taken():
    state = BEGINNER.position("at=1/5/9 crews=y1,y2/-/- cards=25/12/37")
    assert len(round_tree(state, fixed={0: 2, 1: 1, 2: 3})) == 4
    tree = round_tree(state, fixed={0: 5, 1: 1, 2: 3})
    draws = [odds for *_, odds in tree.edges(data="probability") if odds]
    assert len(draws) == len(state.unseen) and sum(draws) == 1


def test_merging_joins_black_jacks_draws_that_end_alike():
    state = ludo.load("halunken").position("at=1/2/3 jack=10 crews=y1/y2/y3")
    tree = round_tree(state, fixed={0: 4, 1: 5, 2: 6}, merge=True)
    draws = sorted(odds for *_, odds in tree.edges(data="probability") if odds)
    # Anne stands 9 ahead of him and Bart 11: 1 to 8 pass nobody, 9 and 10 her, 11 and 12 both.
    assert draws == [Fraction(2, 12), Fraction(2, 12), Fraction(8, 12)]


def test_a_first_round_of_four_has_4096_combinations():
    tree = round_tree(ludo.load("halunken", players=4).position("seal"), levels=4)
    assert sum(len(path) == 4 for path in tree) == 4096


def test_the_matrix_of_a_last_round_matches_the_unsimplified_game():
    state = BEGINNER.position("at=1/5/9 crews=y1,y2/-/- cards=5/1/3 taverns=6:r15x2")
    revealed = state.play("5").play("1").play("3")

    def expected(state):
        if state.is_over or len(state.crews[0]) == 3:
            return state.scores()[0]
        return sum(odds * expected(state.play(move)) for move, odds in state.odds().items())

    assert revealed.turning == 6
    assert theory.matrix(state, payoff="score")["5", "1", "3"][0] == expected(revealed)


def test_cancel_odds_match_a_count_of_all_combinations():
    state = ludo.load("halunken", players=4).position("cards=12r/13r/234/15r")
    combinations = list(itertools.product(*state.hands[1:4]))
    assert cancel_odds(state, 0) == {
        card: Fraction(sum(card in others for others in combinations), len(combinations))
        for card in state.hands[0]
    }


@pytest.mark.parametrize("options", [{}, {"players": 2, "hired_loot": "hirer"}, {"games": 3}])
def test_a_ledger_accounts_for_every_point(options):
    game = ludo.load("halunken", **options)
    record = ludo.simulate(game, ["random"] * game.players, seed=2)
    rounds = ledger([record])
    assert len(rounds) == 8 * game.players * game.games and rounds.turn.notna().all()
    earned = rounds.groupby("seat")[["fee", "recruited", "thefts", "prowl"]].sum().sum(axis=1)
    for before, after in itertools.pairwise(record.states):
        if before.phase == "setup":
            earned += [b - a for a, b in zip(before.scores(), after.scores(), strict=True)]
    assert tuple(earned) == record.state.scores()


@pytest.mark.parametrize(
    "call",
    [
        lambda: round_tree(ludo.load("ra").start()),
        lambda: round_tree(RACE, levels=-1),
        lambda: round_tree(RACE, fixed={0: 7}),
        lambda: cancel_odds(RACE, 3),
        lambda: ledger(RACE),
        lambda: ledger([ludo.simulate("ra", ["greedy"] * 2, seed=1)]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(ludo.LudoError):
        call()
