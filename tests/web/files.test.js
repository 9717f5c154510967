// What can be checked without a browser: the page's translations, its drawn lines and the
// evenings that it plans.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LINES, placeOf, POINTS } from "../../server/web/board/geometry.js";
import { minutesFor } from "../../server/web/director/plan.js";
import { allTexts, textsOf, WEB } from "./support/texts.js";

const [english, hindi, bengali] = await Promise.all(["en", "hi", "bn"].map(allTexts));
const schema = JSON.parse(readFileSync(new URL("../../protocol/schema.json", import.meta.url)));

/** The list of words in the schema that holds `word`. */
function findEnum(node, word) {
  if (Array.isArray(node) && node.includes(word)) return node;
  const children = node && typeof node === "object" ? Object.values(node) : [];
  return children.map((child) => findEnum(child, word)).find(Boolean);
}

const formsOf = (text) => (typeof text === "string" ? [text] : [text.one, text.other]);

test("every translation has the English keys and placeholders", () => {
  const placeholders = (form) => [...new Set(form.match(/\{\w+\}/g))].sort().join();
  const shape = (texts) =>
    Object.entries(texts).map(([key, text]) => [key, ...new Set(formsOf(text).map(placeholders))]);
  assert.deepEqual(shape(hindi), shape(english));
  assert.deepEqual(shape(bengali), shape(english));
});

test("every error code and cause of the protocol has a text", () => {
  const keys = [
    ...findEnum(schema, "illegal_move").map((code) => `error_${code}`),
    ...findEnum(schema, "second_hello").map((cause) => `cause_${cause}`),
  ];
  assert.deepEqual(
    keys.filter((key) => !english[key]),
    [],
  );
});

/** The source of a module and of all that it imports, by address. `chain` led to it. */
function sourcesOf(url, found = new Map(), chain = []) {
  // Once packed, a module in a circle would see `undefined` for the other's constants.
  assert.ok(!chain.includes(url.href), `These import each other: ${chain.join(", ")}`);
  if (found.has(url.href)) return found;
  const text = readFileSync(url, "utf8");
  found.set(url.href, text);
  for (const [, path] of text.matchAll(/^(?:import|(?:import .*|export .*|\}) from) "(.+)";$/gm))
    sourcesOf(new URL(path, url), found, [...chain, url.href]);
  return found;
}

test("no screen names a text that is not fetched with it", async () => {
  const main = sourcesOf(new URL("main.js", WEB));
  const index = readFileSync(new URL("index.html", WEB), "utf8");
  const fetches = [...[...main.values()].join().matchAll(/load(?:Screens|Part)\(("\w+"[^)]*)\)/g)];
  assert.ok(fetches.length > 0);
  for (const [part, ...topics] of [[], ...fetches.map(([, names]) => JSON.parse(`[${names}]`))]) {
    const path = part ? index.match(`"part-${part}" content="(.+)"`)[1] : "main.js";
    const texts = await textsOf("en", topics);
    const source = [...sourcesOf(new URL(path, WEB)).values()].join();
    const named = [...source.matchAll(/\bt\("(\w+)"/g)].map(([, key]) => key);
    assert.deepEqual(
      named.filter((key) => !texts[key]),
      [],
      path,
    );
  }
});

test("no translation holds English, or the other's script", () => {
  for (const [texts, foreign] of [
    [hindi, /[a-z\p{Script=Bengali}]/iu],
    [bengali, /[a-z0-9\p{Script=Devanagari}]/iu],
  ]) {
    for (const form of Object.values(texts).flatMap(formsOf))
      assert.doesNotMatch(form.replace(/\{\w+\}/g, ""), foreign);
  }
});

test("the drawn lines pass through the points to make the board's 76 connections", () => {
  const connections = LINES.map((ends) => {
    const [a, b] = ends.map((point) => placeOf(point, "blue"));
    const onLine = ({ x, y }) =>
      (x - a.x) * (b.y - a.y) === (y - a.y) * (b.x - a.x) &&
      (x - a.x) * (x - b.x) + (y - a.y) * (y - b.y) <= 0;
    return POINTS.filter((point) => onLine(placeOf(point, "blue"))).length - 1;
  });
  assert.equal(
    connections.reduce((a, b) => a + b),
    76,
  );
});

test("an event's length follows its boards and games", () => {
  const plan = { players: 9, rounds: 4, clock: { base_ms: 300000, increment_ms: 3000 } };
  assert.deepEqual(
    [plan, { ...plan, boards: 2 }, { ...plan, games: 2 }].map(minutesFor),
    [70, 145, 130],
  );
});
