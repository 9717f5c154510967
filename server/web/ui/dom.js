// Builds elements. Strings become text nodes, never markup, so a player's name stays text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Props */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props Attributes; a function is a listener, as in `onclick`.
 * @param {Child[]} children
 */
function build(element, props, children) {
  for (const [key, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(key.slice(2), value);
    else if (value === true) element.setAttribute(key, "");
    else if (value !== false && value !== undefined) element.setAttribute(key, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export const fill = (element, ...children) =>
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));

/**
 * @type {<K extends keyof HTMLElementTagNameMap>(tag: K, props?: Props, ...children: Child[]) =>
 *   HTMLElementTagNameMap[K]}
 */
export const h = (tag, props = {}, ...children) =>
  build(document.createElement(tag), props, children);

/**
 * @type {<K extends keyof SVGElementTagNameMap>(tag: K, props?: Props, ...children: Child[]) =>
 *   SVGElementTagNameMap[K]}
 */
export const svg = (tag, props = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

/** @param {string} id One of index.html's. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
