// The review of a finished game, and trying a position from it against the Guru.
import assert from "node:assert/strict";
import { eventually } from "./support/patience.js";
import { refusal, relay } from "./support/relay.js";
import { position, START, suite } from "./support/room.js";

const UNLIMITED = ["--rate", "0"];
const SHUFFLE = [
  [15, 20],
  [29, 24],
  [20, 15],
  [24, 29],
];

/** A game that `client` plays on both sides, and then resigns. Returns its id and its boards. */
async function played(client, paths, options = {}) {
  const { game, board } = await client.ask("create", { opponent: "self", ...options });
  const boards = [board];
  for (const path of paths) boards.push((await client.turn(game, ...path)).board);
  await client.ask("resign", { game });
  return { game, boards };
}

const shuffled = (client, turns) =>
  played(
    client,
    Array.from({ length: turns }, (_, i) => SHUFFLE[i % 4]),
    { rules: { draw_turns: 200 } },
  );

// A set position, with rules that are not the server's.
const ODD_GAME = {
  position: position({ red: [12, 2, 1, 3, 10, 14], blue: [17, 23, 41, 42, 43, 30] }),
  rules: { forced_chain: true, draw_turns: 30 },
};

const asks = (requests) => requests.filter(({ type }) => type === "review");

async function relayed(room, intercept) {
  const phone = await room.stranger();
  const requests = await relay(phone.page, intercept);
  await phone.arrive(room.daemon.address, "Mina");
  return [phone, requests];
}

