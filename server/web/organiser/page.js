// What the organiser's pages share.
/** @import { Named } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { backLink, button } from "../ui/controls.js";
import { every, h } from "../ui/dom.js";
import { routes } from "../ui/routes.js";

/** The server pushes neither addresses nor hidden games. */
const RECHECK_MS = 5000;

/** @type {(head: {title: string, back?: string, refresh?: () => unknown}, ...content: Child[]) => HTMLElement} */
export const page = ({ title, back = routes.organiser(), refresh }, ...content) =>
  h(
    "section",
    { class: "page organising" },
    h(
      "header",
      {},
      backLink(back),
      h("div", {}, h("h1", {}, title)),
      refresh && button({ label: t("refresh"), icon: "refresh", look: "round", run: refresh }),
    ),
    ...content,
  );

/** @param {Named} player An organiser must never mistake one player for another. */
export const idOf = ({ id }) => `#${id}`;

/** @param {Named} player */
export const fullName = (player) => nameOf(player, idOf(player));

/** @param {Named} player */
export const named = (player) => ({ name: fullName(player) });

/** @type {(session: Session, signal: AbortSignal, list: {recheck(afterOutage?: boolean): unknown}) => void} */
export function keepFresh(session, signal, list) {
  every(RECHECK_MS, () => document.hidden || list.recheck(), signal);
  session.on("phase", (phase) => phase === "online" && list.recheck(true), signal);
}
