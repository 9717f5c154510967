"""The Python package's rules and notation, held to the C++ engine."""

import copy
import itertools
import json
import pickle
import random
import re

from support.checks import Checks, Failure, check, same
from support.client import CHAIN, player
from support.python_package import battisi
from support.server import ROOT, UNLIMITED, run

load_tests = checks = Checks()

Position, Rules, Turn = battisi.Position, battisi.Rules, battisi.Turn
OPENING = str(Position())
WINNING_JUMP = "_rr.__..._" + CHAIN[10:]  # Under capture_target=14, which Red has not yet lost.
VARIANTS = [
    "",
    "forced_capture,first=blue",
    "forced_chain,capture_target=5",
    "forced_capture,forced_chain",
    "draw_turns=6,stall=count",
    "capture_target=3,draw_turns=4",
]


def refusal(call, *arguments):
    try:
        call(*arguments)
    except ValueError as error:
        return str(error)
    raise Failure(f"{arguments} was accepted")


def is_legal(position, path):
    try:
        return bool(position.play(path))
    except battisi.IllegalTurn:
        return False


@checks.plain
def perft_gives_the_recorded_counts():
    for case in map(json.loads, (ROOT / "tests/data/perft.jsonl").read_text().splitlines()):
        position = Position(case["position"], case["rules"])
        counts = [battisi.perft(position, depth + 1) for depth in range(len(case["perft"]))]
        same((str(position), str(position.rules), counts), tuple(case.values()))


@checks.plain
def perft_agrees_with_the_command_in_random_positions():
    dice = random.Random(1)
    for rules in VARIANTS * 2:
        position = Position(rules=rules)
        for _ in range(dice.randrange(40)):
            after = position.play(dice.choice(position.turns()))
            position = position if after.result else after
        printed = run("battisi", "perft", 3, "--position", position, "--rules", rules, "--json")
        same(battisi.perft(position, 3), json.loads(printed.stdout.splitlines()[-1])["turns"])


@checks.with_server(*UNLIMITED)
def random_games_match_the_daemon_turn_by_turn(server):
    dice, client, reasons = random.Random(2), player(server), set()
    starts = [Position(rules=rules) for rules in VARIANTS * 3]
    starts.append(Position("_r..__..._........................._...__..b_ r 0", "draw_turns=4"))
    starts.append(Position("_...__..._..........rb............._...__..._ r 0"))
    starts.append(Position("_brr__r.._..r........rb............_...__..._ r 0"))  # b1 is shut in.
    for position in starts:
        setup = {"position": str(position), "rules": vars(position.rules), "practice": True}
        state = client.ok("create", opponent="self", **setup)
        while not state["result"]:
            turns = position.turns()
            same({turn[:2] for turn in turns}, {tuple(hop[:2]) for hop in state["legal"]})
            same(position.result, None)
            turn = dice.choice([turn for turn in turns if turn.captured] or turns)
            wrong = dice.choice([turn[:-1], (*turn, dice.choice(battisi.POINTS)), turn[::-1]])
            same(is_legal(position, wrong), wrong in turns)
            if wrong not in turns and len(wrong) > 1:
                client.refused("illegal_move", "turn", **move(state, wrong))
            state, position = client.ok("turn", **move(state, turn)), position.play(turn)
            same(str(position), f"{state['board']} {state['turn'][0]} {state['quiet']}")
            same(list(turn.captured), state["last"]["captured"])
        same((position.result._asdict(), position.turns()), (state["result"], []))
        reasons.add(position.result.reason)
    same(reasons, {"captured_all", "capture_target", "blocked", "more_beads", "no_captures"})


def move(state, path):
    return {"game": state["game"], "seq": state["seq"], "path": path}


@checks.plain
def play_accepts_just_the_turns_that_are_listed():
    reach = battisi.POINTS
    for rules in "", "forced_capture,forced_chain", "capture_target=14":
        position = Position(WINNING_JUMP, rules)
        paths = [*itertools.product(reach, reach), *itertools.product([10, 20], reach, reach)]
        same({path for path in paths if is_legal(position, path)}, set(position.turns()))


