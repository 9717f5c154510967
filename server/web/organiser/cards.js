// Players' cards as an organiser gets them: one to show, or a sheet to print and cut up.
/** @import { Named, Person } from "../types" */
/** @import { Session } from "../net/session.js" */
import { MAX_CARDS_AT_ONCE } from "../../../protocol/js/facts.js";
import { failureOf, Refusal } from "../net/link.js";
import { readPages, waitForTurn } from "../net/paced.js";
import { drawCard } from "../screens/card.js";
import { t } from "../text/language.js";
import { failureText } from "../text/phrases.js";
import { fill, h, phrase, setText } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { confirmFirst, menu, openMenu, openSheet } from "../ui/sheet.js";
import { Slots } from "../ui/slots.js";
import { fullName, page } from "./page.js";

const MOST_CARDS = 2000;

const GROUPS = new Map(
  Object.entries({ listed: { listed: true }, here: { online: true }, all: {} }),
);

export const chooseCards = () =>
  openMenu(
    t("whose_cards"),
    /** @type {const} */ (["all", "here"]).map((group) => ({
      label: t(`filter_${group}`),
      run: () => go(routes.organiser("cards", group)),
    })),
  );

/** @type {(session: Session, player: Named, fields?: {new?: true}) => Promise<void>} */
export async function showCard(session, player, fields = {}) {
  const { cards } = await session.request("admin_cards", { players: [player.id], ...fields });
  const drawn = await drawCard(cards[0], session.welcome?.server.name);
  if (!session.isOrganiser) return;
  const named = { name: fullName(player) };
  const replace = () =>
    confirmFirst({
      question: t("their_new_card_sure", named),
      outcome: t("their_new_card_outcome"),
      yes: {
        label: t("new_card"),
        look: "danger",
        run: () => showCard(session, player, { new: true }),
      },
    });
  openSheet(
    t("card"),
    drawn,
    h("p", { class: "note" }, ...phrase(t("code_only_for", named))),
    menu([
      { label: t("print"), run: () => go(routes.organiser("cards", player.id)) },
      { label: t("new_card"), run: replace },
    ]),
  );
}

/** @type {(session: Session, signal: AbortSignal, whose: string) => Promise<string[]>} A group, or one id. */
async function holdersIn(session, signal, whose) {
  const filter = GROUPS.get(whose);
  if (!filter) return [whose];
  const mayHaveOne = (/** @type {Person} */ { id, bot, banned, organiser }) =>
    !bot && !banned && (!organiser || id === session.welcome?.player.id);
  const people = (/** @type {{players: Person[]}[]} */ pages) =>
    pages.flatMap((each) => each.players).filter(mayHaveOne);
  const isTooMany = (/** @type {{players: Person[]}[]} */ pages) =>
    people(pages).length > MOST_CARDS;
  const pages = await readPages(
    session,
    signal,
    "admin_players",
    { ...filter, by_name: true },
    isTooMany,
  );
  if (isTooMany(pages))
    throw new Refusal({ code: "not_allowed", cause: "too_many_cards", limit: MOST_CARDS });
  return people(pages).map(({ id }) => id);
}

/** @type {import("../screens/router.js").Screen} A browser saves no page from plain HTTP, so this one prints itself. */
export function cardsPage(session, signal, whose = "all") {
  const sheet = h("div", { class: "cards" });
  const progress = h("p", { role: "status" });
  const buttons = new Slots("menu");
  const show = (/** @type {string} */ text, isWhole = false) => {
    setText(progress, text);
    buttons.show([{ label: t("print"), look: "primary", disabled: !isWhole, run: () => print() }]);
  };
  const gather = async () => {
    fill(sheet);
    show(t("loading"));
    const ids = await holdersIn(session, signal, whose);
    for (let n = 0; n < ids.length && !signal.aborted; n += MAX_CARDS_AT_ONCE) {
      show(t("cards_so_far", { n, of: ids.length }));
      await waitForTurn(session);
      const players = ids.slice(n, n + MAX_CARDS_AT_ONCE);
      const { cards } = await session.request("admin_cards", { players });
      for (const each of cards) sheet.append(await drawCard(each, session.welcome?.server.name));
    }
    // The server forgets a list with the connection that sent it.
    const none = whose === "listed" ? "list_forgotten" : "nobody_listed";
    show(t(ids.length ? "cards_ready" : none, { n: ids.length }), ids.length > 0);
  };
  const run = () =>
    gather().catch((error) => {
      setText(progress, failureText(failureOf(error)));
      buttons.show([{ label: t("try_again"), run }]);
    });
  run();
  const element = page(
    { title: t("cards") },
    buttons.element,
    progress,
    h("small", {}, t("cards_how")),
    sheet,
  );
  element.classList.add("to-print");
  return element;
}
