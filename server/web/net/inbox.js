// What other people have sent the player: challenges, announcements, an organiser's notices, and
// their places in events.
/** @import { Announcement, Challenge, Entry, Notice } from "../types" */
import { recall, remember } from "./memory.js";

const MOST_ANNOUNCEMENTS = 8;
const MOST_NOTICES = 16;

/** @param {Notice} notice Notices with the same subject outdate each other. */
const subjectOf = ({ action, game }) =>
  game ? `${game} ${action === "time"}` : action === "revoke" ? "grant" : action;

export class Inbox {
  /** @type {Map<string, Challenge>} The open ones, by game. */
  challenges = new Map();
  /** @type {Map<string, Entry>} By event. */
  entries = new Map();
  /** @type {Notice[]} */
  notices = [];
  /** @type {string[]} */
  #earlier = [];

  /** These outlast a reload, since the server sends each only once. */
  get announcements() {
    return recall("announcements") ?? [];
  }

  /** The challenges that are still open follow each welcome, as do unfinished events' entries. */
  expectAgain() {
    this.entries.clear();
    this.#earlier = [...this.challenges.keys()];
    this.challenges.clear();
  }

  /** @param {Challenge} challenge */
  addChallenge(challenge) {
    const again = this.#earlier.includes(challenge.game);
    this.challenges.set(challenge.game, { ...challenge, again });
  }

  /** @param {Announcement} announcement */
  addAnnouncement({ text, received }) {
    const others = this.announcements.filter((each) => each.text !== text);
    remember("announcements", [...others, { text, received }].slice(-MOST_ANNOUNCEMENTS));
  }

  /** @param {Announcement} announcement */
  dropAnnouncement({ text }) {
    remember(
      "announcements",
      this.announcements.filter((each) => each.text !== text),
    );
  }

  /** @param {Notice} notice */
  addNotice(notice) {
    const others = this.notices.filter((each) => subjectOf(each) !== subjectOf(notice));
    this.notices = [...others, notice].slice(-MOST_NOTICES);
  }

  /** @param {Notice} notice */
  dropNotice(notice) {
    this.notices = this.notices.filter((each) => each !== notice);
  }
}
