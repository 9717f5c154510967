// The eight lessons, against the real referee.
import assert from "node:assert/strict";
import { suite } from "./support/room.js";

const LESSONS = [
  { title: "Moving", right: ["c6", "c5"] },
  { title: "Capturing", wrong: ["b7", "a7"], told: "Not quite", right: ["c6", "c4"] },
  {
    title: "Chains",
    wrong: ["b8", "b9"],
    told: "Red took a bead",
    right: ["c7", "c5", "e5", "e3"],
  },
  { title: "Danger", wrong: ["c5", "b4"], told: "Red took a bead", right: ["c5", "c6"] },
  { title: "Protecting", wrong: ["c5", "c6"], told: "Not quite", right: ["c7", "c6"] },
  { title: "Blocking", wrong: ["c3", "b2"], told: "Red took a bead", right: ["c2", "b2"] },
  { title: "Winning", wrong: ["c6", "a6"], told: "Not quite", right: ["a7", "c5", "c3", "e3"] },
  { title: "The seal", wrong: ["c9", "b9"], told: "Red took a bead", right: ["c6", "c7"] },
];

suite("learning", (test) => {
  test("each lesson corrects a mistake, accepts the answer, and leaves no game behind", async (room) => {
    const phone = await room.phone("Riya");
    const games = [];
    await phone.press("Learn", "Moving");
    for (const { title, wrong, told, right } of LESSONS) {
      await phone.sees(title, "h1");
      if (wrong) {
        await phone.move(...wrong);
        await phone.sees(told);
        await phone.press("Try again");
      }
      await phone.move(...right);
      await phone.sees("Well done!");
      games.push(await phone.page.evaluate(() => JSON.parse(localStorage["battisi.lessonGame"])));
      await phone.press(/Next lesson|Read the rules/);
    }
    await phone.sees(/Red moves first.*Capturing is optional.*drawn after 50 turns/);
    await phone.press("Back");
    await phone.sees(/(Done.*){8}/);
    await room.daemon.kill();
    await room.daemon.start();
    const mina = await room.tcp("Mina");
    for (const game of games) await assert.rejects(mina.ask("sync", { game }), /no_such_game/);
  });

  test("the rules are reached from the lessons and from a game, whose options come first", async (room) => {
    const phone = await room.phone("Riya");
    await phone.press("Learn", "Rules");
    await phone.sees(/Must capture when able.*Must finish a chain.*Most beads wins/, "dl");
    await phone.sees(/The seal.*nobody can get in.*count the beads/);
    await phone.shows("_...__..._.rrr..rrr.r.r.rr...r.bb.r_bbb__.b._");
    await phone.press("Play a game");
    await phone.start("Pass and play", { "Must finish a chain": true });
    const { game } = phone;
    await phone.press("More", "Rules");
    await phone.sees("In this gameNo clock · Must finish a chain · Red moves first");
    await phone.press("Back");
    await phone.sees("Red to move");
    assert.equal(phone.game, game);
  });

  test("a lesson that cannot start says why, and leaves a way on", async (room) => {
    const socket = await room.tcp("Riya");
    for (let count = 0; count < 16; count++) await socket.ask("create");
    const phone = await room.phoneOf(socket, "lesson/moving");
    await phone.sees(/unfinished games|Too many games/);
    assert.equal(await phone.page.locator(".board").count(), 0);
    await phone.press("Lobby", /Continue/, "More", "Close the table", "Close the table");
    await phone.press("Learn", "Moving");
    await phone.move("c6", "c5");
    await phone.sees("Well done!");
  });

  test("a lesson survives a reload, and is not among one's games", async (room) => {
    const phone = await room.phone("Riya");
    await phone.press("Learn", "Chains");
    await phone.move("c7", "c5");
    await phone.button("End turn here").waitFor();
    await phone.page.reload();
    await phone.move("c7", "c5");
    await phone.press("End turn here");
    await phone.button("Try again").waitFor();
    await phone.press("Back", "Back");
    await phone.sees("Nobody is waiting.");
    assert.equal(await phone.page.locator(".own .row").count(), 0);
  });
});
