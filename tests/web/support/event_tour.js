// The tour goes on: through an event, its wall screen and the ratings that it leaves.
import { addPlayers, makeEvent, openWall } from "./events.js";

/** As `tour`, for an organiser who plays too, and so has all that a player has. */
export async function eventTour(room, { phone, page, texts, names, press, stop, sheet }) {
  const [me, long, short] = names;
  const [self, mina] = [await room.organiser(me), await room.organiser(short)];
  const tariq = await room.tcp(long, undefined, { says_ready: true });
  const others = await addPlayers(mina, [long, `${short} ${me}`]);
  const name = texts.tagline;
  const run = await makeEvent(mina, [self.id, tariq.id], { name, rated: true, rounds: 2 });
  const { event } = run;
  await page.addInitScript(
    (token) => localStorage.setItem("battisi.token", token),
    JSON.stringify(self.token),
  );
  await page.goto(`${room.daemon.address}#/events`);
  await stop("events", ".event-row");
  await press("new_event");
  await stop("new_event", ".outlook");
  await page.locator("summary").click();
  await page.locator("[name=auto_ms]").scrollIntoViewIfNeeded();
  await stop("event_options", "[name=auto_ms]");
  await phone.visit(`events/${event}`);
  await stop("entrants", ".person");
  await press("enter_everyone");
  await sheet("everyone", ".tick");
  await run("enter", { players: [mina.id, ...others] });
  await run("next");
  await phone.visit("");
  await stop("fixture", "[data-shows=call] [data-kind=joined]");
  await phone.visit(`events/${event}`);
  await stop("boards", ".match");
  const { pairings } = await mina.ask("pairings", { event });
  const own = pairings.find(({ red, blue }) => [red, blue].includes(self.id));
  await page.locator(".match.mine").click();
  await stop("board", "dialog");
  await run("start");
  await stop("event_game", ".caption bdi");
  const { game } = phone;
  const boards = pairings.filter((each) => each.blue && each !== own);
  for (const each of (await mina.ask("pairings", { event })).pairings)
    if (each.game)
      await mina.ask("admin_result", {
        game: each.game,
        result: each.game === game ? "draw" : "red",
      });
  await run("next");
  for (const { board } of [own, ...boards]) await run("result", { board, result: "blue" });
  await phone.visit(`events/${event}`);
  await stop("standings", ".standings");
  await page.locator(".standings button:not([aria-disabled])").first().click();
  await sheet("rounds", ".entrant-rounds .row");
  await press("print_result");
  await stop("printing", "dialog");
  const real = await makeEvent(mina, [tariq.id, mina.id, ...others], { name, real_boards: true });
  await real("next");
  await real("result", { board: 1, result: "red" });
  await phone.visit(`events/${real.event}`);
  await stop("real_boards", ".keys");
  await press("more");
  await sheet("event_menu", ".menu");
  await real("end");
  await phone.visit("ratings");
  await stop("ladder", ".rung");
  await phone.visit("ratings/own");
  await stop("history", ".history");
  await phone.visit("organiser/log");
  await stop("event_log", ".row");
  await phone.visit("organiser");
  await press("wall");
  await stop("wall_address", ".address");
  const cup = await makeEvent(mina, [tariq.id, mina.id, ...others], { name, format: "knockout" });
  await cup("next");
  for (const result of ["draw", "draw"]) await cup("result", { board: 1, result });
  await cup("result", { board: 2, result: "red" });
  await cup("next");
  await cup("result", { board: 1, result: "blue" });
  await phone.visit(`events/${cup.event}`);
  await stop("bracket", ".bout");
  const again = await makeEvent(mina, [tariq.id, mina.id, ...others, "guru:easy"], { name });
  await again("next");
  await again("start");
  const turn = await openWall(page, room.daemon.address);
  await page.locator(".qr").waitFor();
  await mina.ask("admin_announce", { text: texts.key_note });
  await page.locator(".announcement:visible").waitFor();
  await stop("wall", ".live .bead");
  await turn();
  await stop("podium", ".step");
}
