// Two people, one phone: playing each other as themselves, and lending an organiser's phone.
import assert from "node:assert/strict";
import { makeEvent } from "./support/events.js";
import { eventually } from "./support/patience.js";
import { suite } from "./support/room.js";

/** A phone with Riya signed in, and Asif under Switch player. */
async function sharedPhone(room) {
  const phone = await room.phone("Asif");
  await phone.addPlayer("Riya");
  return phone;
}

async function playTwoTurns(phone, red, blue) {
  await phone.sees(`${red} to move`, ".message");
  await phone.move("c4", "c5");
  await phone.sees(`${blue} to move`, ".message");
  await phone.move("e6", "e5");
  await phone.sees(`${red} to move`, ".message");
}

const tokensOn = async (phone) =>
  (await phone.page.evaluate(() => JSON.stringify(localStorage))).match(/[0-9a-f]{32}/g) ?? [];

suite("two on one phone", (test) => {
  test("play a rated game through a reload and a restart, and both ratings change", async (room) => {
    const phone = await sharedPhone(room);
    await phone.press("Pass and play", /Against.*Asif/);
    await phone.page.getByLabel(/^Rated/).check();
    await phone.page.locator("[name=clock]").selectOption({ label: "30 min each" });
    await phone.press("Start");
    await phone.sees("Playing as Riya and Asif", "#who");
    await playTwoTurns(phone, "Riya", "Asif");
    await phone.move("a4", "a5");
    await phone.sees("Asif to move");
    await room.daemon.restart();
    await phone.page.reload();
    await phone.sees("Asif to move");
    await phone.press("More", "Resign");
    await phone.sees("Asif resigns, and Riya wins.", "dialog");
    await phone.press("Resign");
    await phone.sees(/Riya winsAsif resigned\.$/, ".words");
    await phone.sees(/Asif1338\?Rating −162.*Riya1662\?Rating \+162/, ".plate");
    await phone.press("Rematch");
    await phone.sees("A rematch? Riya offers");
    await phone.press("Accept");
    await playTwoTurns(phone, "Asif", "Riya");
  });

  test("one comes by card, each answers the other's offers, and he is away afterwards", async (room) => {
    const [asif, mina] = [await room.tcp("Asif"), await room.tcp("Mina")];
    const phone = await room.phone("Riya");
    await phone.press("Pass and play", "Against someone with a card");
    await phone.submit("code", (await asif.ask("card")).card);
    await playTwoTurns(phone, "Riya", "Asif");
    await phone.press("Undo");
    await phone.sees("Undo? Asif asks");
    await phone.press("Accept");
    await phone.sees("Asif to move");
    await phone.press("Offer a draw", "Offer a draw");
    await phone.sees("A draw? Asif offers");
    await phone.press("Accept", "End in a draw");
    await phone.sees("Both players agreed.");
    await phone.press("Back");
    await phone.sees(/^Playing as Riya$/, "#who");
    const isHere = async () => (await mina.ask("players", { name: "Asif" })).players[0].connected;
    await eventually(async () => assert.equal(await isHere(), false));
  });

  test("a table whose host is on this phone can be joined, until he takes his own phone", async (room) => {
    const phone = await room.phone("Asif");
    await phone.start("Open a table");
    const [{ game }, token] = [phone, await phone.recall("token")];
    await phone.press("Back", "Switch player", "Add a player", "Switch player");
    await phone.submit("name", "Riya");
    await phone.press(/Asif.*Away/, "Both on this phone", "Start");
    await playTwoTurns(phone, "Asif", "Riya");
    const asif = await room.tcp("Asif", token);
    await phone.sees(/^Playing as Riya$/, "#who");
    assert.equal(await phone.page.locator("[data-use=lift]").count(), 0);
    await asif.turn(game, 15, 20);
    await phone.sees("Your turn");
  });

  test("an event's board starts for both, and its second game follows", async (room) => {
    const [phone, teacher] = [await sharedPhone(room), await room.organiser()];
    const run = await makeEvent(teacher, ["Riya", "Asif"], { rounds: 1, games: 2, rated: true });
    await run("next");
    await phone.press(/^Ready$/, "Both on this phone", "Start");
    await phone.page.waitForURL(/#\/game\//);
    const { red, blue } = (await teacher.ask("sync", { game: phone.game })).players;
    await playTwoTurns(phone, red.name, blue.name);
    await phone.press("More", "Resign", "Resign");
    await playTwoTurns(phone, blue.name, red.name);
    await phone.press("More", "Resign", "Resign");
    await phone.sees(`${red.name} wins`);
    const { standings } = await teacher.ask("standings", { event: run.event });
    assert.deepEqual(
      standings.map(({ points }) => points),
      [1, 1],
    );
  });

  test("an opponent without a phone sits down by card, and no other card will do", async (room) => {
    const [phone, teacher] = [await room.phone("Riya"), await room.organiser()];
    const cardOf = async (name) => {
      const { player } = await teacher.ask("admin_add", { name });
      return (await teacher.ask("admin_cards", { players: [player.id] })).cards[0].card;
    };
    const [dadi, mina] = [await cardOf("Dadi"), await cardOf("Mina")];
    const run = await makeEvent(teacher, ["Riya", "Dadi"], { rounds: 1 });
    await run("next");
    await phone.visit(`events/${run.event}`);
    await phone.press("Both on this phone");
    await phone.submit("code", mina);
    await phone.sees("That is the card of Mina.", "dialog");
    await phone.submit("code", dadi);
    await phone.sees(/(Riya|Dadi) to move/);
    await phone.dropStorage();
    await phone.sees(/^(?!.*Mina).*Dadi.*Riya/);
  });

  test("each has their own language, and a notice never hides who is signed in", async (room) => {
    const [phone, teacher] = [await sharedPhone(room), await room.organiser()];
    await teacher.ask("admin_announce", { text: "Tea is ready, in the room next to the library" });
    await phone.barSays("Tea is ready");
    const bar = await phone.page.locator("#attention").boundingBox();
    const who = await phone.page.locator("#who").boundingBox();
    assert.ok(who.height >= 12 && who.y >= bar.y && who.y + who.height <= bar.y + bar.height);
    await phone.press("Name and language");
    await phone.page.getByLabel("বাংলা").click();
    await phone.sees("নাম ও ভাষা", "dialog");
    await phone.page.keyboard.press("Escape");
    await phone.press("খেলোয়াড় বদলান", /Asif.*হিসেবে/);
    await phone.sees("Playing as Asif", "#who");
    await phone.page.reload();
    await phone.press("Switch player", /Play as.*Riya/);
    await phone.sees("গুরুর সঙ্গে খেলুন");
  });
});

suite("a lent phone", (test) => {
  async function organisersPhone(room, phone) {
    const { key } = await room.daemon.admin("key");
    await phone.visit("organiser");
    await phone.submit("key", key);
    await phone.press("Back");
    return key;
  }

  async function holdsNoRole(room, phone) {
    await phone.press(/^Organiser$/);
    await phone.sees("this phone needs the key");
    const tokens = await tokensOn(phone);
    await phone.page.goto("about:blank");
    assert.ok(tokens.length > 0);
    for (const token of tokens)
      await assert.rejects((await room.tcp(undefined, token)).ask("admin_door"), /not_allowed/);
  }

  test("lends no role, and the key gives it back", async (room) => {
    const phone = await sharedPhone(room);
    const key = await organisersPhone(room, phone);
    await phone.press("Switch player", /Play as.*Asif/);
    await phone.sees("stops being an organiser's", "dialog");
    await phone.press("Switch player");
    await phone.sees("Playing as Asif", "#who");
    await phone.press("Switch player", /Play as.*Riya/);
    await holdsNoRole(room, phone);
    await phone.page.goto(`${room.daemon.address}#/organiser`);
    await phone.submit("key", key);
    await phone.page.getByText("Pair two players").waitFor();
    await phone.page.reload();
    await phone.press(/^Log/);
    await phone.sees("Lent their phone, without the role");
  });

  test("nor when it changes hands offline", async (room) => {
    const phone = await sharedPhone(room);
    await organisersPhone(room, phone);
    const token = await phone.recall("token");
    await room.daemon.kill();
    await phone.sees("Reconnecting", "#link");
    await phone.press("Switch player", /Play as.*Asif/, "Switch player");
    await phone.sees("Connecting");
    assert.ok(!(await tokensOn(phone)).includes(token));
    await room.daemon.start();
    await phone.press("Switch player", /Play as.*Riya/);
    await holdsNoRole(room, phone);
  });

  test("nor to someone who plays the organiser on it", async (room) => {
    const phone = await sharedPhone(room);
    await organisersPhone(room, phone);
    await phone.press("Pass and play", /Against.*Asif/, "Start");
    await phone.sees("Riya to move");
    await phone.press("Back");
    await holdsNoRole(room, phone);
  });

  test("nor by a token that was put by before roles were taken from them", async (room) => {
    const [teacher, phone] = [await room.organiser(), await room.phone("Asif")];
    const others = [
      { token: teacher.token, id: `${teacher.server.id} ${teacher.id}`, name: "Teacher" },
    ];
    await phone.page.evaluate(
      (text) => localStorage.setItem("battisi.others", text),
      JSON.stringify(others),
    );
    await phone.press("Switch player", /Play as.*Teacher/);
    await holdsNoRole(room, phone);
  });

  test("with the key, an organiser gets her own player back on a new phone", async (room) => {
    const teacher = await room.organiser();
    await teacher.ask("create", { opponent: "self" });
    const { key } = await room.daemon.admin("key");
    await room.daemon.admin("door", "closed");
    const phone = await room.stranger();
    await phone.page.goto(room.daemon.address);
    await phone.press("I have a card or a code", "I have the organiser's key");
    await phone.page.locator("[name=key]").fill(key);
    await phone.submit("name", "Nobody");
    await phone.sees("There is no such player.");
    await phone.submit("name", "Teacher");
    await phone.sees("Red to move", ".own");
    await phone.press(/^Organiser$/, "Door and PIN");
    await phone.sees("The door is closed", "dialog");
  });
});
