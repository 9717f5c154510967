// The page that `battisi contest` hands out, opened as a file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BIN } from "./support/daemon.js";
import { launchBrowser } from "./support/room.js";

const MARKUP = "</template><img src>";

const boardOn = (page) =>
  page.$$eval("circle", (circles) => {
    const cells = Array(45).fill("_");
    for (const each of circles)
      cells[each.dataset.point] = each.getAttribute("class").replace("taken", ".");
    return cells.join("");
  });

test("each cell of a contest's page replays its games, with nothing from outside", async (t) => {
  const out = mkdtempSync(join(tmpdir(), "contest-"));
  t.after(() => rmSync(out, { recursive: true }));
  const battisi = (...words) =>
    execFileSync(join(BIN, "battisi"), words, { encoding: "utf8", stdio: "pipe" });
  const entrants = [`${MARKUP}=${BIN}/example_engine`, "guru:easy", "guru:greedy"];
  battisi("contest", "--out", out, "--startup-ms", "0", "--rules", "capture_target=5", ...entrants);
  const games = readFileSync(join(out, "games.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
  const lastBoardOf = ({ game }) =>
    JSON.parse(battisi("archive", "show", game, "--json", "--data-dir", join(out, "data")))
      .turns.at(-1)
      .position.slice(0, 45);

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const heard = [];
  page.on("pageerror", (error) => heard.push(error.message));
  page.on("console", (message) => heard.push(message.text()));
  page.on("request", (request) => heard.push(request.url()));
  const address = pathToFileURL(join(out, "standings.html")).href;
  await page.goto(address);

  const endings = [];
  for (const cell of await page.locator("td button").all()) {
    await cell.click();
    for (const index of [0, 1]) {
      await page.getByLabel("Game").selectOption({ index });
      await page.getByLabel("Turn", { exact: true }).press("End");
      endings.push(await boardOn(page));
    }
    await page.getByText("Close").click();
  }
  const wanted = games.map(lastBoardOf);
  assert.deepEqual(endings.sort(), [...wanted, ...wanted].sort());

  await page.locator("td button").first().click();
  await page.getByText("Play", { exact: true }).click();
  await page.getByText(/^Turn 1 of \d+: \w\d-\w\d\. Red 16, Blue 16/).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(heard, [address]);
});
