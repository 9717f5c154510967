// The three client libraries, through the tests' puppets. The server's rate is lifted, since
// otherwise a long list would time only that.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { BIN } from "../../web/support/daemon.js";
import { gamesOf, organiserIn } from "./club.mjs";
import { timed } from "./timings.mjs";

const puppet = (name) => fileURLToPath(new URL(`../../client/${name}`, import.meta.url));
const PUPPETS = {
  "C++": [join(BIN, "client_puppet")],
  Python: ["python3", puppet("puppet.py")],
  JavaScript: [process.execPath, puppet("puppet.mjs")],
};

class Puppet {
  #lines;
  #process;

  constructor([program, ...words], port, token) {
    const options = [`address=127.0.0.1:${port}`, `token=${token}`];
    const retries = ["first_retry=250", "longest_retry=3000"];
    this.#process = spawn(program, [...words, ...options, ...retries], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#lines = createInterface({ input: this.#process.stdout })[Symbol.asyncIterator]();
  }

  async until(event) {
    for (;;) {
      const { value, done } = await this.#lines.next();
      if (done) throw new Error(`the puppet ended before its ${event}`);
      const told = JSON.parse(value);
      if (told.type === "error") throw new Error(value);
      if (told.event === event || value.startsWith(`{"event":"${event}"`)) return told;
    }
  }

  /** `way` is "all " for every page. */
  ask(type, fields, way = "") {
    this.#process.stdin.write(`${way}${JSON.stringify({ type, id: 1, ...fields })}\n`);
    return this.until("reply");
  }

  async close() {
    if (this.#process.kill()) await once(this.#process, "exit");
  }
}

async function walkLibrary(club, client, game, time) {
  await time("start and connect", () => client.until("connected"));
  const state = await time("create", () => client.ask("create", { level: "easy", pace_ms: 0 }));
  await time("move", () => client.ask("move", { game: state.game, seq: 0, from: 19, to: 24 }));
  await client.ask("resign", { game: state.game });
  const lists = {
    players: {},
    ratings: {},
    rating_history: {},
    events: {},
    standings: { event: club.swiss },
    pairings: { event: club.swiss },
    history: { game },
    event_export: { event: club.swiss, format: "text" },
  };
  for (const [type, fields] of Object.entries(lists))
    await time(`all of ${type}`, () => client.ask(type, fields, "all "));
}

export function walkLibraries(club, note) {
  return club.visit(async (room) => {
    await room.daemon.start("--rate", "0");
    const [game] = await gamesOf(await organiserIn(room), club.swiss);
    for (const [through, command] of Object.entries(PUPPETS)) {
      const client = new Puppet(command, room.daemon.port, club.keenest.token);
      try {
        await walkLibrary(club, client, game, async (what, work) => {
          const [ms, result] = await timed(work);
          note({ through, what, ms });
          return result;
        });
      } finally {
        await client.close();
      }
    }
  });
}
