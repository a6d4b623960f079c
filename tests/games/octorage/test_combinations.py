"""Every character under every set of curses, against a second, plainer reading of the rules."""

import itertools

import pytest

import ludo
from ludo.games.octorage.analysis import combination

CHARACTERS = ["jose", "courtney", "britney", "gilles", "norbert", "pamela"]
CURSES = ["statuette", "jewels", "sceptre", "skull", "crown"]
SETS = [chosen for size in range(6) for chosen in itertools.combinations(CURSES, size)]
GAME = ludo.load("octorage", players=3)


def expected(character, curses, life, won, card, last):
    """The rule that refuses the card, or else Red's life, Blue's, Red's cards and the rage."""
    power = None if won else character
    rival, held, rage = 5, 1, 1
    if card in CURSES:
        if "jewels" in curses:
            return "jewels"
        life = min(5, life + 2) if power == "pamela" else life
    elif card == "dodge":
        life -= "statuette" in curses
    else:
        if not (power == "britney" and card == 8) and card < last + ("sceptre" in curses):
            if character == "britney" and card == 8:
                return "power-lost"
            return "weapon" if card < last else "sceptre"
        gains = {"jose": range(1, 6), "courtney": (6, 7, 9), "gilles": (10, 11)}
        held += card in gains.get(power, ())
        rage += card == 8
        rival -= 2 * (card == 12 and power == "norbert")
        life -= card == 12 and "crown" in curses
    return life, rival, held if life else 0, rage


def played(state, move):
    try:
        state = state.play(move)
    except ludo.IllegalMove as refusal:
        return refusal.rule
    while state.stage != "play":
        state = state.play(state.moves()[0])  # Use the power, and on Blue.
    assert state.player == (2 if move == "dodge" else 1)
    return state.lives[0], state.lives[1], len(state.hands[0]), state.rage


@pytest.mark.parametrize("character", CHARACTERS)
def test_each_card_under_each_set_of_curses(character):
    second, third, *_ = (name for name in ("jose", "gilles", "courtney") if name != character)
    for curses, (life, won) in itertools.product(SETS, [(1, 0), (4, 0), (2, 1)]):
        spare = [treasure for treasure in CURSES if treasure not in curses][:1]
        plays = [(card, last) for card in (4, 7, 8, 11) for last in (card - 1, card, card + 1)]
        for card, last in [*plays, (12, 11), (12, 12), *((c, 12) for c in ["dodge", *spare])]:
            state = GAME.position(
                f"{character} 1,{card} life={life} won={won} curses={','.join(curses)} / "
                f"{second} 2,2 / {third} 6; zone={last} discard=9"
            )
            move = f"{card} green" if card in CURSES else str(card)
            assert played(state, move) == expected(character, curses, life, won, card, last), state


@pytest.mark.parametrize("character", CHARACTERS)
def test_each_curse_on_a_character_who_is_not_playing(character):
    """Blue bears the curses, while Red's cards and attack set them off."""
    red, green, *_ = (name for name in ("britney", "jose", "gilles") if name != character)
    for curses, life in itertools.product(SETS, (1, 3)):
        spare = [treasure for treasure in CURSES if treasure not in curses][:1]
        state = GAME.position(
            f"{red} {','.join(['12', 'dodge', *spare])} / {character} 2,3 life={life} "
            f"curses={','.join(curses)} / {green} 6"
        )
        blast = state.play("12")
        assert blast.lives[1] == life - ("crown" in curses)
        assert blast.player == (1 if blast.lives[1] else 2) and blast.zone == (12,)
        assert state.play("dodge").lives == state.lives
        for treasure in spare:
            assert state.play(f"{treasure} blue").lives[1] == life + 2 * (character == "pamela")
        drawn = state.play("take attack").play("draw 9").play("draw 9")
        assert drawn.player == (1 if "skull" in curses else ludo.CHANCE)


@pytest.mark.parametrize("character", CHARACTERS)
def test_the_lookup_plays_out_every_combination(character):
    for curses, life in itertools.product(SETS, (1, 3)):
        cases = combination(character, curses, life).cases
        cited = {rule for case in cases for rule, _ in case.rulings()}
        silent = {"jewels"} if len(curses) == 5 else set()
        silent |= {"sceptre"} if character == "britney" else set()
        silent |= {"skull"} if life == 1 else set()
        assert cited & set(CURSES) == set(curses) - silent
        assert character in cited and cited <= set(GAME.rulebook)
        assert all(case.trial.after.stage == "play" for case in cases)


def test_the_lookup_shows_itself_and_refuses_nonsense():
    shown = combination("José", "sceptre")
    assert "must beat the 4" in repr(shown) and shown.html().count("<svg") == 2
    for arguments in ("bob",), (None,), ("jose", ["hat"]), ("jose", 7), ("jose", [], 0):
        with pytest.raises(ludo.LudoError):
            combination(*arguments)
