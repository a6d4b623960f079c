"""The table without a mouse, on a projector."""

import random

import pytest
from playwright.sync_api import expect

import ludo
from tests.browser.tables import NOTEBOOKS, Table, run_cells

pytestmark = pytest.mark.browser


def tab_to(page, control):
    for _ in range(90):  # Enough to get past the lines of a log.
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"{control} can't be reached with Tab")


def test_each_game_is_played_with_the_keyboard_alone(lab):
    cells = [f"({name} := ludo.play({name!r}, seed=1, live=False))" for name in ludo.GAMES]
    run_cells(lab, "import ludo", *cells)
    keyboard, rng = lab.page.keyboard, random.Random(1)
    for index, name in enumerate(ludo.GAMES):
        table = Table(lab, name, index)
        entry = table.root.get_by_placeholder("Type a move")
        lab.page.locator(".jp-CodeCell").nth(index + 1).focus()
        tab_to(lab.page, entry)
        before = table.state
        move, played = before.game.greedy(before.view(0), rng), f"{name}.record.moves"
        number = len(lab.evaluate(played))
        keyboard.type(move)
        keyboard.press("Enter")
        expect(entry).to_have_value("")
        assert table.state != before and lab.evaluate(played)[number] == move

        undo = table.root.get_by_role("button", name="Undo")
        expect(undo).to_be_enabled()
        tab_to(lab.page, undo)
        keyboard.press("Enter")
        assert table.state == before


def test_the_first_table_fits_the_first_screen(lab):
    lab.open(NOTEBOOKS / "start-here.ipynb")
    lab.page.locator(".jp-CodeCell .cm-content").first.click()
    lab.page.keyboard.press("Control+Enter")
    table = Table(lab)
    expect(table.board).to_be_in_viewport(ratio=1)
    expect(table.root.get_by_role("button", name="Menu")).to_be_in_viewport(ratio=0.9)
