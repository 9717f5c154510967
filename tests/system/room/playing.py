"""What guests do."""

import asyncio

from support.checks import check
from support.client import CHAIN, hop

from .actors import Habits
from .links import in_time

HABITS = Habits()
habit = HABITS.habit
MOST_GAMES = 3


def game_options(actor):
    """Many games are short, so that they end on the board as well as in every other way."""
    clock = {"base_ms": actor.one_of([2000, 20000, 300000]), "increment_ms": 100}
    kinds = [{"clock": False}] * 4 + [
        {"clock": False, "patient": True},
        {"clock": False, "turn_ms": 3000},
        {"clock": clock},
        {"clock": clock, "patient": True},
        {"clock": clock, "strict": True, "no_show_ms": 3000},
        {"clock": clock, "rated": True},
    ]
    rules = {"capture_target": actor.one_of([1, 2, 4, 16]), "forced_capture": actor.chance(0.3)}
    return {"rules": rules, **actor.one_of(kinds)}


def own_game(guest, *statuses):
    return guest.one_of([state for state in guest.games.values() if state["status"] in statuses])


def any_game(guest):
    return guest.one_of([*guest.room.games, *guest.room.finished])


def is_to_move(state):
    return state["legal"] and state["you"] in (state["turn"], "both")


def needs_attention(state):
    offered = state["offer"] and state["offer"]["by"] != state["you"]
    return is_to_move(state) or offered or state["claim_ms"] == 0 or state["status"] == "finished"


async def make_room(guest):
    unfinished = [game for game, state in guest.games.items() if state["status"] != "finished"]
    if len(unfinished) >= MOST_GAMES:
        await guest.ask("resign", game=unfinished[0])


# Games


@habit(200, "move", "turn", "accept", "decline", "claim")
async def attend(guest):
    state = guest.one_of([state for state in guest.games.values() if needs_attention(state)])
    game, offer = state["game"], state["offer"]
    if state["status"] == "finished":
        del guest.games[game]
    if offer and offer["by"] != state["you"]:
        await guest.ask(guest.one_of(["accept", "decline"]), game=game, kind=offer["kind"])
    elif state["claim_ms"] == 0:
        await guest.ask("claim", game=game)
    elif is_to_move(state):
        jumps = [legal for legal in state["legal"] if len(legal) == 3]
        path = guest.one_of(jumps or state["legal"])[:2]
        if guest.chance(0.8):
            await guest.ask("move", **hop(state, *path))
        else:
            await guest.ask("turn", game=game, seq=state["seq"], path=path)
    elif guest.chance(0.2):
        await guest.ask("offer", game=game, kind="rematch")


@habit(8)
async def create(guest):
    await make_room(guest)
    guru = {"level": guest.one_of(["easy", "greedy", "medium"]), "think_ms": 20, "pace_ms": 50}
    kind = guest.one_of([{}, {}, {}, guru, {"opponent": "self"}, {**guru, "practice": True}])
    await guest.ask("create", listed=guest.chance(0.8), **game_options(guest), **kind)


@habit(10)
async def join(guest):
    await make_room(guest)
    waiting = [game for game, status in guest.room.games.items() if status == "waiting"]
    await guest.ask("join", **({"game": guest.one_of(waiting)} if guest.chance(0.7) else {}))


@habit(1)
async def seat_guru(guest):
    await guest.ask("seat_guru", game=own_game(guest, "waiting")["game"], level="easy")


@habit(0.3, "hint")
async def end_chain(guest):
    rules = {"forced_chain": False, "capture_target": 16}
    state = await guest.ask("create", opponent="self", position=CHAIN, rules=rules)
    hint = guest.link.send("hint", game=state["game"])
    state = await guest.ask("move", **hop(state, 20, 22))
    await guest.ask("end_chain", game=state["game"], seq=state["seq"])
    await in_time(hint, "hint")


@habit(1)
async def hint(guest):
    await guest.ask("hint", game=own_game(guest, "playing")["game"])


@habit(4)
async def offer(guest):
    kind = guest.one_of(["draw", "pause", "takeback"])
    await guest.ask("offer", game=own_game(guest, "playing")["game"], kind=kind)


@habit(3)
async def resume(guest):
    state = own_game(guest, "playing", "paused")
    if state["status"] == "playing":  # The Guru agrees at once.
        await guest.ask("offer", game=state["game"], kind="pause")
    await guest.ask("resume", game=state["game"])


@habit(1, "resign", "abort")
async def give_up(guest):
    game = own_game(guest, "waiting", "playing", "paused")["game"]
    await guest.ask(guest.one_of(["resign", "abort"]), game=game)


