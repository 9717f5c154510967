// The tour goes on: through cards, a class, and a phone that two people share.
import { PIN } from "./daemon.js";
import { addPlayers, makeEvent } from "./events.js";

/** As `tour`, for an organiser who comes on a new phone, and then lends it. */
export async function cardTour(room, { phone, page, texts, names, press, stop, sheet }) {
  const [me, long, short] = names;
  const [self, mina] = [await room.organiser(me), await room.organiser(`${short} ${short}`)];
  const { key } = await room.daemon.admin("key");
  await addPlayers(mina, [short, short]);
  await page.goto(`${room.daemon.address}#k=${PIN}`);
  await phone.submit("name", me);
  await stop("namesake", ".door .told");
  await press("no_card");
  await stop("no_card", "dialog");
  await press("have_key");
  await stop("key_door", "[name=key]");
  await phone.submit("key", key);
  await page.locator(".tiles").waitFor();
  await press("switch_player", "your_card");
  await sheet("own_card", ".player-card");

  await phone.visit("organiser/players");
  await page.getByLabel(texts.filter_twins).check();
  await stop("twins", ".person.faded");
  await press("class");
  await page.locator("[name=list]").fill([long, short, me].join("\n"));
  await stop("class", "[name=list]");
  await press("add_class");
  await stop("doubt", "dialog .told:not(span)");
  await press("another_person");
  await stop("class_added", "dialog .menu .primary");
  await press("their_cards");
  await stop("cards", ".to-print .primary:enabled");

  const { id } = (await mina.ask("admin_players", { name: long })).players[0];
  const { cards } = await mina.ask("admin_cards", { players: [id] });
  const run = await makeEvent(mina, [self.id, id], { name: texts.title, rated: true, rounds: 1 });
  await run("next");
  await phone.visit(`events/${run.event}`);
  await stop("own_place", `.own-place:has-text("${texts.together}")`);
  await press("together");
  await stop("sharing", "[name=code]");
  await phone.submit("code", cards[0].card);
  await stop("together", "[data-use=lift]");
  await page.evaluate(() => localStorage.removeItem("battisi.partner"));
  await page.reload();
  await stop("opponent_away", ".asking");
  await press("together", "start");
  await page.locator(".message:not(.asking)").waitFor();
  await press("more", "resign", "resign");
  await stop("unrated", "[data-tone=result]");
  await page.evaluate(() => localStorage.removeItem("battisi.knowsCard"));
  await page.reload();
  await stop("card_offer", "[data-shows=call] [data-kind=card]");
  await phone.visit("");
  await press("play_self");
  await sheet("pass_and_play");
  await press("switch_player");
  await stop("two_players", "dialog .inline");
  await press("take_me_off", "remove");
  await stop("choosing", ".door");
}
