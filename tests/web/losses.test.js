// An organiser learns what a rescue could not rebuild.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { suite } from "./support/room.js";

const GARBLE_GAMES = `
import sqlite3, sys
sqlite3.connect(sys.argv[1]).executescript("UPDATE games SET actions = x'ff'")`;

suite("a rescue", (test) => {
  test("its losses are on the organiser's page, by event, round and player", async (room) => {
    const { daemon } = room;
    const teacher = await room.organiser();
    const phone = await room.phoneOf(teacher, "organiser");
    await phone.sees("Pair two players");
    assert.equal(await phone.page.getByText("What was lost").count(), 0);
    for (const name of ["Riya", "Asif"]) await daemon.admin("add", name);
    await daemon.run("event", "create", "Friday Cup", "--format", "swiss", "--clock", "5+0");
    await daemon.run("event", "enter", "e1", "Riya", "Asif");
    await daemon.run("event", "next", "e1");
    await daemon.run("event", "start", "e1");
    await daemon.kill();
    execFileSync("python3", ["-c", GARBLE_GAMES, join(daemon.folder, "battisi.db")]);
    await daemon.run("archive", "rescue");
    await daemon.start();

    await phone.page.reload();
    await phone.sees("not everything came back");
    await phone.press("What was lost");
    await phone.sees(/A game is lost.*Friday Cup.*Round 1, board 1.*Riya.*Asif.*Table \w{6}/);
  });
});
