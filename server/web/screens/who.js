// Who is here, kept up to date, and a challenge to any of them.
/** @import { Person } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Listed } from "./person_row.js" */
import { Refusal } from "../net/link.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { backLink, button, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";
import { SteadyList } from "../ui/steady_list.js";
import { noteScreen } from "./note.js";
import { lostTrackOf, nameSearch, PersonRow } from "./person_row.js";
import { chosenTerms, sideChips, termFields } from "./setup.js";

/** @type {(session: Session, person: Person, terms: object) => Promise<void>} */
async function challenge(session, { id }, terms) {
  try {
    go(routes.game((await session.request("challenge", { player: id, ...terms })).game));
  } catch (error) {
    // Whichever of the two made it, its own screen has the answer to it.
    const open =
      error instanceof Refusal && error.failure.cause === "challenge_open" && error.failure.game;
    if (!open) throw error;
    go(routes.game(open));
  }
}

/** @type {(session: Session, person: Person) => void} */
function chooseTerms(session, person) {
  if (!session.welcome) return;
  openSheet(
    t("challenge_named", { name: nameOf(person) }),
    form(
      (data) => challenge(session, person, chosenTerms(data)),
      sideChips(),
      termFields(session.welcome, {
        hidden: true,
        patient: true,
        rated: session.has("ratings"),
        open: true,
      }),
      h("button", { class: "primary" }, t("challenge")),
    ),
  );
}

/** @type {(session: Session, person: Person) => Action[]} */
const actionsFor = (session, person) => [
  {
    label: t("challenge"),
    look: "primary",
    run: () => challenge(session, person, { patient: true }),
  },
  {
    label: t("choose_terms"),
    run: () => chooseTerms(session, person),
  },
];

/** @type {import("./router.js").Screen} */
export function whoScreen(session, signal) {
  if (!session.has("people")) return noteScreen(t("error_unknown_type"));
  let name = "";
  const isOther = (/** @type {Person} */ { id }) => id !== session.welcome?.player.id;
  /** @type {SteadyList<Listed>} */
  const list = new SteadyList({
    async read(cursor) {
      // A page that was asked for before the player left must not start following again.
      const follow = !signal.aborted;
      const filter = name ? { name } : { online: true };
      const { players, next } = await session.request("players", { ...filter, cursor, follow });
      return { items: players.filter(isOther), next: follow ? next : null };
    },
    keyOf: ({ id }) => id,
    makeRow: () => new PersonRow((person) => actionsFor(session, person)),
    whenEmpty: () => t(name ? "nobody_named" : "nobody_here"),
    missing: (person, forSure) => lostTrackOf(person, forSure && !name),
  });
  list.restart();
  session.on("phase", (phase) => phase === "online" && list.recheck(true), signal);
  session.on(
    "player",
    (person) => list.note(person, !name && person.connected && isOther(person)),
    signal,
  );
  signal.addEventListener("abort", () => {
    session.request("players", { online: true, follow: false }).catch(() => {});
  });
  return h(
    "section",
    { class: "page" },
    h(
      "header",
      {},
      backLink(routes.lobby),
      h("div", {}, h("h1", {}, t("who"))),
      button({ label: t("refresh"), icon: "refresh", look: "round", run: () => list.restart() }),
    ),
    nameSearch((typed) => ((name = typed), list.restart())),
    h("small", {}, t("search_finds_all")),
    list.element,
  );
}
