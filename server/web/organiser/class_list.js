// A whole class at once, from a pasted list or a file. The server reads it, and says what is in doubt.
/** @import { Replies } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { MAX_LIST_BYTES } from "../../../protocol/js/facts.js";
import { failureOf, Refusal } from "../net/link.js";
import { waitForTurn } from "../net/paced.js";
import { t } from "../text/language.js";
import { bareName } from "../text/names.js";
import { failureText } from "../text/phrases.js";
import { BadField, form } from "../ui/controls.js";
import { h, phrase, setText } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { menu, openSheet } from "../ui/sheet.js";
import { fullName } from "./page.js";

const PIECE_BYTES = 2700;
/** More would not fit in a line, which would cost the connection. */
const MOST_ANSWERS = 100;

/** @typedef {Replies["admin_add_list"]} Outcome */
/** @typedef {Outcome["questions"][number]} Question */

/** Kept until it is added, so that a mistake or a dead link costs no typing. */
let draft = "";

/** @type {(session: Session, list: Blob) => Promise<void>} Its bytes go as they are. */
async function upload(session, list) {
  // It would take half a minute to hear this from the server.
  if (list.size > MAX_LIST_BYTES) throw new BadField("list", t("cause_list_size"));
  if (!list.size) throw new BadField("list", t("cause_list_empty"));
  const read = await list.arrayBuffer().catch(() => {
    throw new BadField("list", t("file_unread"));
  });
  for (let from = 0; from < read.byteLength; from += PIECE_BYTES) {
    const piece = new Uint8Array(read.slice(from, from + PIECE_BYTES));
    await waitForTurn(session);
    await session.request("admin_upload", { from, data: btoa(String.fromCharCode(...piece)) });
  }
}

/** @param {import("../types").Failure} failure */
const problemText = (failure) =>
  [failure.line && t("at_line", { n: failure.line }), failureText(failure), t("nothing_added")]
    .filter(Boolean)
    .join(" ");

/** One list's way from the upload, through its questions, to the players. */
class Adding {
  /** @type {{line: number, player: string}[]} */
  #answers = [];
  #session;
  #event;

  /**
   * @param {Session} session
   * @param {string} [event]
   */
  constructor(session, event) {
    this.#session = session;
    this.#event = event;
  }

  /** @param {boolean} [skipsRepeats] Every line that repeats an earlier one is left out unasked. */
  async submit(skipsRepeats = false) {
    const fields = { event: this.#event, answers: this.#answers };
    await waitForTurn(this.#session);
    const outcome = await this.#session.request("admin_add_list", fields);
    if (!outcome.open) return this.#finish(outcome);
    if (this.#answers.length + outcome.open > MOST_ANSWERS)
      throw new Refusal({ code: "bad_request", cause: "list_doubts", limit: outcome.open });
    const repeats = skipsRepeats ? outcome.questions.filter(({ same_as }) => same_as) : [];
    if (!repeats.length) return this.#ask(outcome.questions[0], outcome.open, skipsRepeats);
    this.#answers.push(...repeats.map(({ line }) => ({ line, player: "skip" })));
    await this.submit(true);
  }

  /** @type {(question: Question, open: number, skipsRepeats: boolean) => void} */
  #ask({ line, name, same_as, players }, open, skipsRepeats) {
    /** @type {(label: string, player: string, skips?: boolean) => Action} */
    const answer = (label, player, skips = skipsRepeats) => ({
      label,
      run: async () => {
        this.#answers.push({ line, player });
        try {
          await this.submit(skips);
        } catch (error) {
          showClassList(this.#session, {
            event: this.#event,
            problem: problemText(failureOf(error)),
          });
        }
      },
    });
    const values = { name: bareName({ name }), line, n: same_as ?? players.length };
    openSheet(
      t("names_in_doubt", { n: open }),
      h("p", { class: "told" }, ...phrase(t(same_as ? "stands_twice" : "several_have_it", values))),
      menu([
        ...players.map((id) => answer(t("it_is", { name: fullName({ id, name }) }), id)),
        answer(t("another_person"), "new"),
        answer(t("leave_line_out"), "skip"),
        ...(same_as && open > 1 ? [answer(t("leave_repeats_out"), "skip", true)] : []),
      ]),
      h("small", {}, t("nothing_added")),
    );
  }

  /** @param {Outcome} outcome */
  #finish({ names, added }) {
    draft = "";
    openSheet(
      t(this.#event ? "class_entered" : "class_added"),
      h("p", { role: "status" }, t("class_counts", { added, known: names - added })),
      menu([
        {
          label: t("their_cards"),
          icon: "card",
          look: "primary",
          run: () => go(routes.organiser("cards", "listed")),
        },
      ]),
    );
  }
}

/** @type {(session: Session, start?: {event?: string, pasted?: string, problem?: string}) => void} */
export function showClassList(session, { event, pasted = draft, problem } = {}) {
  const chosen = h("span", { class: "told" }, t("choose_file"));
  const tell = () => setText(chosen, file.files?.[0]?.name ?? t("choose_file"));
  // The list is one or the other, whichever was given last.
  const oninput = () => ((draft = text.value), (file.value = ""), tell());
  const onchange = () => (file.files?.length && (text.value = ""), tell());
  const text = h(
    "textarea",
    { name: "list", rows: 7, dir: "auto", spellcheck: "false", oninput },
    pasted,
  );
  const file = h("input", { type: "file", name: "file", onchange });
  const add = async () => {
    try {
      await upload(session, file.files?.[0] ?? new Blob([text.value]));
      await new Adding(session, event).submit();
    } catch (error) {
      const isAboutList = error instanceof Refusal && error.failure.code !== "offline";
      throw isAboutList ? new BadField("list", problemText(error.failure)) : error;
    }
  };
  openSheet(
    t("class"),
    form(
      add,
      h("label", { class: "entry" }, t("paste_names"), text),
      !!problem && h("p", { class: "problem", role: "alert" }, problem),
      h("label", { class: "button file" }, chosen, file),
      h("small", {}, t("class_how")),
      h("button", { class: "primary" }, t(event ? "enter_class" : "add_class")),
    ),
  );
}
