// What an organiser's phone does for a box unasked: gives it the date, and tells of its troubles.
/** @import { Box } from "../types" */
/** @import { Session } from "../net/session.js" */
import { t } from "../text/language.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

const LOOK_MS = 60000;
/** The room that some weeks of games and their backups need. */
const LITTLE_ROOM_BYTES = 100e6;

/** @param {Session} session */
export const giveDate = (session) =>
  session.request("admin_box_change", { action: "set_date", now: Date.now() });

/** @param {Box} box */
const isWifiFull = ({ wifi }) => (wifi?.phones ?? 0) >= (wifi?.most_phones ?? Infinity);

/** @param {Box} box The worst first. */
export const troublesOf = (box) =>
  [
    box.damage && t("box_damaged"),
    box.restore_error && t("restore_failed"),
    box.backup_error && t("backup_failed"),
    box.free_bytes < LITTLE_ROOM_BYTES && t("card_is_full"),
    isWifiFull(box) && t("wifi_is_full"),
  ].flatMap((trouble) => trouble || []);

/** @param {Box} box */
export const troubleLines = (box) =>
  troublesOf(box).map((text) => h("p", { class: "problem" }, text));

/** @param {Session} session It stays empty unless a box has troubles. */
export function boxWarning(session) {
  const element = h("div", { role: "status" });
  if (!session.has("box")) return element;
  session.request("admin_box").then(
    (box) => fill(element, ...troubleLines(box)),
    () => {},
  );
  return element;
}

/** @param {Session} session For as long as the page lives. */
export function watchBox(session) {
  /** @type {string[]} */
  let told = [];
  const look = async () => {
    if (session.phase !== "online" || !session.isOrganiser || document.hidden) return;
    const box = await session.request("admin_box");
    const news = troublesOf(box).find((trouble) => !told.includes(trouble));
    told = troublesOf(box);
    if (news) toast(news);
    if (!box.knows_date) await giveDate(session);
  };
  // Nobody asked, and the next look tries again.
  const tryLooking = () => void look().catch(() => {});
  tryLooking();
  setInterval(tryLooking, LOOK_MS);
  session.on("phase", tryLooking);
  session.on("role", tryLooking);
}
