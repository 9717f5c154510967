// A test's world: a daemon, and the phones and TCP clients that come to it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { chromium } from "playwright-core";
import { Daemon } from "./daemon.js";
import { PATIENCE_MS } from "./patience.js";
import { Phone } from "./phone.js";
import { checkAgainstRelease } from "./released_schema.js";
import { inSources } from "./stack.js";
import { TcpClient } from "./tcp_client.js";
import { Wifi } from "./wifi.js";

const TESTS_AT_ONCE = 4;

export const START = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_";

/** A position with Red to move, from point numbers. */
export function position({ red, blue }) {
  const cell = (start, point) =>
    start === "_" ? "_" : red.includes(point) ? "r" : blue.includes(point) ? "b" : ".";
  return `${[...START].map(cell).join("")} r 0`;
}

/** The shell is Chromium without its own windows, which would cost as much again as the pages. */
let programs = ["chromium-headless-shell", "chromium"];

/** For all the tests of a file. */
export const useFullChromium = () => (programs = ["chromium"]);

export function launchBrowser() {
  const onPath = programs.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH, and CHROMIUM does not name it");
  return chromium.launch({
    executablePath,
    args: [
      "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND",
      ...["--no-proxy-server", "--disable-background-networking", "--disable-component-update"],
      ...["--disable-sync", "--disable-quic", "--disable-gpu"],
    ],
  });
}

export class Room {
  /** Uncaught exceptions and breaches of the content security policy, from every page. */
  faults = [];
  #guests = [];
  #browser;
  #heard;

  /** `heard` gathers every message that reaches a page or a TCP client. */
  constructor(browser, flags, heard = new Set()) {
    this.#browser = browser;
    this.#heard = heard;
    this.daemon = new Daemon(flags);
  }

  /** A browser that has not opened the page yet. `options` are Playwright's, and `textSize`. */
  async stranger({ textSize, ...options } = {}) {
    const context = await this.#browser.newContext({
      viewport: { width: 360, height: 640 },
      locale: "en-IN",
      reducedMotion: "reduce",
      ...options,
    });
    this.#guests.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (fault) => this.faults.push(fault.error().stack || `${fault.error()}`));
    context.on("console", (line) => {
      if (/Content Security Policy/i.test(line.text())) this.faults.push(line.text());
    });
    context.on("page", (page) =>
      page.on("websocket", (socket) =>
        socket.on("framereceived", ({ payload }) => this.#heard.add(payload)),
      ),
    );
    const page = await context.newPage();
    if (textSize) {
      const settings = await context.newCDPSession(page);
      await settings.send("Page.setFontSizes", { fontSizes: { standard: textSize } });
    }
    return new Phone(page);
  }

  /** A browser in the lobby. */
  async phone(name, { address = this.daemon.address, ...options } = {}) {
    const phone = await this.stranger(options);
    await phone.arrive(address, name);
    return phone;
  }

  /** With a `token`, a player who comes back. */
  async tcp(name, token, more) {
    const client = new TcpClient(this.daemon.port, this.#heard);
    this.#guests.push(client);
    await client.hello(name, token, more);
    return client;
  }

  /** Many players who come at once. What they hear is not kept. */
  crowd(count) {
    const arrive = async (_, i) => {
      const client = new TcpClient(this.daemon.port, { add() {} });
      this.#guests.push(client);
      await client.hello(`Guest ${i}`);
      return client;
    };
    return Promise.all(Array.from({ length: count }, arrive));
  }

  /** A TCP client with the organiser's role. */
  async organiser(name = "Teacher") {
    const client = await this.tcp(name);
    await this.daemon.admin("grant", client.id);
    return client;
  }

  /** A browser in the lobby, and the Wi-Fi that it is on. */
  async phoneOnWifi(name, options = {}) {
    const wifi = await this.wifi();
    return [await this.phone(name, { address: wifi.address, ...options }), wifi];
  }

  /** The options for a browser that has this player's token. */
  storageOf({ token }) {
    const localStorage = [{ name: "battisi.token", value: JSON.stringify(token) }];
    const origins = [{ origin: new URL(this.daemon.address).origin, localStorage }];
    return { storageState: { cookies: [], origins } };
  }

  /** A browser that is the same player as `client`, which made games that the page cannot. */
  async phoneOf(client, route = "", options = {}) {
    const phone = await this.stranger({ ...this.storageOf(client), ...options });
    await phone.page.goto(`${this.daemon.address}#/${route}`);
    return phone;
  }

  async wifi() {
    const wifi = new Wifi();
    await wifi.start(this.daemon.port);
    this.#guests.push(wifi);
    return wifi;
  }

  /** Seats `phone` as Red against a TCP client, Tariq. */
  async againstTcp(phone, options = {}) {
    const tariq = await this.tcp("Tariq");
    const { game } = await tariq.ask("create", { side: "blue", ...options });
    await phone.press(/Tariq.*Join/);
    await phone.sees("Your turn");
    return { tariq, game };
  }

  async close() {
    for (const guest of this.#guests) await guest.close();
    this.faults = await Promise.all(this.faults.map((each) => inSources(each, this.daemon.port)));
    await this.daemon.remove();
  }
}

/** The tests of this file's suites. */
const tests = [];

/** `define` gets `test(name, body, daemonFlags)`; each body gets a new Room. */
export function suite(title, define) {
  if (!tests.length) queueMicrotask(runTests);
  define((name, body, flags) => tests.push({ name: `${title}: ${name}`, body, flags }));
}

/** They share a browser and overlap, since most of a test is spent waiting for controls to settle. */
function runTests() {
  const heard = new Set();
  describe("in Chromium", { concurrency: TESTS_AT_ONCE }, () => {
    let browser;
    before(async () => (browser = await launchBrowser()));
    after(() => browser?.close());
    const run = async (body, flags) => {
      const room = new Room(browser, flags, heard);
      try {
        await room.daemon.start();
        await body(room);
      } finally {
        await room.close();
        assert.deepEqual(room.faults, []);
      }
    };
    for (const { name, body, flags } of tests) it(name, () => run(body, flags));
  });
  it("the released schema accepts all that the daemons sent", () => checkAgainstRelease(heard));
}
