// Past games and replays: finding one, keeping one's place, and sharing it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually } from "./support/patience.js";
import { START, suite } from "./support/room.js";

const record = (red, tags = "") => `[Red "${red}"]\n[Blue "Asif"]\n${tags}\n1. c4-c5 c6xc4 0-1\n\n`;
const records = (count) =>
  Array.from({ length: count }, (_, i) => record(`Player ${i + 1}`)).join("");

/** A finished game of three turns. */
async function shortGame(client) {
  const { game } = await client.ask("create", { opponent: "self", rules: { draw_turns: 3 } });
  await client.turn(game, 15, 20);
  await client.turn(game, 29, 24);
  await client.turn(game, 20, 15);
  return game;
}

const hasRows = ({ page }, count) =>
  eventually(async () => assert.equal(await page.locator(".row").count(), count));

suite("past games", (test) => {
  test("the list grows only at its end, and Back returns to the same place in it", async (room) => {
    room.daemon.importGames(records(60));
    const mina = await room.phone("Mina");
    await mina.press("Past games");
    await mina.page.locator(".row").nth(39).waitFor();
    await shortGame(await room.tcp("Tariq"));
    await mina.press("Show more");
    await hasRows(mina, 60);
    await mina.sees(/^Player 60 v/, ".row");
    await mina.button("Player 3 v").scrollIntoViewIfNeeded();
    const before = await mina.places();
    for (const back of [() => mina.press("Back"), () => mina.page.goBack()]) {
      await mina.press("Player 3 v");
      await mina.press("Next turn");
      await back();
      await eventually(async () => assert.deepEqual(await mina.places(), before));
    }
    await mina.press("Your games");
    await mina.sees("You have no finished games yet.");
  });

  test("a search finds imported games by part of a name, and is part of the address", async (room) => {
    room.daemon.importGames(record("রিয়া/50% #1") + records(30));
    const mina = await room.phone("Mina");
    await mina.press("Past games");
    await mina.page.getByLabel("A player's name").fill(" য়া/50% #1 ");
    await mina.press("Search");
    await hasRows(mina, 1);
    await mina.page.reload();
    await mina.sees(/^রিয়া/, ".row");
    await mina.press("Your games");
    await mina.sees("None of your games has a player of that name.");
    assert.equal(await mina.page.getByLabel("A player's name").inputValue(), "য়া/50% #1");
  });

  test("a search takes two names, a level, and the Guru's name in the page's language", async (room) => {
    const tariq = await room.tcp("Tariq");
    for (const level of ["easy", "hard"]) {
      const { game } = await tariq.ask("create", { level, pace_ms: 60000 });
      await tariq.turn(game, 17, 22);
      await tariq.ask("resign", { game });
    }
    room.daemon.importGames(record("গুরুদাস") + record("Mou"));
    const mina = await room.phone("Mina");
    const finds = async (search, rows) => {
      await mina.visit(`archive/all/${encodeURIComponent(search)}`);
      await mina.page.locator(`[name=search][value="${search}"]`).waitFor();
      await hasRows(mina, rows);
    };
    await finds("hard", 1);
    await finds("Mou v asif", 1);
    await finds("guru, tariq", 2);
    await finds("Mou Tariq", 0);
    await mina.sees("No game has a player of that name.");
    await mina.page.evaluate(() => (localStorage["battisi.language"] = '"bn"'));
    await mina.page.reload();
    await finds("গুরু", 3);
    await finds("Tariq বনাম গুরু (সহজ)", 1);
  });

  test("the list has a game that was played since a replay was opened from it", async (room) => {
    room.daemon.importGames(record("Mou"));
    const mina = await room.phone("Mina");
    await mina.press("Past games", /Replay/);
    await mina.sees("Turn 0 of");
    await mina.visit("");
    await shortGame(await room.tcp("Tariq"));
    await mina.press("Past games");
    await hasRows(mina, 2);
  });

  test("a date says no more than the record does", async (room) => {
    room.daemon.importGames(record("Undated") + record("Dated", '[Date "2019.03.09"]\n'));
    const mina = await room.phone("Mina", { timezoneId: "America/Los_Angeles" });
    await mina.press("Past games");
    await mina.sees(/^Asif wins · 9 Mar,? 2019,Asif wins · Date unknown$/, ".row small");
  });

  test("a code is read despite spaces and Bengali digits, and a bad one is explained", async (room) => {
    const game = await shortGame(await room.tcp("Tariq"));
    const mina = await room.phone("Mina");
    const open = async (code) => {
      await mina.page.getByRole("textbox", { name: "Table code" }).fill(code);
      await mina.press("Open");
    };
    await mina.press("Past games");
    await mina.sees("All games");
    await open("abc");
    await mina.sees("6 letters and digits");
    await open(" zz২২zz");
    await mina.sees("There is no such game.");
    assert.equal(mina.game, "ZZ22ZZ");
    assert.equal(await mina.page.locator(".board").count(), 0);
    await mina.press("Lobby");
    await mina.press("Table code");
    await open(` ${game.toLowerCase()} `);
    await mina.sees("A draw");
  });
});

