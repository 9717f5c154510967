// A box, from its first phone on.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Box, SECRET, WIFI } from "./support/box.js";
import { PIN } from "./support/daemon.js";
import { eventually } from "./support/patience.js";
import { suite } from "./support/room.js";

const STICK = "stick 7 8000000000 6500000000 <i>Mou's</i>";

/** Returns the key that is shown. */
async function giveSecret(phone, name) {
  await phone.page.locator("[name=name]").fill(name);
  await phone.submit("secret", SECRET);
  const key = await phone.page.locator(".pin .secret").textContent();
  await phone.press("I have written it down");
  return key;
}

async function organiserOf(room, phone) {
  await phone.page.goto(`${room.daemon.address}#/code/setup`);
  await giveSecret(phone, "Riya");
  await phone.page.waitForURL(/organiser/);
  return phone;
}

const told = (box, ...orders) => eventually(() => assert.deepEqual(box.orders.slice(-1), orders));

/** Whether the daemon knows the date is the kernel's say, so the test has the last word. */
async function phoneThatHears(room, box) {
  const phone = await room.stranger();
  await phone.page.routeWebSocket("**/ws", (socket) =>
    socket.connectToServer().onMessage((line) => {
      const message = JSON.parse(line);
      socket.send(message.type === "box" ? JSON.stringify({ ...message, ...box }) : line);
    }),
  );
  return phone;
}

suite("a box", (test) => {
  test("the first phone sets it up, and gets the key and a sheet whose codes work", async (room) => {
    await new Box(room.daemon).start();
    const [phone, late] = [await room.stranger(), await room.stranger()];
    for (const each of [phone, late]) {
      await each.page.goto(room.daemon.address);
      await each.submit("name", "Riya");
      await each.press("Set up the box");
    }
    await phone.submit("secret", "mango");
    await phone.sees("That is not the secret. 4 tries left.");
    const key = await giveSecret(phone, "Riya");

    await phone.sees(WIFI.password, ".room-sheet");
    await phone.page.emulateMedia({ media: "print" });
    await phone.page.setViewportSize({ width: 718, height: 1000 });
    assert.equal(await phone.page.locator("button:visible, a:visible").count(), 0);
    const path = join(room.daemon.folder, "sheet.png");
    await phone.page.screenshot({ path });
    const codes = String(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path]));
    assert.deepEqual(codes.trim().split("\n").sort(), [
      String.raw`WIFI:T:WPA;S:চা \"stall\"\; $1;P:sholo\:guti\\ <b>;;`,
      `${room.daemon.address}#k=${PIN}`,
    ]);

    await late.submit("secret", SECRET);
    await late.sees("The secret has been used");
    await late.visit("code/key");
    await late.submit("key", key);
    await late.press("Organiser", /^Box/);
    await late.sees("Memory card");
  });

  test("it offers a stick, tells of a full radio, and switches off", async (room) => {
    const box = await new Box(room.daemon).start();
    const phone = await organiserOf(room, await phoneThatHears(room, { knows_date: true }));
    await phone.visit("organiser/box");
    await phone.sees("Backups are only on the card");
    box.facts = ["phones 7 7", STICK];
    await phone.sees(/Wi-Fi is full.*<i>Mou's<\/i>6.5 of 8 GB free.*7 of 7 phones/);
    await phone.press("Keep backups on it");
    assert.deepEqual(box.orders, ["spend_secret 0"]);
    box.facts = [STICK, "chosen"];
    await phone.press("Keep backups on it");
    await told(box, "use_stick 7");
    await phone.sees("Backups go here.");
    box.facts = [];
    await phone.sees("The chosen stick is not plugged in");
    await phone.press("Switch off", "Switch off");
    await phone.sees("Pull the plug", "dialog");
    await told(box, "switch_off 0");
    await phone.visit("organiser/log");
    await phone.sees(/Told the box to switch off.*Chose a stick for backups/);
  });

  test("it takes the date from an organiser's phone, and from no other", async (room) => {
    const box = await new Box(room.daemon).start();
    const guest = await phoneThatHears(room, { knows_date: false });
    await guest.arrive(room.daemon.address, "Mou");
    await guest.visit("organiser/box");
    await guest.sees("Become an organiser");
    assert.deepEqual(box.orders, []);
    await organiserOf(room, await phoneThatHears(room, { knows_date: false }));
    await eventually(() => assert.match(box.orders.join(), /set_date/));
    const given = Number(box.orders.at(-1).split(" ")[1]);
    assert.ok(Math.abs(given - Date.now() / 1000) < 600, `${given} is not now`);
  });

  test("a new card is offered its club, and then takes the secret once more", async (room) => {
    const { daemon } = room;
    await room.organiser("Riya");
    await daemon.admin("add", "Asif");
    const backup = join(daemon.folder, "old.db");
    await daemon.run("archive", "backup", backup);
    await daemon.kill();
    execFileSync("sh", ["-c", "rm battisi.db*"], { cwd: daemon.folder });

    const box = await new Box(daemon).start();
    box.facts = [STICK, "club 2026-03-09"];
    const phone = await organiserOf(room, await room.stranger());
    await phone.sees("It has a club's backup of 9 Mar 2026");
    await phone.press("Restore the club", "Restore the club");
    await phone.sees("Leave the box on", "dialog");
    box.facts = [STICK, "chosen"];
    await box.restoreFrom(backup);
    await giveSecret(phone, "Riya");
    await phone.sees("Play Sholo Guti here");
    const { players } = await (await room.tcp("Mou")).ask("players", { name: "i" });
    assert.deepEqual(players.map(({ name }) => name).sort(), ["Asif", "Riya"]);
  });

  test("a plain server has no Box page", async (room) => {
    const phone = await room.phoneOf(await room.organiser(), "organiser/box");
    await phone.sees("Pair two players");
    assert.equal(await phone.button(/^Box/).count(), 0);
  });
});
