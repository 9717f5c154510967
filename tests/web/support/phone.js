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

  button(name) {
    return this.page.getByRole("button", { name }).or(this.page.getByRole("link", { name })).last();
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** Starts a game from the lobby. `options` are the sheet's fields, by their labels. */
  async start(kind, options = {}) {
    await this.press(kind);
    if (Object.keys(options).length) await this.page.getByText("Rules and clock").click();
    for (const [label, value] of Object.entries(options)) {
      const control = this.page.getByLabel(label);
      if (value === true) await control.check();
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
