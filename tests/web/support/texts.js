// The page's texts, which it fetches in several parts.
import assert from "node:assert/strict";

export const WEB = new URL("../../../server/web/", import.meta.url);
const TOPICS = ["guide", "club", "organiser", "review", "events", "director"];

/** Those of the first visit, and of these topics. */
export async function textsOf(language, topics) {
  const all = {};
  for (const name of [language, ...topics.map((topic) => `${language}/${topic}`)]) {
    const { texts } = await import(new URL(`text/${name}.js`, WEB));
    assert.deepEqual(
      Object.keys(texts).filter((key) => key in all),
      [],
      `${name} repeats keys`,
    );
    Object.assign(all, texts);
  }
  return all;
}

export const allTexts = (language) => textsOf(language, TOPICS);
