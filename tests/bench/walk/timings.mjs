// What was timed in each club, as a table.

/** The longest that a person should wait with no sign of progress. */
const LIMIT_MS = { wire: 100, other: 1000 };

/**
 * @typedef {object} Row
 * @property {string} through The interface.
 * @property {string} what
 * @property {number} ms
 * @property {number} [silentMs] The longest wait with no sign of progress, if it shows any.
 * @property {number} [megabytes] At the peak.
 */

/** @type {(work: () => Promise<object>) => Promise<[ms: number, result: object]>} */
export async function timed(work) {
  const began = performance.now();
  const result = await work();
  return [performance.now() - began, result];
}

/** @param {Row} row */
const shareOfLimit = ({ through, ms, silentMs = ms }) =>
  silentMs / (LIMIT_MS[through] ?? LIMIT_MS.other);

/** @param {Row} row */
function cellOf(row) {
  const { ms, silentMs = ms, megabytes } = row;
  const parts = [
    shareOfLimit(row) > 1 && "!",
    `${ms.toFixed(ms < 10 ? 1 : 0)} ms`,
    silentMs < ms / 2 && `(${silentMs.toFixed(0)})`,
    megabytes && `${megabytes.toFixed(0)} MB`,
  ];
  return parts.filter(Boolean).join(" ");
}

export class Timings {
  /** @type {Map<string, Record<string, Row>>} */
  #lines = new Map();
  #clubs;

  /** @param {string[]} clubs */
  constructor(clubs) {
    this.#clubs = clubs;
  }

  /** @type {(club: string, row: Row) => void} Of several alike, the slowest is kept. */
  note(club, row) {
    const label = `${row.through.padEnd(12)}${row.what}`;
    const line = this.#lines.get(label) ?? {};
    if (!line[club] || row.ms > line[club].ms) this.#lines.set(label, { ...line, [club]: row });
  }

  /** @param {number} most */
  print(most) {
    const worst = ([, line]) => Math.max(...Object.values(line).map(shareOfLimit));
    const lines = [...this.#lines].sort((a, b) => worst(b) - worst(a));
    const print = (cells, label) =>
      console.log(`${cells.map((cell) => cell.padStart(26)).join("")}  ${label}`);
    print(this.#clubs, "");
    for (const [label, line] of lines.slice(0, most))
      print(
        this.#clubs.map((club) => cellOf(line[club])),
        label,
      );
    console.log(
      `${lines.filter((each) => worst(each) > 1).length} of ${lines.length} are marked ! for over`,
      `${LIMIT_MS.wire} ms on the wire, or ${LIMIT_MS.other} ms elsewhere, with no sign of progress.`,
      "\nIn brackets is the longest wait for such a sign, and the order is by its share of the limit.",
    );
  }
}
