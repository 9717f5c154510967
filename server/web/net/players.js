// The people who share this browser. One is current; what is remembered of the others is put by.
/** @import { Welcome } from "../types" */
/** @import { Player } from "./memory.js" */
import { recall, remember } from "./memory.js";

export const MOST_PLAYERS = 8;

/** @type {(keyof Player)[]} */
const OWN_KEYS = [
  "token",
  "id",
  "name",
  "looks",
  "level",
  "resignations",
  "aborts",
  "following",
  "lessonGame",
  "lessonsDone",
];

const OWN_LISTS = /** @type {const} */ (["resignations", "aborts", "following", "lessonsDone"]);

export const otherPlayers = () => recall("others") ?? [];

/** @param {Partial<Player>} player */
export function forgetPlayer({ token }) {
  remember(
    "others",
    otherPlayers().filter((other) => other.token !== token),
  );
}

/** @param {Partial<Player>} next One of the others, or `{}` for a newcomer. */
export function makeCurrent(next) {
  const leaving = Object.fromEntries(OWN_KEYS.map((key) => [key, recall(key)]));
  // In this order, no token is ever only in memory.
  if (leaving.token) remember("others", [...otherPlayers(), leaving]);
  for (const key of OWN_KEYS) remember(key, next[key]);
  forgetPlayer(next);
}

/** @param {Welcome["player"]} player */
export function noteName({ name, looks }) {
  remember("name", name);
  remember("looks", looks);
}

/**
 * Stores whom the server welcomed. After a code or a merge that may be one of the others, who is
 * then folded into the current player.
 * @param {Welcome} welcome
 */
export function noteWelcome({ token, player, server }) {
  const id = `${server.id} ${player.id}`;
  remember("token", token);
  remember("id", id);
  noteName(player);
  for (const twin of otherPlayers().filter((other) => other.token === token || other.id === id)) {
    for (const key of OWN_LISTS)
      remember(key, [...new Set([...(recall(key) ?? []), ...(twin[key] ?? [])])]);
    remember("level", recall("level") ?? twin.level);
    forgetPlayer(twin);
  }
}
