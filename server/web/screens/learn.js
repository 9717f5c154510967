// The list of lessons, and one lesson played against the referee as a practice game.
/** @import { Hop, State } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Lesson } from "./lessons.js" */
import { Board } from "../board/board.js";
import { failureOf } from "../net/link.js";
import { recall, remember } from "../net/memory.js";
import { t } from "../text/language.js";
import { failureText, STANDARD_RULES, turnText } from "../text/phrases.js";
import { backLink } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, attempt } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { firstCapture, LESSONS, positionOf } from "./lessons.js";
import { Table } from "./table.js";

class LessonScreen {
  /** @type {State | null} */
  #state = null;
  #board = new Board((hop) => attempt(() => this.#move(hop)));
  solved = false;

  /**
   * @param {Session} session
   * @param {Lesson} lesson
   * @param {AbortSignal} signal
   */
  constructor(session, lesson, signal) {
    this.session = session;
    this.lesson = lesson;
    this.signal = signal;
    const progress = t("lesson_of", { n: LESSONS.indexOf(lesson) + 1, of: LESSONS.length });
    const top = h("div", {}, h("small", {}, progress), h("h1", {}, t(`${lesson.name}_title`)));
    this.table = new Table({
      kind: "lesson",
      back: routes.lessons,
      top,
      board: this.#board.element,
    });
  }

  async begin() {
    try {
      await this.#setUp();
    } catch (error) {
      this.table.giveUp(failureText(failureOf(error)), () => this.begin());
    }
  }

  async #setUp() {
    this.session.dropLessonGame();
    const state = await this.session.request("create", {
      opponent: "self",
      practice: true,
      position: positionOf(this.lesson),
      rules: STANDARD_RULES,
      clock: false,
    });
    if (this.signal.aborted) return this.session.leave("resign", state.game);
    this.session.dropLessonGame();
    remember("lessonGame", state.game);
    this.solved = false;
    this.table.carryOn();
    await this.#follow(state);
    this.#board.advise({ path: [], threatened: this.lesson.threatened ?? [] });
  }

  /** @type {(type: "move" | "end_chain", hop?: Hop) => Promise<State>} */
  #act(type, hop) {
    const { game, seq } = this.#state ?? {};
    return this.session.request(type, { game, seq, from: hop?.[0], to: hop?.[1] });
  }

  /** @param {Hop} hop */
  async #move(hop) {
    const state = await this.#act("move", hop);
    this.table.offer([]);
    await this.#follow(state);
  }

  /** @type {(state: State, open?: boolean) => Promise<void>} */
  async #show(state, open = false) {
    this.#state = state;
    const { board, last, legal, chain } = state;
    await this.#board.show({ board, last, bottom: "blue", ...(open && { legal, chain }) });
    if (last) announce(turnText(t(last.side), last));
  }

  /** @param {State} state */
  async #follow(state) {
    const open = state.status === "playing" && state.turn === "blue";
    await this.#show(state, open);
    if (!open) return this.lesson.solved(state) ? this.#praise() : this.#correct(state);
    this.table.say("", t(`${this.lesson.name}_task`));
    const end = async () => this.#follow(await this.#act("end_chain"));
    this.table.offer(
      state.can_end_chain ? [{ label: t("end_chain"), icon: "check", run: end }] : [],
    );
  }

  #praise() {
    const { name } = this.lesson;
    const next = LESSONS[LESSONS.indexOf(this.lesson) + 1];
    this.solved = true;
    remember("lessonsDone", [...new Set(recall("lessonsDone")).add(name)]);
    this.table.say(t("well_done"), t(`${name}_done`), "result");
    this.table.offer([
      { label: t("again"), icon: "undo", run: () => this.begin() },
      {
        label: t(next ? "next_lesson" : "read_rules"),
        look: "primary",
        run: () => go(next ? routes.lesson(next.name) : routes.rules()),
      },
    ]);
  }

  /** @param {State} state Red takes what the learner left open, to show why it was a mistake. */
  async #correct(state) {
    const capture = firstCapture(state);
    if (capture) await this.#show(await this.#act("move", capture));
    this.table.say(t(capture ? "bead_lost" : "not_quite"), t(`${this.lesson.name}_task`), "call");
    this.table.offer([
      { label: t("try_again"), icon: "undo", look: "primary", run: () => this.begin() },
    ]);
  }
}

/** @type {import("./router.js").Screen} */
export function lessonScreen(session, signal, name) {
  const screen = new LessonScreen(
    session,
    LESSONS.find((each) => each.name === name) ?? LESSONS[0],
    signal,
  );
  screen.begin();
  session.on("phase", (phase) => phase === "online" && !screen.solved && screen.begin(), signal);
  signal.addEventListener("abort", () => session.dropLessonGame());
  return screen.table.element;
}

/** @type {import("./router.js").Screen} */
export function lessonsScreen() {
  const done = recall("lessonsDone") ?? [];
  const row = (/** @type {Lesson} */ { name }, /** @type {number} */ i) =>
    h(
      "a",
      { class: "row", href: routes.lesson(name) },
      h("span", { class: "number" }, t("number", { n: i + 1 })),
      h("div", {}, h("b", {}, t(`${name}_title`))),
      done.includes(name) ? h("span", { class: "tag" }, t("done")) : icon("next"),
    );
  const rules = h(
    "a",
    { class: "row", href: routes.rules() },
    h("span", { class: "picture" }, icon("rules")),
    h("div", {}, h("b", {}, t("rules")), h("small", {}, t("rules_note"))),
    icon("next"),
  );
  return h(
    "section",
    { class: "page" },
    h("header", {}, backLink(routes.lobby), h("h1", {}, t("learn"))),
    h("p", { class: "note" }, t("learn_intro")),
    h("div", { class: "rows" }, ...LESSONS.map(row), rules),
  );
}
