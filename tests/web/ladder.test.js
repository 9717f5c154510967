// The Guru's levels: their names and ratings, and the suggestion to move up.
import assert from "node:assert/strict";
import { eventually } from "./support/patience.js";
import { relay } from "./support/relay.js";
import { START, suite } from "./support/room.js";
import { allTexts } from "./support/texts.js";

/** An organiser gives `winner` a game that `client` began, as Red, against the Guru. */
async function decided(client, teacher, options, winner = "red") {
  const { game } = await client.ask("create", { pace_ms: 60000, ...options });
  await teacher.ask("admin_result", { game, result: winner });
  return game;
}

suite("the ladder", (test) => {
  test("every level has a name and its rating, and all can be tapped without scrolling", async (room) => {
    const { levels, level_ratings } = (await room.tcp("Mina")).server;
    const texts = await allTexts("en");
    const riya = await room.phone("Riya");
    await riya.press("Play the Guru");
    assert.deepEqual(
      await riya.page.locator(".levels label").allTextContents(),
      levels.map((level, i) => `${texts[`level_${level}`]} ${level_ratings[i]}`),
    );
    const hidden = await riya.page
      .locator(".sheet")
      .evaluate((sheet) => sheet.scrollHeight - sheet.clientHeight);
    assert.equal(hidden, 0);
  });

  test("the ratings shown are those for the way that a stalled game ends", async (room) => {
    const { count_level_ratings } = (await room.tcp("Mina")).server;
    const riya = await room.phone("Riya");
    await riya.press("Play the Guru");
    await riya.page.locator(".sheet summary").click();
    await riya.page.locator("select[name=stall]").selectOption("count");
    const shown = await riya.page.locator(".levels small").allTextContents();
    assert.deepEqual(shown.map(Number), count_level_ratings);
  });

  test("the third win from the opening suggests the next level", async (room) => {
    const [riya, teacher] = [await room.tcp("Riya"), await room.organiser()];
    const [level, next] = riya.server.levels.slice(1);
    await decided(riya, teacher, { level });
    await decided(riya, teacher, { level }, "blue");
    await decided(riya, teacher, { level: next });
    await decided(riya, teacher, { level, position: `${START.replace("b", ".")} r 0` });
    const second = await decided(riya, teacher, { level });
    const { game } = await riya.ask("create", { level });

    const phone = await room.phoneOf(riya);
    const requests = await relay(phone.page);
    await phone.visit(`game/${second}`);
    await phone.page.reload();
    await eventually(() => assert.ok(requests.some(({ player }) => player === riya.id)));
    await phone.sees("You win!");
    await phone.press("More", "Close");
    await phone.sees(/^$/, ".message button:visible");

    await phone.visit(`game/${game}`);
    await phone.sees("Your turn");
    await teacher.ask("admin_result", { game, result: "red" });
    await phone.sees("Move up?");
    await phone.press(`Play ${(await allTexts("en"))[`level_${next}`]}`, "Start");
    await phone.sees("Your turn");
    assert.equal((await teacher.ask("sync", { game: phone.game })).players.blue.guru, next);
  });
});
