// Generated from the C++ structs by the build's target `schema`.

export const DEFAULT_PORT = 16032;
export const MAX_LINE_BYTES = 4096;
export const MAX_NAME_CODE_POINTS = 32;
export const MAX_EVENT_NAME_CODE_POINTS = 60;
export const MAX_ANNOUNCEMENT_CODE_POINTS = 200;
export const MAX_LIST_BYTES = 1048576;
export const MAX_CARDS_AT_ONCE = 12;
export const EMPTY_REVIEW_WAIT_MS = 500;
export const GURU_PREFIX = "guru:";
export const BEADS_PER_SIDE = 16;
export const MIN_DRAW_TURNS = 2;
export const MAX_DRAW_TURNS = 200;
/** @type {import("./wire.js").Rules} */
export const STANDARD_RULES = {
  "forced_capture": false,
  "forced_chain": false,
  "first": "red",
  "capture_target": 16,
  "draw_turns": 50,
  "stall": "draw"
};
export const SECRET_LENGTHS = {"code": 10, "card": 12, "key": 16};

/** @type {Record<string, true | {with?: string, without?: string}>} */
export const REPEATABLE = {
  "ping": true,
  "join": {"with": "game"},
  "move": true,
  "end_chain": true,
  "turn": true,
  "resign": true,
  "abort": true,
  "sync": true,
  "watch": true,
  "unwatch": true,
  "hint": true,
  "history": true,
  "record": true,
  "list": true,
  "players": true,
  "decline_challenge": true,
  "admin_players": true,
  "admin_games": true,
  "admin_log": true,
  "review": true,
  "ratings": true,
  "rating_history": true,
  "events": true,
  "event": true,
  "standings": true,
  "pairings": true,
  "event_enter": true,
  "event_plan": true,
  "card": {"without": "new"},
  "phone": true,
  "step_down": true,
  "admin_losses": true,
  "export": true,
  "event_export": true,
  "admin_box": true
};

/** @type {Record<string, {key: string, items: string, edition: string | null}>} */
export const PAGING = {
  "history": {"key": "from", "items": "turns", "edition": null},
  "record": {"key": "from", "items": "text", "edition": null},
  "list": {"key": "cursor", "items": "games", "edition": null},
  "players": {"key": "cursor", "items": "players", "edition": null},
  "admin_players": {"key": "cursor", "items": "players", "edition": null},
  "admin_games": {"key": "cursor", "items": "games", "edition": null},
  "admin_log": {"key": "cursor", "items": "entries", "edition": null},
  "review": {"key": "from", "items": "turns", "edition": null},
  "ratings": {"key": "from", "items": "players", "edition": null},
  "rating_history": {"key": "from", "items": "steps", "edition": null},
  "events": {"key": "cursor", "items": "events", "edition": null},
  "standings": {"key": "from", "items": "standings", "edition": "edition"},
  "pairings": {"key": "from", "items": "pairings", "edition": "edition"},
  "admin_losses": {"key": "cursor", "items": "losses", "edition": null},
  "export": {"key": "cursor", "items": "text", "edition": null},
  "event_export": {"key": "cursor", "items": "text", "edition": null}
};
