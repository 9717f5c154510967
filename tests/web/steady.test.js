// A tap does only what the player was shown: controls stand still, and ask before what is final.
import assert from "node:assert/strict";
import { position, START, suite } from "./support/room.js";

// Red can jump c3xc5xe5.
const CHAIN = position({ red: [12, 2], blue: [17, 23, 42] });

suite("what arrives", (test) => {
  test("an offer moves no control, takes no focus, and is deaf to a tap already on its way", async (room) => {
    const riya = await room.phone("Riya");
    const { tariq, game } = await room.againstTcp(riya, { position: CHAIN });
    await riya.move("c3", "c5");
    await riya.button("End turn here").focus();
    const before = await riya.places();
    const tap = await riya.ambush("Accept");
    await tariq.ask("offer", { game, kind: "pause" });
    await tap.done();
    const after = await riya.places();
    assert.deepEqual(
      after.filter((place) => !/^(Accept|Decline)/.test(place)),
      before,
    );
    await riya.sees("End turn here", ":focus");
    await riya.press("End turn here");
    await riya.sees("Taken 1 of 3", ".near .plate:not(.active)");
    assert.equal((await tariq.ask("sync", { game })).status, "playing");
  });

  test("a press that began before a control appeared does not count when it ends", async (room) => {
    const riya = await room.phone("Riya");
    const { tariq, game } = await room.againstTcp(riya);
    await riya.settled();
    const { x, y } = await riya.button("Offer a draw").boundingBox();
    await riya.page.mouse.move(x + 20, y + 20);
    await riya.page.mouse.down();
    await tariq.ask("resign", { game });
    await riya.sees("Rematch");
    await riya.settled();
    await riya.page.mouse.up();
    await riya.press("More", "Rules");
    await riya.sees("In this game");
    assert.equal((await tariq.ask("sync", { game })).offer, null);
  });

  test("the lobby's open tables keep their places, above the games, as others come, fill and go", async (room) => {
    const [tariq, asif, mina] = await Promise.all(
      ["Tariq", "Asif", "Mina"].map((n) => room.tcp(n)),
    );
    const first = await tariq.ask("create", { rules: { first: "blue", draw_turns: 30 } });
    const second = await asif.ask("create");
    await mina.ask("create", { level: "easy" });
    const riya = await room.phone("Riya");
    await riya.sees(/Asif.*Tariq.*30 turns with no capture · Blue moves first.*Watch/);
    await riya.settled();
    const before = await riya.places();
    const taps = [await riya.ambush("First to take 3"), await riya.ambush("Guru (Easy)")];
    const third = await mina.ask("create", { rules: { capture_target: 3 } });
    for (const tap of taps) await tap.done();
    await asif.ask("abort", { game: second.game });
    await asif.ask("join", { game: first.game });
    await tariq.ask("offer", { game: first.game, kind: "pause" });
    await asif.ask("accept", { game: first.game, kind: "pause" });
    await riya.sees(/^Over,Paused,Join,Watch$/, ".tag");
    assert.deepEqual((await riya.places()).slice(0, -2), before.slice(0, -1));
    assert.equal((await mina.ask("sync", { game: third.game })).status, "waiting");
    await riya.press("Refresh");
    await riya.sees(/^Join,Watch,Paused$/, ".tag");
  });

  test("a small phone's lobby shows one's own table and an open one without scrolling", async (room) => {
    const [riya, tariq] = [await room.phone("Riya"), await room.tcp("Tariq")];
    await tariq.ask("create", { level: "easy" });
    await riya.start("Open a table");
    await riya.press("Back");
    await riya.sees("Watch", ".tables");
    const { game } = await tariq.ask("create");
    await riya.sees(/^Your table/, ".own .row");
    const { y, height } = await riya.button(/Tariq.*Join/).boundingBox();
    assert.ok(y + height <= 640, `it ends at ${y + height}`);
    await riya.press("Table code");
    await riya.submit("code", game);
    await riya.sees("Tariq", ".plate");
  });

  test("an answer applies to the position that was on the board", async (room) => {
    const riya = await room.phone("Riya");
    const { tariq, game } = await room.againstTcp(riya);
    await riya.move("c4", "c5");
    await riya.sees("Tariq to move");
    await tariq.ask("offer", { game, kind: "draw" });
    await riya.press("Accept");
    await riya.sees("Agree a draw with Tariq?", "dialog");
    await tariq.turn(game, 29, 24);
    await riya.press("End in a draw");
    await riya.sees("The game changed first", "#toasts");
    assert.equal((await tariq.ask("sync", { game })).result, null);
  });

  test("Undo is out of reach while it would grant the opponent's own", async (room) => {
    const riya = await room.phone("Riya");
    const { tariq, game } = await room.againstTcp(riya);
    await riya.move("c4", "c5");
    await riya.sees("Tariq to move");
    await tariq.turn(game, 29, 24);
    await tariq.ask("offer", { game, kind: "takeback" });
    await riya.sees("Undo? Tariq asks");
    await riya.sees("Undo", "button:disabled");
    await riya.press("Decline");
    await riya.sees("Undo", "button:enabled");
  });

  test("a table is not closed on someone who sat down while the host was asked", async (room) => {
    const [riya, tariq] = [await room.phone("Riya"), await room.tcp("Tariq")];
    await riya.start("Open a table");
    await riya.press("More", "Close the table");
    await tariq.ask("join", { game: riya.game });
    await riya.sees("Your turn");
    await riya.press("Close the table");
    await riya.sees("The game changed first", "#toasts");
    assert.equal((await tariq.ask("sync", { game: riya.game })).status, "playing");
  });
});

