// What the Guru's scores mean.
/** @import { Side, Verdict } from "../types" */

export const BEAD = 100;
const PROVEN = 29000;

/** @type {(verdict: Verdict, side: Side) => number} */
export const scoreFor = (verdict, side) => (verdict.side === side ? verdict.score : -verdict.score);

/** @param {number} score */
export const isProven = (score) => Math.abs(score) >= PROVEN;
