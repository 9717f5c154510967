// Finished games, everyone's or one's own, each leading to its replay.
/** @import { Listing } from "../messages" */
import { language, t } from "../text/language.js";
import { outcomeText, pairing } from "../text/phrases.js";
import { backLink } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { codeForm, gameList, gameRow } from "./game_list.js";

/** @param {Listing} listing */
function row(listing) {
  const when = new Date(listing.created).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const detail = `${outcomeText(listing)} · ${when}`;
  return (
    listing.ply > 0 &&
    gameRow({
      href: routes.replay(listing.game),
      title: pairing(listing),
      detail,
      tag: t("replay"),
    })
  );
}

/** @type {import("../main.js").Screen} */
export function archiveScreen(session, signal, whose) {
  const player = whose === "mine" ? session.welcome?.player.id : undefined;
  /** @type {(href: string, label: string, current: boolean) => HTMLElement} */
  const tab = (href, label, current) =>
    h("a", { class: "button", href, "aria-current": current && "page" }, label);
  return h(
    "section",
    { class: "page" },
    h("header", {}, backLink(routes.lobby), h("h1", {}, t("archive"))),
    h(
      "nav",
      { class: "inline" },
      tab(routes.archive, t("all_games"), !player),
      tab(`${routes.archive}/mine`, t("your_games"), !!player),
    ),
    gameList(session, signal, {
      filter: { status: "finished", player },
      row,
      empty: t("no_past_games"),
    }),
    codeForm(routes.replay),
  );
}
