// Path routing over the History API.

import { failure, loading } from "../parts/states.js";
import { fill, landmark } from "./dom.js";
import { notePlace, returnToPlace } from "./place.js";

/**
 * @typedef {object} Visit What a page is given.
 * @property {string} id The variable part of the path, if any.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the visitor leaves.
 */
/** @typedef {(visit: Visit) => import("./dom.js").Child | Promise<import("./dom.js").Child>} Page */

/** @type {Page} */
let site;
let current = new AbortController();
let shownUrl = "";

/**
 * @param {[RegExp, Page][]} table The first pattern that matches the path wins.
 * @returns {Page}
 */
export function pageAmong(table) {
  return (visit) => {
    const path = location.pathname.replace(/(.)\/$/, "$1");
    const [pattern, page] = table.find(([pattern]) => pattern.test(path)) ?? [];
    return page?.({ ...visit, id: pattern?.exec(path)?.[1] ?? "" });
  };
}

/** @param {Page} page It draws every path. */
export function startRouter(page) {
  site = page;
  document.addEventListener("click", followLink);
  window.addEventListener("popstate", async () => {
    if (shownUrl === location.pathname + location.search) return;
    await reload();
    returnToPlace(current.signal);
  });
  void reload();
}

/** @param {string} url */
export function navigate(url) {
  notePlace();
  history.pushState(null, "", url);
  window.scrollTo(0, 0);
  landmark("main").focus({ preventScroll: true });
  void reload();
}

/**
 * Writes a page's state into the address bar, so that the URL can be shared.
 * @param {URLSearchParams} query
 */
export function rememberQuery(query) {
  shownUrl = location.pathname + (query.size ? `?${query}` : "");
  history.replaceState(history.state, "", shownUrl);
}

/**
 * The same as a step of its own, which Back undoes.
 * @param {URLSearchParams} query
 */
export function pushQuery(query) {
  notePlace();
  history.pushState(null, "", location.href);
  rememberQuery(query);
}

/** Draws the current URL's page afresh. */
export async function reload() {
  current.abort();
  current = new AbortController();
  shownUrl = location.pathname + location.search;
  const { signal } = current;
  const main = landmark("main");
  markCurrentLink(location.pathname);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const complaint of landmark("toasts").querySelectorAll(".bad")) complaint.remove();
  document.title = "Chimera";
  fill(main, loading());
  try {
    const content = await site({ id: "", query: new URLSearchParams(location.search), signal });
    if (signal.aborted) return;
    fill(main, content);
    // The browser looked for the fragment's heading before the page had it.
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  } catch (error) {
    if (!signal.aborted) fill(main, failure(error, reload));
  }
}

/** @param {string} path */
function markCurrentLink(path) {
  for (const link of document.querySelectorAll(".masthead nav a")) {
    const sections = [link.getAttribute("href"), ...(link.getAttribute("data-also")?.split(" ") ?? [])];
    const here = sections.some((section) => section && path.startsWith(section));
    link.ariaCurrent = here ? "page" : null;
  }
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || link.origin !== location.origin || link.download || link.target) return;
  if (link.hash && link.pathname === location.pathname) return;
  event.preventDefault();
  navigate(link.pathname + link.search + link.hash);
}
