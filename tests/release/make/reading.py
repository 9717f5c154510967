"""Reads all that the database holds, and tries each of its tokens, codes and keys."""

from support.exchanges import Recorder
from support.release import LATEST, UpgradedServer


def read_the_club(recorder, stored):
    """Deputy plays in nothing, so no game goes on meanwhile."""
    recorder.ask("Deputy", "hello", token=stored["members"]["Deputy"])
    for type in "admin_players", "admin_games", "admin_log", "admin_door", "events", "ratings":
        recorder.ask("Deputy", type)
    recorder.ask("Deputy", "ratings", bots=True)
    for event in stored["events"].values():
        for type in "standings", "pairings":
            recorder.ask("Deputy", type, event=event)


def read_games(recorder, stored, imported):
    recorder.ask("reader", "hello", token=stored["deleted_token"])
    recorder.ask("turned away", "hello", name="Reader", pin=stored["pin"])
    recorder.ask("Deputy", "admin_door", open=True)
    recorder.ask("reader", "hello", name="Reader", pin=stored["pin"], less={"token"})
    for game in [*stored["games"].values(), *imported]:
        for type in "sync", "history", "record":
            recorder.ask("reader", type, game=game)
    recorder.ask("reader", "list", status="waiting")


def come_back(recorder, stored):
    for index, token in enumerate(stored["tokens"]):
        recorder.ask(f"player {index}", "hello", token=token)
    for name, token in stored["members"].items():
        if name == "Deputy":
            continue
        # With the name that they first gave, which a rename overrules.
        recorder.ask(name, "hello", token=token, name=name, says_ready=True)
        if name == "Mover":
            recorder.hear(name, "challenge")
        if name == "Dev":
            recorder.hear(name, "entry", status="running")
        recorder.ask(name, "rating_history")


def try_secrets(recorder, stored):
    secrets = stored["secrets"]
    for what in "token of Pest", "revoked token", "token of Twin":
        recorder.ask(what, "hello", token=secrets[what], less={"token"})
    for what in "used code", "own code", "organiser's code":
        recorder.ask(what, "hello", code=secrets[what], less={"token"})
    recorder.ask("lost phone", "hello", token=stored["members"]["Dead phone"])
    for what in "void key", "key":
        recorder.ask("reader", "organise", key=secrets[what])
    recorder.ask("reader", "admin_pin", less={"pin"})


def correct(recorder, stored):
    """Ratings and standings follow from what was stored, in its order."""
    swiss = next(iter(stored["events"].values()))
    recorder.ask("Deputy", "admin_result", game=stored["games"]["corrected"], result="blue")
    recorder.ask("Deputy", "admin_event_result", event=swiss, round=1, board=2, result="red")
    recorder.ask("Deputy", "standings", event=swiss)
    recorder.run("ratings")


def record_reading(stored, imported):
    with UpgradedServer(LATEST, pin=None) as server:
        recorder = Recorder(server)
        read_the_club(recorder, stored)
        read_games(recorder, stored, imported)
        come_back(recorder, stored)
        try_secrets(recorder, stored)
        correct(recorder, stored)
    for exchange in recorder.exchanges:
        exchange["reply"].get("server", {}).pop("name", None)  # It has the host's name.
    return recorder.exchanges
