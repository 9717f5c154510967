// What can be checked without a browser: the page's size, its translations and its drawn lines.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { LINES, placeOf, POINTS } from "../../server/web/board/geometry.js";
import bengali from "../../server/web/text/bn.js";
import english from "../../server/web/text/en.js";
import hindi from "../../server/web/text/hi.js";

function servedBytes(path) {
  if (!statSync(path).isDirectory()) return path.endsWith(".d.ts") ? 0 : statSync(path).size;
  return readdirSync(path).reduce((sum, name) => sum + servedBytes(join(path, name)), 0);
}

test("the page is under 150 KB in all", (context) => {
  const bytes = servedBytes(fileURLToPath(new URL("../../server/web", import.meta.url)));
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 150000, `${bytes} bytes`);
});

test("every translation has the English keys and placeholders", () => {
  const shape = (strings) =>
    Object.entries(strings).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()]);
  assert.deepEqual(shape(hindi), shape(english));
  assert.deepEqual(shape(bengali), shape(english));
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
