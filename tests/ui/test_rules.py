import re

import pytest
from bokeh.layouts import column
from bokeh.models import Slider

import ludo
from ludo import ui
from ludo.core.markup import rule_page
from tests.toys import Sticks
from tests.ui.poking import press, shown


@pytest.mark.parametrize("name", ludo.GAMES)
def test_next_goes_through_every_example(name):
    walkthrough = ludo.walkthrough(name)
    for rule in ludo.load(name).rulebook.values():
        for example in rule.examples:
            text = shown(walkthrough)
            assert rule.text in text and example.says in text and rule.provenance in text
            press(walkthrough, "Next")


def test_searching_and_trying_a_rule():
    walkthrough = ludo.walkthrough("ra")
    walkthrough._search.value = "zebra"
    assert "No rule mentions" in shown(walkthrough)
    walkthrough._search.value = "jump"
    assert "never jump" in shown(walkthrough)
    press(walkthrough, "Try it")
    [table] = walkthrough._trying.children
    table.move("1e3-e4")
    assert "captures 1 East pawn" in shown(walkthrough)
    press(walkthrough, "Back to the rule")
    assert table.comm is None and "never jump" in shown(walkthrough)


def test_a_game_with_no_examples_has_a_walkthrough():
    assert "Take one or <i>two</i>." in shown(ludo.walkthrough(Sticks()))


@pytest.mark.parametrize(
    ("position", "move", "answer"),
    [
        ("3e3/3f3 w", "2e3-g3", "2e3-g3 meets 3 East pawns on f3; a stack captures only one"),
        ("3e3/3f3,1a1 w", "3e3-f3", "Yes."),
        ("3e3", "", "not a Ra position"),
    ],
)
def test_the_referee_answers(position, move, answer):
    assert answer in shown(ui.referee("ra", position, move))


@pytest.mark.parametrize("name", ludo.GAMES)
def test_the_referee_opens_on_a_refusal(name):
    assert "ludo-rule" in ui.referee(name)._answer.value


def test_readings_stand_side_by_side():
    html = ui.readings("ra", "short-merge")._repr_html_()
    assert html.count("<svg") == 2 and html.count("Refused") == 1


def test_an_exported_rule_needs_nothing_else():
    game = ludo.load("ra")
    page = rule_page(game, game.rulebook["pass"])
    assert page.count("<svg") == 3 and "not the publisher" in page and "Donadoni" in page
    assert not re.search(r"<script|<link|src=|href=|url\(", page)


def test_a_plot_takes_more_layers_and_brings_the_bundles_that_it_needs():
    figure = ludo.plot(ludo.load("ra").start())
    figure.scatter([1], [2])
    assert [loader.bundle for loader in ui.Canvas(figure).loaders] == ["bokeh"]
    both = ui.Canvas(column(ui.chart("Empty"), Slider(start=0, end=1, value=0)))
    assert [loader.bundle for loader in both.loaders] == ["bokeh", "bokeh-widgets"]
    with pytest.raises(ludo.LudoError, match="not a Bokeh figure"):
        ludo.show("ra")


def test_a_boards_callback_shows_its_exception_until_the_next_click():
    board = ui.Board(ludo.load("ra").start())
    board.on_click(lambda x, y: 1 / x)
    for x, fault in (0, "ZeroDivisionError: division by zero"), (1, ""):
        board._handle_custom_msg({"type": "click", "at": [x, 0]}, [])
        assert board.fault == fault
