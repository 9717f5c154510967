// A teacher with a class: from a list to a sheet of cards, and keeping the list of players in order.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { addPlayers, makeEvent } from "./support/events.js";
import { eventually } from "./support/patience.js";
import { suite, useFullChromium } from "./support/room.js";

// Only the whole browser prints, and refuses what a page without TLS may not save.
useFullChromium();

const CLASS = Array.from({ length: 30 }, (_, i) => `Pupil ${String(30 - i).padStart(2, "0")}`);
/** A long press, and then Paste. */
const TAPS_TO_PASTE = 2;

async function teacherAt(room, route) {
  const phone = await room.phoneOf(await room.organiser(), route);
  return [phone, await room.organiser("Mina")];
}

const countOf = async (organiser, name) =>
  (await organiser.ask("admin_players", { name })).players.length;

async function addList(phone, text) {
  await phone.page.locator("[name=list]").fill(text);
  await phone.press("Add them all");
}

suite("a class", (test) => {
  test("a list of 30 is a printed sheet of cards in under 10 taps, and a card lets its pupil in", async (room) => {
    const [phone] = await teacherAt(room, "");
    const { page } = phone;
    await page.evaluate(() => {
      window.taps = 0;
      addEventListener("pointerdown", () => window.taps++, true);
    });
    await phone.press(/^Organiser$/, /^Add a class/);
    await page.locator("[name=list]").click();
    await page.keyboard.insertText(CLASS.join("\n"));
    await phone.press("Add them all");
    await phone.sees("New players: 30. Here already: 0.", "dialog");
    await phone.press("Print their cards");
    await phone.sees("30 cards are ready.");

    const cards = page.locator(".player-card");
    assert.deepEqual(await cards.locator("b bdi").allTextContents(), [...CLASS].reverse());
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, 3, format);
    }
    await page.emulateMedia({ media: "print" });
    await page.setViewportSize({ width: 718, height: 1000 });
    assert.equal(await page.locator("button:visible, a:visible, #who:visible").count(), 0);
    const path = join(room.daemon.folder, "card.png");
    await cards.last().screenshot({ path });
    const link = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path]).toString().trim();
    const typed = (await cards.last().locator(".secret").textContent()).replaceAll("-", "");
    assert.equal(link, `${room.daemon.address}#c=${typed}`);
    await page.emulateMedia({ media: "screen" });
    await page.evaluate(() => addEventListener("beforeprint", () => (window.isPrinting = true)));
    await phone.press(/^Print$/);
    await eventually(async () => assert.ok(await page.evaluate(() => window.isPrinting)));
    assert.equal((await page.evaluate(() => window.taps)) + TAPS_TO_PASTE, 8);
    const pupil = await room.stranger();
    await pupil.page.goto(link);
    await pupil.sees("Playing as Pupil 30", "#who");
  });

  test("a spreadsheet's file is sent as it is, and what is in doubt is asked", async (room) => {
    const [phone, mina] = await teacherAt(room, "organiser");
    const [, second] = await addPlayers(mina, ["Asif", "Asif", "Dadi"]);
    const rows = ["রিয়া", "Asif", "Dadi", "রিয়া", ...CLASS].map(
      (name, i) => `${i}\t${name}\t${"x".repeat(60)}`,
    );
    const text = ["\ufeffClass 7", "Roll\tName\tNotes", ...rows].join("\r\n");
    const file = { name: "7B.txt", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") };
    await phone.press(/^Add a class/);
    await phone.page.locator("[name=file]").setInputFiles(file);
    await phone.sees("7B.txt", "dialog");
    await phone.press("Add them all");
    await phone.sees(
      /2 names are in doubt.*2 players are called Asif. Who is on line 4\?/,
      "dialog",
    );
    await phone.press(new RegExp(`It is.*#${second}`));
    await phone.sees("রিয়া is on line 3, and again on line 6.", "dialog");
    assert.equal(await countOf(mina, "রিয়া"), 0);
    await phone.press("Another person");
    await phone.sees("New players: 32. Here already: 2.", "dialog");
    assert.equal(await countOf(mina, "রিয়া"), 2);
  });

  test("a bad row is named and adds nobody, and a second run adds nothing", async (room) => {
    const [phone, mina] = await teacherAt(room, "organiser");
    await phone.press(/^Add a class/);
    await addList(phone, " \n");
    await phone.sees("There is no name in it.", "dialog");
    await addList(phone, `Riya\n${"x".repeat(40)}\nAsif`);
    await phone.sees(
      "Line 2: A name has at most 32 characters. Nobody has been added yet.",
      "dialog",
    );
    assert.equal(await countOf(mina, "Riya"), 0);
    await addList(phone, [...CLASS, ...CLASS].join("\n"));
    await phone.press("Leave out every repeated name");
    await phone.sees("New players: 30. Here already: 0.", "dialog");
    await phone.press("Close", /^Add a class/);
    await addList(phone, CLASS.join("\n"));
    await phone.sees("New players: 0. Here already: 30.", "dialog");
  });

  test("two lines pasted as one name become a list, which enters an event", async (room) => {
    const [phone, mina] = await teacherAt(room, "");
    const { event } = await makeEvent(mina, []);
    await phone.visit(`events/${event}`);
    await phone.press("Without a phone");
    await phone.page.locator("[name=name]").evaluate((input) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "Riya\nAsif");
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    });
    await phone.press("Enter them all", "Close", "Without a phone");
    await phone.submit("name", "Mina");
    await phone.press("Yes, the same person");
    await phone.pressFor("Mina", "Choose");
    await phone.sees(/Riya.*Asif.*Mina|Asif.*Riya.*Mina/, "#screen .person");
    assert.equal(await countOf(mina, "Mina"), 1);
  });
});

