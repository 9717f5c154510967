// What browsers remember from each release, and its addresses, still work after an upgrade.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PIN } from "./support/daemon.js";
import { eventually } from "./support/patience.js";
import { suite } from "./support/room.js";

const RELEASES = ["0.1.0-077b599", "0.1.0-2a1a098"].map((name) => {
  const file = (path) => new URL(`../release/${name}/${path}`, import.meta.url);
  const read = (path) => JSON.parse(readFileSync(file(path)));
  return { name, file, storage: read("browsers.json"), ...read("stored.json") };
});

async function useDatabase({ daemon }, release) {
  await daemon.kill();
  rmSync(join(daemon.folder, "battisi.db-shm"), { force: true });
  for (const name of ["battisi.db", "battisi.db-wal"])
    copyFileSync(release.file(name), join(daemon.folder, name));
  await daemon.start();
}

async function returningPhone(room, storage, path = "") {
  const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
  const origins = [{ origin: new URL(room.daemon.address).origin, localStorage }];
  const phone = await room.stranger({ storageState: { cookies: [], origins } });
  await phone.page.goto(room.daemon.address + path);
  return phone;
}

async function ends(room, game) {
  await room.daemon.admin("door", "open");
  const reader = await room.tcp("Reader");
  await eventually(async () =>
    assert.equal((await reader.ask("sync", { game })).status, "finished"),
  );
}

function singleGames(test, release) {
  const { storage, games } = release;

  test("a phone is the same player, with its language, level, PIN and lessons", async (room) => {
    await useDatabase(room, release);
    const phone = await returningPhone(room, storage.learner);
    const visit = (route) => phone.page.goto(`${room.daemon.address}#/${route}`);
    await phone.page.locator("html[lang=hi] .tiles").waitFor();
    await ends(room, games.lesson);
    await phone.press(/गुरु से खेलें/);
    assert.equal(await phone.page.locator("[name=level]:checked").inputValue(), "greedy");
    await phone.page.keyboard.press("Escape");
    await phone.press("बुलाएँ");
    await phone.sees(PIN, ".pin");
    await visit("learn");
    await phone.sees("पूरा", '[href="#/lesson/moving"]');
    await visit(`game/${games["browser learner"]}`);
    await phone.sees("मीना");
    await phone.page.locator("[data-use=lift]").first().waitFor();
  });

  test("a resignation from before it is delivered, and bookmarks still lead there", async (room) => {
    await useDatabase(room, release);
    const phone = await returningPhone(room, storage.resigner);
    const visit = (fragment) => phone.page.goto(`${room.daemon.address}#${fragment}`);
    await ends(room, games["browser resigner"]);
    await visit("/archive");
    await phone.sees("Past games", "h1");
    await visit(`/replay/${games.resigned}`);
    await phone.sees("Turn 0 of 2");
    await visit("/lesson/chains");
    await phone.sees("Chains", "h1");
    await visit(`k=${PIN}&g=${games["mid-chain"]}`);
    await phone.shows("_...__..._r...........rb..........._...__.b._");
  });
}

function theClub(test, release) {
  const { storage, games, events, secrets } = release;

  test("a shared phone has both players, its unread news and its silence", async (room) => {
    await useDatabase(room, release);
    const phone = await returningPhone(room, storage.shared);
    await phone.sees("Playing as Brother", "#who");
    await phone.barSays("Tea at five");
    await ends(room, games["browser shared"]);
    await phone.press("Name and language");
    assert.equal(await phone.page.getByLabel("Sound and vibration").isChecked(), false);
    await phone.page.keyboard.press("Escape");
    await phone.press("Switch player", "Play as Sister");
    await phone.sees("Playing as Sister", "#who");
    await phone.visit("learn");
    await phone.sees("Done", '[href="#/lesson/moving"]');
  });

  test("the wall comes in through a closed door, and still shows the PIN", async (room) => {
    await useDatabase(room, release);
    const wall = await returningPhone(room, storage.wall, "wall");
    await wall.sees(/Running|Paused/);
    await wall.sees(PIN);
  });

  test("a printed code brings its player in, and the club's bookmarks lead there", async (room) => {
    await useDatabase(room, release);
    const phone = await returningPhone(room, {}, `#c=${secrets["own code"]}`);
    await phone.sees("Mover", "#who");
    await phone.visit(`events/${events.Cup}`);
    await phone.sees(/Cup.*Anika/);
    await phone.visit("ratings");
    await phone.sees("Chitra");
    await phone.page.goto(`${room.daemon.address}#g=${games.resigned}&t=1`);
    await phone.sees("Turn 1 of 2");
  });
}

for (const release of RELEASES) {
  suite(`after an upgrade from ${release.name}`, (test) => {
    singleGames(test, release);
    if (release.events) theClub(test, release);
  });
}
