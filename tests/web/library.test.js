// What only the JavaScript library does. tests/system/test_libraries.py has what it shares.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { readAddress } from "../../protocol/js/address.js";
import { afterHop, connect, hopsOf } from "../../protocol/js/node.js";
import { PIN } from "./support/daemon.js";
import { position, START, suite } from "./support/room.js";

const join = (room, options) =>
  connect(`127.0.0.1:${room.daemon.port}`, { name: "Mou", pin: PIN, ...options });

/** The next thing that a listener hears. */
const next = (client, name) => new Promise((hear) => client.on(name, hear));

/** Closes the clients that the body makes, or they would keep the test running. */
const withClients = (body) => async (room) => {
  const clients = [];
  const make = async (options) => clients[clients.push(await join(room, options)) - 1];
  await body(make, room).finally(() => Promise.all(clients.map((client) => client.close())));
};

async function itemsOf(iterator) {
  const items = [];
  for await (const item of iterator) items.push(item);
  return items;
}

suite("the library", (test) => {
  const inNode = (name, body, flags) => test(name, withClients(body), flags);

  test(
    "in a browser it plays a game, and reads it back and in bulk",
    async (room) => {
      const { page } = await room.stranger();
      await page.goto(room.daemon.address);
      const seen = await page.evaluate(async (address) => {
        const { connect } = await import("/protocol/js/browser.js");
        const client = await connect(address, { name: "Mou" });
        client.on("turn", (state) => client.move(state, state.legal[0]));
        const ending = new Promise((end) => client.on("end", end));
        await client.ask("create", { level: "greedy", pace_ms: 0, seed: 1 });
        const [{ game, board }, turns, texts] = [await ending, [], []];
        for await (const turn of client.all("history", { game })) turns.push(turn);
        for await (const text of client.all("export", { format: "jsonl" })) texts.push(text);
        await client.close();
        return { game, board, turns, exported: JSON.parse(texts.join("")).game };
      }, `${room.daemon.address}#k=${PIN}`);
      assert.equal(seen.turns.flatMap(hopsOf).reduce(afterHop, START), seen.board);
      assert.equal(seen.exported, seen.game);
    },
    ["--rate", "0"],
  );

  inNode("a player who returns finds their games, challenge and turn", async (make) => {
    const [mou, asif] = [await make(), await make({ name: "Asif" })];
    const { game } = await mou.ask("create", { opponent: "self" });
    await mou.close();
    await asif.ask("challenge", { player: "Mou" });
    const again = await make({ token: mou.token });
    assert.deepEqual([...again.games.keys()], [game]);
    assert.equal((await next(again, "challenge")).from.name, "Asif");
    assert.equal((await next(again, "turn")).game, game);
  });

  inNode("move ends a chain, minds no game that moved on, and fails if illegal", async (make) => {
    const client = await make();
    const chain = position({ red: [20], blue: [21, 23, 43] });
    const first = await client.ask("create", { opponent: "self", position: chain });
    await assert.rejects(client.move(first, [20, 30]), { code: "illegal_move" });
    await client.move(first, [20, 22, 21]);
    await client.move(first, [20, 15]);
    await client.move(client.games.get(first.game), null);
    const { last, turn } = client.games.get(first.game);
    assert.deepEqual([last.path, turn], [[20, 22], "blue"]);
  });

  inNode("a request that cannot be sent or read fails alone", async (make) => {
    const client = await make();
    client.on("disconnected", assert.fail);
    const refused = (fields, why) => assert.rejects(client.ask("players", fields), why);
    await refused({ name: "ম".repeat(1400) }, { code: "line_too_long" });
    await refused({ name: "\ud800" }, { code: "bad_json" });
    await refused({ cursor: 1n }, TypeError);
    await refused({ online: "yes" }, { name: "Refusal", code: "bad_request", cause: "bad_field" });
    await assert.rejects(client.ask("bye"), /by itself/);
    await assert.rejects(itemsOf(client.all("sync")), /no pages/);
    await assert.rejects(itemsOf(client.all("export", { games: ["ZZZZZZ"] })), /ZZZZZZ/);
    assert.equal((await client.ask("players", { id: 7, type: "bye" })).players.length, 1);
    await assert.rejects(make({ name: "x".repeat(5000) }), { code: "line_too_long" });
  });

  inNode("in an outage 256 requests wait, until the client is closed", async (make, room) => {
    const client = await make();
    await Promise.all([next(client, "disconnected"), room.daemon.kill()]);
    const codes = Array.from({ length: 257 }, () => client.ask("ping").catch(({ code }) => code));
    await client.close();
    assert.deepEqual(await Promise.all(codes), [...Array(256).fill("offline"), "rate_limited"]);
    await assert.rejects(client.ask("ping"), { code: "offline" });
  });

  inNode("a server that has lost everything has the games gone", async (make, room) => {
    const client = await make();
    const { game } = await client.ask("create");
    const gone = next(client, "gone");
    await room.daemon.restart("--data-dir", `${room.daemon.folder}/new`);
    assert.equal(await gone, game);
    assert.deepEqual([client.welcome.player.name, client.games.size], ["Mou", 0]);
  });

  test("a program that is sent out, and does not listen for that, fails", (room) => {
    const program = `
      import { connect } from "${new URL("../../protocol/js/node.js", import.meta.url)}";
      const address = "127.0.0.1:${room.daemon.port}";
      const { token } = await connect(address, { name: "Mou", pin: "${PIN}" });
      await (await connect(address, { token })).close();`;
    const flags = ["--input-type=module", "--eval", program];
    const { status, stderr } = spawnSync(process.execPath, flags, { timeout: 30000 });
    assert.equal(status, 1);
    assert.match(`${stderr}`, /code: 'replaced'/);
  });
});

test("what is no server is told apart", async () => {
  const answers = { "SSH-2.0\n": /not a Battisi server/, ["x".repeat(9000)]: /over 4096 bytes/ };
  for (const [answer, message] of Object.entries(answers)) {
    const server = createServer((peer) =>
      peer
        .on("error", () => {})
        .resume()
        .write(answer),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    const address = `127.0.0.1:${server.address().port}`;
    await assert
      .rejects(connect(address, {}), { code: "offline", message })
      .finally(() => server.close());
    await assert.rejects(connect(address, {}), { message: /connect to 127.0.0.1:\d+: ECONNREF/ });
  }
});

test("an address is a host and port, or a browser's", () => {
  for (const [text, ...wanted] of [
    [" chai.local ", "chai.local", 16032, "ws://chai.local:16032/ws", undefined],
    ["chai.local:80", "chai.local", 80, "ws://chai.local/ws", undefined],
    ["::1", "::1", 16032, "ws://[::1]:16032/ws", undefined],
    ["[::1]:7", "::1", 7, "ws://[::1]:7/ws", undefined],
    ["http://10.0.0.1:16032/#k=0427", "10.0.0.1", 16032, "ws://10.0.0.1:16032/ws", "0427"],
    ["https://club.test/wall", "club.test", 443, "wss://club.test/ws", undefined],
  ]) {
    const { host, port, webSocket, pin } = readAddress(text);
    assert.deepEqual([host, port, webSocket, pin], wanted);
  }
  for (const text of ["", "a b", "a:0", "a:65536", "a:b", "a:", "a/b", "a@b", "ftp://a", undefined])
    assert.throws(() => readAddress(text), /neither HOST/, text);
});
