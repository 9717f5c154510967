"""Scripts and clients that were written for the release keep working."""

import jsonschema
from support import released_schema
from support.checks import Checks, check, same
from support.client import CHAIN, Client, listed, player
from support.exchanges import replay
from support.programs import User
from support.release import LATEST, PATIENT, UpgradedServer, differences, kept
from support.schema import SCHEMA
from support.server import PIN
from support.surface import flags, route, wait_for_a_backup
from support.web import WebClient

load_tests = checks = Checks()
fixture = LATEST.fixture
LEVELS = "easy casual learner greedy steady medium hard skilled expert master".split()
FEATURES = {"people", "organiser", "review", "ratings", "events"}


@checks.with_server(*PATIENT)
def every_request_about_games_gets_the_released_reply(server):
    replay(server, fixture("requests.jsonl"), fresh={"game", "rematch"})
    client = Client(server)
    about = client.ok("hello", name="Mou", pin=PIN)["server"]
    same([each for each in about["levels"] if each in LEVELS], LEVELS)
    same(len(about["level_ratings"]), len(about["levels"]))
    same(FEATURES - set(about["features"]), set())
    client.send("pong")
    client.send("bye")
    same(client.wait(lambda message: True, "the close")["type"], "closed")


# The release's default for rated games and events, which the changelog says how to keep.
@checks.with_server(*PATIENT, "--rules", "stall=draw")
def every_request_push_and_command_of_the_club_is_as_released(server):
    replay(server, fixture("club_requests.jsonl"), fresh={"game", "token", "code", "key"})


@checks.plain
def every_command_and_flag_is_still_there():
    for program, released in fixture("flags.json").items():
        kept(released, flags(program), f"{program} --help")


@checks.with_server(*PATIENT)
def the_flags_of_play_keep_their_meaning(server):
    terms = ["--side", "blue", "--rules", "forced_chain", "--clock", "90s", "--position", CHAIN]
    guru = ["--level", "greedy", "--think-ms", "50", "--pace-ms", "60000", "--seed", "1"]
    with User() as user:
        user.play(server, "--name", "Mou", "--new", *terms, *guru).says("Guru (greedy)")
        (game,) = listed(player(server))
    wanted = {
        "players": {"red": {"guru": "greedy"}, "blue": {"name": "Mou"}},
        "rules": {"forced_chain": True},
        "clock": {"base_ms": 90000, "increment_ms": 0},
        "ply": 0,
    }
    kept(wanted, game, "battisi play")


@checks.with_server(*PATIENT)
def the_flags_of_a_challenge_keep_their_meaning(server):
    asif = player(server, "Asif")
    kind = ["--rated", "--clock", "5+3", "--no-show-ms", "600000", "--turn-ms", "300000"]
    with User() as user:
        user.play(server, "--name", "Mou", "--challenge", "Asif", *kind)
        challenge = asif.expect("challenge")
    wanted = {"rated": True, "strict": True, "no_show_ms": 600000, "turn_ms": 300000}
    kept(wanted | {"from": {"name": "Mou"}}, challenge, "battisi play")


@checks.plain
def routes_give_the_released_answers():
    with UpgradedServer(LATEST) as server:
        wait_for_a_backup(server)
        for each in fixture("routes.jsonl"):
            kept(each["answer"], route(server, each["method"], each["path"]), each["path"])
        same(WebClient(server).ask("ping")["type"], "pong")


def accepts(schema, definition, line):
    schema = {"$defs": schema["$defs"], "$ref": f"#/$defs/{definition}"} if definition else schema
    return jsonschema.Draft202012Validator(schema).is_valid(line)


@checks.plain
def the_schema_has_the_documented_names_and_accepts_released_requests():
    released = fixture("schema.json")
    same({name for name in released["$defs"] if "." in name} - set(SCHEMA["$defs"]), set())
    exchanges = fixture("requests.jsonl") + fixture("club_requests.jsonl")
    granted = [e["request"] for e in exchanges if "request" in e and e["reply"]["type"] != "error"]
    for request in granted:
        name = f"request.{request['type']}"
        line = request | {"later_field": 1}
        if accepts(released, name, line):
            check(accepts(SCHEMA, name, line), f"{line} is refused")
    request, message = {"type": "organise", "key": "2" * 16}, {"v": 1, "type": "done"}
    directions = {None: [True, True], "request": [True, False], "message": [False, True]}
    for definition, wanted in directions.items():
        same([accepts(SCHEMA, definition, line) for line in (request, message)], wanted)


@checks.plain
def the_comparison_allows_only_new_keys():
    released = {"a": [{"b": 1}], "c": None}
    same(list(differences(released, {"a": [{"b": 1, "new": 2}], "c": None, "new": 3})), [])
    changed = [released | {"a": a} for a in ([], [{"b": 2}], [{"b": True}])]
    for broken in {"a": [{"b": 1}]}, *changed:
        check(list(differences(released, broken)), f"{broken} passed")


@checks.plain
def the_released_schema_allows_only_growth():
    reply = next(each["reply"] for each in fixture("requests.jsonl") if "board" in each["reply"])
    seat = {"id": "p1", "name": "Riya", "guru": None, "connected": True, "reconnect_ms": None}
    state = reply | {"v": 1, "claim_ms": None, "players": {"red": seat, "blue": None}}
    error = {"v": 1, "type": "error", "code": "new", "cause": "new", "message": "?"}
    for grown in state | {"new": 1}, error, {"v": 1, "type": "new"}:
        same(released_schema.complaint(grown), None)
    result = {"winner": None, "reason": "new"}
    changes = {"pause": "new"}, {"ruling": "new"}, {"result": result}, {"seq": "1"}
    for broken in reply, *(state | each for each in changes):
        check(released_schema.complaint(broken), f"{broken} passed")
