// The JavaScript client, driven by the same lines as puppet.cpp.
import { createInterface } from "node:readline";
import { PAGING } from "../../protocol/js/facts.js";
import { connect } from "../../protocol/js/node.js";
import { failureOf } from "../../protocol/js/refusal.js";

const FLAGS = ["bot", "says_ready", "unlisted", "unless_taken", "step_down"];
const EVENTS = { connected: "connected", state: "changed", listing: "listing", turn: "your_move" };
const NEWS = [
  "player",
  "challenge",
  "challenge_closed",
  "announcement",
  "notice",
  "event",
  "entry",
];

const tell = (event, fields) => console.log(JSON.stringify({ event, ...fields, ...{ event } }));

async function whole(client, type, fields) {
  const [name, items] = [PAGING[type].items, []];
  for await (const item of client.all(type, fields)) items.push(item);
  return { [name]: name === "text" ? items.join("") : items };
}

async function answer(client, line) {
  const { type, id, ...fields } = JSON.parse(line.replace(/^all /, ""));
  const reply = line.startsWith("all ") ? whole(client, type, fields) : client.ask(type, fields);
  tell("reply", {
    ...(await reply.catch((error) => ({ type: "error", ...failureOf(error) }))),
    re: id,
  });
}

const given = Object.fromEntries(process.argv.slice(2).map((argument) => argument.split("=")));
const client = await connect(given.address, {
  ...given,
  ...Object.fromEntries(FLAGS.filter((flag) => given[flag]).map((flag) => [flag, true])),
  first_retry_ms: Number(given.first_retry),
  longest_retry_ms: Number(given.longest_retry),
}).catch((error) => tell("closed", failureOf(error)));

if (client) {
  for (const [name, event] of Object.entries(EVENTS)) client.on(name, (it) => tell(event, it));
  for (const name of NEWS) client.on(name, (news) => tell("news", news));
  client.on("disconnected", () => tell("disconnected"));
  client.on("closed", (refusal) => tell("closed", refusal?.failure));
  for await (const line of createInterface({ input: process.stdin })) answer(client, line);
  await client.close();
}
