// Small pieces of presentation that many pages share.

import { h } from "../lib/dom.js";
import { DECIMALS, tokenSymbol, tokens } from "../lib/format.js";
import { SETS } from "../lib/sets.js";
import { term } from "./terms.js";

/** @import { Child } from "../lib/dom.js" */

/** On a phone, a table with more columns shows each row as a block of labelled values. */
const MOST_NARROW_COLUMNS = 4;

/**
 * A page's title, which also names the browser's tab.
 * @param {string} title
 * @param {Child} [lead]
 * @param {...Child} actions
 */
export function heading(title, lead, ...actions) {
  document.title = `${title} · Chimera`;
  const text = h("div", "heading", h("h1", "", title), lead && h("p", "", lead));
  return h("header", "spread", text, actions.length > 0 && h("div", "row", actions));
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function section(title, ...content) {
  return h("section", { class: "stack", "aria-label": title }, h("h2", "", title), content);
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function panel(title, ...content) {
  const element = section(title, content);
  element.classList.add("panel");
  return element;
}

/**
 * @param {string} href
 * @param {Child} text
 * @param {string} [style] Its classes.
 */
export function link(href, text, style) {
  return h("a", { href, class: style }, text);
}

/**
 * Named values. Those that are null or undefined are left out. A name that is a term links to its rule.
 * @param {"facts" | "figures"} style Lines, or large tiles.
 * @param {Record<string, Child>} values
 */
export function described(style, values) {
  const known = Object.entries(values).filter(([, value]) => value !== null && value !== undefined);
  return h(
    "dl",
    style,
    known.map(([name, value]) => h("div", "", h("dt", "", term(name)), h("dd", "", value))),
  );
}

/**
 * @param {string[]} columns
 * @param {Child[][]} rows
 */
export function table(columns, rows) {
  const head = h(
    "thead",
    "",
    h(
      "tr",
      "",
      columns.map((name) => h("th", { scope: "col" }, term(name))),
    ),
  );
  const body = h(
    "tbody",
    "",
    rows.map((cells) =>
      h(
        "tr",
        "",
        cells.map((cell, column) => h("td", { "data-label": columns[column] }, cell)),
      ),
    ),
  );
  return h(
    "div",
    "panel scrolls",
    h("table", columns.length > MOST_NARROW_COLUMNS ? "broad" : "narrow", head, body),
  );
}

/** @param {number} share From 0 to 1. */
export function bar(share) {
  return h("span", { class: "bar", "--share": Math.min(share, 1) });
}

/**
 * An amount, cut to four decimals (fewer if it is large, and more if it is tiny), and marked with "≈"
 * if that lost any.
 * @param {string | bigint} amount
 */
export function money(amount) {
  const digits = String(amount).length;
  const dropped = Math.min(DECIMALS, Math.max(DECIMALS - 4, digits - 6), Math.max(0, digits - 2));
  const lost = BigInt(amount) % 10n ** BigInt(dropped);
  const text = `${lost ? "≈" : ""}${exactMoney(BigInt(amount) - lost)}`;
  return h("span", { class: "money", title: exactMoney(amount), translate: "no" }, text);
}

/** @param {string | bigint} amount */
export function exactMoney(amount) {
  return `${tokens(amount)} ${tokenSymbol()}`;
}

/** @param {import("../lib/types.js").SetName} set */
export function setTag(set) {
  return h("span", `tag ${set}`, SETS[set].title);
}

/** @param {import("../lib/types.js").Tally} tally */
export function record({ wins, losses, draws }) {
  return `${wins} won · ${losses} lost${draws ? ` · ${draws} drawn` : ""}`;
}

/** @param {string | null} seed */
export function seedNote(seed) {
  return seed && h("small", "", "Anyone can replay this result from its seed: ", h("code", "", seed));
}
