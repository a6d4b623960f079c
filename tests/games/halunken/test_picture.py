import pytest

import ludo

GAME = ludo.load("halunken")
DUEL = ludo.load("halunken", players=2)


def spelt(state, *names):
    clicks = ()
    for name in names:
        assert state.game.picture(state.view(state.player), clicks).spot(name).clickable
        clicks = state.game.spell(state.view(state.player), (*clicks, name))
    return clicks


def test_a_click_on_a_tavern_plays_the_card_that_reaches_it():
    assert spelt(GAME.position("at=12/5/9"), "tavern 3") == "5"
    assert spelt(GAME.position("at=12/5/9 played=rum/1/2"), "lantern 3") == "call 5"


def test_a_hirer_of_two_clicks_twice_and_may_think_again():
    state = DUEL.position("hirer=anne at=1/8 jack=4")
    assert spelt(state, "card 3", "back", "card rum", "tavern 6") == "rum jack 2"


def test_a_hirer_of_two_may_click_to_take_nothing():
    state = DUEL.position("meet hirer=anne at=1/5 jack=5 crews=y1/y3,r7 played=2/3/1")
    assert spelt(state, "spare") == "spare"


@pytest.mark.parametrize(
    ("position", "click", "rule"),
    [
        ("cards=12/12/12", "card 5", "once-each"),
        ("at=1/5/9", "tavern 12", "seal"),
        ("auction crews=y1/y2/y3", "bart y2", "auction"),
        ("setup at=3/-/- crews=y1/-/- taverns=3:?x2", "tavern 3", "own-tavern"),
    ],
)
def test_a_forbidden_click_is_refused_by_its_rule(position, click, rule):
    state = GAME.position(position)
    with pytest.raises(ludo.IllegalMove) as refusal:
        state.play(spelt(state, click))
    assert refusal.value.rule == rule


def test_a_teacher_sees_a_sealed_card_and_a_rival_does_not():
    state = GAME.position("played=5/-/-")

    def words(view):
        return {label.text for label in GAME.picture(view).pieces.labels}

    assert "sealed 5" in words(ludo.View(1, state)) - words(state.view(1))
