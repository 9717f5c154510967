// The wall screen, which nobody touches.
import assert from "node:assert/strict";
import { PIN } from "./support/daemon.js";
import { addPlayers, makeEvent, openWall, scoreRound } from "./support/events.js";
import { eventually } from "./support/patience.js";
import { Phone } from "./support/phone.js";
import { suite } from "./support/room.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** Of 25 letters each, and alike for the first 11. */
const LONG_NAMES = [
  "Mohammad Rafiqul Mozumdar",
  "Mohammad Rashedur Rahmann",
  "MOHAMMAD RAMZAN CHOWDHURY",
  "মোহাম্মদ রফিকুল ইসলাম চৌধুরী",
  "মোহাম্মদ রফিকুল ইসলাম মজুমদার",
];
const TOO_WIDE = ["a", "b"].map((end) => "Ǆ".repeat(31) + end);

/** Each name on the wall, with its id if it shows one, and how it fits. */
const namesOn = ({ page }) =>
  page.locator(".lists .seat").evaluateAll((seats) =>
    seats.map((seat) => {
      const name = seat.querySelector(".name");
      const size = parseFloat(getComputedStyle(name).fontSize);
      return { text: seat.textContent, isCut: name.scrollWidth > name.clientWidth, size };
    }),
  );

async function wallIn(room) {
  const wall = await room.stranger();
  return Object.assign(wall, { turn: await openWall(wall.page, room.daemon.address) });
}

const storage = ({ page }) => page.evaluate(() => ({ ...localStorage, "battisi.wall": "" }));

