// `battisi` at a terminal, beside a daemon with its usual rate.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { BIN, PIN } from "../../web/support/daemon.js";
import { gamesOf, organiserIn, RARE_POSITION } from "./club.mjs";

/** The shell gives each its variables. */
const COMMANDS = [
  "status $DATA",
  "ratings $DATA",
  "admin players --all $DATA",
  "admin log $DATA",
  "admin cards --all --sheet cards.html $DATA",
  "event list $DATA",
  "event show $SWISS $DATA",
  "event export $KNOCKOUT --format html $DATA >out",
  "event export $SWISS --format text $DATA >games",
  "event create Tonight --format swiss --clock 5+3 --rated $DATA",
  "event enter Tonight $FIELD $DATA",
  "event next Tonight $DATA",
  "event end Tonight $DATA",
  "players $SERVER --all",
  "events $SERVER",
  "events $SERVER $SWISS",
  "review $SERVER $GAME",
  "play $SERVER --new --level easy <turns",
  "archive export --server $SERVER --event $SWISS >out",
  "archive list --limit 20 $DATA",
  "archive list --player Nobody $DATA",
  'archive list --position "$POSITION" $DATA',
  "archive show $GAME $DATA",
  "archive stats $DATA",
  "archive openings $DATA",
  "archive export $DATA >out",
  "archive import games --data-dir elsewhere",
  "archive backup copy $DATA",
  "archive check $DATA",
  "archive delete --yes --player p1 $DATA",
];

/** `script` lends it a terminal, at which commands show their progress. */
async function run(command, folder, variables) {
  const line = `/usr/bin/time -o used -f %M "$BATTISI" ${command}`;
  const env = { ...process.env, ...variables, SHELL: "/bin/sh" };
  const moments = [performance.now()];
  const child = spawn("script", ["-qec", line, "/dev/null"], { cwd: folder, env });
  let said = "";
  child.stdout.on("data", (text) => {
    moments.push(performance.now());
    said = (said + text).slice(-1000);
  });
  const [status] = await once(child, "close");
  moments.push(performance.now());
  if (status !== 0) throw new Error(`battisi ${command}: ${said}`);
  return {
    ms: moments.at(-1) - moments[0],
    silentMs: moments.reduce((most, each, i) => Math.max(most, i && each - moments[i - 1]), 0),
    megabytes: Number(readFileSync(join(folder, "used"))) / 1024,
  };
}

export function walkCommands(club, note) {
  return club.visit(async (room) => {
    await room.daemon.start();
    const { folder, port } = room.daemon;
    writeFileSync(join(folder, "turns"), "a4-a5\nresign\n");
    const variables = {
      BATTISI: resolve(BIN, "battisi"),
      XDG_STATE_HOME: folder,
      DATA: "--data-dir .",
      SERVER: `127.0.0.1:${port} --pin ${PIN}`,
      SWISS: club.swiss,
      KNOCKOUT: club.knockout,
      FIELD: club.field.join(" "),
      GAME: (await gamesOf(await organiserIn(room), club.swiss))[0],
      POSITION: RARE_POSITION,
    };
    for (const command of COMMANDS) {
      const what = command.replace(/ \$DATA| [<>]\w+|[$"]/g, "");
      note({ through: "command", what, ...(await run(command, folder, variables)) });
    }
  });
}
