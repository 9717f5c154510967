// The events, newest first.
/** @import { Tournament } from "../types" */
/** @import { Session } from "../net/session.js" */
import { t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { backLink, button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { routes } from "../ui/routes.js";
import { settle } from "../ui/steady.js";
import { SteadyList } from "../ui/steady_list.js";
import { dayText, progressText } from "./words.js";

function eventRow() {
  const [name, progress] = [h("bdi"), h("small")];
  const element = h(
    "a",
    { class: "row event-row" },
    h("span", { class: "picture" }, icon("cup")),
    h("div", {}, h("b", { class: "told" }, name), progress),
  );
  settle(element);
  const show = (/** @type {Tournament} */ event) => {
    element.href = routes.event(event.event);
    element.classList.toggle("faded", event.status === "finished");
    setText(name, event.name);
    setText(progress, joined(progressText(event), dayText(event)));
  };
  return { element, show };
}

/** @type {(session: Session, signal: AbortSignal, above?: HTMLElement) => HTMLElement} */
export function eventList(session, signal, above) {
  /** @type {SteadyList<Tournament>} */
  const list = new SteadyList({
    async read(cursor) {
      const { events, next } = await session.request("events", { cursor });
      return { items: events, next };
    },
    keyOf: ({ event }) => event,
    makeRow: eventRow,
    whenEmpty: () => t("no_events"),
  });
  list.restart();
  session.on("event", (event) => list.note(event), signal);
  session.on("phase", (phase) => phase === "online" && list.recheck(true), signal);
  return h(
    "section",
    { class: "page" },
    h(
      "header",
      {},
      backLink(routes.lobby),
      h("div", {}, h("h1", {}, t("events"))),
      button({ label: t("refresh"), icon: "refresh", look: "round", run: () => list.restart() }),
    ),
    above,
    list.element,
  );
}
