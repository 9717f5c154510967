// The lessons: a position with Blue to move, and a goal read from the referee's answer.
/** @import { State } from "../types" */
import { CELLS, POINTS } from "../board/geometry.js";

/**
 * @typedef {object} Lesson
 * @property {"moving" | "capturing" | "chains" | "danger" | "protecting" | "blocking" | "winning" | "sealing"} name
 * @property {number[]} blue
 * @property {number[]} red
 * @property {number[]} [threatened]
 * @property {(state: State) => boolean} solved Asked once the learner's turn is over.
 */

const taken = (/** @type {State} */ state) => state.last?.captured.length ?? 0;

/** @param {State} state */
export const firstCapture = (state) => state.legal.find((hop) => hop[2] !== undefined);

/** Blue's sealed wing, and Red's beads round it. */
const SEAL = [31, 32, 36, 37, 38, 42];
const BESIEGERS = [11, 12, 13, 16, 17, 18, 20, 22, 24, 25, 29, 34];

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
  {
    name: "sealing",
    blue: SEAL.map((point) => (point === 32 ? 27 : point)),
    red: BESIEGERS,
    solved: (state) => SEAL.every((point) => state.board[point] === "b"),
  },
];

/** @param {Pick<Lesson, "red" | "blue">} beads */
function boardOf({ red, blue }) {
  const cell = (/** @type {number} */ point) =>
    red.includes(point) ? "r" : blue.includes(point) ? "b" : POINTS.includes(point) ? "." : "_";
  return [...Array(CELLS).keys()].map(cell).join("");
}

/** @param {Lesson} lesson */
export const positionOf = (lesson) => `${boardOf(lesson)} b 0`;

export const SEALED_BOARD = boardOf({ red: BESIEGERS, blue: SEAL });
