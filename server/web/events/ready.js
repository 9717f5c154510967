// The buttons with which a player says that they are at their board, alone or with their opponent.
/** @import { Entry, Fixture } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { GURU_PREFIX } from "../../../protocol/js/facts.js";
import { otherPlayer } from "../net/players.js";
import { togetherAction } from "../screens/people.js";
import { t } from "../text/language.js";
import { openMenu } from "../ui/sheet.js";
import { fixtureText } from "./words.js";

/** @type {(session: Session, entry: Entry, fixture: Fixture) => Action | null} */
export function readyTogether(session, { event }, { opponent }) {
  if (opponent.id.startsWith(GURU_PREFIX) || opponent.id === session.partner.id) return null;
  return togetherAction(session, opponent, () => session.request("event_ready", { event }));
}

/** @type {(session: Session, entry: Entry, fixture: Fixture) => Action} */
export function sayReady(session, entry, fixture) {
  const { round, board, ready, opponent, opponent_ready } = fixture;
  const alone = () => session.request("event_ready", { event: entry.event, ready: !ready });
  const mayShare = !ready && !opponent_ready && otherPlayer(opponent.id);
  const both = mayShare && readyTogether(session, entry, fixture);
  return {
    label: t(ready ? "not_ready" : "ready"),
    about: [entry.event, round, board].join(),
    look: ready ? undefined : "primary",
    run: both
      ? () => openMenu(fixtureText(fixture), [both, { label: t("own_phones"), run: alone }])
      : alone,
  };
}
