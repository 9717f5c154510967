"""What organisers and the operator do. They do it only to the room's own guests and games."""

import base64
import contextlib

from .actors import CUP, Guest, Habits
from .links import Thwarted
from .playing import game_options

DUTIES = Habits()
duty = DUTIES.habit
MOST_EVENTS = 3
RESULTS = ["red", "blue", "draw", "abort"]


def someone(actor):
    return actor.room.someone(actor).id


def game_that_is(actor, *statuses):
    return actor.one_of([game for game, status in actor.room.games.items() if status in statuses])


@duty(2, "admin_players", "admin_games", "admin_log", "admin_losses")
async def look(actor):
    await actor.ask("admin_players", online=actor.chance(0.5))
    await actor.ask(actor.one_of(["admin_games", "admin_log", "admin_losses"]))


@duty(0.3, "admin_box", "admin_box_change")
async def look_for_a_box(actor):
    with contextlib.suppress(Thwarted):
        await actor.ask("admin_box")
    await actor.ask("admin_box_change", action="use_stick", stick=0)


# The house


@duty(0.5, "admin_grant", "admin_revoke", "admin_key")
async def change_roles(actor):
    player = someone(actor)
    for type in ("admin_grant", "admin_revoke"):
        with contextlib.suppress(Thwarted):
            await actor.ask(type, player=player)
    await actor.ask("admin_key")


@duty(0.5)
async def admin_door(actor):
    try:
        await actor.ask("admin_door", open=False)
    finally:  # An organiser might be thrown out meanwhile, and leave it shut.
        await actor.room.operator.ask("admin_door", open=True)


@duty(0.5)
async def admin_pin(actor):
    if not actor.room.has_visitors:  # They have the old one.
        actor.room.pin = (await actor.ask("admin_pin"))["pin"]


@duty(0.2)
async def admin_season(actor):
    await actor.ask("admin_season")


@duty(0.2)
async def admin_announce(actor):
    await actor.ask("admin_announce", text=f"Tea is ready, {actor.new_name()}")


# Players


@duty(4)
async def admin_kick(actor):
    await actor.ask("admin_kick", player=someone(actor))


@duty(1, "admin_unban")
async def admin_ban(actor):
    player = someone(actor)
    await actor.ask("admin_ban", player=player)
    await actor.pause(0.5)
    await actor.ask("admin_unban", player=player)


@duty(2, "admin_free_name")
async def admin_rename(actor):
    player = someone(actor)
    await actor.ask("admin_rename", player=player, name=actor.new_name())
    await actor.pause(0.5)
    await actor.ask("admin_free_name", player=player)


@duty(1)
async def admin_cards(actor):
    await actor.ask("admin_cards", players=[someone(actor)], new=actor.chance(0.3))
    await actor.ask("admin_players", phone_of=someone(actor))
    await actor.ask("admin_players", twins=True)


@duty(1, "admin_upload", "admin_remove")
async def admin_add_list(actor):
    names = [f"Pupil {actor.dice.randrange(10**6)}" for _ in range(3)]
    data = base64.b64encode("\n".join(names).encode()).decode()
    await actor.ask("admin_upload", data=data, **{"from": 0})
    more = {} if isinstance(actor, Guest) else {"data": data}  # The operator's is gone already.
    if actor.chance(0.3):
        more["event"] = actor.one_of(actor.room.events)
    await actor.ask("admin_add_list", **more)
    await actor.ask("admin_remove", player=names[0])


@duty(0.5)
async def admin_remove(actor):
    await actor.ask("admin_remove", player=someone(actor))


@duty(1)
async def admin_code(actor):
    """It is used on a phone that is then put away, which shuts the guest's own out."""
    code = (await actor.ask("admin_code", player=someone(actor)))["code"]
    borrowed = Guest(actor.room, actor.dice.randrange(1000), habits=None)
    try:
        await borrowed.say_hello(code=code)
    finally:
        borrowed.leave()


@duty(1, "admin_merge")
async def admin_add(actor):
    added = (await actor.ask("admin_add", name=actor.new_name()))["player"]["id"]
    player, into = actor.dice.sample([added, someone(actor)], 2)
    await actor.ask("admin_merge", player=player, into=into)


@duty(1)
async def admin_merge(actor):
    await actor.ask("admin_merge", player=someone(actor), into=someone(actor))


# Games


@duty(3, "admin_time")
async def admin_pair(actor):
    blue = "guru:easy" if actor.chance(0.2) else someone(actor)
    paired = await actor.ask("admin_pair", red=someone(actor), blue=blue, **game_options(actor))
    await actor.ask("admin_time", game=paired["game"], side="red", seconds=5)


@duty(2)
async def admin_time(actor):
    change = {"side": actor.one_of(["red", "blue"]), "seconds": actor.one_of([30, -1, -400])}
    await actor.ask("admin_time", game=game_that_is(actor, "playing", "paused"), **change)


