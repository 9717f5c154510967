// The ladders of people and of programs, and the player's own history.
/** @import { Rung } from "../types" */
/** @import { Session } from "../net/session.js" */
import { noteScreen } from "../screens/note.js";
import { nameLabel, redrawing } from "../screens/row.js";
import { numberText, t } from "../text/language.js";
import { bareName, idMark } from "../text/names.js";
import { ratingOf } from "../text/phrases.js";
import { backLink } from "../ui/controls.js";
import { every, fill, h, setText } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { SteadyList } from "../ui/steady_list.js";
import { ownHistory } from "./history.js";

const TABS = /** @type {const} */ (["people", "programs", "own"]);
/** The server pushes no ratings. */
const RECHECK_MS = 5000;

/** @typedef {Rung & {place: number}} Placed A row is a place, whose player may change. */

/** @param {string} [me] */
function rungRow(me) {
  const element = h("div", { class: "row rung" });
  const show = (/** @type {Placed} */ rung) => {
    redrawing.set(element, () => show(rung));
    element.classList.toggle("mine", rung.id === me);
    fill(
      element,
      h("span", { class: "number" }, rung.rank ? numberText(rung.rank) : "–"),
      h(
        "div",
        {},
        h("b", {}, nameLabel(bareName(rung), idMark(rung))),
        h("small", {}, t("rated_games", { n: rung.games })),
      ),
      h("b", { class: "score" }, ratingOf(rung)),
    );
  };
  return { element, show };
}

/** @type {(session: Session, signal: AbortSignal, bots: boolean, season: HTMLElement) => HTMLElement} */
function ladder(session, signal, bots, season) {
  /** @type {SteadyList<Placed>} */
  const list = new SteadyList({
    async read(from) {
      const page = await session.request("ratings", { bots, from });
      setText(season, t("season_n", { n: page.season }));
      const items = page.players.map((rung, i) => ({ ...rung, place: (from ?? 0) + i }));
      return { items, next: page.next };
    },
    keyOf: ({ place }) => place,
    missing: () => null,
    makeRow: () => rungRow(session.welcome?.player.id),
    whenEmpty: () => t("ladder_empty"),
  });
  session.whenOnline(() => list.restart(), signal);
  every(RECHECK_MS, () => document.hidden || list.recheck(), signal);
  return list.element;
}

/** @type {import("../screens/router.js").Screen} */
export function ratingsScreen(session, signal, asked = "") {
  if (!session.has("ratings")) return noteScreen(t("error_unknown_type"));
  const tab = TABS.find((each) => each === asked) ?? TABS[0];
  const season = h("small", {}, "\u00a0");
  const link = (/** @type {(typeof TABS)[number]} */ each) =>
    h(
      "a",
      { class: "button", href: routes.ratings(each), "aria-current": each === tab && "page" },
      t(`ratings_${each}`),
    );
  return h(
    "section",
    { class: "page" },
    h("header", {}, backLink(routes.lobby), h("div", {}, h("h1", {}, t("ratings")), season)),
    h("nav", { class: "tabs" }, ...TABS.map(link)),
    h("small", {}, t("ratings_note")),
    tab === "own"
      ? ownHistory(session, signal)
      : ladder(session, signal, tab === "programs", season),
  );
}
