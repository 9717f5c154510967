// Every screen in Hindi and Bengali: no English is left, and no words are cut off.
import assert from "node:assert/strict";
import { suite } from "./support/room.js";
import { TOURS } from "./support/tours.js";

/** All that the page shows or speaks, but for what people typed and the languages' own names. */
function wording() {
  const page = document.body.cloneNode(true);
  for (const part of page.querySelectorAll("noscript, bdi, [lang], .address, .secret"))
    part.remove();
  const names = ["aria-label", "title", "placeholder", "alt"];
  const attributes = [...page.querySelectorAll("*")].flatMap((each) =>
    names.map((name) => each.getAttribute(name)),
  );
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  return [document.title, ...texts, ...attributes].join("\n");
}

/** The parts of fixed size whose words do not fit them. */
function overflowing() {
  const SLACK = 4; // Indic letters may reach a little beyond their line.
  const parts = document.querySelectorAll("html, .words, .lines, button, .tag, .plate, .person");
  const isTooTall = (part) =>
    part.tagName !== "HTML" && part.scrollHeight > part.clientHeight + SLACK;
  return [...parts]
    .filter((part) => part.scrollWidth > part.clientWidth + 1 || isTooTall(part))
    .map((part) => part.textContent);
}

/** With large text: names that are cut to a letter or two, and buttons that break or cut a word. */
function cramped() {
  const LEAST_NAME_EM = 2.5;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const isStub = (name) =>
    name.scrollWidth > name.clientWidth + 1 &&
    name.clientWidth < LEAST_NAME_EM * parseFloat(getComputedStyle(name).fontSize);
  const breaksWord = (button) => {
    const walker = document.createTreeWalker(button, NodeFilter.SHOW_TEXT);
    for (const range = new Range(); walker.nextNode();) {
      if (walker.currentNode.parentElement.matches("bdi")) continue;
      for (const { 0: word, index } of walker.currentNode.data.matchAll(/[^\s-]+/g)) {
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) return true;
      }
    }
    return button.scrollWidth > button.clientWidth + 1;
  };
  const isTooWide = (page) => page.scrollWidth > page.clientWidth + 1;
  return [
    ...shown(".name, bdi").filter(isStub),
    ...shown("button, .button, .chips label").filter(breaksWord),
    ...shown("html, .sheet").filter(isTooWide),
  ].map((each) => each.innerText.slice(0, 60));
}

// Table codes, the PIN, ids, addresses and points such as c4 are the same in every language.
const NOTATION = /\b[A-Z2-9]{6}\b|#p\d+|127\.0\.0\.1|\b0427\b|[a-e][1-9](x(?=[a-e]))?/g;
const FOREIGN = { hi: /.*[a-z].*/gi, bn: /.*[a-z0-9].*/gi };

suite("languages", (test) => {
  const walks = Object.entries(TOURS).flatMap((walk) =>
    ["en", "hi", "bn"].map((each) => [...walk, each]),
  );
  for (const [name, tour, language] of walks) {
    test(`every screen is whole, and fits 360 x 640 (${name}, ${language})`, async (room) => {
      const faults = [];
      await tour(room, language, async (screen, { page }) => {
        const words = (await page.evaluate(wording)).replace(NOTATION, "");
        const foreign = language === "en" ? null : words.match(FOREIGN[language]);
        const broken = words.match(/.*(undefined|NaN|[{}]).*/g);
        const found = [foreign ?? [], broken ?? [], await page.evaluate(overflowing)].flat();
        faults.push(...found.map((text) => `${screen}: ${text}`));
      });
      assert.deepEqual(faults, []);
    });
  }

  for (const [name, tour] of Object.entries(TOURS)) {
    test(`with large text, names and buttons keep their words (${name})`, async (room) => {
      const faults = [];
      // The wall is a television's, and takes no notice of the size of text.
      const look = async (screen, { page }) =>
        ["wall", "podium"].includes(screen) ||
        faults.push(...(await page.evaluate(cramped)).map((text) => `${screen}: ${text}`));
      await tour(room, "en", look, { textSize: 24 });
      assert.deepEqual(faults, []);
    });
  }

  test("a refusal is worded by its cause, then its code, and never in the server's English", async (room) => {
    const phone = await room.stranger({ locale: "bn-IN" });
    let refusal;
    await phone.page.routeWebSocket("**/ws", (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((line) => {
        const { type, id } = JSON.parse(line);
        if (type !== "create") return server.send(line);
        socket.send(JSON.stringify({ type: "error", re: id, message: "English", ...refusal }));
      });
    });
    await phone.arrive(room.daemon.address, "রিয়া");
    await phone.press("পালা করে খেলুন");
    for (const [fields, words] of [
      [{ code: "too_many_games", cause: "player_games", limit: 16 }, "একজনের ১৬টি খেলা"],
      [{ code: "not_allowed", cause: "a_newer_cause" }, "এটি এখন করা যাবে না।"],
      [{ code: "too_many_games", cause: "player_games" }, "অনেক খেলা চলছে।"],
      [{ code: "a_newer_code" }, "সার্ভার এটি করতে দিল না।"],
    ]) {
      refusal = fields;
      await phone.press("শুরু করুন");
      await phone.sees(words, "#toasts");
    }
  });

  test("a deleted player is named in the page's language", async (room) => {
    room.daemon.importGames('[Red "(deleted)"]\n[Blue "मीना"]\n\nc4-c5 1-0\n');
    const phone = await room.phone("रिया", { locale: "hi-IN" });
    await phone.press("पुराने खेल");
    await phone.sees("(हटाया गया) बनाम मीना");
  });
});
