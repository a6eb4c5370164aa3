// Building elements. Strings only ever become text nodes, so nothing from a URL or the chain is markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {string | number | boolean | null | undefined | ((event: Event) => unknown)} Attribute */

/**
 * An element. A string in place of `attributes` is its class.
 * A function is a listener (`onclick`), and a name that starts with `--` is a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, Attribute>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  // A browser's translator would change the addresses, hashes, decks and commands in these.
  if (tag === "code") element.translate = false;
  const entries = Object.entries(typeof attributes === "string" ? { class: attributes || null } : attributes);
  for (const [name, value] of entries) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's content. If that removes the focused control, the focus stays near it,
 * so that a redraw doesn't throw a keyboard user back to the top.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodes(children));
  if (focused && focused !== element) refocus(focused, element);
}

/**
 * Focuses the twin of a control that has gone from `region`, or else the region.
 * @param {Element} lost
 * @param {Element} region
 */
export function refocus(lost, region) {
  const twin = [...region.querySelectorAll(lost.tagName)].find((other) => identity(other) === identity(lost));
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  // A region that is now empty may be hidden, and then can't take the focus.
  for (const place of [region, landmark("main")]) {
    if (document.activeElement === document.body) focusOn(place);
  }
}

/** @param {Element} region The next Tab then goes to its first control. */
export function focusOn(region) {
  if (!(region instanceof HTMLElement)) return;
  region.tabIndex = -1;
  region.focus({ preventScroll: true });
}

/**
 * Gives an element `show(data)`, which fills it with `draw(data)` unless it shows that already.
 * @template Data
 * @param {HTMLElement} element
 * @param {(data: Data) => Child} draw
 */
export function redrawn(element, draw) {
  /** @type {string | undefined} */
  let shown;
  /** @param {Data} data */
  function show(data) {
    const text = JSON.stringify(data);
    if (text !== shown) fill(element, draw(data));
    shown = text;
  }
  return Object.assign(element, { show });
}

/**
 * An element of index.html.
 * @param {string} id
 */
export function landmark(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {Element} control */
function identity(control) {
  const names = ["data-identity", "aria-label", "href"].map((name) => control.getAttribute(name));
  return names.find((name) => name !== null) ?? control.textContent;
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child === null || child === undefined) return [];
    return typeof child === "number" ? String(child) : child;
  });
}
