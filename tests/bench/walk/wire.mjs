// Requests over TCP, with no limit on their rate. The first asking is timed, so no cache is warm.
import { makeEvent, scoreRound } from "../../web/support/events.js";
import { gamesOf, organiserIn, RARE_POSITION } from "./club.mjs";
import { timed } from "./timings.mjs";

const CLOCK = { base_ms: 600000 };

export function walkWire(club, note) {
  const time = async (what, work) => {
    const [ms, reply] = await timed(work);
    note({ through: "wire", what, ms });
    return reply;
  };
  /** The client, with each request timed under its type and `remark`. */
  const watched = (client) => ({
    id: client.id,
    ask: (type, fields, remark) =>
      time(remark ? `${type}, ${remark}` : type, () => client.ask(type, fields)),
  });

  return club.visit(async (room) => {
    const [ms] = await timed(() => room.daemon.start("--rate", "0"));
    const player = watched(await time("hello", () => room.tcp(undefined, club.keenest.token)));
    await player.ask("ratings", {}, "as the server starts");
    const newcomer = watched(await time("hello, a newcomer", () => room.tcp("Newcomer")));
    const { card } = await newcomer.ask("card");
    const rival = watched(await time("hello, a card", () => room.tcp("", null, { code: card })));
    const organiser = watched(await organiserIn(room));
    await play(player, rival);
    await browse(club, rival);
    await exportGames(club, rival);
    for (const format of ["swiss", "knockout", "round-robin"])
      await direct(club, organiser, format);
    await organise(club, organiser);
    const what = "battisid, until it listens; its memory is after the wire's walk";
    note({ through: "command", what, ms, megabytes: room.daemon.peakMegabytes });
  });
}

async function play(player, rival) {
  const { game } = await player.ask("challenge", { player: rival.id, rated: true, clock: CLOCK });
  let state = await rival.ask("join", { game });
  for (const [mover, from, to] of [
    [player, 19, 24],
    [rival, 25, 20],
  ])
    state = await mover.ask("move", { game, seq: state.seq, from, to });
  await rival.ask("resign", { game }, "a rated game");
  await player.ask("ratings", {}, "after a rated game");
  const practice = await player.ask("create", { level: "master" });
  await player.ask("hint", { game: practice.game });
  await player.ask("abort", { game: practice.game });
  await player.ask("recovery");
}

async function browse({ keenest, swiss, knockout }, reader) {
  const nobody = "Nobody";
  await reader.ask("list", { follow: true });
  await reader.ask("list", { player: keenest.id, status: "finished" }, "a player's");
  await reader.ask("list", { name: nobody }, "a name that is not there");
  await reader.ask("list", { name: "master" }, "a level that nobody played");
  await reader.ask("players", { online: true });
  await reader.ask("players", { name: nobody }, "a name that is not there");
  await reader.ask("rating_history", { player: keenest.name });
  await reader.ask("events", { follow: true });
  await reader.ask("events", { pinned: true }, "pinned");
  await reader.ask("event", { event: "Friday 1" }, "the oldest, by name");
  for (const event of [swiss, knockout])
    for (const type of ["standings", "pairings"]) await reader.ask(type, { event });
  const [game] = await gamesOf(reader, swiss);
  for (const type of ["sync", "history", "record", "review"]) await reader.ask(type, { game });
}

async function exportGames({ keenest, swiss, knockout }, reader) {
  for (const format of ["text", "jsonl", "csv"]) await reader.ask("export", { format }, format);
  await reader.ask("export", { player: keenest.id }, "a player's");
  await reader.ask("export", { event: swiss }, "an event's");
  await reader.ask("export", { position: RARE_POSITION }, "a position's");
  for (const event of [swiss, knockout])
    for (const format of ["html", "csv", "text"])
      await reader.ask("event_export", { event, format }, format);
}

/** Two rounds of the largest event of this format. */
async function direct({ field }, organiser, format) {
  const { most_entrants } = await organiser.ask("event_plan", { format, entrants: field.length });
  // Without the two who are here, whose board would begin before it could be given a result.
  const run = await makeEvent(organiser, field.slice(2, most_entrants), { format, rated: true });
  const { event } = run;
  await organiser.ask("admin_event_next", { event }, format);
  await scoreRound(organiser, run);
  await organiser.ask("admin_event_next", { event }, format);
  await run("start");
  await organiser.ask("standings", { event });
  await run("pause");
  await run("resume");
  await run("end", { abort_games: true });
}

async function organise({ keenest, swiss, field }, organiser) {
  for (const which of ["by_name", "twins", "kept"])
    await organiser.ask("admin_players", { [which]: true }, which);
  for (const type of ["admin_games", "admin_log", "admin_losses"]) await organiser.ask(type);
  await organiser.ask("admin_announce", { text: "Tea" });
  await organiser.ask("admin_cards", { players: field.slice(-12), new: true });
  const pupils = Array.from({ length: 40 }, (_, i) => `Pupil ${i + 1}`).join("\n");
  await organiser.ask("admin_add_list", { data: btoa(pupils) }, "of 40");
  await organiser.ask("admin_event_change", { event: swiss, name: "Open" }, "the name");

  const [[first], [, last]] = [await gamesOf(organiser, "e2"), await gamesOf(organiser, swiss)];
  await organiser.ask("admin_result", { game: last, result: "draw" }, "of the latest event");
  await organiser.ask("ratings", {}, "after the latest event's correction");
  await organiser.ask("admin_result", { game: first, result: "draw" }, "of the oldest Swiss");
  await organiser.ask("ratings", {}, "after that correction");

  const { player: twin } = await organiser.ask("admin_add", { name: keenest.name });
  await organiser.ask("admin_merge", { player: twin.id, into: keenest.id }, "a new twin");
  await organiser.ask("admin_rename", { player: field.at(-1), name: "Regular" }, "a regular");
  await organiser.ask("admin_rename", { player: keenest.id, name: "Keen" }, "the keenest");
  const { player: heir } = await organiser.ask("admin_add", { name: "Heir" });
  await organiser.ask("admin_merge", { player: field.at(-1), into: heir.id }, "a regular");
  await organiser.ask("admin_ban", { player: heir.id });
  const { player: slip } = await organiser.ask("admin_add", { name: "Slip" });
  await organiser.ask("admin_remove", { player: slip.id });
  await organiser.ask("admin_season");
}
