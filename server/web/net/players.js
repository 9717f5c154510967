// The people who share this browser. One is current; what is remembered of the others is put by.
/** @import { Welcome } from "../types" */
/** @import { Player } from "./memory.js" */
import { askOnce } from "./link.js";
import { recall, remember } from "./memory.js";

export const MOST_PLAYERS = 8;

/** @type {(keyof Player)[]} */
const OWN_KEYS = [
  "token",
  "id",
  "name",
  "looks",
  "language",
  "level",
  "resignations",
  "aborts",
  "following",
  "lessonGame",
  "lessonsDone",
  "knowsCard",
];

const OWN_LISTS = /** @type {const} */ (["resignations", "aborts", "following", "lessonsDone"]);

/** @type {() => Partial<Player>} */
export const currentPlayer = () => Object.fromEntries(OWN_KEYS.map((key) => [key, recall(key)]));

export const otherPlayers = () => recall("others") ?? [];

/** @param {Partial<Player>} player As the protocol has it, such as p7. */
export const idOf = ({ id }) => id?.split(" ")[1];

/** @param {string} [id] */
export const otherPlayer = (id) => otherPlayers().find((other) => id && idOf(other) === id);

/** @param {Partial<Player>} player What their `hello` has. Nothing for a newcomer. */
export const proofOf = (player) =>
  player.token ? { token: player.token } : idOf(player) ? { remembered: idOf(player) } : null;

export const hasPlayer = () => proofOf(currentPlayer()) !== null;

/** Whether someone can be added, while the current player stays. */
export const hasRoom = () => otherPlayers().length + 1 < MOST_PLAYERS;

/** @type {(a: Partial<Player>, b: Partial<Player>) => boolean} */
const areSame = (a, b) =>
  (!!a.token && a.token === b.token) || (!!a.id && (a.id === b.id || a.id === ` ${idOf(b)}`));

/** @param {Partial<Player>} player */
export function forgetPlayer(player) {
  remember(
    "others",
    otherPlayers().filter((other) => !areSame(other, player)),
  );
}

/** @param {string} [id] Or the cookie would bring them back. */
export const forgetOnServer = (id) => askOnce("phone", { forget: id });

/** @param {Partial<Player>} next One of the others, or `{}` for a newcomer. */
export function makeCurrent(next) {
  const language = document.documentElement.lang;
  const leaving = { ...currentPlayer(), language };
  // The cookie gives an organiser back without the role, even after a switch made offline.
  if (recall("role") === "held") delete leaving.token;
  // In this order, no token is ever only in memory.
  if (proofOf(leaving)) remember("others", [...otherPlayers(), leaving]);
  for (const key of OWN_KEYS) remember(key, next[key]);
  remember("language", next.language ?? language);
  remember("role", next.token ? "lent" : undefined);
  remember("choosing", undefined);
  forgetPlayer(next);
}

/** Where the browser has dropped its storage, the server's cookie still knows the phone's players. */
export async function recoverPlayers() {
  const isBlank = () => !hasPlayer() && !recall("name") && !otherPlayers().length;
  if (!isBlank()) return;
  const { players } = await askOnce("phone", {}).catch(() => ({ players: [] }));
  if (!players.length || !isBlank()) return;
  const known = players.map((player) => ({ ...player, id: ` ${player.id}` }));
  remember("others", known);
  if (known.length === 1) makeCurrent(known[0]);
  else remember("choosing", true);
}

/** @param {Welcome["player"]} player */
export function noteName({ name, looks }) {
  remember("name", name);
  remember("looks", looks);
}

/** @param {Partial<Player>} player For `nameOf`. */
export const asNamed = (player) => ({
  id: idOf(player) ?? null,
  name: player.name ?? "",
  looks: player.looks,
});

/** @param {Welcome} welcome */
const playerIn = ({ token, player, server }) => ({
  token,
  id: `${server.id} ${player.id}`,
  name: player.name,
  looks: player.looks,
});

/** @param {Welcome} welcome Stores whom the server welcomed as one of the others. */
export function noteOther(welcome) {
  const player = playerIn(welcome);
  const known = otherPlayers().find((other) => areSame(other, player));
  const rest = otherPlayers().filter((other) => !areSame(other, player));
  remember("others", [...rest, { ...known, ...player }]);
}

/**
 * Stores whom the server welcomed. After a code or a merge that may be one of the others, who is
 * then folded into the current player.
 * @param {Welcome} welcome
 */
export function noteWelcome(welcome) {
  const player = playerIn(welcome);
  remember("token", player.token);
  remember("id", player.id);
  noteName(welcome.player);
  for (const twin of otherPlayers().filter((other) => areSame(other, player))) {
    for (const key of OWN_LISTS)
      remember(key, [...new Set([...(recall(key) ?? []), ...(twin[key] ?? [])])]);
    remember("level", recall("level") ?? twin.level);
    remember("language", twin.language ?? recall("language"));
  }
  forgetPlayer(player);
}