suite("the players", (test) => {
  test("are listed by name, a name is not added twice unasked, and a mistake is removed", async (room) => {
    const [phone, mina] = await teacherAt(room, "organiser/players");
    const [zoya] = await addPlayers(mina, ["Zoya", "asif"]);
    await mina.ask("admin_pair", { red: zoya, blue: "guru:easy" });
    await phone.page.getByLabel("Everyone").check();
    await phone.sees(/^asif,Mina,Teacher,Zoya$/, ".person .name");
    await phone.pressFor("Zoya", "Manage");
    await phone.press("Remove the player", "Remove the player");
    await phone.sees("They have played, or been paired.", "#toasts");
    await phone.press("Add someone without a phone");
    await phone.submit("name", "Asif");
    await phone.sees("Is this the Asif who has been here before?", "dialog");
    await phone.press("Another person");
    await phone.press("Remove the player", "Remove the player");
    await phone.sees(/^Asif#p\dMerged or removed/, ".person:has(:disabled)");
    assert.equal(await countOf(mina, "Asif"), 1);
  });

  test("the row of someone whom another organiser merged bans nobody", async (room) => {
    const [phone, mina] = await teacherAt(room, "organiser/players");
    const [twin, riya] = [await room.tcp("Twin"), await room.tcp("Riya")];
    await phone.pressFor("Twin", "Manage");
    await phone.press(/^Ban$/);
    await phone.sees("loses every game", "dialog");
    await mina.ask("admin_merge", { player: twin.id, into: riya.id });
    await phone.press(/^Ban$/);
    await phone.sees("That player was merged into another.", "#toasts");
    assert.equal((await mina.ask("admin_players", { name: "Riya" })).players[0].banned, undefined);
  });

  test("a name that an organiser set stays until it is freed", async (room) => {
    const [[phone, mina], guest] = await Promise.all([
      teacherAt(room, "organiser/players"),
      room.phone("Rude"),
    ]);
    await mina.ask("admin_rename", { player: "Rude", name: "Asif" });
    await guest.barSays("renamed you");
    await guest.press("Name and language");
    await guest.sees("An organiser set your name", "dialog");
    assert.equal(await guest.page.locator("[name=name]").count(), 0);
    await guest.page.keyboard.press("Escape");
    await phone.page.getByLabel("Everyone").check();
    await phone.pressFor("Asif", "Manage");
    await phone.press("Let them choose their name");
    await guest.sees("+1", "#attention");
    await guest.press("Name and language");
    await guest.submit("name", "Asif Ali");
    await guest.sees("Playing as Asif Ali", "#who");
  });

  test("a ban shows the others of that phone, and takes those who are ticked", async (room) => {
    const guest = await room.phone("Sister");
    for (const name of ["Spare", "Rude"]) await guest.addPlayer(name);
    const [phone] = await teacherAt(room, "organiser/players");
    await phone.pressFor("Rude", "Manage");
    await phone.press(/^Ban$/);
    await phone.sees(/^(Sister,Spare|Spare,Sister)$/, ".tick .name");
    await phone.page.getByLabel("Spare").check();
    await phone.press(/^Ban$/);
    await phone.sees("is banned", "#toasts");
    await phone.page.locator("dialog").waitFor({ state: "detached" });
    await guest.press(/Play as.*Spare/);
    await guest.sees("has banned Spare");
    await guest.press(/Play as.*Sister/);
    await guest.sees("Playing as Sister", "#who");
  });
});
