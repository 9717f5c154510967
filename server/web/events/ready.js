// The button with which a player says that they are at their board.
/** @import { Entry, Fixture } from "../types" */
/** @import { Session } from "../net/session.js" */
import { t } from "../text/language.js";

/** @type {(session: Session, entry: Entry, fixture: Fixture) => import("../ui/controls.js").Action} */
export const sayReady = (session, { event }, { round, board, ready }) => ({
  label: t(ready ? "not_ready" : "ready"),
  about: [event, round, board].join(),
  look: ready ? undefined : "primary",
  run: () => session.request("event_ready", { event, ready: !ready }),
});
