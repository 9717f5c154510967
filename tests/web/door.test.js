// Who the player is: PINs that change, names that are refused, and several people on one phone.
import assert from "node:assert/strict";
import { PIN } from "./support/daemon.js";
import { Phone } from "./support/phone.js";
import { eventually } from "./support/patience.js";
import { suite } from "./support/room.js";

async function enter(phone, label, text) {
  await phone.page.getByLabel(label).fill(text);
  await phone.press("Come in");
}

suite("the PIN", (test) => {
  test("the right link lets in someone who is at the prompt", async (room) => {
    const phone = await room.stranger();
    await phone.page.goto(`${room.daemon.address}#k=1111`);
    await enter(phone, "Your name", "Riya");
    await phone.sees("Wrong PIN");
    await phone.page.goto(`${room.daemon.address}#k=${PIN}`);
    await phone.sees("Play the Guru");
  });

  test("an old link offers no dead PIN, and the player's new one is checked", async (room) => {
    const phone = await room.phone("Riya");
    const field = phone.page.getByLabel("New PIN");
    await phone.page.goto(`${room.daemon.address}#k=1111`);
    await phone.press("Invite");
    await phone.sees(`k=${PIN}`, ".address");
    room.daemon.pin = "2222";
    await room.daemon.restart();
    await eventually(async () => assert.equal(await phone.recall("pin"), null));
    await phone.press("Close", "Invite");
    assert.equal(await field.inputValue(), "");
    await field.fill(PIN);
    await phone.press("Save");
    await phone.sees("Wrong PIN. 4 tries left.", "dialog");
    await field.fill("২২২২");
    await phone.press("Save");
    await phone.sees("k=2222", ".address");
  });

  test("a lock counts down, and a reload spends no try on the wrong PIN", async (room) => {
    const phone = await room.stranger();
    await phone.page.goto(`${room.daemon.address}#k=1111`);
    await enter(phone, "Your name", "Riya");
    for (const left of ["4 tries", "3 tries", "2 tries", "1 try"]) {
      await phone.sees(`${left} left`);
      await enter(phone, "PIN", "1111");
    }
    await phone.sees(/Wait 4:[0-5]\d/);
    await room.daemon.restart();
    await phone.page.reload();
    await phone.sees("Ask the host for the 4-digit PIN");
  });
});

suite("a full server", (test) => {
  test(
    "is explained in the page's language, and lets the player in when there is room",
    async (room) => {
      const others = [await room.tcp("Tariq"), await room.tcp("Mina")];
      const phone = await room.stranger({ locale: "hi-IN" });
      await phone.page.goto(`${room.daemon.address}#k=${PIN}`);
      await phone.page.locator("[name=name]").fill("रिया");
      await phone.press("अंदर आएँ");
      await phone.sees("सर्वर भरा है");
      for (const other of others) other.close();
      await phone.sees("गुरु से खेलें");
    },
    ["--max-connections", "2"],
  );
});

suite("forms", (test) => {
  test("a refused name is explained in place, and costs no seat", async (room) => {
    const riya = await room.phone("Riya");
    const { tariq, game } = await room.againstTcp(riya);
    const rename = async (name) => {
      await riya.page.getByLabel("Your name").fill(name);
      await riya.press("Save");
    };
    const seat = async () => (await tariq.ask("sync", { game })).players.red;
    await riya.press("Back", "Name and language");
    await rename("Guru");
    await riya.sees(/name.* is taken/, "dialog");
    assert.equal((await seat()).connected, true);
    await rename("Riya Sen");
    await riya.sees("Playing as Riya Sen", "#who");
    await riya.press(/Continue/);
    await riya.move("c4", "c5");
    await riya.sees("Tariq to move");
    assert.equal((await seat()).name, "Riya Sen");
  });

  test("a bad number is pointed out though folded away, and Bengali digits are read", async (room) => {
    const riya = await room.phone("Riya");
    const [fold, target] = [riya.page.locator("summary"), riya.page.getByLabel("Captures to win")];
    await riya.press("Pass and play");
    await fold.click();
    await target.fill("99");
    await fold.click();
    await riya.press("Start");
    await riya.page.getByText("Give a number from 1 to 16.").waitFor();
    await target.fill("১২");
    await riya.press("Start");
    await riya.sees("Taken 0 of 12");
  });

  test("changing the language keeps what was typed", async (room) => {
    const phone = await room.stranger();
    const name = phone.page.locator("[name=name]");
    await phone.page.goto(`${room.daemon.address}#k=${PIN}`);
    await name.fill("Riya");
    await phone.page.getByLabel("বাংলা").click();
    await phone.press("শুরু করুন", "নাম ও ভাষা");
    await name.fill("Riya S");
    await phone.page.getByLabel("English").click();
    await phone.sees("Name and language", "dialog");
    assert.equal(await name.inputValue(), "Riya S");
  });
});

suite("one phone, several players", (test) => {
  test("each has their own name, games and lessons, across a reload", async (room) => {
    const phone = await room.phone("Riya");
    await phone.press("Learn", "Moving");
    await phone.move("c6", "c5");
    await phone.sees("Well done!");
    await phone.press("Back", "Back");
    await phone.start("Pass and play");
    await phone.press("Back", "Switch player", "Add a player");
    await phone.sees("Riya will be away from them", "dialog");
    await phone.press("Switch player");
    await enter(phone, "Your name", "Asif");
    await phone.sees("Playing as Asif", "#who");
    assert.equal(await phone.page.locator(".own").count(), 0);
    await phone.press("Learn");
    await phone.sees(/^(?!.*Done).*Winning/);
    await phone.press("Back");
    await phone.page.reload();
    await phone.press("Switch player", "Play as Riya");
    await phone.sees("Red to move", ".own");
    await phone.press("Learn");
    await phone.sees("MovingDone");
    await phone.press("Back", "Switch player", /Remove.*Asif/, /^Remove$/);
    await phone.sees(/^(?!.*Asif).*Add a player/, "dialog");
  });

  test("a newcomer who is turned away can hand the phone back", async (room) => {
    const phone = await room.phone("Riya");
    room.daemon.pin = "9999";
    await room.daemon.restart();
    await eventually(async () => assert.equal(await phone.recall("pin"), null));
    await phone.press("Switch player", "Add a player");
    await enter(phone, "Your name", "Asif");
    await phone.sees("Ask the host for the 4-digit PIN");
    await phone.press("Play as Riya", "Invite");
    await phone.sees(/\/$/, ".address");
  });

  test("a tab stops playing when another changes players", async (room) => {
    const first = await room.phone("Riya");
    await first.press("Switch player", "Add a player");
    await enter(first, "Your name", "Asif");
    await first.sees("Playing as Asif", "#who");
    const second = new Phone(await first.page.context().newPage());
    await second.page.goto(room.daemon.address);
    await second.press("Switch player", "Play as Riya");
    await second.sees("Playing as Riya", "#who");
    await first.press("Play here instead");
    await first.sees("Playing as Riya", "#who");
    await second.sees("You are playing in another tab");
    await eventually(async () => assert.equal(await second.page.locator("#who").textContent(), ""));
  });
});
