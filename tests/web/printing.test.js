// An event on paper and in files: what the phone gives is what `battisi event export` gives.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { addPlayers, makeEvent } from "./support/events.js";
import { suite, useFullChromium } from "./support/room.js";

// Only the whole browser prints, and refuses what a page without TLS may not save.
useFullChromium();

const NAMES = ["<img src=x onerror=alert(1)>", '=1+1;@SUM("a")', "May 5", "রিয়া মুখোপাধ্যায়"];
const pupils = (count) => Array.from({ length: count }, (_, i) => `Pupil ${i + 1}`);

/** The organiser whose phone it is plays too. Another runs the event. */
async function eventOf(room, names, terms) {
  const [teacher, mina] = [await room.organiser(), await room.organiser("Mina")];
  const players = [teacher.id, ...(await addPlayers(mina, names))];
  const run = await makeEvent(mina, players, { name: "<b>Friday</b>", ...terms });
  const open = async (round, from = 0) => {
    const { pairings, next } = await mina.ask("pairings", { event: run.event, round, from });
    return [...pairings.filter(({ score }) => !score), ...(next ? await open(round, next) : [])];
  };
  const settle = async (round, results) => {
    for (const [i, { board }] of (await open(round)).entries())
      await run("result", { board, result: results[i % results.length] });
  };
  return { teacher, mina, players, run, open, settle };
}

/** What a page says: its title, and then all from its first table on, cell by cell. */
function wordsOf(root) {
  const words = (node) => node.textContent.replace(/−/g, "-").trim();
  const parts = [...root.querySelectorAll("h1, h2, h2 ~ p, tr")];
  return parts.map((part) =>
    part.cells ? [...part.cells].map((cell) => `${cell.rowSpan}:${words(cell)}`) : words(part),
  );
}

/** Who won, as the lines under its title have it. Each page has its own words for the rest of them. */
async function verdictOf(root) {
  const lines = await root.locator("> p:not(h2 ~ p)").allTextContents();
  return /(?:rounds?\. |Finished · )(.+ wins|First place is shared)/.exec(lines.join("\n"))?.[1];
}

/** Presses the buttons, and checks the paper against the command's page with these flags. */
async function printed(room, phone, buttons, ...flags) {
  const { page } = phone;
  await page.evaluate(() => {
    window.isPrinting = false;
    addEventListener("beforeprint", () => (window.isPrinting = true));
  });
  await phone.press(...buttons);
  await page.waitForFunction(() => window.isPrinting);
  const paper = page.locator("#paper");
  assert.equal(await paper.isVisible(), false);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("body > :visible").count(), 1);
  const words = await paper.evaluate(wordsOf);
  await page.emulateMedia({ media: null });

  const command = await page.context().newPage();
  await command.setContent(await room.daemon.exported("e1", "html", ...flags));
  assert.deepEqual(words, await command.locator("body").evaluate(wordsOf));
  assert.equal(await verdictOf(paper), await verdictOf(command.locator("body")));
  await command.close();
  assert.equal(words[0], "<b>Friday</b>");
  return words.map((each) => [each].flat().join("|").replace(/\b1:/g, ""));
}

async function saved(phone, label) {
  const [download] = await Promise.all([phone.page.waitForEvent("download"), phone.press(label)]);
  assert.equal(await download.failure(), null);
  await phone.sees(download.suggestedFilename(), "dialog");
  return readFile(await download.path(), "utf8");
}

/** While the browser's print dialog is open, it makes no PDF to count the sheets of. */
const withoutDialog = ({ page }) =>
  page.evaluate(() => (window.print = () => dispatchEvent(new Event("beforeprint"))));

const sheetsOf = async ({ page }) =>
  (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length;

const RESULT = ["More", "Print the result", "Print the page"];

suite("printing", (test) => {
  test("a Swiss prints and downloads as the command gives it", async (room) => {
    const { teacher, mina, players, run, open, settle } = await eventOf(room, NAMES, { rounds: 3 });
    await run("next");
    await settle(1, ["red", "draw"]);
    const { board } = (await mina.ask("pairings", { event: "e1" })).pairings.find(
      ({ red, blue }) => blue && [red, blue].includes(teacher.id),
    );
    await teacher.ask("admin_event_result", { event: "e1", board, result: "red" });
    const phone = await room.phoneOf(teacher, "events/e1");
    await phone.press("More", "Print the result", "Records of the games");
    await phone.sees("No game has a record yet.", "dialog");
    assert.equal(await phone.page.evaluate(() => isSecureContext), false);

    await run("next");
    const others = (await open(2)).find(({ red, blue }) => ![red, blue].includes(teacher.id));
    await run("start", { board: others.board });
    const { game } = (await open(2)).find((each) => each.board === others.board);
    await mina.ask("admin_result", { game, result: "draw" });
    const [own] = await open(2);
    if (own) await run("leave", { player: own.red === players[0] ? own.blue : own.red });
    await run("end");

    await withoutDialog(phone);
    const lines = (await printed(room, phone, ["Print the page"])).join("\n");
    for (const mark of [/\d[RB] 1†/, /\d[RB] 0\*/, /bye 1/, /\(left\)/, /A dagger/])
      assert.match(lines, mark);
    assert.ok(await verdictOf(phone.page.locator("#paper")));
    assert.equal(await sheetsOf(phone), 1);
    assert.equal(
      await saved(phone, "Spreadsheet"),
      await room.daemon.exported("e1", "csv", "--bom"),
    );
    const records = await saved(phone, "Records of the games");
    assert.equal(records, await room.daemon.exported("e1", "text"));
    assert.ok(records.includes(game));

    await phone.visit("organiser");
    await phone.page.locator("#paper").waitFor({ state: "detached" });
  });

  test("a knockout has its bracket, with who went through and why", async (room) => {
    const { teacher, run, open, settle } = await eventOf(room, pupils(33), { format: "knockout" });
    await run("next");
    await settle(1, ["draw"]);
    assert.ok((await open(1)).every(({ tie_break }) => tie_break));
    await settle(1, ["blue", "draw"]);
    await run("next");
    await settle(2, ["red"]);
    const phone = await room.phoneOf(teacher, "events/e1");
    const lines = await printed(room, phone, RESULT);
    assert.ok(lines.includes("Round of 64|Round of 32|Round of 16"), lines);
    assert.ok(lines.includes("Quarter-finals|Semi-finals|Final"), lines);
    for (const why of [/✓1½.*By the tie-break game/, /✓1.*As the higher seed/, /✓bye/])
      assert.match(lines.join("\n"), why);
  });

  test("on real boards the pairings print, and a wide round robin fits the sheet", async (room) => {
    const terms = { format: "round-robin", real_boards: true, clock: undefined };
    const { teacher, run, open } = await eventOf(room, [...NAMES, ...pupils(12)], terms);
    await run("next");
    await run("leave", { player: (await open(1))[2].blue });
    await run("result", { board: 2, result: "draw" });
    const phone = await room.phoneOf(teacher, "events/e1");
    await withoutDialog(phone);
    const lines = await printed(room, phone, ["Print the pairings"], "--round", "1");
    assert.deepEqual(lines.slice(1, 3), ["Round 1", "Board|Red|Result|Blue"]);
    assert.match(lines[3], /^1\|[^|]+\|\|[^|]+$/);
    assert.match(lines[4], /\|½–½\|/);
    assert.match(lines[5], /\|\|[^|]+ \(left\)$/);
    assert.match(lines.at(-1), /^Resting: /);
    assert.equal(await sheetsOf(phone), 1);
    assert.ok((await printed(room, phone, RESULT)).includes("No.|Name|17"));
  });
});
