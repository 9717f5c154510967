// A knockout's bracket, on a phone and on the wall; and the rounds behind a standing.
import assert from "node:assert/strict";
import { addPlayers, makeEvent, openWall, scoreRound } from "./support/events.js";
import { suite } from "./support/room.js";

const column = (n) => `.bracket section:nth-child(${n})`;

suite("a knockout", (test) => {
  test("names its rounds and its tie-break game, and says who went through and why", async (room) => {
    const [teacher, riya, tariq] = [
      await room.organiser(),
      await room.phone("Riya"),
      await room.tcp("Tariq"),
    ];
    const [asif, bina, dadi] = await addPlayers(teacher, ["Asif", "Bina", "Dadi"]);
    // The first three seeds have byes.
    const run = await makeEvent(teacher, [asif, bina, dadi, "Riya", tariq.id], {
      format: "knockout",
    });
    const wall = await room.stranger();
    const turn = await openWall(wall.page, room.daemon.address);
    await run("next");
    await riya.barSays("Quarter-finals, board 2, Red against Tariq");
    await riya.press(/^Ready$/);
    await riya.sees("Friday · Quarter-finals, board 2", ".caption");
    await riya.press("Offer a draw");
    await riya.sees("If your pairing ends level, a tie-break game follows.", "dialog");
    await riya.press("Offer a draw");
    await riya.sees("You offered a draw.");
    await tariq.ask("accept", { game: riya.game, kind: "draw" });

    await riya.sees("Quarter-finals, board 2, tie-break game", ".caption");
    await wall.sees("Tariq½Riya½Tie-break game", column(1));
    await wall.sees("In play: board 2");
    await turn();
    await wall.sees("Board 2 · Tie-break game", ".live");
    await tariq.ask("offer", { game: riya.game, kind: "draw" });
    await riya.press("Accept");
    await riya.sees(/This is the tie-break game.*more beads.*the higher seed/, "dialog");
    await riya.press("End in a draw", "Standings", "Bracket");
    for (const screen of [riya, wall]) {
      await screen.sees("Quarter-finalsAsifByeRiya1Tariq1As the higher seedBina", column(1));
      await screen.sees("Asif,Riya1,Bina,Dadi", ".through");
      await screen.sees(/^Semi-finalsAsifRiyaBinaDadi$/, column(2));
      await screen.sees(/^Final$/, column(3));
    }

    await run("next");
    await run("leave", { player: asif });
    for (const result of ["draw", "red"]) await run("result", { board: 2, result });
    await wall.sees(/^Semi-finals.*By forfeit.*By the tie-break game$/, column(2));
    await riya.press("Standings", /^Riya/);
    await riya.sees(
      /Tariq.*Quarter-finals · Riya wins · As the higher seed1–1Asif.*Semi-finals/,
      "dialog",
    );
    await riya.press(/Tariq/, "Tie-break game");
    await riya.sees("tie-break game", ".caption");
  });

  test(
    "of 40 shows a branch at a time on the wall, and earlier rounds on request",
    async (room) => {
      const teacher = await room.organiser();
      const names = Array.from({ length: 40 }, (_, i) => `Pupil ${i + 1}`);
      const run = await makeEvent(teacher, await addPlayers(teacher, names), {
        format: "knockout",
      });
      await run("next");
      const wall = await room.stranger();
      const turn = await openWall(wall.page, room.daemon.address);
      await wall.sees(/Page 1 of 4.*Round of 64.*Round of 32/, ".tree");
      const seen = [];
      for (let page = 0; page < 4; page++) {
        seen.push(...(await wall.page.locator(`${column(1)} .name`).allTextContents()));
        const isCut = (rows) => rows.scrollHeight > rows.clientHeight + 1;
        assert.equal(await wall.page.locator(".tree .wall-rows").evaluate(isCut), false);
        await turn();
      }
      assert.deepEqual(seen.sort(), names.sort());

      await scoreRound(teacher, run);
      await run("next");
      await run("end");
      const phone = await room.phoneOf(await room.tcp("Riya"), `events/${run.event}`);
      await phone.sees(/^Round of 32,Round of 16,Quarter-finals,Semi-finals,Final$/, ".bracket h2");
      await phone.press("Round of 64");
      await phone.sees(/^Round of 64Pupil 1ByePupil 321Pupil 330/, column(1));
      await wall.sees("and 29 more", ".podium");
    },
    ["--rate", "0"],
  );
});

suite("a standing", (test) => {
  test("opens that player's rounds, which keep up with the event", async (room) => {
    const teacher = await room.organiser();
    const [late, ...early] = await addPlayers(teacher, ["Dadi", "Asif", "Bina"]);
    const run = await makeEvent(teacher, early, { format: "round-robin" });
    await run("next");
    await run("enter", { players: [late] });
    await scoreRound(teacher, run);
    await run("next");
    const phone = await room.phoneOf(await room.tcp("Riya"), `events/${run.event}/standings`);
    await phone.press("Dadi");
    await phone.sees(
      /Points: 0\.Round 1 · No opponent\w+Round 2 · Neither is ready$/,
      ".entrant-rounds",
    );
    const [{ red }] = (await teacher.ask("pairings", { event: run.event, round: 2 })).pairings;
    await scoreRound(teacher, run, red === late ? "red" : "blue");
    await phone.sees(/Points: 1\..*Round 2 · Over1–0$/, ".entrant-rounds");
  });
});
