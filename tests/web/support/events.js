// Events made over TCP, and the wall screen, for tests that begin in the middle of an evening.
import { PIN } from "./daemon.js";

const CLOCK = { base_ms: 600000, increment_ms: 5000 };
const PAGE_MS = 10000;

/** Returns `run(action, fields)`, which sends an organiser's request about the new event. */
export async function makeEvent(organiser, players, fields = {}) {
  const terms = { name: "Friday", format: "swiss", clock: CLOCK, ...fields };
  const { event } = await organiser.ask("admin_event_create", terms);
  const run = (action, more) => organiser.ask(`admin_event_${action}`, { event, ...more });
  if (players.length) await run("enter", { players });
  return Object.assign(run, { event });
}

/** The ids of new players who have no phone. */
export async function addPlayers(organiser, names) {
  const ids = [];
  for (const name of names) ids.push((await organiser.ask("admin_add", { name })).player.id);
  return ids;
}

/** Gives each open board of the latest round `result`, and pairs nothing. */
export async function scoreRound(organiser, run, result = "red") {
  const { event } = run;
  const { round } = await organiser.ask("event", { event });
  for (let from; from !== null;) {
    const { pairings, next } = await organiser.ask("pairings", { event, round, from });
    for (const { board, score } of pairings) if (!score) await run("result", { board, result });
    from = next;
  }
}

/** Opens the wall in `page`. Its pages then turn only when the function that this returns is called. */
export async function openWall(page, address, pin = PIN) {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.addInitScript((pageMs) => {
    const { setInterval } = window;
    window.setInterval = (task, ms) =>
      ms === pageMs ? (window.turnPage = task) : setInterval(task, ms);
  }, PAGE_MS);
  await page.goto(`${address}wall#k=${pin}`);
  return () => page.evaluate(() => window.turnPage());
}
