// Events on real boards, and an organiser's changes to an event, as open pages see them.
import assert from "node:assert/strict";
import { addPlayers, makeEvent, openWall } from "./support/events.js";
import { suite } from "./support/room.js";

const NAMES = ["Asif", "Dadi", "Mou", "Tariq"];

const tap = (phone, board, name) =>
  phone.page
    .getByRole("group", { name: `Board ${board}` })
    .getByRole("button", { name, exact: true })
    .and(phone.page.locator(":not([aria-disabled])"))
    .click();

suite("real boards", (test) => {
  test("they are offered to a club without phones, and a result is one tap", async (room) => {
    const teacher = await room.organiser();
    const players = await addPlayers(teacher, NAMES);
    const riya = await room.tcp("Riya");
    const phone = await room.phoneOf(teacher, "events");
    await phone.press("New event");
    await phone.sees(/Swiss · On real boards · Rated.*3 rounds$/, ".outlook");
    await phone.submit("name", "Mela");
    await phone.sees("Enter two players at least", ".desk");
    const mina = await room.organiser("Mina");
    await mina.ask("admin_event_enter", { event: "Mela", players });
    await phone.sees("4 entered", ".desk");
    await phone.press("Pair round 1", "Pair round 1");
    await phone.sees("Round 1: 2 boards to go", ".desk");
    const scores = async () =>
      (await riya.ask("pairings", { event: "Mela" })).pairings.map(({ score }) => score);
    const rated = async () => (await riya.ask("ratings")).players.length;

    await tap(phone, 1, "0–1");
    await phone.sees("1 board to go", ".desk");
    assert.deepEqual([await scores(), await rated()], [[[0, 1], null], 2]);
    await tap(phone, 1, "Undo");
    await phone.sees("2 boards to go", ".desk");
    assert.deepEqual([await scores(), await rated()], [[null, null], 0]);
    await tap(phone, 1, "Blue absent");
    await tap(phone, 2, "½");
    await phone.sees("Every board has its result", ".desk");
    assert.deepEqual([(await scores()).flat(), await rated()], [[1, 0, 0.5, 0.5], 2]);
    await phone.visit("organiser/log");
    await phone.sees(
      /to Red by forfeit.*took back the result of round 1, board 1.*chose real boards/,
    );
  });

  test("they are offered when most entrants turn out to have no phone", async (room) => {
    const [teacher, mina] = [await room.organiser(), await room.organiser("Mina")];
    const players = await addPlayers(mina, NAMES);
    const [early, late] = [await makeEvent(mina, players), await makeEvent(mina, players)];
    const phone = await room.phoneOf(teacher, `events/${early.event}`);
    await phone.sees("Tariq");
    await phone.press("Pair round 1", "Pair round 1 on real boards");
    await phone.sees("2 boards to go", ".desk");
    await late("next");
    await phone.visit(`events/${late.event}`);
    await phone.press("Use real boards", "Use real boards");
    await phone.sees("2 boards to go", ".desk");
  });

  test("a knockout is scored by taps, through a tie-break game and a leaver", async (room) => {
    const [teacher, mina] = [await room.organiser(), await room.organiser("Mina")];
    const terms = { format: "knockout", real_boards: true };
    const run = await makeEvent(mina, await addPlayers(mina, NAMES), terms);
    await run("next");
    await run("leave", { player: "Mou" });
    const phone = await room.phoneOf(teacher, `events/${run.event}`);
    await phone.sees(/DadiMouMou has left/, ".match");
    await tap(phone, 2, "Blue absent");
    await tap(phone, 1, "½");
    await phone.sees("Tie-break game · No result yet", ".match");
    await tap(phone, 1, "½");
    await phone.press("Pair round 2", "Pair round 2");
    await phone.sees(/^1AsifDadi/, ".match");
    await tap(phone, 1, "1–0");
    await phone.sees("Asif wins", ".own-place");
    await phone.sees(/As the higher seed.*By forfeit.*Final/, ".bracket");
    await phone.sees("one more game; then the higher seed goes through.");
  });

  test("an organiser opens a forfeited final again, changes the event and deletes it", async (room) => {
    const [teacher, mina] = [await room.organiser(), await room.organiser("Mina")];
    const run = await makeEvent(mina, await addPlayers(mina, ["Asif", "Dadi"]));
    await run("next");
    await run("leave", { player: "Asif" });
    const phone = await room.phoneOf(teacher, `events/${run.event}/boards`);
    await phone.press(/Asif/, "Open the board again");
    await phone.sees(/Asif.* is brought back.*no longer finished/, "dialog");
    await phone.press("Open the board again");
    await phone.sees("Still to finish in round 1", ".desk");
    await phone.press("More", "Change the event", "Change its name");
    await phone.submit("name", "Finals");
    await phone.press("More", "Change the event", "Change the number of rounds");
    await phone.submit("rounds", "0");
    await phone.sees("Give a number from 1 to 50.", "dialog");
    await phone.submit("rounds", "১");
    await phone.press("More", "Pin to the wall screen");
    await phone.sees("stays on this event", "#toasts");
    assert.equal((await mina.ask("events", { pinned: true })).events[0].name, "Finals");
    const watcher = await room.phoneOf(await room.tcp("Riya"), `events/${run.event}`);
    await watcher.sees("Finals", "#screen h1");
    await phone.press("More", "Change the event", "Delete the event", "Delete the event");
    await phone.sees("No event yet.");
    await watcher.sees("There is no such event.");
  });

  test("ending an event calls off the games that a power cut left paused", async (room) => {
    const [teacher, crowd] = [await room.organiser(), await room.crowd(4)];
    const run = await makeEvent(
      teacher,
      crowd.map(({ id }) => id),
    );
    await run("next");
    await room.daemon.restart();
    const phone = await room.phoneOf(teacher, `events/${run.event}`);
    await phone.sees("Paused: boards 1, 2", ".desk");
    await phone.press("More", "End the event");
    await phone.sees("The games on boards 1, 2 are called off", "dialog");
    await phone.press("Call off and end the event");
    await phone.sees("Finished", ".desk");
    await phone.sees("Nobody won", ".own-place");
    assert.match(await room.daemon.exported(run.event, "html"), /There is no winner/);
  });

  test("a correction or a new name after the end reaches the wall and a player's page", async (room) => {
    const teacher = await room.organiser();
    const run = await makeEvent(teacher, await addPlayers(teacher, ["Asif", "Dadi"]));
    const [riya, wall] = [await room.phone("Riya"), await room.phone("Screen")];
    await run("next");
    await riya.visit(`events/${run.event}`);
    await openWall(wall.page, room.daemon.address);
    await wall.sees("Asif", "body");
    const bothSee = (text) => Promise.all([riya, wall].map((each) => each.sees(text, "body")));
    await run("result", { board: 1, result: "red" });
    await bothSee(/Asif.? wins/);
    await run("result", { board: 1, result: "blue" });
    await bothSee(/Dadi.? wins/);
    await teacher.ask("admin_rename", { player: "Dadi", name: "Nani" });
    await bothSee(/Nani.? wins/);
  });
});
