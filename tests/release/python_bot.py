"""A bot written for the released Python package, which uses every name in docs/python.md.

If it fails, so do users' bots: mend the package, and leave this file alone.
"""

import sys

import battisi
from battisi import POINTS, IllegalTurn, Position, Result, Rules, Turn

OPENING = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ r 0"
CHAIN = "_...__..._r.........rb.b..........._...__.b._ r 0"


def raises(error, call, *arguments):
    try:
        call(*arguments)
    except error:
        return True
    return False


def use_the_board():
    assert len(POINTS) == 37 and 17 in POINTS and battisi.point_name(17) == "c4"
    assert sorted(battisi.neighbours(1)) == [2, 6]
    assert battisi.perft(Position(), 1) == 9 == battisi.perft(position=Position(), depth=1)


def use_rules():
    rules = Rules(forced_capture=True, forced_chain=True, first="blue")
    assert Rules.parse(str(rules)) == rules != Rules()
    rules = Rules(capture_target=8, draw_turns=40, stall="count")
    assert Rules.parse("capture_target=8,draw_turns=40,stall=count") == rules
    assert (rules.capture_target, rules.draw_turns, rules.stall) == (8, 40, "count")
    assert (rules.forced_capture, rules.forced_chain, rules.first) == (False, False, "red")
    assert Position(text=None, rules="forced_capture").rules == Rules(forced_capture=True)
    assert raises(ValueError, Rules.parse, "no_such_rule")


def use_positions():
    start = Position()
    assert str(start) == OPENING and {start: 1}[Position(OPENING, Rules())] == 1
    assert (start.side, start.opponent, start.quiet, start.result) == ("red", "blue", 0, None)
    assert start.count("red") == 16 == len(start.beads("blue")) and 17 in start.beads("red")
    assert [start.at(point) for point in (17, 22, 27)] == ["red", None, "blue"]
    assert len(start.picture().splitlines()) >= 9
    after = start.play([17, 22])
    assert after == start.play("c4-c5") == start.play(Turn.parse("c4-c5")) and after.quiet == 1
    assert raises(IllegalTurn, start.play, [17, 23]) and issubclass(IllegalTurn, ValueError)
    assert raises(ValueError, Position, "no position")


def use_turns():
    position = Position(CHAIN)
    turns = position.turns()
    assert isinstance(turns, list) and sorted(turns) == sorted(position.iter_turns())
    assert sorted(turns[:2]) == [(20, 22), (20, 22, 24)]
    chain = max(turns, key=len)
    assert isinstance(chain, Turn) and isinstance(chain, tuple)
    assert list(chain.captured) == [21, 23] and str(chain) == "a5xc5xe5"
    over = Position(None, "capture_target=1").play("c4-c5").play("c6xc4")
    assert isinstance(over.result, Result) and over.turns() == [] and "0-1" in str(over.result)
    assert (over.result.winner, over.result.reason) == ("blue", "capture_target")


def choose(position, game):
    assert isinstance(game, battisi.Game) and len(game.id) == 6
    assert 0 <= game.time_left() <= game.budget <= 10
    positions = game.positions()
    assert (positions[0], positions[-1]) == (game.start, position)
    assert len(positions) == len(game.played) + 1
    if game.id == "K7QM2X":  # The released engine's line.
        assert (game.clock.mine, game.clock.theirs, game.clock.increment) == (60, 61, 2)
        assert (game.budget, list(game.played)) == (0.05, [(17, 22)])
    else:
        assert game.clock is None
    return position.turns()[0]


use_the_board()
use_rules()
use_positions()
use_turns()
if sys.argv[1:]:
    battisi.run(choose, sys.argv[1:])
else:
    battisi.run(choose)
