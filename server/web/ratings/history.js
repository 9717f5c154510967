// How the player's rating came about: a graph, and the games behind it.
/** @import { RatingStep } from "../types" */
/** @import { Session } from "../net/session.js" */
import { failureOf } from "../net/link.js";
import { readPages } from "../net/paced.js";
import { t } from "../text/language.js";
import { failureText, ratingOf, ratingText, signed } from "../text/phrases.js";
import { fill, h, svg } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { settleAll } from "../ui/steady.js";

const PLOT = { left: 40, right: 322, top: 12, bottom: 158 };
const GRID_STEPS = [10, 25, 50, 100, 250, 500, 1000];
const MOST_GRID_GAPS = 4;
const MOST_DOTS = 40;

/** @param {number[]} ratings Oldest first, and two at least. */
function graph(ratings) {
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const step = GRID_STEPS.find((each) => most - least <= each * MOST_GRID_GAPS) ?? most - least;
  const low = Math.floor(least / step) * step;
  const gaps = Math.max(1, Math.ceil((most - low) / step));
  const yOf = (/** @type {number} */ rating) =>
    PLOT.bottom - ((rating - low) / (gaps * step)) * (PLOT.bottom - PLOT.top);
  const places = ratings.map((rating, i) => [
    PLOT.left + (i / (ratings.length - 1)) * (PLOT.right - PLOT.left),
    yOf(rating),
  ]);
  const grid = Array.from({ length: gaps + 1 }, (_, i) => low + i * step).flatMap((rating) => [
    svg("path", { d: `M${PLOT.left} ${yOf(rating)}H${PLOT.right}` }),
    svg("text", { x: PLOT.left - 6, y: yOf(rating) + 4 }, ratingText(rating)),
  ]);
  const ends = { from: ratingText(ratings[0]), to: ratingText(ratings[ratings.length - 1]) };
  return svg(
    "svg",
    {
      class: "history",
      viewBox: "0 0 332 170",
      role: "img",
      "aria-label": t("rating_graph", ends),
    },
    ...grid,
    svg("polyline", { points: places.join(" ") }),
    ...(places.length > MOST_DOTS ? places.slice(-1) : places).map(([cx, cy]) =>
      svg("circle", { cx, cy, r: 3.5 }),
    ),
  );
}

/** @type {(step: RatingStep, n: number) => HTMLElement} */
const stepRow = ({ game, rating, change }, n) =>
  h(
    game ? "a" : "div",
    { class: "row", href: game ? routes.replay(game) : undefined },
    h(
      "div",
      {},
      h("b", {}, t("rated_game", { n })),
      h("small", {}, t(game ? "replay" : "on_real_board")),
    ),
    h("span", { class: change < 0 ? "danger" : "gain" }, signed(change)),
    h("b", { class: "score" }, ratingText(rating)),
  );

/** @type {(steps: RatingStep[], first: {games: number, provisional?: boolean}) => Element[]} `steps` are newest first. */
function historyOf(steps, { games, provisional }) {
  if (!steps.length) return [h("p", { class: "note" }, t("no_rating"))];
  const oldest = steps[steps.length - 1];
  const rating = ratingOf({ rating: steps[0].rating, provisional });
  return [
    h("h2", {}, t("your_rating", { rating })),
    graph([oldest.rating - oldest.change, ...steps.map((step) => step.rating).reverse()]),
    ...steps.map((step, i) => stepRow(step, games - i)),
  ];
}

/** @type {(session: Session, signal: AbortSignal) => HTMLElement} */
export function ownHistory(session, signal) {
  const element = h("div", { class: "rows" }, h("p", { class: "note" }, t("loading")));
  const read = async () => {
    try {
      const pages = await readPages(session, signal, "rating_history", {});
      const steps = pages.flatMap((page) => page.steps);
      fill(element, ...historyOf(steps, pages[0]));
      settleAll(element);
    } catch (error) {
      fill(element, h("p", { class: "note" }, failureText(failureOf(error))));
    }
  };
  session.whenOnline(read, signal);
  return element;
}
