// An evening's event, from the phones of its organisers and its players.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { clockFor, formatFor, minutesFor } from "../../server/web/director/plan.js";
import { addPlayers, makeEvent } from "./support/events.js";
import { suite } from "./support/room.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const FORMULA = '=1+1;@SUM("a")';
const SAYS_READY = { says_ready: true };

async function saved(phone, label) {
  const [download] = await Promise.all([phone.page.waitForEvent("download"), phone.press(label)]);
  return readFile(await download.path(), "utf8");
}

async function openBoard(phone, who) {
  await phone.page.locator(".match:not([aria-disabled])", { hasText: who }).click();
}

suite("events", (test) => {
  test("an organiser makes one that suits the room, and enters people in every way", async (room) => {
    const [teacher, riya] = [await room.organiser(), await room.tcp("Riya")];
    await room.tcp(MARKUP);
    await room.tcp("Engine", undefined, { bot: true });
    await addPlayers(teacher, ["Asif"]);
    const phone = await room.phoneOf(teacher, "events", { timezoneId: "Pacific/Kiritimati" });
    await phone.press("New event");
    await phone.sees(/Round robin · 10 min \+ 5 s.*3 rounds · about 1 hour 35 minutes/, ".outlook");
    await phone.page.locator("[name=players]").fill("300");
    await phone.sees("Give a number from 2 to 256.", ".outlook");
    await phone.page.locator("[name=players]").fill("১২");
    await phone.sees(/Swiss · 5 min \+ 3 s.*4 rounds · about 1 hour 10 minutes/, ".outlook");
    await phone.submit("name", "Friday");
    await phone.sees("Enter two players at least", ".desk");
    const { format, clock, rated, date } = await riya.ask("event", { event: "Friday" });
    assert.deepEqual([format, clock.base_ms, rated], ["swiss", 300000, true]);
    assert.equal(date, new Date().toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" }));

    await phone.press("Everyone here");
    await phone.press("Enter them");
    await phone.sees("2 entered", ".desk");
    await phone.press("Without a phone");
    await phone.submit("name", "Dadi");
    await phone.sees(/Dadi.#p\d is entered/, "#toasts");
    await phone.page.keyboard.press("Escape");
    await phone.press("Choose people");
    await phone.submit("search", "asi");
    await phone.pressFor("Asif", /^Enter$/);
    await phone.sees("Entered", "dialog .person");
    await phone.page.keyboard.press("Escape");
    await phone.press("The Guru", "Enter the Guru");
    await phone.pressFor("Riya", "Take out");
    await phone.press("Take out");
    await phone.sees(/Riya#p\dOut/, ".person");
    const { standings } = await riya.ask("standings", { event: "Friday" });
    assert.deepEqual(
      standings.filter(({ left }) => !left).map(({ name }) => name),
      [MARKUP, "Dadi", "Asif", "Guru (easy)"],
    );
    await phone.pressFor("Riya", "Bring back");
    await phone.sees("5 entered3 rounds · about 55 minutes", ".desk");
    assert.equal(await phone.page.locator("img[src=x]").count(), 0);
    await phone.visit("organiser/log");
    await phone.sees(
      /Friday: took Riya.#p\d out.*Friday: entered Guru \(Easy\).*Friday: entered Asif.*Made the event Friday/,
    );
  });

  test("an organiser is warned of a round robin that has outgrown the evening", async (room) => {
    const [teacher, crowd] = [await room.organiser(), await room.crowd(7)];
    const [late, ...early] = crowd.map(({ id }) => id);
    const run = await makeEvent(teacher, early, { format: "round-robin" });
    const mina = await room.phoneOf(await room.organiser("Mina"), `events/${run.event}`);
    await mina.sees(/^6 entered5 rounds · about 2 hours 35 minutes$/, ".desk .words");
    await run("enter", { players: [late] });
    await mina.sees("For one evening, end it and make a Swiss.", ".desk");
    await run("next");
    await mina.page.locator(".own-place").waitFor({ state: "hidden" });
  });

  test(
    "the event that is offered fits two hours, for any number of players",
    async (room) => {
      const teacher = await room.organiser("Teacher");
      for (let players = 2; players <= 256; players++) {
        const asked = { format: formatFor(players), entrants: players };
        const { rounds } = await teacher.ask("event_plan", asked);
        const minutes = minutesFor({ players, rounds, clock: clockFor({ players, rounds }) });
        assert.ok(minutes >= 30 && minutes <= 120, `${players} players: ${minutes} minutes`);
        assert.ok(2 ** rounds >= players, `${players} players: ${rounds} rounds`);
      }
    },
    ["--rate", "0"],
  );

  test("an organiser runs the rounds, corrects one, ends it and prints it", async (room) => {
    const [teacher, other] = [await room.organiser(), await room.organiser("Mina")];
    const players = [teacher.id, ...(await addPlayers(other, [MARKUP, FORMULA, "May 5"]))];
    const run = await makeEvent(other, players, { name: "<b>Friday</b>", rounds: 3 });
    const { event } = run;
    const phone = await room.phoneOf(teacher, `events/${event}`);
    await phone.press("Pair round 1", "Pair round 1 on phones");
    await phone.sees("Still to finish in round 1Most of the players have no phone", ".desk");
    const { pairings } = await other.ask("pairings", { event });
    const own = pairings.find(({ red, blue }) => [red, blue].includes(teacher.id));
    await openBoard(phone, "Teacher");
    await phone.press("Set the result", /wins: Teacher/);
    await phone.sees("Everyone will see that you ruled on your own game.", "dialog");
    await phone.press(/wins: Teacher/);
    await phone.sees("Decided by an organiser who played in it.", ".match.mine");

    // The other organiser is quicker, and is not overruled by accident.
    await phone.page.locator(".match:not(.mine)").click();
    await phone.press("Set the result", "Red wins");
    await run("result", { board: 3 - own.board, result: "blue" });
    await phone.sees("Every board has its result", ".desk");
    await phone.press("Red wins");
    await phone.sees("nothing was done", "#toasts");
    await phone.press("Pair round 2");
    await run("next");
    await phone.press("Pair round 2");
    await phone.sees("Another round was paired first", "#toasts");
    await phone.sees("Still to finish in round 2", ".desk");
    await phone.page.locator("[name=round]").selectOption("1");
    await phone.sees("Over", ".match:not(.mine)");
    await phone.page.locator(".match:not(.mine)").click();
    await phone.press("Correct the result", "A draw", "A draw");
    await phone.sees(/½.*½/, ".match:not(.mine)");

    await phone.press(
      "More",
      "Pause the event",
      "Resume the event",
      "More",
      "Start all boards",
      "Start all boards",
    );
    await phone.sees(/<b>Friday<\/b> · Round 2, board \d/, ".caption");
    await phone.press("Back");
    await phone.sees("In play: boards 1, 2", ".desk");
    await phone.press("More", "End the event");
    await phone.sees("The games on boards 1, 2 are called off", "dialog");
    await phone.press("Cancel");
    const games = (await other.ask("pairings", { event, round: 2 })).pairings.map(
      ({ game }) => game,
    );
    for (const game of games) await other.ask("admin_result", { game, result: "draw" });
    await phone.sees("Every board has its result", ".desk");
    await phone.press("More", "End the event", "End the event");
    await phone.sees("Teacher winsYour place: 1. Your points: 1½.", ".own-place");

    await phone.press("Print the result", "Print the page");
    const printed = phone.page.locator("#paper");
    assert.equal(await printed.locator("h1").textContent(), "<b>Friday</b>");
    assert.equal(await printed.locator("img, b, script, link").count(), 0);
    const rows = await printed
      .locator("tbody tr")
      .evaluateAll((all) =>
        all.map((row) => [...row.cells].map((cell) => cell.textContent).join()),
      );
    assert.match(rows[0], /^1,Teacher,1½,/);
    assert.match(rows[4], /^1,Teacher,\d[RB] 1†,\d[RB] ½$/);
    assert.equal(rows.filter((row) => row.includes(MARKUP)).length, 2);
    const csv = await saved(phone, "Spreadsheet");
    assert.match(csv, /,Teacher,1\.5,/);
    for (const cell of [`,"'=1+1;'@SUM(""a"")",`, ",'May 5,"]) assert.ok(csv.includes(cell), csv);
    const records = await saved(phone, "Records of the games");
    assert.equal(records.match(/^\[Round "2"\]$/gm).length, 2);
    await phone.visit("organiser/log");
    await phone.sees(
      /ended the event.*started the waiting boards.*resumed the event.*paused the event.*made round 1, board \d, game 1 a draw.*paired round 2.*gave round 1, board \d, game 1 to Blue/,
    );
  });

  test("a player enters, is told their board, and is taken to each of its games", async (room) => {
    const [teacher, tariq] = [
      await room.organiser(),
      await room.tcp("Tariq", undefined, SAYS_READY),
    ];
    const run = await makeEvent(teacher, [], { format: "round-robin", games: 2, rated: true });
    const { event } = run;
    const riya = await room.phone("Riya");
    await riya.press(/Events.*Friday/, /Friday.*Open/, /^Enter$/, "Leave", /^Enter$/);
    await riya.sees("You are entered", ".own-place");
    await riya.visit("");
    await run("enter", { players: [tariq.id] });
    await run("next");
    await riya.barSays(/Round 1, board 1, (Red|Blue) against Tariq/);
    await riya.press(/^Ready$/);
    await riya.barSays("Waiting for Tariq");

    // A restart forgets who was ready.
    await room.daemon.restart();
    const back = await room.tcp("Tariq", tariq.token, SAYS_READY);
    await back.ask("event_ready", { event });
    await riya.press(/^Ready$/);
    await riya.sees("Friday · Round 1, board 1", ".caption");
    const first = riya.game;
    if ((await back.ask("sync", { game: first })).you === "red") {
      await back.turn(first, 17, 22);
      await riya.move("b6", "b5");
    } else {
      await riya.move("c4", "c5");
      await riya.sees("Tariq to move");
      await back.turn(first, 26, 21);
    }
    await riya.page.locator(".point[aria-label^='b5, Blue']").waitFor();
    await back.ask("resign", { game: first });
    await riya.page.waitForURL((url) => !url.href.endsWith(first));
    await riya.sees("Riya1662?", ".near .plate");
    await back.ask("resign", { game: riya.game });
    await riya.press("Standings");
    await riya.sees(/Riya wins.*1Riya2.*2Tariq0.*Among equal points/);
    await riya.press("Boards", /Riya/, "Game 1 of 2");
    await riya.sees("Riya1662?Rating +162", ".near .plate");
  });

  test("two who share a phone each have their own board, rest and readiness", async (room) => {
    const teacher = await room.organiser();
    const phone = await room.phone("Riya");
    await phone.press("Switch player", "Add a player");
    await phone.submit("name", "Asif");
    await phone.sees("Playing as Asif", "#who");
    const [dadi] = await addPlayers(teacher, ["Dadi"]);
    const run = await makeEvent(teacher, [dadi, "Asif"], { format: "round-robin" });
    await phone.barSays("You are entered in Friday");
    await run("next");
    await run("enter", { players: ["Riya"] });
    await phone.press(/^Ready$/);
    await phone.barSays("Waiting for Dadi");
    await phone.press("Switch player", /Play as.*Riya/);
    await phone.barSays("Round 1: you have no opponent");
    await phone.press(/^Go$/);
    await phone.sees("You rest until the next round.", ".own-place");
    await phone.press("Leave", "Leave", "Return");
    await phone.sees("you have no opponent", ".own-place");
    await phone.press("Back", "Back", "Switch player", /Play as.*Asif/);
    await phone.barSays(/Round 1, board 1, (Red|Blue) against Dadi/);
    await run("result", { board: 1, result: "draw" });
    await phone.barSays("An organiser set the result of your board.");
    await phone.press("Dismiss");
    await run("leave", { player: "Asif" });
    await phone.barSays("You are out of Friday");
  });
});
