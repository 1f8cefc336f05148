// Builds elements. Strings become text nodes, so nothing that a game or a level says is ever read as HTML.

/** @typedef {Node | string | null | undefined} Child */

/**
 * An attribute that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

/** @type {(parent: HTMLElement, ...children: Child[]) => void} */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== undefined));
}

/** @type {(label: Child, action: () => unknown, attributes?: Parameters<typeof element>[1]) => HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Three stars, of which so many are lit. @param {number} count */
export function stars(count) {
  const each = [1, 2, 3].map((star) => element("span", { class: star <= count ? "lit" : undefined }));
  return element("span", { class: "stars", role: "img", "aria-label": `${count} of 3 stars` }, ...each);
}

/** A list of names with their values. @type {(className: string, pairs: [string, Child][]) => HTMLElement} */
export function figures(className, pairs) {
  const items = pairs.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  return element("dl", { class: className }, ...items);
}
