// node bot.mjs HOST PORT PIN [LEVEL]: plays one game, against anyone or the Guru at LEVEL.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";

/** @type {(message: string) => never} */
const fail = (message) => (console.error(message), process.exit(1));
const [host, port, pin, level] = process.argv.slice(2);
if (!host || !port || !pin) fail("usage: node bot.mjs HOST PORT PIN [LEVEL]");
const link = connect(Number(port), host).on("error", (error) => fail(error.message));
const lines = createInterface({ input: link })[Symbol.asyncIterator]();
const [name, tokenFile] = ["Node bot", "node-bot.token"];

/** @type {(type: string, fields?: object) => void} */
const send = (type, fields) => void link.write(JSON.stringify({ v: 1, type, ...fields }) + "\n");

/** @type {(wanted: string) => Promise<any>} */
const receive = async (wanted) => {
  for (let line; !(line = await lines.next()).done; ) {
    const message = JSON.parse(line.value);
    if (message.type === wanted) return message;
    if (message.type === "ping") send("pong");
    else if (message.code === "bad_token") send("hello", { name, pin }); // We were forgotten.
    else if (message.code && !["stale_seq", "not_playing"].includes(message.code)) fail(message.message);
  }
  return fail("the server closed the connection");
};

const token = existsSync(tokenFile) ? readFileSync(tokenFile, "utf8").trim() : null;
send("hello", { name, pin, token });
const welcome = await receive("welcome");
writeFileSync(tokenFile, welcome.token, { mode: 0o600 });
const states = [];
while (states.length < welcome.games.length) states.push(await receive("state"));
let state = states.find((each) => !each.result);
if (!state) send(level ? "create" : "join", level ? { level, pace_ms: 0 } : {});
state ??= await receive("state");
for (let movedAt = null; !state.result; state = await receive("state")) {
  if (!state.legal.length || state.turn !== state.you || state.seq === movedAt) continue;
  const jumps = state.legal.filter((/** @type {number[]} */ hop) => hop.length === 3);
  const hops = jumps.length ? jumps : state.legal;
  const [from, to] = hops[Math.floor(Math.random() * hops.length)];
  send("move", { game: state.game, seq: (movedAt = state.seq), from, to });
}
console.log(state.game, state.result.winner ?? "nobody", "wins:", state.result.reason);
link.destroy();
