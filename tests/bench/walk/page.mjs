// The web board in Chromium, with its processor slowed as a cheap phone's, and the usual rate.
/* global document, location, window, requestAnimationFrame, MutationObserver */
import { setTimeout as sleep } from "node:timers/promises";
import { PIN } from "../../web/support/daemon.js";
import { makeEvent } from "../../web/support/events.js";
import { PATIENCE_MS } from "../../web/support/patience.js";
import { launchBrowser } from "../../web/support/room.js";
import { allTexts } from "../../web/support/texts.js";
import { gamesOf, organiserIn } from "./club.mjs";

const SLOWED = 6;
/** A person looks at each screen, and meanwhile the page earns back the requests that it made. */
const [REST_MS_A_REQUEST, LONGEST_REST_MS] = [85, 2500];

/**
 * @typedef {object} Step
 * @property {string} [route] To go to, or else:
 * @property {string} [tap] A selector, and with `words` those of the control.
 * @property {string} [words]
 * @property {string} ready A selector for what the person waits for.
 * @property {string} [progress] A selector for what meanwhile shows how far it has come.
 */

/** Runs in the page before its own scripts, so that Playwright's polling is no part of a time. */
function addStopwatch(firstReady) {
  const drawn = (selector) =>
    new Promise((done) => {
      const look = () => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      look();
    });
  window.print = () => {};
  window.loaded = drawn(firstReady);
  window.take = async ({ route, tap, words = "", ready, progress = ready }) => {
    const controls = tap ? [...document.querySelectorAll(tap)] : [];
    const control = controls.findLast(({ textContent }) => textContent.includes(words));
    // The page takes no tap on what has only just appeared.
    while (control?.ariaDisabled) await new Promise(requestAnimationFrame);
    const began = performance.now();
    if (tap) {
      control.click();
    } else {
      location.hash = `#/${route}`;
      await new Promise((done) => window.addEventListener("viewchange", done, { once: true }));
    }
    const [first, last] = await Promise.all([drawn(`${progress}, ${ready}`), drawn(ready)]);
    return { ms: last - began, silentMs: first - began };
  };
}

/** Opens a slow phone on `path`, and gives the function that takes and times a Step on it. */
async function open(room, note, what, { path = "", ready, token, viewport }) {
  const phone = await room.stranger({
    ...(viewport && { viewport }),
    ...(token && room.storageOf({ token })),
  });
  const { page } = phone;
  const tools = await page.context().newCDPSession(page);
  const slow = (rate) => tools.send("Emulation.setCPUThrottlingRate", { rate });
  let requests = 0;
  page.on("websocket", (socket) => socket.on("framesent", () => requests++));
  const time = async (what, work) => {
    await slow(SLOWED);
    const tooLate = sleep(PATIENCE_MS, null, { ref: false });
    const times = await Promise.race([work(), tooLate]);
    if (!times) throw new Error(`${what} never showed: ${await page.innerText("body")}`);
    note({ through: "page", what, ...times });
    await slow(1);
    await sleep(Math.min(requests * REST_MS_A_REQUEST, LONGEST_REST_MS));
    await phone.settled();
    requests = 0;
  };
  await page.addInitScript(addStopwatch, ready);
  await time(what, async () => {
    await page.goto(room.daemon.address + path, { waitUntil: "commit" });
    return { ms: await page.evaluate(() => window.loaded) };
  });
  const take = (what, step) => time(what, () => page.evaluate((it) => window.take(it), step));
  return { phone, take };
}

async function asPlayer(club, { phone, take }, texts, game) {
  const button = (key) => ({ tap: "button, a", words: texts[key] });
  await take("the Guru's levels", { ...button("play_guru"), ready: "dialog .levels" });
  await take("a new game", { ...button("start"), ready: "[data-use=lift]" });
  await phone.press(texts.more, texts.abort, texts.abort);
  await take("who is here", { route: "who", ready: ".person" });
  await take("past games", { route: "archive", ready: ".rows > .row:nth-child(8)" });
  await take("past games, a name", { route: "archive/all/Player 24", ready: ".rows > .row" });
  await take("a replay", { route: `replay/${game}`, ready: ".replay .bead" });
  await take("a review", {
    route: `review/${game}`,
    ready: ".graph .unknown[width^='0.']",
    progress: ".graph",
  });
  await take("a lesson", { route: "lesson/protecting", ready: ".threatened" });
  await take("the ladder", { route: "ratings", ready: ".rung:nth-child(12)" });
  await take("one's own ratings", { route: "ratings/own", ready: ".history" });
  await take("events", { route: "events", ready: ".event-row" });
  await take("a Swiss's standings", { route: `events/${club.swiss}`, ready: ".standings" });
  await take("an entrant's rounds", { tap: ".standings button", ready: ".entrant-rounds .row" });
  await phone.page.keyboard.press("Escape");
  await phone.settled();
  await take("a Swiss's boards", { ...button("boards"), ready: ".match" });
  await take("a knockout's bracket", { route: `events/${club.knockout}`, ready: ".bout" });
  await take("the lobby", { route: "", ready: ".tiles" });
}

async function asOrganiser(club, { take }, texts, run) {
  const button = (key) => ({ tap: "button, a", words: texts[key] });
  await take("organiser, players", { route: "organiser/players", ready: ".person" });
  await take("organiser, the log", { route: "organiser/log", ready: ".row" });
  await take("organiser, entrants", { route: `events/${run.event}`, ready: ".person" });
  await take("organiser, asking to pair", { tap: ".directed .primary", ready: "dialog .told" });
  await take("organiser, pairing a round", { tap: "dialog .menu .primary", ready: ".match" });
  await take("organiser, a result", { route: `events/${club.swiss}`, ready: ".standings" });
  await take("organiser, printing's sheet", { ...button("print_result"), ready: "dialog" });
  await take("organiser, printing a result", {
    ...button("print_page"),
    ready: "#paper",
    progress: "dialog progress",
  });
}

export async function walkPage(club, note) {
  const [browser, texts] = [await launchBrowser(), await allTexts("en")];
  const walk = async (room) => {
    await room.daemon.start();
    const organiser = await organiserIn(room);
    const [game] = await gamesOf(organiser, club.swiss);
    await open(room, note, "a first visit", { ready: "[name=name]" });
    const { token } = club.keenest;
    const player = await open(room, note, "coming back", { ready: ".tiles", token });
    await asPlayer(club, player, texts, game);

    const run = await makeEvent(organiser, club.field, { name: "Tonight", rated: true });
    const home = { path: "#/organiser", ready: ".organising", token: organiser.token };
    await asOrganiser(club, await open(room, note, "organiser, coming back", home), texts, run);
    const wall = { path: `wall#k=${PIN}`, viewport: { width: 1280, height: 720 } };
    await open(room, note, "the wall, a round", { ...wall, ready: ".pair" });
    await room.daemon.run("event", "pin", club.knockout);
    await open(room, note, "the wall, a knockout's podium", { ...wall, ready: ".step" });
  };
  try {
    await club.visit(walk, browser);
  } finally {
    await browser.close();
  }
}
