// Rated games, and where their ratings show.
import assert from "node:assert/strict";
import { addPlayers, makeEvent } from "./support/events.js";
import { suite } from "./support/room.js";

suite("ratings", (test) => {
  test("a rated game is offered as one, and changes the ratings beside both names", async (room) => {
    const [riya, tariq] = await Promise.all([room.phone("Riya"), room.tcp("Tariq")]);
    await riya.press("Open a table");
    await riya.page.getByText("Rules and clock").click();
    await riya.page.getByLabel("Rated").check();
    await riya.press("Start");
    await riya.sees("A rated game needs a clock.", "dialog");
    await riya.page.locator("[name=clock]").selectOption({ label: "30 min each" });
    await riya.press("Start");
    await riya.sees("30 min each · Rated", ".message");
    const { game } = riya;
    assert.equal((await tariq.ask("join", { game })).rated, true);
    await riya.move("c4", "c5");
    await riya.sees("Tariq to move");
    await tariq.turn(game, 26, 21);
    await tariq.ask("resign", { game });
    await riya.sees(/Tariq1338\?Rating −162.*Riya1662\?Rating \+162/, ".plate");
    const terms = { rated: true, clock: { base_ms: 60000 } };
    await tariq.ask("create", terms);
    await riya.visit("");
    await riya.sees(/Tariq1338\?.*Rated/, ".tables");
    await tariq.ask("challenge", { player: "Riya", ...terms });
    await riya.barSays(/Tariq challenges you.*Rated/);
    await riya.visit("who");
    await riya.sees("Tariq1338?", ".person");
    await riya.visit("ratings/own");
    await riya.press(/Game 1.*\+162.*1662/);
    assert.match(riya.page.url(), new RegExp(`replay/${game}`));
  });

  test("the ladders, which keep up, a history, and a new season", async (room) => {
    const [teacher, mina] = [await room.organiser(), await room.organiser("Mina")];
    const engine = await room.tcp("Engine", undefined, { bot: true, says_ready: true });
    const [dadi, asif] = await addPlayers(mina, ["Dadi", "Asif"]);
    const phone = await room.phoneOf(teacher, "ratings/own");
    await phone.sees("You have no rating yet.");
    for (const [players, games] of [
      [[teacher.id, dadi], 5],
      [[asif, engine.id], 1],
    ]) {
      const run = await makeEvent(mina, players, { format: "round-robin", rated: true, games });
      await run("next");
      for (let game = 0; game < games; game++) await run("result", { board: 1, result: "red" });
    }
    const { players } = await mina.ask("ratings");
    const { rating } = players.find(({ id }) => id === teacher.id);
    await phone.press("People");
    await phone.sees(
      /Season 1.*1\w+5 rated games\d{4}2\w+5 rated games\d{4}–Asif1 rated game\d{4}\?$/,
    );
    await mina.ask("admin_ban", { player: dadi });
    await phone.sees(/^1Teacher5 rated games\d{4},–Asif1 rated game\d{4}\?$/, ".rung");
    await phone.press("Programs");
    await phone.sees(/^–Engine1 rated game\d{4}\?$/, ".rung");
    await phone.press("Yours");
    await phone.sees(new RegExp(`Your rating: ${rating}\\d.*Game 5On a real board`));
    assert.equal(
      await phone.page.getByLabel(`from 1500 to ${rating}.`).locator("circle").count(),
      6,
    );
    await phone.visit("organiser");
    await phone.press("New season", "Start the season");
    await phone.sees("A new season has begun.", "#toasts");
    await phone.visit("ratings");
    await phone.sees(/Season 2.*No rated game here this season\./);
    await phone.visit("organiser/log");
    await phone.sees("Started a new season");
  });
});
