// The seven lessons, against the real referee.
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
      await phone.press(/Next lesson|Play a game/);
    }
    await phone.press("Learn");
    await phone.sees(/(Done.*){7}/);
    await room.daemon.kill();
    await room.daemon.start();
    const mina = await room.tcp("Mina");
    for (const game of games) await assert.rejects(mina.ask("sync", { game }), /no_such_game/);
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
