// A second evening: the same player after storage is dropped, at another address, and on a borrowed
// phone. Also what a card does, and what shuts a phone out.
import assert from "node:assert/strict";
import { PIN } from "./support/daemon.js";
import { eventually } from "./support/patience.js";
import { suite } from "./support/room.js";

const CLOCK = { base_ms: 600000 };

async function ownCard(phone) {
  await phone.press("Switch player", "Your card");
  const card = await phone.page.locator(".player-card .secret").textContent();
  await phone.page.keyboard.press("Escape");
  return card;
}

const namesOn = async (organiser) =>
  (await organiser.ask("admin_players")).players.map(({ name }) => name).sort();

suite("storage dropped", (test) => {
  test("the phone is the same player, with no PIN and through a closed door", async (room) => {
    const riya = await room.phone("Riya");
    await room.againstTcp(riya);
    await riya.visit("");
    await room.daemon.admin("door", "closed");
    await room.daemon.restart();
    await riya.dropStorage();
    await riya.sees("Playing as Riya", "#who");
    await riya.sees("Tariq", ".own");
    assert.equal(await riya.page.evaluate(() => document.cookie), "");
  });

  test("a shared phone asks who is playing, and has forgotten whoever took themselves off", async (room) => {
    const phone = await room.phone("Riya");
    for (const name of ["Asif", "Mina"]) await phone.addPlayer(name);
    await phone.press("Switch player", "Take me off this phone", /^Remove$/);
    await phone.sees(/Who is playing\?Play as RiyaPlay as AsifAdd/);
    await phone.dropStorage();
    await phone.sees(/Who is playing\?Play as AsifPlay as RiyaAdd/);
    await phone.press(/Play as.*Riya/, "Switch player", /Remove.*Asif/, /^Remove$/);
    await phone.sees(/^(?!.*Asif).*Add a player/, "dialog");
    await phone.dropStorage();
    await phone.sees("Playing as Riya", "#who");
  });

  test("a ban, a removal and shutting out reach what the server remembers", async (room) => {
    const names = ["Banned", "Removed", "Moved"];
    const [banned, removed, moved] = await Promise.all(names.map((name) => room.phone(name)));
    const teacher = await room.organiser();
    await teacher.ask("admin_ban", { player: "Banned" });
    await teacher.ask("admin_remove", { player: "Removed" });
    await removed.sees("An organiser removed Removed");
    await moved.press("Switch player", "Play on another phone");
    await moved.page.getByLabel("Stop using this phone").check();
    await moved.press("Make a code");
    const fresh = await room.stranger();
    await fresh.page.goto(await moved.page.locator(".address").textContent());
    await fresh.sees("Playing as Moved", "#who");
    await moved.page.reload();
    await moved.sees("The server no longer knows this phone as you.");
    for (const phone of [banned, removed, moved]) {
      await phone.dropStorage();
      await phone.sees(/Your name|has banned/);
    }
  });
});

