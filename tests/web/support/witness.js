// Watches a page from within, knowing nothing of its guards: what stood under each tap, for how
// long, and which requests followed.

/** Runs in the page, and leaves `window.witness`. */
export function witnessTaps() {
  const HARMLESS = [
    "hello",
    "ping",
    "pong",
    "list",
    "events",
    "sync",
    "watch",
    "unwatch",
    "history",
    "record",
  ];
  const CONTROLS = "button, a, .board";
  const account = { taps: [], requests: [] };
  const standing = new WeakMap();
  const wordsOf = (control) => (control.matches(".board") ? "board" : control.textContent);
  const isReachable = (control) =>
    control.checkVisibility({ visibilityProperty: true }) &&
    (document.querySelector("dialog") ?? document).contains(control);

  function look() {
    const now = performance.now();
    for (const control of document.querySelectorAll(CONTROLS)) {
      const { x, y, width } = control.getBoundingClientRect();
      const place = control.matches(".board") || control.closest("dialog") ? [] : [x, y + scrollY];
      const looks = [wordsOf(control), isReachable(control), width, ...place].join();
      if (standing.get(control)?.looks !== looks) standing.set(control, { looks, since: now });
    }
  }

  function noteTap({ target, timeStamp }) {
    const control = target.closest(CONTROLS);
    if (!control) return;
    const stood = standing.get(control);
    const age = timeStamp - stood.since;
    account.taps.push({
      words: wordsOf(control),
      age: control.matches(".board") ? age : Math.min(age, timeStamp - (stood.used ?? 0)),
      inSheet: !!control.closest(".sheet"),
      message: document.querySelector(".words")?.textContent ?? "",
      game: location.hash.split("/")[2],
    });
    stood.lastTap = timeStamp;
    lastTapped = stood;
  }

  let lastTapped = {};
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (line) {
    const request = JSON.parse(line);
    if (!HARMLESS.includes(request.type)) {
      account.requests.push({ request, after: account.taps.length });
      lastTapped.used = lastTapped.lastTap;
    }
    send.call(this, line);
  };

  /** The middles of what a player might aim at. On the board, a landing comes before a bead. */
  function spots() {
    const landings = [...document.querySelectorAll("[data-use=step], [data-use=capture]")];
    const points = landings.length ? landings : [...document.querySelectorAll("[data-use=lift]")];
    return [...points.slice(0, 2), ...document.querySelectorAll("button:enabled")]
      .filter(isReachable)
      .map((each) => each.getBoundingClientRect())
      .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))
      .filter(({ y }) => y < innerHeight);
  }

  look();
  new MutationObserver(look).observe(document.body, {
    subtree: true,
    childList: true,
    attributes: true,
  });
  addEventListener("pointerdown", noteTap, true);
  window.witness = { account, spots };
}
