// An organiser at a phone, and what the players hear of it.
import assert from "node:assert/strict";
import { PIN } from "./support/daemon.js";
import { eventually } from "./support/patience.js";
import { suite } from "./support/room.js";

const MARKUP = "<img src=x onerror=alert(1)>";

const organiserAt = async (room, page) => room.phoneOf(await room.organiser(), `organiser${page}`);
const holdsNoMarkup = async ({ page }) => assert.equal(await page.locator("img[src=x]").count(), 0);

suite("an organiser", (test) => {
  test("the key gives the role, and the screen goes with it", async (room) => {
    const [phone, riya] = await Promise.all([room.phone("Teacher"), room.phone("Riya")]);
    const { key } = await room.daemon.admin("key");
    await phone.press("Name and language", "I have the organiser's key");
    await phone.submit("key", "2222-2222-2222-2222");
    await phone.sees("That is not the key. 4 tries left.");
    await phone.submit("key", key.toLowerCase().replace(/\W/g, "").replace(/.../g, "$& "));
    await phone.press("Announce");
    await phone.submit("text", `${MARKUP} {name} tea at four`);
    await phone.press("Send to everyone");
    await riya.barSays(`Announcement: ${MARKUP} {name} tea`);
    await riya.page.reload();
    await riya.press("Read");
    await riya.sees(`${MARKUP} {name} tea at four`, ".sheet");
    await holdsNoMarkup(riya);
    await riya.page.locator(".sheet .primary").click();
    await riya.sees(/^$/, "#call");

    await phone.visit("organiser/log");
    await phone.sees(
      /Announced: <img.*Teacher.#p\d.*Became an organiser.*Made a new organiser's keyThe server's operator/,
    );
    await holdsNoMarkup(phone);
    await phone.visit("organiser/players");
    await phone.pressFor("Riya", "Manage");
    await room.daemon.admin("revoke", "Teacher");
    await phone.sees(/^(?!.*Organiser).*Play the Guru/);
    assert.equal(await phone.page.locator("dialog").count(), 0);
    await room.daemon.admin("grant", "Riya");
    await riya.barSays("You are now an organiser.");
    await riya.press(/^Organiser$/);
    await riya.sees("Pair two players");
  });

  test("renames, kicks and bans a guest, who is told and has a way on", async (room) => {
    const [guest, phone] = await Promise.all([room.phone(MARKUP), organiserAt(room, "/players")]);
    const act = async (...presses) => {
      await phone.pressFor(/img|Asif/, "Manage");
      await phone.press(...presses);
    };
    await phone.sees(/<img.*Here · 127\.0\.0\.1/, ".person");
    await holdsNoMarkup(phone);
    await act("Rename");
    await phone.submit("name", "Asif");
    await guest.barSays("An organiser renamed you Asif");
    assert.equal(await guest.recall("name"), "Asif");
    await act("Kick out", "Kick out");
    await guest.sees("An organiser sent you out");
    await guest.press("Come back in");
    await guest.sees("Playing as Asif", "#who");
    await act(/^Ban$/);
    await phone.sees(/Asif.#p\d loses every game in play/, "dialog");
    await phone.press(/^Ban$/);
    await guest.sees("An organiser has banned Asif");
    await guest.page.reload();
    await guest.sees("An organiser has banned Asif");
    await act("Lift the ban");
    await phone.sees("may come back", "#toasts");
    await guest.press("Try again");
    await guest.sees("Play the Guru");
  });

  test("closes the door, adds someone, gives them a code, and merges a double", async (room) => {
    const [twin, phone] = await Promise.all([room.phone("Mina 2"), organiserAt(room, "")]);
    const late = await room.stranger();
    await phone.press("Door and PIN", "Close the door");
    await phone.sees("The door is closed", "dialog");
    await late.page.goto(`${room.daemon.address}#k=${PIN}`);
    await late.submit("name", "Mina");
    await late.sees("The door is closed to new players.");
    await phone.visit("organiser/players");
    await phone.press("Add someone without a phone");
    await phone.submit("name", "Mina Das");
    await phone.press("Give a recovery code", "Make a code");
    await late.page.goto(await phone.page.locator(".address").textContent());
    await late.sees("Playing as Mina Das", "#who");
    await phone.page.keyboard.press("Escape");
    await phone.pressFor("Mina 2", "Manage");
    await phone.press("Merge into another player");
    await phone.pressFor("Mina Das", "Choose");
    await phone.sees(/Mina 2.#p\d disappears.*those of Mina Das/, "dialog");
    await phone.press("Merge them");
    await twin.sees("an organiser made them one");
    await twin.press("Play as Mina Das");
    await twin.sees("Playing as Mina Das", "#who");
  });

  test("pairs two players, pauses them, gives time, and sets and corrects the result", async (room) => {
    const [riya, tariq] = await Promise.all([room.phone("Riya"), room.tcp("Tariq")]);
    const phone = await organiserAt(room, "");
    await phone.press("Pair two players");
    await phone.pressFor("Riya", "Choose");
    await phone.sees("Who plays Blue?", "dialog");
    await phone.pressFor("Tariq", "Choose");
    await phone.page.locator("summary").click();
    await phone.page.locator("[name=clock]").selectOption({ label: "30 min each" });
    await phone.press("Start their game");
    await riya.barSays("An organiser paired you with Tariq");
    await riya.press(/^Go$/);
    await phone.press("Pause the game");
    await riya.sees("Only an organiser can end this pause.");
    assert.equal(await riya.page.locator(".message button:visible").count(), 0);
    await phone.press("Change a clock", "Change a clock");
    await riya.barSays("An organiser gave you more time.");
    await riya.sees(/30:5\d|31:00/, ".near .clock");
    await phone.press("Resume the game");
    await riya.move("c4", "c5");
    await phone.press("Set the result", "Blue wins");
    await phone.sees("Tariq wins, and Riya loses.", "dialog");
    await phone.press("Blue wins");
    await riya.sees("Tariq winsDecided by an organiser.");
    const { game } = riya;
    await riya.visit("");
    await phone.visit("organiser/games/finished");
    await phone.press(/Riya.*Tariq/, "Correct the result", "A draw", "A draw");
    await riya.barSays("A draw · Decided by an organiser.");
    assert.equal((await tariq.ask("sync", { game })).result.winner, null);
    await phone.visit("organiser/log");
    await phone.sees(/Gave table \w{6} to Tariq.#p\d · Riya.#p\d v Tariq/);
  });

  test("makes a new PIN, pairs the Guru, and is marked for ruling on their own game", async (room) => {
    const teacher = await room.organiser();
    room.daemon.pin = null;
    await room.daemon.restart();
    const phone = await room.phoneOf(teacher, "organiser");
    await phone.press("Door and PIN");
    const old = await phone.page.locator(".pin").textContent();
    await phone.press("Make a new PIN", "Make a new PIN");
    await eventually(async () =>
      assert.notEqual(await phone.page.locator(".pin").textContent(), old),
    );
    const pin = (await phone.page.locator(".pin").textContent()).slice(-4);
    await room.tcp("Tariq", undefined, { pin });
    await phone.press("Invite");
    await phone.sees(`k=${pin}`, ".address");
    await phone.page.keyboard.press("Escape");
    await phone.press("Pair two players");
    await phone.pressFor("Teacher", "Choose");
    await phone.press("The Guru", "Start their game");
    await phone.sees("Guru (Easy)", ".plate");
    const { game } = phone;
    await phone.move("c4", "c5");
    await phone.visit("organiser/games");
    await phone.press(/Teacher.*In play/, "Set the result", "Red wins");
    await phone.sees("Everyone will see that you ruled on your own game.", "dialog");
    await phone.press("Red wins");
    await phone.sees("Decided by an organiser who played in it.");
    await phone.visit(`replay/${game}/99`);
    await phone.sees("Teacher winsDecided by an organiser who played in it.");
  });
});