@duty(3)
async def admin_result(actor):
    game = actor.one_of(actor.room.games if actor.chance(0.5) else actor.room.finished)
    await actor.ask("admin_result", game=game, result=actor.one_of(RESULTS))


@duty(2, "admin_resume")
async def admin_pause(actor):
    game = game_that_is(actor, "playing")
    await actor.ask("admin_pause", game=game)
    await actor.pause(0.5)
    await actor.ask("admin_resume", game=game)


# Events


async def latest_round(actor):
    """An unfinished event, and the games of its latest round that have no score yet."""
    event = actor.one_of(actor.room.events)
    shown = await actor.room.wall.ask("event", event=event)
    if shown.get("paused"):
        await actor.ask("admin_event_resume", event=event)
    if shown["round"] == 0:
        return event, []
    page = await actor.room.wall.ask("pairings", event=event, round=shown["round"])
    return event, [pairing for pairing in page["pairings"] if pairing["score"] is None]


async def settle(actor, event, pairings):
    for pairing in pairings:
        result = actor.one_of(RESULTS)
        with contextlib.suppress(Thwarted):
            if pairing["game"]:
                await actor.ask("admin_result", game=pairing["game"], result=result)
            else:
                board = pairing["board"]
                await actor.ask("admin_event_result", event=event, board=board, result=result)


@duty(2, "admin_event_enter", "admin_event_next", "admin_event_start", "admin_event_result")
async def admin_event_create(actor):
    if len(actor.room.events) >= MOST_EVENTS:
        return await admin_event_end(actor)
    options = actor.one_of([{}, {}, {"auto_ms": 2000}, {"games": 2}, {"boards": 2}])
    created = await actor.ask(
        "admin_event_create",
        name=f"{actor.new_name()} {CUP}",
        format=actor.one_of(["swiss", "round-robin", "knockout"]),
        clock={"base_ms": 30000},
        rules={"capture_target": actor.one_of([1, 2])},
        no_show_ms=4000,
        rated=actor.chance(0.7),
        **options,
    )
    event = created["event"]
    players = {someone(actor) for _ in range(actor.dice.randint(3, 9))}
    await actor.ask("admin_event_enter", event=event, players=[*sorted(players), "guru:easy"])
    await actor.pause(1)
    await actor.ask("admin_event_next", event=event)
    board = actor.dice.randint(1, 2)
    if actor.chance(0.5):
        await actor.ask("admin_event_start", event=event, board=board)
    else:
        await actor.ask("admin_event_result", event=event, board=board, result="red")


@duty(3)
async def admin_event_next(actor):
    event, unscored = await latest_round(actor)
    await settle(actor, event, unscored[:2])
    await actor.ask("admin_event_next", event=event)


@duty(2)
async def admin_event_start(actor):
    await actor.ask("admin_event_start", event=actor.one_of(actor.room.events))


@duty(1)
async def admin_event_result(actor):
    """Mostly a correction."""
    game = {"event": actor.one_of(actor.room.events), "round": 1, "board": actor.dice.randint(1, 3)}
    await actor.ask("admin_event_result", result=actor.one_of(RESULTS), **game)


@duty(1, "admin_event_result")
async def admin_event_reopen(actor):
    event, unscored = await latest_round(actor)
    board = {"event": event, "board": actor.one_of(unscored)["board"] if unscored else 1}
    with contextlib.suppress(Thwarted):
        await actor.ask("admin_event_result", result="red", forfeit=actor.chance(0.5), **board)
    await actor.ask("admin_event_reopen", **board)


@duty(0.5, "admin_event_create")
async def admin_event_delete(actor):
    """Its name does not make it one of the room's, so nobody else looks for it."""
    made = await actor.ask("admin_event_create", name="Slip", format="swiss", real_boards=True)
    try:
        await actor.ask("admin_event_delete", event=made["event"])
    except Thwarted:  # An organiser might be thrown out meanwhile.
        await actor.room.operator.ask("admin_event_delete", event=made["event"])


@duty(1)
async def admin_event_change(actor):
    terms = [{"name": f"{actor.new_name()} {CUP}"}, {"pinned": True}, {"rounds": 3}]
    event = actor.one_of(actor.room.events)
    await actor.ask("admin_event_change", event=event, **actor.one_of(terms))


@duty(1, "admin_event_leave")
async def admin_event_enter(actor):
    event, player = actor.one_of(actor.room.events), someone(actor)
    await actor.ask("admin_event_enter", event=event, players=[player])
    await actor.pause(0.5)
    await actor.ask("admin_event_leave", event=event, player=player)


@duty(1, "admin_event_resume")
async def admin_event_pause(actor):
    event = actor.one_of(actor.room.events)
    await actor.ask("admin_event_pause", event=event)
    await actor.pause(0.5)
    await actor.ask("admin_event_resume", event=event)


@duty(0.2)
async def admin_event_end(actor):
    event, unscored = await latest_round(actor)
    await settle(actor, event, [pairing for pairing in unscored if pairing["game"]])
    await actor.ask("admin_event_end", event=event)