@habit(3)
async def challenge(guest):
    await make_room(guest)
    await guest.ask("challenge", player=guest.room.someone(guest).id, **game_options(guest))


@habit(20, "decline_challenge")
async def answer_challenge(guest):
    game = guest.one_of(guest.challenges)
    await guest.ask("join" if guest.chance(0.7) else "decline_challenge", game=game)


# Looking on


@habit(3, "unwatch")
async def watch(guest):
    game = guest.one_of(guest.room.games)
    await guest.ask("watch", game=game)
    if guest.chance(0.5):
        await guest.pause(0.5)
        await guest.ask("unwatch", game=game)


@habit(0.3)
async def review(guest):
    await guest.ask("review", game=guest.one_of(guest.room.finished))


@habit(0.3)
async def export(guest):
    choice = guest.one_of([{"player": guest.room.someone(guest).id}, {"games": [any_game(guest)]}])
    await guest.ask("export", format=guest.one_of(["text", "jsonl", "csv"]), **choice)


@habit(3, "ping", "sync", "history", "record", "list", "players", "ratings", "rating_history")
async def ask_without_waiting(guest):
    """Some of these are answered from memory and some from the disk, yet in the order asked."""
    follow = guest.chance(0.2)
    questions = [
        *((type, {"game": any_game(guest)}) for type in ("sync", "history", "record")),
        ("ping", {}),
        ("list", {"follow": follow}),
        ("list", {"status": "finished", "name": guest.new_name()[:3]}),
        ("players", {"online": guest.chance(0.5), "follow": follow}),
        ("ratings", {"bots": guest.chance(0.2)}),
        ("rating_history", {"player": guest.room.someone(guest).id}),
    ]
    chosen = guest.dice.sample(questions, 4)
    replies = [guest.link.send(type, **fields) for type, fields in chosen]
    await in_time(asyncio.gather(*replies), chosen)


# Events


@habit(1, "events", "event", "standings", "pairings")
async def read_about_event(guest):
    await guest.ask("events", follow=guest.chance(0.3))
    event = guest.one_of(guest.room.events)
    await guest.ask(guest.one_of(["event", "standings", "pairings"]), event=event)


@habit(0.3)
async def event_export(guest):
    format = guest.one_of(["html", "csv", "text"])
    await guest.ask("event_export", event=guest.one_of(guest.room.events), format=format)


@habit(0.3)
async def event_plan(guest):
    await guest.ask("event_plan", format="swiss", entrants=guest.one_of([2, 40, 300]))


@habit(2)
async def event_enter(guest):
    await guest.ask("event_enter", event=guest.one_of(guest.room.events))


@habit(0.3)
async def event_leave(guest):
    await guest.ask("event_leave", event=guest.one_of(guest.entries))


@habit(10)
async def event_ready(guest):
    boards = {event: entry["fixture"] for event, entry in guest.entries.items()}
    waiting = [event for event, board in boards.items() if board and not board["game"]]
    await guest.ask("event_ready", event=guest.one_of(waiting), ready=guest.chance(0.9))


# Coming and going


@habit(3)
async def open_second_tab(guest):
    await guest.say_hello(token=guest.token)


@habit(2)
async def rename(guest):
    await guest.say_hello(token=guest.token, name=guest.new_name())


@habit(1)
async def bye(guest):
    await guest.link.say_bye()


@habit(1.5)
async def lose_link(guest):
    """With a request on its way, and at times for longer than a seat waits."""
    guest.link.send(guest.one_of(["join", "recovery", "list"]))
    guest.leave()
    await guest.pause(min(3 * guest.room.reconnect_s, 5))


@habit(1)
async def recovery(guest):
    code = (await guest.ask("recovery", revoke=guest.chance(0.3)))["code"]
    await guest.say_hello(code=code)


@habit(2)
async def card(guest):
    own = await guest.ask("card", new=guest.chance(0.2))
    welcome = await guest.say_hello(code=own["card"])
    check("organiser" not in welcome, f"a card gave the role: {welcome}")


@habit(2)
async def phone(guest):
    """The two of one phone take each other off it."""
    players = (await guest.ask("phone"))["players"]
    if players and guest.chance(0.2):
        await guest.ask("phone", forget=guest.one_of(players)["id"])
    if guest.id in (each["id"] for each in players):
        welcome = await guest.say_hello(remembered=guest.id)
        check("organiser" not in welcome, f"a cookie gave the role: {welcome}")


@habit(0.5)
async def step_down(guest):
    await guest.ask("step_down")
    guest.is_organiser = False


@habit(0.2)
async def check_pin(guest):
    await guest.ask("check_pin", pin=guest.room.pin)
