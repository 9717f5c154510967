// The wall screen, which nobody touches.
import assert from "node:assert/strict";
import { PIN } from "./support/daemon.js";
import { addPlayers, makeEvent, openWall } from "./support/events.js";
import { eventually } from "./support/patience.js";
import { Phone } from "./support/phone.js";
import { suite } from "./support/room.js";

const MARKUP = "<img src=x onerror=alert(1)>";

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
    await wall.sees(/½–½\*.*\* Decided by an organiser who played in it/, ".pairings");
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

  test("pages through 256 entrants, watching only the boards that it shows", async (room) => {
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
    await wall.sees(`Board ${2 * pages + 1}`, ".live");
    await eventually(() => assert.deepEqual([most, watched.size], [2, 2]));
  });
});
