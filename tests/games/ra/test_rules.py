import json
import re
from pathlib import Path

import pytest

import ludo

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
RA = ludo.load("ra")
MATCH = ludo.load("ra", match=True)


def perft(state, depth):
    if depth == 1:
        return len(state.moves())
    return sum(perft(state.step(move), depth - 1) for move in state.moves())


@pytest.mark.parametrize("case", CASES["perft"], ids=lambda case: str(case["options"]))
def test_move_counts(case, count):
    start = ludo.load("ra", **case["options"]).start()
    assert start.notation == case["position"]
    for depth, leaves in enumerate(case["perft"][: count(3, 4)], 1):
        assert perft(start, depth) == leaves


@pytest.mark.parametrize("case", CASES["positions"], ids=lambda case: case["position"])
def test_move_lists(case):
    state = RA.position(case["position"])
    assert sorted(state.moves()) == sorted(case["moves"].split())
    scores = {move: state.play(move).scores()[state.player] for move in state.moves()}
    assert {move: points for move, points in scores.items() if points} == case["scoring"]


def brute_force(state):
    """Each move and the pawns after it, from the position's text and the rows' lengths alone."""
    game, (text, mover) = state.game, state.notation.split()[:2]
    widest, zones = {127: (13, ["g4", "g10"]), 114: (12, ["g3", "g10"])}[game.cells]
    sides = [{stack[1:]: int(stack[0]) for stack in side.split(",")} for side in text.split("/")]
    (own, rival), (home, goal) = (sides, zones) if mover == "w" else (sides[::-1], zones[::-1])

    def neighbour(cell, down, right):
        row, number = ord(cell[0]) - ord("g"), int(cell[1:])
        if down:
            number += (right > 0) - (abs(row + down) > abs(row))
        else:
            number += right
        row += down
        inside = abs(row) <= 6 and 1 <= number <= widest - abs(row)
        return f"{chr(ord('g') + row)}{number}" if inside else None

    outcomes = {}
    for origin, height in own.items():
        for pawns in range(1, height + 1):
            for direction in [(down, right) for down in (-1, 0, 1) for right in (-1, 1)]:
                cell, left = origin, 4 - pawns
                while left and (ahead := neighbour(cell, *direction)):
                    cell, left = ahead, left - 1
                    if cell in own or cell in rival or cell in zones:
                        break
                if cell in (origin, home) or rival.get(cell, 0) > pawns:
                    continue
                if cell in own and (own[cell] + pawns > 3 or (left and not game.short_merge)):
                    continue
                mine = own | {origin: height - pawns, cell: own.get(cell, 0) + pawns}
                theirs = {name: size for name, size in rival.items() if name != cell}
                points = pawns * (pawns + 1) // 2 if cell == goal else 0 if theirs else 3
                mine = {name: size for name, size in mine.items() if size}
                outcomes[f"{pawns}{origin}-{cell}"] = mine, theirs, points
    return outcomes or {"pass": (own, rival, 0)}


def test_the_rules_agree_with_brute_force(positions):
    assert any(state.moves() == ("pass",) for state in positions)
    for state in positions:
        outcomes, seat, names = brute_force(state), state.player, state.game.board.names
        assert sorted(state.moves()) == sorted(outcomes), state
        for move, (mine, theirs, points) in outcomes.items():
            after = state.play(move)
            assert after.points[seat] - state.points[seat] == points
            captured = len(theirs) < len(state.stacks[1 - seat])
            ended = points > 0 or (not captured and state.quiet + 1 == state.game.quiet_limit)
            assert (after.is_over or after.played > state.played) == ended
            if after.is_over or not ended:
                pawns = [{names[cell]: n for cell, n in side} for side in after.stacks]
                assert (pawns[seat], pawns[1 - seat]) == (mine, theirs)
            if ended:
                assert state.game.position(after.notation) == after


