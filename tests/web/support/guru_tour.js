// The tour goes on: through the Guru's levels, and the review of a game against it.
import { refusal, relay } from "./relay.js";
import { position } from "./room.js";

// Red can jump c3xc5xe5, and Blue c4xc2.
const CHAIN = position({ red: [12, 1, 3, 10, 11, 13, 14], blue: [17, 23, 30, 31, 33, 37, 42] });

/** As `tour`, for someone who learns from the Guru. */
export async function guruTour(room, { phone, page, names, press, stop, sheet }) {
  const [me, long, short] = names;
  let obstacle = null;
  await relay(
    page,
    ({ type }) => obstacle && type === "review" && refusal("not_allowed", obstacle),
  );
  const [tariq, teacher] = [await room.tcp(long), await room.organiser(short)];
  const { game } = await tariq.ask("create", { position: CHAIN });
  await teacher.ask("join", { game });
  await tariq.turn(game, 10, 15);
  await teacher.turn(game, 17, 7);
  await tariq.turn(game, 15, 20);
  await teacher.turn(game, 23, 18);
  await tariq.ask("resign", { game });
  await phone.arrive(room.daemon.address, me);
  const player = (await tariq.ask("players")).players[0].id;
  let won;
  for (let wins = 0; wins < 3; wins++) {
    won = await teacher.ask("admin_pair", { red: player, blue: "guru:hard" });
    await teacher.ask("admin_result", { game: won.game, result: "red" });
  }
  await phone.visit(`game/${won.game}`);
  await stop("move_up", ".message .primary");
  await page.locator(".message .primary:not([aria-disabled])").click();
  await sheet("levels", ".levels");

  await phone.visit(`review/${game}`);
  await page.locator(".graph .unknown[width^='0.']").waitFor({ state: "attached" });
  await stop("review", ".arrow.mistaken");
  await press("show_why");
  await stop("review_line", ".arrow.last");
  await press("mistakes");
  await sheet("mistakes");
  await press("try_here");
  await sheet("try");
  obstacle = "address_reviews";
  await phone.visit(`review/${game}/2`);
  await stop("review_waits", ".graph p:not(:empty)");
}
