// A room's daemon as a box, with a stand-in for root. tests/slow/box has the real one.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { BIN } from "./daemon.js";

export const SECRET = "mango season";
export const WIFI = { name: 'চা "stall"; $1', password: "sholo:guti\\ <b>" };

export class Box {
  /** The lines with which root answers. */
  facts = [];
  /** Those that it was sent, but for `look`. */
  orders = [];

  constructor(daemon) {
    this.daemon = daemon;
    this.shared = join(daemon.folder, "box");
  }

  async start() {
    const file = join(this.daemon.folder, "battisi.txt");
    const lines = [`name = ${WIFI.name}`, `hotspot_password = ${WIFI.password}`];
    writeFileSync(file, [...lines, "country = India", `secret = ${SECRET}`].join("\r\n"));
    mkdirSync(this.shared);
    execFileSync(join(BIN, "battisi"), ["box", "settings", file, this.shared]);
    const root = createServer((link) => this.#serve(link.on("error", () => {})));
    await once(root.listen(join(this.shared, "act")).unref(), "listening");
    await this.restart();
    return this;
  }

  restart() {
    return this.daemon.restart("--box", this.shared);
  }

  /** As root does once the server has answered. */
  async restoreFrom(backup) {
    await this.daemon.kill();
    await this.daemon.run("archive", "restore", "--yes", backup);
    rmSync(join(this.shared, "secret_spent"));
    await this.restart();
  }

  async #serve(link) {
    const order = String(await once(link, "data")).trim();
    if (order !== "look 0") this.orders.push(order);
    if (order === "spend_secret 0") writeFileSync(join(this.shared, "secret_spent"), "");
    if (order.startsWith("use_stick")) writeFileSync(join(this.shared, "has_stick"), "");
    link.end([...this.facts, "done\n"].join("\n"));
  }
}
