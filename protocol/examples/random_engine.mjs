// An engine that needs no package: it answers each line with one of the line's turns.
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { turns } = JSON.parse(line);
  console.log(JSON.stringify(turns[Math.floor(Math.random() * turns.length)]));
}