suite("replays", (test) => {
  test(
    "a long game is replayed turn by turn, and its record downloaded",
    async (room) => {
      const tariq = await room.tcp("Tariq");
      const { game } = await tariq.ask("create", { opponent: "self", rules: { draw_turns: 60 } });
      const shuffle = [
        [15, 20],
        [29, 24],
        [20, 15],
        [24, 29],
      ];
      const boards = [START];
      for (let turn = 0; turn < 60; turn++)
        boards.push((await tariq.turn(game, ...shuffle[turn % 4])).board);

      const mina = await room.phone("Mina");
      await mina.press("Past games", /Replay/);
      await mina.sees("Turn 0 of 60");
      await mina.press("Next turn");
      await mina.sees("a4-a5");
      await mina.page.keyboard.press("ArrowRight");
      await mina.shows(boards[2]);
      const topRow = () => mina.page.locator(".letters text[y^='-34']").textContent();
      assert.equal(await topRow(), "9");
      await mina.press("Turn the board round");
      await eventually(async () => assert.equal(await topRow(), "1"));
      await mina.shows(boards[2]);
      await mina.press("To the end");
      await mina.sees("A draw60 turns passed with no capture.");
      await mina.press("Previous turn");
      await mina.shows(boards[59]);
      await mina.page.getByRole("slider").fill("57");
      await mina.press(/^Play$/);
      await mina.sees("A draw");

      const [file] = await Promise.all([
        mina.page.waitForEvent("download"),
        mina.press("Download the record"),
      ]);
      assert.equal(file.suggestedFilename(), `battisi-${game}.txt`);
      assert.equal(
        readFileSync(await file.path(), "utf8"),
        (await tariq.ask("record", { game })).text,
      );
    },
    ["--rate", "0"],
  );

  test("a replay's address holds its turn, for a reload and for someone else", async (room) => {
    const game = await shortGame(await room.tcp("Tariq"));
    const mina = await room.phone("Mina");
    await mina.press("Past games", /Replay/, "To the end");
    await mina.sees(/A draw.*Turn 3 of 3: a5-a4/);
    await mina.page.locator(".board").click();
    await mina.page.keyboard.press("ArrowLeft");
    await mina.page.reload();
    await mina.sees("Turn 2 of 3");
    await mina.press("Share");
    await mina.sees(`Table ${game}`, "dialog");
    const asif = await room.stranger();
    await asif.page.goto(await mina.page.locator(".address").textContent());
    await asif.page.getByLabel("Your name").fill("Asif");
    await asif.press("Come in");
    await asif.sees("Turn 2 of 3");
  });

  test("Play keeps the focus, so Enter again pauses", async (room) => {
    const turns = "a4-a5 e6-e5 a5-a4 e5-e6 ".repeat(12);
    room.daemon.importGames(`[Red "A"]\n[Blue "B"]\n\n${turns}1-0\n`);
    const mina = await room.phone("Mina");
    await mina.press("Past games", /Replay/);
    await mina.sees("Turn 0 of 48");
    for (const next of ["Pause", "Play"]) {
      if (next === "Pause") await mina.button(/^Play$/).focus();
      await mina.settled();
      await mina.page.keyboard.press("Enter");
      await mina.page.locator(`[aria-label=${next}]:focus`).waitFor();
    }
    await mina.sees(/Turn [1-9]/);
  });
});
