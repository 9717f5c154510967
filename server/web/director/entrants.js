// An event's entrants as an organiser sees them: to add to, take out or bring back.
/** @import { Standing, Tournament } from "../types" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Context } from "./entering.js" */
import { entrantLabel, entrantName } from "../events/words.js";
import { showClassList } from "../organiser/class_list.js";
import { idOf } from "../organiser/page.js";
import { nameSearch } from "../screens/person_row.js";
import { t } from "../text/language.js";
import { fill, h, setText } from "../ui/dom.js";
import { confirmFirst } from "../ui/sheet.js";
import { Slots } from "../ui/slots.js";
import { SteadyList } from "../ui/steady_list.js";
import { enter, enterEveryone, enterGuru, enterOneByOne, enterWithoutPhone } from "./entering.js";

/** @type {(context: Context, entrant: Standing) => Action} */
function actionFor(context, entrant) {
  const { session, feed } = context;
  const disabled = feed.event?.status === "finished";
  if (entrant.left)
    return { label: t("bring_back"), disabled, run: () => enter(context, [entrant.id]) };
  const leave = () =>
    session.request("admin_event_leave", { event: feed.event?.event, player: entrant.id });
  const run = () =>
    confirmFirst({
      question: t("take_out_sure", { name: entrantName(entrant) }),
      outcome: t(feed.event?.real_boards ? "take_out_real_outcome" : "take_out_outcome"),
      yes: { label: t("take_out"), look: "danger", run: leave },
    });
  return { label: t("take_out"), disabled, run };
}

/** @param {Context} context */
function entrantRow(context) {
  const [name, detail, buttons] = [h("b"), h("small"), new Slots("answers")];
  const element = h("div", { class: "row person" }, h("div", {}, name, detail), buttons.element);
  let drawn = "";
  const show = (/** @type {Standing} */ entrant) => {
    if (entrant.name !== drawn) fill(name, entrantLabel(entrant, idOf));
    drawn = entrant.name;
    element.classList.toggle("faded", !!entrant.left);
    setText(detail, t(entrant.left ? "is_out" : "is_entered"));
    buttons.show([actionFor(context, entrant)]);
  };
  return { element, show };
}

/** @type {(context: Context) => import("../events/page.js").Panel} */
export function entrantsPanel(context) {
  let sought = "";
  const found = () =>
    [...context.feed.entrants.values()].filter(({ name }) =>
      name.toLowerCase().includes(sought.trim().toLowerCase()),
    );
  /** @type {SteadyList<Standing>} */
  const list = new SteadyList({
    read: async () => ({ items: found(), next: null }),
    keyOf: ({ id }) => id,
    makeRow: () => entrantRow(context),
    whenEmpty: () => t(sought ? "nobody_named" : "nobody_entered"),
    missing: (entrant) => ({ ...entrant, left: true }),
  });
  const ways = new Slots("ways");
  const search = nameSearch((name) => ((sought = name), list.restart()));
  const show = (/** @type {Tournament} */ { event, status, real_boards }) => {
    const disabled = status === "finished";
    ways.show([
      { label: t("enter_everyone"), disabled, run: () => enterEveryone(context) },
      { label: t("enter_chosen"), disabled, run: () => enterOneByOne(context) },
      { label: t("enter_no_phone"), disabled, run: () => enterWithoutPhone(context) },
      { label: t("enter_list"), disabled, run: () => showClassList(context.session, { event }) },
      { label: t("the_guru"), disabled: disabled || real_boards, run: () => enterGuru(context) },
    ]);
    list.recheck();
  };
  return { element: h("div", { class: "roster" }, ways.element, search, list.element), show };
}