suite("another address", (test) => {
  const flags = ["--allow-host", "moved.test"];

  test(
    "a name that is taken leads to the card, which needs no PIN, again and again",
    async (room) => {
      const [riya, teacher] = [await room.phone("Riya"), await room.organiser()];
      await riya.start("Pass and play");
      await riya.visit("");
      const card = await ownCard(riya);
      const moved = room.daemon.address.replace("board", "moved");
      await riya.page.goto(`${moved}#k=${PIN}`);
      await riya.submit("name", "riya");
      await riya.sees("Have you played here before?");
      await riya.press("Yes, and I have my card");
      await riya.submit("code", card.toLowerCase());
      await riya.sees("Red to move", ".own");
      const other = await room.stranger();
      await other.page.goto(`${moved}#c=${card.replaceAll("-", "")}`);
      await other.sees("Red to move", ".own");
      assert.equal(other.page.url(), `${moved}#/`);
      assert.deepEqual(await namesOn(teacher), ["Riya", "Teacher"]);
    },
    flags,
  );

  test("whoever has no card comes in as a twin, and the organiser makes them one", async (room) => {
    const [old, teacher] = [await room.tcp("Riya"), await room.organiser()];
    await old.ask("create", { opponent: "self" });
    const [riya, desk] = [await room.stranger(), await room.phoneOf(teacher, "organiser/players")];
    await riya.page.goto(`${room.daemon.address}#k=${PIN}`);
    await riya.submit("name", "Riya");
    await riya.press("Yes, but I have no card", "Come in now");
    await riya.sees("Play the Guru");
    await desk.page.getByLabel("Same name").check();
    await desk.sees(`Same name as #${old.id}`);
    await desk.press(/^Merge$/, "Merge them");
    await desk.sees(/^Riya#p\dMerged or removed/, ".person:has(:disabled)");
    await riya.press(/Play as.*Riya/);
    await riya.sees("Red to move", ".own");
  });

  test("someone else of that name can say so, or give another", async (room) => {
    const teacher = await room.organiser();
    const phone = await room.phone("Riya");
    await phone.press("Switch player", "Add a player");
    await phone.submit("name", "Riya");
    await phone.press("Give another name");
    await phone.submit("name", "Teacher");
    await phone.press(/No, I am another/);
    await phone.sees("Playing as Teacher", "#who");
    assert.deepEqual(await namesOn(teacher), ["Riya", "Teacher", "Teacher"]);
  });
});

suite("a borrowed phone", (test) => {
  test("a card lets the borrower in beside the owner, and they leave nothing behind", async (room) => {
    const [asif, phone] = [await room.tcp("Asif"), await room.phone("Riya")];
    const { card } = await asif.ask("card");
    const { game } = await asif.ask("create", { rated: true, clock: CLOCK });
    await (await room.tcp("Tariq")).ask("join", { game });
    await phone.page.goto(`${room.daemon.address}#c=${card}`);
    await phone.press("Come in");
    await phone.sees("Playing as Asif", "#who");
    await phone.press("Switch player", /Play as.*Riya/);
    await phone.sees("Whoever has this phone can switch back, and move or resign.", "dialog");
    await phone.press("Take me off this phone, and switch", /^Remove$/);
    await phone.sees("Playing as Riya", "#who");
    const stored = await phone.page.evaluate(() => JSON.stringify(localStorage));
    assert.doesNotMatch(stored, new RegExp(`Asif|${card}`));
    await phone.dropStorage();
    await phone.sees("Playing as Riya", "#who");
    assert.deepEqual(await phone.recall("others"), []);
  });
});

suite("a card", (test) => {
  test("is offered once, after the first rated game", async (room) => {
    const [riya, tariq] = [await room.phone("Riya"), await room.tcp("Tariq")];
    const play = async (terms) => {
      const { game } = await tariq.ask("create", { side: "blue", clock: CLOCK, ...terms });
      await riya.visit(`game/${game}`);
      await riya.press("Join");
      await riya.move("c4", "c5");
      await riya.sees("Tariq to move");
      await tariq.ask("resign", { game });
      await riya.sees("You win!");
    };
    await play({});
    await riya.sees(/^$/, "#call");
    await play({ rated: true });
    await riya.sees("Not rated: one side never moved.", ".message");
    await riya.barSays("Your card keeps your results");
    await riya.press("See it");
    await riya.sees(/Riya #p\d\w{4}-\w{4}-\w{4}Chai stall/, ".player-card");
    await riya.page.reload();
    await riya.sees("You win!");
    await riya.sees(/^$/, "#call");
  });

  test("once replaced, it and the phones that came by it are out", async (room) => {
    const [riya, thief] = [await room.phone("Riya"), await room.stranger()];
    const card = await ownCard(riya);
    await thief.page.goto(`${room.daemon.address}#c=${card}`);
    await thief.sees("Playing as Riya", "#who");
    const token = await riya.recall("token");
    await riya.press("Play here instead", "Switch player", "Your card", "Replace the card");
    await riya.sees("The old card stops working", "dialog");
    await riya.press("Replace the card");
    await eventually(async () => assert.notEqual(await riya.recall("token"), token));
    await riya.sees(new RegExp(`^(?!${card})\\w{4}-`), ".secret");
    await thief.dropStorage();
    await thief.press("I have a card or a code");
    await thief.submit("code", card);
    await thief.sees("That code is wrong");
    await riya.page.reload();
    await riya.sees("Playing as Riya", "#who");
  });
});
