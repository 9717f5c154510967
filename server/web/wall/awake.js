// Keeps the screen on. A page has a wake lock only under HTTPS or on the box itself. Elsewhere Chrome
// and Firefox stay awake for a silent video, if it is a live stream that fills the window.
import { h } from "../ui/dom.js";

/** @param {WakeLock} locks */
function byLock(locks) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  return async () => {
    if (!lock || lock.released) lock = await locks.request("screen");
  };
}

function byVideo() {
  const canvas = h("canvas", { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const video = h("video", { class: "awake", playsinline: true, "aria-hidden": "true" });
  video.muted = true;
  video.srcObject = canvas.captureStream();
  document.body.prepend(video);
  return async () => {
    // A stream with no new frames does not start.
    pen?.fillRect(0, 0, canvas.width, canvas.height);
    if (video.paused) await video.play();
  };
}

/** Returns what to call from time to time, since a browser lets go of a page that is hidden. */
export function stayAwake() {
  // eslint-disable-next-line no-restricted-properties -- There is a way without it.
  const locks = navigator.wakeLock;
  const hold = locks ? byLock(locks) : byVideo();
  const renew = () => void hold().catch(() => {});
  renew();
  return renew;
}