suite("two taps", (test) => {
  test("Undo tapped again as its answer comes takes back one turn", async (room) => {
    const riya = await room.phone("Riya");
    await riya.start("Pass and play");
    await riya.move("a4", "a5");
    await riya.move("e6", "e5");
    await riya.sees("Blue: e6 to e5", "#spoken");
    await riya.settled();
    await riya.button("Undo").evaluate((undo) => {
      const detail = document.querySelector(".words");
      new MutationObserver((_, observer) => (observer.disconnect(), undo.click())).observe(detail, {
        subtree: true,
        childList: true,
      });
      undo.click();
      undo.click();
    });
    await riya.sees("Blue to move");
    await riya.move("d6", "d5");
    await riya.sees("Blue: d6 to d5", "#spoken");
    await riya.point("a5", "Red").waitFor();
  });

  test("Accept tapped twice does not end the pause, and Start twice opens nothing", async (room) => {
    const [riya, tariq] = [await room.phone("Riya"), await room.tcp("Tariq")];
    const second = await riya.ambush("Seat the Guru");
    await riya.start("Open a table");
    await second.done();
    assert.equal(await riya.page.locator("dialog").count(), 0);
    const { game } = await tariq.ask("join", { game: riya.game });
    await tariq.ask("offer", { game, kind: "pause" });
    const tap = await riya.ambush("Resume");
    await riya.press("Accept");
    await tap.done();
    await riya.press("More", "Turn the board round");
    assert.equal((await tariq.ask("sync", { game })).status, "paused");
  });
});

suite("asking first", (test) => {
  test("in pass and play, resigning names the side and a draw needs both", async (room) => {
    const riya = await room.phone("Riya");
    await riya.start("Pass and play");
    await riya.move("c4", "c5");
    await riya.sees("Blue to move");
    await riya.press("More", "Resign");
    await riya.sees("Blue resigns, and Red wins.", "dialog");
    await riya.press("Keep playing", "More", "Offer a draw");
    await riya.sees("Do Red and Blue both want a draw?", "dialog");
    await riya.press("Keep playing", "Undo");
    await riya.shows(START);
    await riya.press("More", "Offer a draw", "End in a draw");
    await riya.sees("A drawBoth players agreed.");
  });

  test("Back closes a sheet, and otherwise leaves the screen in one step", async (room) => {
    const riya = await room.phone("Riya");
    await riya.start("Pass and play");
    await riya.press("More");
    await riya.page.goBack();
    await riya.page.locator("dialog").waitFor({ state: "detached" });
    await riya.press("More", "Close");
    await riya.page.goBack();
    await riya.sees("Your games");
    assert.equal(await riya.page.locator("dialog").count(), 0);
  });
});