REFUSALS = """
3e3/3f3 w | 2e3-g3 | capture | meets 3 East pawns on f3; a stack captures only one that is no larger
2e3,2e4/3g8 w | 2e3-e5 | three-at-most | meets 2 of West's own on e4; a cell holds at most 3
1e3/1e4,3g8 w | 1e3-e6 | no-jumping | would jump the stack on e4; the move stops there
1e3,1e5/3g8 w | 1e3-e6 | no-jumping | would jump the stack on e5; the move stops there
3g6/3g8 w | 1g6-g3 | own-zone | runs into West's own Ra zone on g4
3g6/3g8 e | 2g8-g10 | own-zone | runs into East's own Ra zone on g10
3g9/3e9 w | 1g9-g12 | entry | would cross East's Ra zone; the move stops there, on g10
3e3/3g8 w | 1e3-e5 | move | goes 2 cells; 1 pawn must go 3 cells, and nothing stops this move before e6
1e3/3g8 w | 1e3-e2 | move | goes 1 cell; 1 pawn must go 3 cells, and nothing stops this move before e1
1e3/3e5 w | 1e3-e4 | move | goes 1 cell; 1 pawn must go 3 cells, and may not stop in front of an obstacle such as e5
1g6/3a1 w | 1g6-g5 | move | goes 1 cell; 1 pawn must go 3 cells, and may not stop in front of an obstacle such as g4
3g9/3e9 w | 03g9-g10 | notation | is written 3g9-g10
3e3/3g8 w | 3e3-e5 | move | goes 2 cells; 3 pawns must go 1 cell
3e3/3g8 w | 2e3-d4 | move | is not along one of the six straight lines from that cell
3e3/3g8 w | 3e3-e3 | move | is not along one of the six straight lines from that cell
2e3/3g8 w | 3e3-e4 | split | takes 3 pawns from a stack of 2
2e3/3g8 w | 0e3-e4 | split | takes 0 pawns from a stack of 2
3e3/3g8 w | 3g8-g7 | turn | starts where West has no pawn, and it is West's turn
3e3/3g8 w | 03e3-e4 | notation | is written 3e3-e4
"""  # noqa: E501


@pytest.mark.parametrize("row", REFUSALS.strip().splitlines())
def test_a_refusal_names_its_rule_and_the_obstacle(row):
    position, move, rule, why = row.split(" | ")
    with pytest.raises(ludo.IllegalMove) as refusal:
        RA.position(position).play(move)
    assert (refusal.value.rule, str(refusal.value)) == (rule, f"{move} {why}")


def test_every_other_step_is_refused_by_a_rule_of_movement(positions):
    for state in positions[:25]:
        names = state.game.board.names
        origin, height = state.stacks[state.player][0]
        tries = {f"{n}{names[origin]}-{stop}" for n in range(1, height + 1) for stop in names}
        for move in tries - set(state.moves()):
            with pytest.raises(ludo.IllegalMove) as refusal:
                state.play(move)
            assert refusal.value.rule in state.game.rulebook.keys() - {"notation", "turn", "split"}


def test_a_move_forgives_case_spaces_and_dashes():
    assert RA.start().play(" 2 E3 – e5 ") == RA.start().play("2e3-e5")


def test_an_entry_on_the_last_quiet_move_still_scores():
    assert RA.position("2g8/3a1 w 99").play("2g8-g10").payoffs() == (3, -3)


def test_a_match_is_worth_the_same_however_large_the_lead():
    narrow = MATCH.position("1g7/3e9 w 6-5 game5w").play("1g7-g10")
    wide = MATCH.position("3g9/3e9 w 6-0 game2w").play("3g9-g10")
    assert narrow.payoffs() == wide.payoffs() == (0.5, -0.5)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        (RA, "3e3/3e3 w", "Two stacks stand on e3"),
        (RA, "3g4/3e9 w", "West's own Ra zone"),
        (RA, "3a1,3a2,3a3,1a4/3e9 w", "more than 9 pawns"),
        (RA, "3g10/3e9 w", "the mover is '-'"),
        (RA, "3g10/3e9 -", "its score must be 6-0"),
        (RA, "-/3e9 - 0-1", "its score must be 0-3"),
        (RA, "3e3/3e9 - 100 1-0", "its score must be 0-0"),
        (RA, "3g10/3g4 - 6-6", "both sides have won"),
        (RA, "-/- -", "both sides have won"),
        (RA, "3e3/3e9 w 1-0", "needs match=True"),
        (MATCH, "3e3/3e9 w 7-5", "already over"),
        (MATCH, "1g10/3e9 - 1-0 game31w", "already over"),
        (MATCH, "1g10/3e9 - 1-0 game1w", "doesn't end the match"),
    ],
)
def test_an_impossible_position_is_refused(game, text, cause):
    with pytest.raises(ludo.LudoError, match=re.escape(cause)):
        game.position(text)
