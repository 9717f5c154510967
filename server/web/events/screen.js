// The screens of events: their list, or one of them.
/** @import { Screen } from "../screens/router.js" */
/** @import { Session } from "../net/session.js" */
import { noteScreen } from "../screens/note.js";
import { t } from "../text/language.js";
import { eventList } from "./list.js";
import { EventPage } from "./page.js";

/**
 * @param {object} [more] What an organiser has besides.
 * @param {(session: Session, signal: AbortSignal) => HTMLElement} [more.aboveList]
 * @param {import("./page.js").MakeDesk} [more.makeDesk]
 * @returns {Screen}
 */
export const screenWith =
  ({ aboveList, makeDesk } = {}) =>
  (session, signal, id = "", tab = "") => {
    if (!session.has("events")) return noteScreen(t("error_unknown_type"));
    const follow = (/** @type {boolean} */ follow) =>
      session.request("events", { follow }).catch(() => {});
    session.whenOnline(() => follow(true), signal);
    signal.addEventListener("abort", () => follow(false));
    if (!id) return eventList(session, signal, aboveList?.(session, signal));
    return new EventPage(session, signal, { id, tab, makeDesk }).element;
  };

export const eventsScreen = screenWith();
