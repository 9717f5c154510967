// What a rescue of the server's database could not rebuild.
/** @import { Loss } from "../types" */
/** @import { Session } from "../net/session.js" */
import { t, tIfKnown } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { fill, h, isolated, phrase } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { SteadyList } from "../ui/steady_list.js";
import { fullName, page } from "./page.js";

/** @param {Loss} loss */
function subjectOf({ event, event_name = event, round, board, players, game }) {
  const [red, blue] = players.map(fullName);
  return joined(
    event_name && isolated(event_name),
    !!round && !!board && t("losses_place", { round, board }),
    blue ? t("versus", { red, blue }) : red,
    game && t("table_code", { code: game }),
  );
}

function lossRow() {
  const element = h("div", { class: "row" });
  const show = (/** @type {Loss} */ loss) => {
    const what = tIfKnown(`lost_${loss.kind}`) ?? t("lost_rows");
    fill(element, h("div", { class: "told" }, what, h("small", {}, ...phrase(subjectOf(loss)))));
  };
  return { element, show };
}

/** @param {Session} session It stays empty unless there are losses. */
export function lossesWarning(session) {
  const element = h("div", { role: "status" });
  const link = () => h("a", { class: "button", href: routes.organiser("losses") }, t("losses"));
  session.request("admin_losses").then(
    ({ count }) =>
      count && fill(element, h("p", { class: "problem" }, t("losses_warning")), link()),
    () => {},
  );
  return element;
}

/** @type {import("../screens/router.js").Screen} */
export function lossesPage(session) {
  /** @type {SteadyList<Loss>} */
  const list = new SteadyList({
    async read(cursor) {
      const { losses, next } = await session.request("admin_losses", { cursor });
      return { items: losses, next };
    },
    keyOf: ({ number }) => number,
    makeRow: lossRow,
    whenEmpty: () => t("losses_empty"),
  });
  list.restart();
  return page({ title: t("losses") }, h("p", { class: "note" }, t("losses_note")), list.element);
}
