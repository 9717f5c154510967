// One person's browser, used as a person would: by the words on buttons and the names of points.
import assert from "node:assert/strict";
import { PIN } from "./daemon.js";
import { eventually } from "./patience.js";

export class Phone {
  constructor(page) {
    this.page = page;
  }

  /** The game in the address bar. */
  get game() {
    return this.page.url().split("/").pop();
  }

  async arrive(address, name) {
    await this.page.goto(`${address}#k=${PIN}`);
    await this.page.locator("[name=name]").fill(name);
    await this.page.keyboard.press("Enter");
    await this.page.locator(".tiles").waitFor();
  }

  /** From the lobby, where the current player has no unfinished game. */
  async addPlayer(name) {
    await this.press("Switch player", "Add a player");
    await this.submit("name", name);
    await this.sees(`Playing as ${name}`, "#who");
  }

  /** As Safari does after a week. Cookies that the server set stay. */
  async dropStorage() {
    await this.page.evaluate(() => localStorage.clear());
    await this.page.reload();
  }

  button(name) {
    return this.page.getByRole("button", { name }).or(this.page.getByRole("link", { name })).last();
  }

  async press(...names) {
    for (const name of names) {
      // Playwright would wait by itself, but it scrolls the page each time that it tries.
      await this.button(name).waitFor();
      await this.settled();
      await this.button(name).click();
    }
  }

  /** Presses a button in the row of the player whose name or id has `who`. */
  async pressFor(who, name) {
    // One selector for both, since a sheet may still be opening or closing.
    const row = this.page
      .locator("dialog .person, body:not(:has(dialog)) #screen .person")
      .filter({ has: this.page.locator(".seat", { hasText: who }) });
    const button = row.getByRole("button", { name });
    await button.waitFor();
    await this.settled();
    await button.click();
  }

  /** Types into a field, and submits its form. */
  async submit(name, text) {
    await this.page.locator(`[name=${name}]`).last().fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Opens an address of the page, such as "who". */
  visit(route) {
    return this.page.goto(new URL(`#/${route}`, this.page.url()).href);
  }

  barSays(text) {
    return this.sees(text, "[data-shows=call] #call");
  }

  /** A value of the page's local storage. */
  recall(key) {
    return this.page.evaluate((name) => JSON.parse(localStorage.getItem(name)), `battisi.${key}`);
  }

  /** Waits until every control takes taps. */
  settled() {
    return this.page.waitForFunction(() => !document.querySelector("[aria-disabled]"));
  }

  /**
   * Taps a control in the instant that it shows `text`, as a finger already on its way would.
   * Call it before the change; `done` settles after the tap.
   */
  async ambush(text) {
    const handle = await this.page.evaluateHandle(tapOnSight, text);
    return {
      done: () => eventually(async () => assert.ok(await handle.evaluate((h) => h.tapped))),
    };
  }

  /** Where each control is, by its words. */
  places(selector = "#screen :is(button, a, .board)") {
    return this.page.locator(selector).evaluateAll((all) =>
      all
        .filter((each) => each.getClientRects().length)
        .map((each) => {
          const { x, y, width, height } = each.getBoundingClientRect();
          return [each.getAttribute("href") ?? each.textContent, x, y, width, height].join();
        }),
    );
  }

  /** Starts a game from the lobby. `options` are the sheet's fields, by their labels. */
  async start(kind, options = {}) {
    await this.press(kind);
    if (Object.keys(options).length) await this.page.getByText("Rules and clock").click();
    for (const [label, value] of Object.entries(options)) {
      const control = this.page.getByLabel(label);
      if (value === true) await control.check();
      else if (value === false) await control.uncheck();
      else if (typeof value === "number") await control.fill(String(value));
      else await control.selectOption({ label: value });
    }
    await this.press("Start");
    await this.page.waitForURL(/#\/game\//);
  }

  /** A point such as "c4", once the words that describe it match. */
  point(name, description = "") {
    return this.page.locator(`.point[aria-label^="${name}, ${description}"]`);
  }

  /** Taps a bead, then each point that it lands on. */
  async move(from, ...landings) {
    await this.page.locator(`.point[aria-label^="${from},"][data-use=lift]`).click();
    for (const to of landings) await this.land(to);
  }

  land(to) {
    return this.page
      .locator(`.point[aria-label^="${to},"]:is([data-use=step], [data-use=capture])`)
      .click();
  }

  /** Waits for text, ignoring the invisible marks that isolate names. */
  sees(text, within = "#screen") {
    return eventually(async () => {
      const shown = (await this.page.locator(within).allTextContents())
        .join()
        .replace(/[\u2068\u2069]/g, "");
      assert.ok(text.test?.(shown) ?? shown.includes(text), `"${text}" is not in: ${shown}`);
    });
  }

  /** Waits until the drawn beads stand on the points that `board` gives them. */
  shows(board) {
    return eventually(async () => assert.equal(await this.page.evaluate(drawnBoard), board));
  }
}

function tapOnSight(text) {
  const result = { tapped: false };
  const observer = new MutationObserver(() => {
    const control = [...document.querySelectorAll("button:enabled, a")].findLast(
      (each) =>
        each.textContent.includes(text) && each.checkVisibility({ visibilityProperty: true }),
    );
    if (!control) return;
    observer.disconnect();
    control.click();
    result.tapped = true;
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  return result;
}

function drawnBoard() {
  const cells = Array(45).fill("_");
  const beads = [...document.querySelectorAll(".bead")];
  for (const point of document.querySelectorAll(".point")) {
    const place = `translate(${point.getAttribute("cx")}px, ${point.getAttribute("cy")}px)`;
    const bead = beads.find((each) => each.style.transform === place);
    cells[point.dataset.point] = bead?.dataset.side[0] ?? ".";
  }
  return cells.join("");
}
