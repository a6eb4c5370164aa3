// The pages that answer a collector's questions, which share one place in the masthead.

import { h } from "../lib/dom.js";

const PAGES = { "/cards": "Cards", "/market": "Market", "/catalogue": "Catalogue", "/history": "History" };

/** @param {keyof PAGES} here */
export function collectorNav(here) {
  const links = Object.entries(PAGES).map(([href, name]) =>
    h("a", { href, class: "button small", "aria-current": href === here && "page" }, name),
  );
  return h("nav", { class: "row chapters", "aria-label": "Collecting" }, links);
}
