// The page's addresses. They live in the fragment, so a reload returns to the same place.

export const routes = {
  lobby: "#/",
  archive: "#/archive",
  lessons: "#/learn",
  lesson: (/** @type {string} */ name) => `#/lesson/${name}`,
  game: (/** @type {string} */ id) => `#/game/${id}`,
  replay: (/** @type {string} */ id) => `#/replay/${id}`,
};

/** @param {string} route */
export const go = (route) => location.assign(route);