suite("the wall", (test) => {
  test("follows an evening through a restart, and leaves the browser's player alone", async (room) => {
    const [riya, teacher, tariq] = [
      await room.phone("Riya"),
      await room.organiser(),
      await room.tcp("Tariq"),
    ];
    const before = await storage(riya);
    const wall = new Phone(await riya.page.context().newPage());
    await openWall(wall.page, room.daemon.address);
    await wall.sees(new RegExp(`Scan to join.*PIN${PIN}`));
    const stale = await makeEvent(teacher, [teacher.id, tariq.id], {
      name: "Last week",
      date: "2026-03-02",
    });
    await wall.sees(/Last week.*2 entered.*Teacher.*Tariq/);
    await stale("end");
    const players = [teacher.id, tariq.id, ...(await addPlayers(teacher, [MARKUP, "Dadi"]))];
    const run = await makeEvent(teacher, players);
    await run("next");
    await wall.sees(/Friday.*Round 1 of 3.*Not started: boards 1, 2/);
    await wall.sees(MARKUP, ".pairings");
    assert.equal(await wall.page.locator("img[src=x]").count(), 0);
    const { pairings } = await teacher.ask("pairings", { event: run.event });
    const own = pairings.find(({ red, blue }) => [red, blue].includes(teacher.id));
    await run("result", { board: own.board, result: "draw" });
    await wall.sees(/½\*.*½\*.*\* Decided by an organiser who played in it/, ".pairings");
    await run("start");
    const { game } = (await teacher.ask("pairings", { event: run.event })).pairings.find(
      (each) => each.game,
    );
    await wall.shows((await teacher.ask("sync", { game })).board);
    assert.deepEqual(await storage(riya), before);
    assert.deepEqual(
      (await teacher.ask("players", { online: true })).players.map(({ name }) => name),
      ["Tariq", "Teacher", "Riya"],
    );
    await teacher.ask("admin_announce", { text: `${MARKUP} tea` });
    await wall.sees(`${MARKUP} tea`, ".announcement");
    await riya.barSays("Announcement");

    await room.daemon.kill();
    await wall.sees("Reconnecting", ".trouble");
    await room.daemon.start();
    await wall.sees(/^$/, ".trouble");
    await room.daemon.admin("result", game, "blue");
    await wall.sees(/wins · Decided by an organiser/, ".live");
    await wall.sees("Every board has its result");
    await wall.page.reload();
    await wall.sees(new RegExp(`Round 1 of 3.*PIN${PIN}.*tea`));
    const back = await room.tcp("Teacher", teacher.token);
    await back.ask("admin_event_end", { event: run.event });
    const [first] = (await back.ask("standings", { event: run.event })).standings;
    await wall.sees(`Finished · ${first.name} wins`, ".wall-main > header");
  });

  test("shows long names whole, tie-breaks and who rests, and stays awake", async (room) => {
    const teacher = await room.organiser();
    const players = await addPlayers(teacher, [...LONG_NAMES, ...TOO_WIDE]);
    const run = await makeEvent(teacher, players);
    await run("next");
    await scoreRound(teacher, run);
    const wall = await wallIn(room);
    await wall.sees(/Bye: Ǆ+b/, ".pairings .footnote");
    await wall.sees(/PointsMetBeatenBeads.*Met: opponents’ points/, ".ranks");
    const { standings } = await teacher.ask("standings", { event: run.event });
    assert.deepEqual(
      await wall.page.locator(".ranks tbody .points + .tie").allTextContents(),
      standings.map(({ buchholz }) => String(buchholz).replace(/^0?(\d*)\.5/, "$1½")),
    );
    const names = await namesOn(wall);
    assert.equal(names.length, 13);
    for (const { text, isCut, size } of names) {
      if (LONG_NAMES.includes(text)) assert.ok(!isCut && size >= 15, `${text}: ${size} px`);
      else assert.match(text, /^Ǆ+[ab]#p\d+$/);
    }
    const isPlaying = (video) => !isSecureContext && !video.paused && video.videoWidth > 0;
    await eventually(async () => assert.ok(await wall.page.locator("video").evaluate(isPlaying)));

    const league = await makeEvent(teacher, players.slice(0, 3), { format: "round-robin" });
    await league("next");
    await league("change", { pinned: true });
    const [{ red, blue }] = (await teacher.ask("pairings", { event: league.event })).pairings;
    const rests = LONG_NAMES[players.findIndex((id) => id !== red && id !== blue)];
    await wall.sees(`Resting: ${rests}`, ".pairings .footnote");
  });

  test("shows the winner of the first of two events, the same after a reload, or the pinned one", async (room) => {
    const teacher = await room.organiser();
    const [a, b, c, d] = await addPlayers(teacher, ["Asif", "Bina", "Chitra", "Dadi"]);
    const stale = await makeEvent(teacher, [a, b], {
      name: "League",
      date: "2026-03-02",
      rounds: 1,
    });
    const juniors = await makeEvent(teacher, [a, b], { name: "Juniors", rounds: 1 });
    const seniors = await makeEvent(teacher, [c, d], { name: "Seniors", rounds: 1 });
    for (const run of [juniors, seniors]) await run("next");
    const wall = await wallIn(room);
    const turnsTo = async (words) => (await wall.turn(), wall.sees(words));
    await wall.sees(/^Seniors.*Chitra/);
    await scoreRound(teacher, juniors, "draw");
    await juniors("result", { board: 1, result: "red" });
    const [{ name }] = (await teacher.ask("standings", { event: juniors.event })).standings;
    await turnsTo(new RegExp(`^JuniorsFinished · ${name} wins`));
    await wall.page.reload();
    await wall.sees(`1${name}Points: 1`, ".podium");
    await turnsTo(/^Seniors.*Chitra/);
    await turnsTo(/^Juniors/);

    await stale("change", { pinned: true });
    await wall.sees(/^League/);
    await wall.page.reload();
    await wall.sees(/^League/);
    await turnsTo(/^League/);
    await stale("change", { pinned: false });
    await wall.sees(/^Seniors/);
    // An earlier day's event joins the others once it goes on.
    await stale("next");
    await seniors("delete");
    await wall.sees(/^LeagueRound 1/);
    await wall.page.reload();
    await wall.sees(/^LeagueRound 1/);
  });

  test("a finished event's correction and its winner's new name reach the wall and a player", async (room) => {
    const [teacher, riya] = [await room.organiser(), await room.phone("Riya")];
    const [asif] = await addPlayers(teacher, ["Asif"]);
    const run = await makeEvent(teacher, [asif, "Riya"], { format: "knockout" });
    await run("next");
    await run("result", { board: 1, result: "blue" });
    const wall = await wallIn(room);
    await riya.visit(`events/${run.event}`);
    const bothName = async (winner, second) => {
      await wall.sees(`Finished · ${winner} wins`, ".wall-main > header");
      await wall.sees(`1${winner}2${second}`, ".podium");
      await riya.sees(`${winner} wins`, ".own-place");
      for (const screen of [wall, riya]) await screen.sees(`${winner}1`, ".bout .through");
    };
    await bothName("Riya", "Asif");
    await run("result", { board: 1, result: "red" });
    await bothName("Asif", "Riya");
    await teacher.ask("admin_rename", { player: asif, name: "Asif Ali" });
    await bothName("Asif Ali", "Riya");
    await run("change", { name: "Spring Cup" });
    for (const screen of [wall, riya]) await screen.sees("Spring Cup", "#screen h1");
  });

  test("on real boards, neither it nor a phone speaks of Ready or a clock", async (room) => {
    const [teacher, riya] = [await room.organiser(), await room.phone("Riya")];
    const players = ["Riya", ...(await addPlayers(teacher, ["Asif"]))];
    const run = await makeEvent(teacher, players, { real_boards: true });
    const wall = await wallIn(room);
    await wall.sees("Swiss · Real boards");
    await run("next");
    await wall.sees("No result yet: board 1");
    await riya.barSays(/Round 1, board 1, (Red|Blue) against Asif/);
    assert.equal(await riya.button(/^Ready$/).count(), 0);
    await riya.press(/^Go$/);
    await riya.sees(/Real boards.*tell an organiser the result.*No result yet/);
    for (const { page } of [wall, riya])
      assert.doesNotMatch(await page.locator("#screen").innerText(), /ready|clock|min/i);
  });

  test("asks for a PIN that it lacks, and drops one that has changed", async (room) => {
    const { token } = await room.organiser();
    room.daemon.pin = null;
    await room.daemon.restart();
    const teacher = await room.tcp("Teacher", token);
    const { pin } = await teacher.ask("admin_door");
    const wall = await room.stranger();
    await openWall(wall.page, room.daemon.address, pin === "1111" ? "2222" : "1111");
    await wall.sees("Wrong PIN. 4 tries left.");
    await wall.submit("pin", pin);
    await wall.sees(`PIN${pin}`, ".joining");
    const renewed = await teacher.ask("admin_pin");
    await wall.sees("Ask the host for the 4-digit PIN.", ".joining");
    await wall.page.goto(`${room.daemon.address}wall#k=${renewed.pin}`);
    await wall.sees(`PIN${renewed.pin}`, ".joining");
  });

  test("pages through 256 entrants, watching only the board that it shows", async (room) => {
    const teacher = await room.organiser();
    const crowd = await room.crowd(256);
    const run = await makeEvent(
      teacher,
      crowd.map(({ id }) => id),
    );
    await run("next");
    await run("start");
    const wall = await room.stranger();
    const watched = new Set();
    let most = 0;
    wall.page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => {
        const { type, game } = JSON.parse(payload);
        if (type === "watch") most = Math.max(most, watched.add(game).size);
        if (type === "unwatch") watched.delete(game);
      }),
    );
    const turn = await openWall(wall.page, room.daemon.address);
    await wall.sees(/In play: 128 boards.*Page 1 of/);
    const [paired, ranked] = [new Set(), new Set()];
    const pages = Number(
      (await wall.page.locator(".ranks header small").textContent()).split(" ").pop(),
    );
    for (let page = 0; page < pages; page++) {
      for (const name of await wall.page.locator(".pairings .name").allTextContents())
        paired.add(name);
      for (const name of await wall.page.locator(".ranks .name").allTextContents())
        ranked.add(name);
      const isCut = (rows) => rows.some((each) => each.scrollHeight > each.clientHeight + 1);
      assert.equal(await wall.page.locator(".wall-rows").evaluateAll(isCut), false);
      await turn();
    }
    assert.deepEqual([paired.size, ranked.size], [256, 256]);
    await wall.sees(`Board ${pages + 1}`, ".live");
    await eventually(() => assert.deepEqual([most, watched.size], [1, 1]));
  });
});
