// The lessons: a position with Blue to move, and a goal read from the referee's answer.
/** @import { State } from "../types" */
import { CELLS, POINTS } from "../board/geometry.js";

/**
 * @typedef {object} Lesson
 * @property {"moving" | "capturing" | "chains" | "danger" | "protecting" | "blocking" | "winning"} name
 * @property {number[]} blue
 * @property {number[]} red
 * @property {number[]} [threatened]
 * @property {(state: State) => boolean} solved Asked once the learner's turn is over.
 */

const taken = (/** @type {State} */ state) => state.last?.captured.length ?? 0;

/** @param {State} state */
export const firstCapture = (state) => state.legal.find((hop) => hop[2] !== undefined);

/** @type {Lesson[]} */
export const LESSONS = [
  { name: "moving", blue: POINTS.slice(-16), red: POINTS.slice(0, 16), solved: () => true },
  { name: "capturing", blue: [27, 31, 32], red: [22, 6, 8], solved: (state) => taken(state) > 0 },
  {
    name: "chains",
    blue: [32, 36, 38],
    red: [27, 23, 19, 6, 2],
    solved: (state) => taken(state) === 3,
  },
  {
    name: "danger",
    blue: [22, 36, 38],
    red: [17, 12, 7],
    threatened: [22],
    solved: (state) => !firstCapture(state),
  },
  {
    name: "protecting",
    blue: [22, 32, 38],
    red: [17, 12, 7],
    threatened: [22],
    solved: (state) => !firstCapture(state) && state.board[22] === "b",
  },
  {
    name: "blocking",
    blue: [2, 3, 7, 12],
    red: [1],
    solved: (state) => state.result?.reason === "blocked",
  },
  {
    name: "winning",
    blue: [30, 27, 38],
    red: [26, 17, 13],
    solved: (state) => state.result?.winner === "blue",
  },
];

/** @param {Lesson} lesson */
export function positionOf({ red, blue }) {
  const cell = (/** @type {number} */ point) =>
    red.includes(point) ? "r" : blue.includes(point) ? "b" : POINTS.includes(point) ? "." : "_";
  return `${[...Array(CELLS).keys()].map(cell).join("")} b 0`;
}
