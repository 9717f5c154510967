// Times what people wait for, through each interface, and prints the slowest first.
//   node tests/bench/walk/main.mjs FOLDER [--club NAME]... [--part NAME]... [--rows N]
// FOLDER keeps the clubs for the next run. Needs a release build with tests.
import { parseArgs } from "node:util";
import { Club, SIZES } from "./club.mjs";
import { walkCommands } from "./commands.mjs";
import { walkLibraries } from "./libraries.mjs";
import { walkPage } from "./page.mjs";
import { Timings } from "./timings.mjs";
import { walkWire } from "./wire.mjs";

const PARTS = { wire: walkWire, command: walkCommands, libraries: walkLibraries, page: walkPage };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    club: { type: "string", multiple: true, default: ["new", "ten-years"] },
    part: { type: "string", multiple: true, default: Object.keys(PARTS) },
    rows: { type: "string", default: "Infinity" },
  },
});
const areKnown = (names, known) => names.every((name) => Object.hasOwn(known, name));
if (positionals.length !== 1 || !areKnown(values.club, SIZES) || !areKnown(values.part, PARTS)) {
  const choices = (known) => Object.keys(known).join("|");
  console.error(`usage: FOLDER [--club ${choices(SIZES)}] [--part ${choices(PARTS)}] [--rows N]`);
  process.exit(2);
}

const timings = new Timings(values.club);
for (const name of values.club) {
  const club = new Club(positionals[0], name);
  for (const part of values.part) {
    console.error(`Walking through the ${name} club: ${part}`);
    await PARTS[part](club, (row) => timings.note(name, row));
  }
}
timings.print(Number(values.rows));
