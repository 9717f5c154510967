// A real battisid on loopback, with a data folder of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PIN = "0427";
// Under any name but localhost, plain HTTP is no secure context, just as on a phone.
export const HOST = "board.test";

const BIN =
  process.env.BATTISI_BIN ?? fileURLToPath(new URL("../../../build/release/bin", import.meta.url));

export class Daemon {
  port = 0;
  folder = mkdtempSync(join(tmpdir(), "battisi-web-"));
  #process;
  #flags;

  constructor(flags = []) {
    this.#flags = flags;
  }

  get address() {
    return `http://${HOST}:${this.port}/`;
  }

  /** After a kill, it comes back on the same port. */
  async start(...moreFlags) {
    const flags = [
      ...["--listen", "127.0.0.1", "--no-mdns", "--port", this.port, "--pin", PIN],
      ...["--name", "Chai stall", "--data-dir", this.folder, "--allow-host", HOST],
      ...["--tables", "0", "--log-level", "error", ...this.#flags, ...moreFlags],
    ];
    this.#process = spawn(join(BIN, "battisid"), flags, { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface({ input: this.#process.stdout })) {
      const port = /^listening on .*:(\d+)$/.exec(line)?.[1];
      if (port) return void (this.port = Number(port));
    }
    throw new Error("battisid ended before it listened");
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