@checks.plain
def an_illegal_turn_is_told_why():
    for rules, turn, why in [
        ("", "b5-b4", "red has no bead on b5"),
        ("", "a5-c4", "a5 to c4 is not one step or jump"),
        ("", "a5-b5", "b5 is not empty"),
        ("", "a5-a7", "no enemy bead on a6"),
        ("", "a5-a4-a3", "the step to a4 ends the turn"),
        ("", "a5xc5-c4", "c5 to c4 is not a jump"),
        ("forced_capture", "a5-a4", "under forced_capture, a5 must jump"),
        ("forced_chain", "a5xc5", "under forced_chain, c5 must jump again"),
        ("capture_target=1", "a5-a4", "the game is over"),
        ("", "a1-a2", "'a1' is not a point"),
        ("", [20, True], "True is not a point"),
        ("", [20], "2 to 17 points, not 1"),
        ("", 20, "20 is not a turn"),
    ]:
        told = refusal(Position(CHAIN, rules).play, turn)
        check(why in told, f"{turn}: {told}")
    told = refusal(Position(WINNING_JUMP, "capture_target=14").play, "a5xc5xe5")
    check("the jump to c5 wins" in told, told)


@checks.plain
def notation_is_read_and_written():
    for text in "c4-c5", "C4 c5", "c4c5", "17 22", [17, 22]:
        same(Turn.parse(text), (17, 22))
    same([str(Turn.parse(path)) for path in ([17, 22], [27, 17, 19])], ["c4-c5", "c6xc4xe4"])
    same([str(Rules.parse(rules)) for rules in VARIANTS], VARIANTS)
    same(Rules.parse(" Forced_Chain = false, stall=count,"), Rules(stall="count"))
    scores = [str(battisi.Result(winner, "")) for winner in ("red", "blue", None)]
    same(scores, ["1-0", "0-1", "1/2-1/2"])
    drawn = (ROOT / "docs/rules.md").read_text().split("```\n")[1]
    same(Position().picture(), re.sub(r" +b\d c\d d\d.*", "", drawn).rstrip())
    for call, text, why in [
        (Position, OPENING[:-2], "three parts"),
        (Position, OPENING[1:], "45 cells, not 44"),
        (Position, "r" + OPENING[1:], "cell 0 of the position must be _"),
        (Position, OPENING.replace(".", "b"), "blue has 21 beads"),
        (Position, OPENING.replace(" r ", " x "), "r or b"),
        (Position, OPENING + "201", "from 0 to 200"),
        (lambda rules: Position(rules=rules), "first=toss", "no side to move"),
        (Rules.parse, "flying", "'flying' is not a rule"),
        (Rules.parse, "capture_target", "from 1 to 16"),
        (Rules.parse, "draw_turns=1", "from 2 to 200"),
        (Rules.parse, "forced_chain=1", "true or false"),
        (Position().count, "green", "'red' or 'blue'"),
        (Position().at, 0, "0 is not the number of a point"),
    ]:
        check(why in refusal(call, text), f"{text}: {refusal(call, text)}")


@checks.plain
def a_position_is_a_value():
    start = Position()
    after = start.play("c4-c5")
    same((str(start), start.at(17), after.at(17), after.at(22)), (OPENING, "red", None, "red"))
    same((after.side, after.opponent, after.quiet, after.count("red")), ("blue", "red", 1, 16))
    same((Position(CHAIN).beads("red"), battisi.neighbours(1)), ([10, 20], (2, 6)))
    copies = [eval(repr(after)), copy.deepcopy(after), pickle.loads(pickle.dumps(after))]
    same({after, *copies}, {Position(str(after))})
    same(len({start, after, Position(rules="forced_chain"), Position(OPENING + "1")}), 4)
    try:
        after.quiet = 0
    except AttributeError:
        return
    raise Failure("a position could be changed")
