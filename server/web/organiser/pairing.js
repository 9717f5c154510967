// Starting a game between two players, or a player and the Guru: Red, then Blue, then the terms.
/** @import { Person, Side } from "../types" */
/** @import { Session } from "../net/session.js" */
import { GURU_PREFIX } from "../../../protocol/js/facts.js";
import { chosenTerms, levelChips, termFields } from "../screens/setup.js";
import { t } from "../text/language.js";
import { button, form } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { go, routes } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";
import { fullName } from "./page.js";
import { choosePlayer } from "./roster.js";

/** @typedef {Person | null} Entrant Null is the Guru. */

const SIDES = /** @type {const} */ (["red", "blue"]);

/** @type {(session: Session, side: Side, taken: Entrant, choose: (entrant: Entrant) => void) => void} */
const chooseSide = (session, side, taken, choose) =>
  choosePlayer(session, {
    question: t(`who_plays_${side}`),
    allows: ({ id, banned }) => !banned && id !== taken?.id,
    choose,
    instead: button({ label: t("the_guru"), icon: "guru", run: () => choose(null) }),
  });

/** @type {(side: Side, entrant: Entrant) => HTMLElement} */
const seatLine = (side, entrant) =>
  h(
    "div",
    { class: "inline" },
    beadIcon(side),
    h(
      "p",
      {},
      ...phrase(t(`plays_${side}`, { name: entrant ? fullName(entrant) : t("the_guru") })),
      entrant?.connected === false && h("small", { class: "danger" }, t("pair_away")),
    ),
  );

/** @type {(session: Session, seats: Record<Side, Entrant>) => void} */
function chooseTerms(session, seats) {
  const { welcome } = session;
  if (!welcome) return;
  const pair = async (/** @type {FormData} */ data) => {
    const [red, blue] = SIDES.map((side) => seats[side]?.id ?? GURU_PREFIX + data.get(side));
    const { game } = await session.request("admin_pair", { red, blue, ...chosenTerms(data) });
    const plays = [red, blue].includes(welcome.player.id);
    go(plays ? routes.game(game) : routes.organiser("game", game));
  };
  openSheet(
    t("pair"),
    form(
      pair,
      ...SIDES.flatMap((side) => [
        seatLine(side, seats[side]),
        !seats[side] && levelChips(welcome, { name: side }),
      ]),
      h("small", {}, t("pair_outcome")),
      termFields(welcome, {
        patient: true,
        rated: session.has("ratings") && !!seats.red && !!seats.blue,
      }),
      h("button", { class: "primary" }, t("pair_yes")),
    ),
  );
}

/** @type {(session: Session, red?: Person) => void} */
export function startPairing(session, red) {
  const against = (/** @type {Entrant} */ red) =>
    chooseSide(session, "blue", red, (blue) => chooseTerms(session, { red, blue }));
  if (red) against(red);
  else chooseSide(session, "red", null, against);
}
