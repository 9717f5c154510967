// The clubs that are walked through. Each is made once, and every walk has a copy of its own.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BIN } from "../../web/support/daemon.js";
import { Room } from "../../web/support/room.js";

export const SIZES = {
  new: { players: 30, events: 2, games: 200 },
  "ten-years": { players: 2000, events: 500, games: 200000 },
  tenfold: { players: 20000, events: 5000, games: 2000000 },
};

const MOST_ENTRANTS = 256;
const DATABASE = "battisi.db";

/** Red to move, late in a game. No game has it, so each is searched to its end. */
export const RARE_POSITION = "_r..__r.._........................._.b.__..b_ r 0";

/** As make_club leaves it. */
export class Club {
  /** Who has played the most, and is in every event. */
  keenest = { id: "p1", name: "Player 1", token: "t1" };
  #database;

  /** @type {(folder: string, name: keyof SIZES) => void} */
  constructor(folder, name) {
    const { players, events, games } = SIZES[name];
    const [kept, draft] = [join(folder, name), join(folder, `${name}.draft`)];
    if (!existsSync(kept)) {
      console.error(`Making the ${name} club`);
      rmSync(draft, { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
      execFileSync(join(BIN, "make_club"), [draft, players, events, games]);
      renameSync(draft, kept);
    }
    this.#database = join(kept, DATABASE);
    [this.knockout, this.swiss] = [`e${events - 1}`, `e${events}`];
    /** The entrants of a new event, as many as may be. */
    this.field = Array.from({ length: Math.min(players, MOST_ENTRANTS) }, (_, i) => `p${i + 1}`);
  }

  /**
   * Gives `walk` a room on a copy of the club, whose daemon it has to start.
   * @type {(walk: (room: Room) => Promise<void>, browser?: object) => Promise<void>}
   */
  async visit(walk, browser) {
    const room = new Room(browser, ["--backups", "0"], { add() {} });
    const copy = join(room.daemon.folder, DATABASE);
    try {
      copyFileSync(this.#database, copy);
      execFileSync("sync", [copy]); // Or the daemon's first checkpoint would wait for it all.
      await walk(room);
    } finally {
      await room.close();
    }
    if (room.faults.length) throw new Error(room.faults.join("\n"));
  }
}

/** A client of p2, who is made an organiser. */
export async function organiserIn(room) {
  await room.daemon.admin("grant", "p2");
  return room.tcp(undefined, "t2");
}

/** The ids of the first and the last game of a finished event. */
export async function gamesOf(client, event) {
  const { round } = await client.ask("event", { event });
  const gameIn = async (round) =>
    (await client.ask("pairings", { event, round })).pairings.find(({ game }) => game).game;
  return [await gameIn(1), await gameIn(round)];
}