suite("a review", (test) => {
  test("opens from a game's end, and shows a mistake in words, on the graph and on the board", async (room) => {
    const riya = await room.phone("Riya");
    const { tariq, game } = await room.againstTcp(riya, { rules: { capture_target: 1 } });
    await riya.move("a4", "a5");
    await riya.sees("Tariq to move");
    const { board } = await tariq.turn(game, 29, 24);
    await riya.move("c4", "c5");
    await riya.sees("Tariq to move");
    await tariq.turn(game, 27, 17);
    await riya.press("Review");
    await riya.sees(/\d mistakes? found/, "header");
    await riya.sees(/Turn 3 of 4.*Decided the game/, ".message");
    await riya.sees(/Turn 3 decidedYour worst3/, ".key-turns");
    await riya.press("Show why");
    await riya.sees(/Best play after c4-c5[a-e]6x[a-e]4 · beads 15–16/, ".message");
    await eventually(async () => assert.equal(await riya.page.locator(".bead").count(), 31));
    const { turns } = await tariq.ask("review", { game });
    assert.equal(turns[2].mistake, "lost_game");
    const marks = riya.page.locator(".graph circle");
    assert.equal(await marks.count(), turns.filter(({ mistake }) => mistake).length);

    await riya.press("Mistakes", /Turn 3/);
    await riya.sees(/Riya: c4-c5 lost the gameTurn 3 of 4 · Better was [a-e]\d[-x]/, ".message");
    await riya.shows(board);
    assert.equal(await riya.page.locator(".arrow.hint, .arrow.mistaken").count(), 2);
    await riya.press("Next turn");
    await riya.sees("Tariq: c6xc4Turn 4 of 4 · Blue can force a win", ".message");
    await riya.press("Next turn");
    await riya.sees("Try from here", "button:disabled");

    // Blue's half is the lower one for Red, and a tap near a mark is enough.
    const [mark, graph] = [
      await marks.last().boundingBox(),
      await riya.page.locator(".graph").boundingBox(),
    ];
    assert.ok(mark.y > graph.y + graph.height / 2);
    await riya.page.mouse.click(mark.x - 4, graph.y + 10);
    await riya.sees("Turn 3 of 4", ".message");
    const slider = riya.page.getByRole("slider");
    assert.equal(await slider.getAttribute("aria-valuetext"), "Turn 3 of 4 · Blue can force a win");
    await slider.press("Home");
    await riya.shows(START);
    await riya.page.keyboard.press("ArrowRight");
    await riya.press("Back");
    await riya.sees("Tariq wins");
    await riya.page.goBack();
    await riya.sees("Tariq: e6-e5", ".message");
  });

  test("a position is tried against the Guru, and leads back even after a reload", async (room) => {
    const tariq = await room.tcp("Tariq");
    const paths = [
      [2, 7],
      [17, 16],
    ];
    const { game, boards } = await played(tariq, paths, ODD_GAME);
    const mina = await room.phone("Mina");
    await mina.visit(`replay/${game}/2`);
    await mina.press("Review");
    await mina.sees("Blue: c4-b4", ".message");
    const tryIt = async () => {
      await mina.press("Try from here");
      await mina.page.getByLabel("Steady").check();
      await mina.press("Start");
      await mina.sees(/Guru \(Steady\).*Your turn/);
      return tariq.ask("sync", { game: mina.page.url().match(/game\/(\w+)/)[1] });
    };
    const first = await tryIt();
    assert.deepEqual(
      [first.board, first.turn, first.quiet, first.players.blue.name, first.rules],
      [boards[1], "blue", 1, "Mina", (await tariq.ask("sync", { game })).rules],
    );
    await mina.press("Back");
    await mina.sees("Turn 2 of 2");
    await eventually(async () => assert.ok((await tariq.ask("sync", { game: first.game })).result));

    const second = await tryIt();
    await mina.page.reload();
    await mina.sees("Your turn");
    await mina.press("Back");
    await eventually(async () =>
      assert.ok((await tariq.ask("sync", { game: second.game })).result),
    );

    await tryIt();
    await mina.page.reload();
    await mina.press("More", "Abort the game", "Abort the game", "Back to the review");
    await mina.sees("Turn 2 of 2");
    assert.equal((await tariq.ask("list")).games.length, 1);
  });

  test("a player tries their own side, turns the board, and is told the true beads", async (room) => {
    const riya = await room.phone("Riya");
    const start = position({ red: [1, 2, 3, 6, 7, 8, 12, 13, 14], blue: [41, 42] });
    const { tariq, game } = await room.againstTcp(riya, { position: start });
    await riya.move("e3", "e4");
    await riya.sees("Tariq to move");
    await tariq.turn(game, 41, 36);
    await tariq.ask("resign", { game });
    await riya.visit(`review/${game}/2`);
    await riya.sees(/mistakes? found/, "header");
    const told = () => riya.page.getByRole("slider").getAttribute("aria-valuetext");
    assert.equal(await told(), "Turn 2 of 2 · Red is winning, beads 9–2");
    const heightOfC1 = async () => Number(await riya.point("c1").getAttribute("cy"));
    assert.ok((await heightOfC1()) > 0);
    await riya.press("Turn the board round");
    await eventually(async () => assert.ok((await heightOfC1()) < 0));

    await riya.press("Try from here", "Start");
    await riya.sees("Your turn");
    const trial = await tariq.ask("sync", { game: riya.page.url().match(/game\/(\w+)/)[1] });
    assert.equal(trial.players.red.name, "Riya");
    await riya.visit("");
    await eventually(async () => assert.ok((await tariq.ask("sync", { game: trial.game })).result));
  });

  test(
    "fills in without moving anything, through a busy server and a restart",
    async (room) => {
      const { game } = await shuffled(await room.tcp("Tariq"), 36);
      let held = "server_reviews";
      const [mina] = await relayed(room, ({ type, from }) => {
        const waits = type === "review" && held && (from > 0 || held === "server_reviews");
        return waits && refusal("not_allowed", held);
      });
      await mina.visit(`review/${game}/36`);
      await mina.sees("The Guru is busy with other reviews.", ".graph");
      await mina.sees("Reviewing: 0 of 36");
      const before = await mina.places();
      held = "player_reviews";
      await mina.sees("You have other reviews under way.", ".graph");
      await mina.sees(/Reviewing: [1-9]\d? of 36/);
      await room.daemon.restart();
      held = "";
      await mina.sees(/mistakes? found/, "header");
      await mina.sees(/^$/, ".graph");
      await mina.sees("Turn 36 of 36 · ", ".message");
      assert.deepEqual(await mina.places(), before);
    },
    UNLIMITED,
  );

  test("stops asking once it is left", async (room) => {
    const tariq = await room.tcp("Tariq");
    const [left, next] = [await shuffled(tariq, 1), await shuffled(tariq, 1)];
    const nothingYet = ({ type, game }) =>
      type === "review" && { type, game, done: false, from: 0, turns: [], next: 0 };
    const [mina, requests] = await relayed(room, nothingYet);
    await mina.visit(`review/${left.game}`);
    await eventually(() => assert.ok(asks(requests).length > 0));
    await mina.visit(`review/${next.game}`);
    const games = () => asks(requests).map(({ game }) => game);
    await eventually(() => assert.deepEqual(games().slice(-3), Array(3).fill(next.game)));
  });

  test("says why there is none, and copes with a game of no turns", async (room) => {
    const [tariq, teacher] = [await room.tcp("Tariq"), await room.organiser()];
    const { game } = await teacher.ask("admin_pair", { red: tariq.id, blue: teacher.id });
    const strict = { strict: true, clock: { base_ms: 600000 } };
    const mina = await room.phone("Mina");
    await mina.visit(`review/${game}`);
    await mina.sees("A game can be reviewed once it is over.");
    await teacher.ask("admin_result", { game, result: "red" });
    await mina.press("Try again");
    await mina.sees(/No mistakes found.*Tariq wins/);

    const player = (await tariq.ask("players")).players[0].id;
    const paired = await teacher.ask("admin_pair", { red: player, blue: tariq.id, ...strict });
    await mina.page.reload();
    await mina.sees("No help from the Guru until your strict game is over.", ".graph");
    await teacher.ask("admin_result", { game: paired.game, result: "draw" });
    await mina.sees("No mistakes found");
  });
});
