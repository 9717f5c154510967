// Rated games count the beads, and the board says who would win.
import assert from "node:assert/strict";
import { position, suite } from "./support/room.js";

suite("counting beads", (test) => {
  test("the form follows Rated until the player chooses", async (room) => {
    const riya = await room.phone("Riya");
    await riya.press("Open a table");
    await riya.page.getByText("Rules and clock").click();
    const [rated, stall] = ["rated", "stall"].map((name) => riya.page.locator(`[name=${name}]`));
    assert.equal(await stall.inputValue(), "draw");
    await rated.check();
    assert.equal(await stall.inputValue(), "count");
    await stall.selectOption("draw");
    await rated.uncheck();
    await rated.check();
    assert.equal(await stall.inputValue(), "draw");
  });

  const eventIsMadeUnder = (stall) => async (room) => {
    const phone = await room.phoneOf(await room.organiser(), "events");
    await phone.press("New event");
    await phone.page.getByText("More options").click();
    await phone.page.locator("[name=rated]").uncheck();
    await phone.submit("name", "Mela");
    await phone.sees("Enter two players at least", ".desk");
    const riya = await room.tcp("Riya");
    assert.equal((await riya.ask("event", { event: "Mela" })).rules.stall, stall);
  };
  test("a new event counts them, rated or not", eventIsMadeUnder("count"));
  test("unless the server names a draw", eventIsMadeUnder("draw"), ["--rules", "stall=draw"]);

  test("the board says who wins if the count runs out", async (room) => {
    const riya = await room.phone("Riya");
    const start = position({ red: [1, 12], blue: [17, 42] });
    await room.againstTcp(riya, { position: start, rules: { stall: "count" } });
    await riya.sees("Equal beads: a draw after 50 turns with no capture", ".message");
    await riya.move("c3", "c5");
    await riya.sees("Red wins on beads after 50 turns with no capture", ".message");
  });

  test("a first turn that ends its chain early leaves the other side free to abort", async (room) => {
    const tariq = await room.tcp("Tariq");
    const { game } = await tariq.ask("create", {
      position: position({ red: [12], blue: [17, 23, 42] }),
    });
    const riya = await room.phone("Riya");
    await riya.visit(`game/${game}`);
    await riya.press("Join");
    await riya.sees("Tariq to move");
    await tariq.turn(game, 12, 22);
    await riya.sees("Your turn");
    await riya.press("More", "Abort the game", "Abort the game");
    await riya.sees("No result");
  });
});
