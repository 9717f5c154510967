// A real battisid on loopback, with a data folder of its own.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const PIN = "0427";
// Under any name but localhost, plain HTTP is no secure context, just as on a phone.
export const HOST = "board.test";

export const BIN =
  process.env.BATTISI_BIN ?? fileURLToPath(new URL("../../../build/release/bin", import.meta.url));

export class Daemon {
  port = 0;
  /** Null leaves it to the daemon, and to organisers. */
  pin = PIN;
  folder = mkdtempSync(join(tmpdir(), "battisi-web-"));
  #process;
  #flags;

  constructor(flags = []) {
    this.#flags = flags;
  }

  get address() {
    return `http://${HOST}:${this.port}/`;
  }

  get peakMegabytes() {
    return /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.#process.pid}/status`))[1] / 1024;
  }

  /** After a kill, it comes back on the same port. */
  async start(...moreFlags) {
    const flags = [
      ...["--listen", "127.0.0.1", "--no-mdns", "--port", this.port],
      ...(this.pin ? ["--pin", this.pin] : []),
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

  async restart(...moreFlags) {
    await this.kill();
    await this.start(...moreFlags);
  }

  /** Adds games to the archive from a text in any format that it reads. */
  importGames(text) {
    const file = join(this.folder, "import.txt");
    writeFileSync(file, text);
    execFileSync(join(BIN, "battisi"), ["archive", "import", "--data-dir", this.folder, file]);
  }

  /** Runs `battisi admin` as the operator. */
  admin(...words) {
    return this.run("admin", ...words);
  }

  /** Runs `battisi` on its folder. Returns the first object that it prints. */
  async run(...words) {
    const command = [...words, "--data-dir", this.folder, "--json"];
    const { stdout } = await promisify(execFile)(join(BIN, "battisi"), command);
    return JSON.parse(stdout.split("\n")[0] || "{}");
  }

  /** What `battisi event export` writes. */
  async exported(event, format, ...flags) {
    const command = ["event", "export", event, "--format", format, "--data-dir", this.folder];
    return (await promisify(execFile)(join(BIN, "battisi"), [...command, ...flags])).stdout;
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
