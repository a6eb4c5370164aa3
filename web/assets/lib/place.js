// What Back returns to. It is kept with each step of the history, so a new visit starts afresh.

import { landmark } from "./dom.js";

/** How long a page's lists get to load, before the place is given up. */
const PATIENCE_MS = 5000;

/** @param {Record<string, unknown>} fields */
export function keep(fields) {
  history.replaceState({ ...history.state, ...fields }, "");
}

/** Call it before leaving a step of the history. */
export function notePlace() {
  const link = document.activeElement?.closest("main a");
  keep({ place: { top: scrollY, link: link?.getAttribute("href") } });
}

/**
 * The browser tries this too, but before the page's lists have loaded.
 * @param {AbortSignal} signal
 */
export function returnToPlace(signal) {
  /** @type {{top: number, link?: string} | undefined} */
  const place = history.state?.place;
  if (!place) return;
  const main = landmark("main");
  const done = new AbortController();
  const ended = AbortSignal.any([signal, done.signal, AbortSignal.timeout(PATIENCE_MS)]);
  const restore = () => {
    scrollTo(0, place.top);
    if (place.link) {
      const link = [...main.querySelectorAll("a")].find((it) => it.getAttribute("href") === place.link);
      link?.focus({ preventScroll: true });
    }
    if (!main.querySelector(".loading")) done.abort();
  };
  const observer = new MutationObserver(restore);
  observer.observe(main, { childList: true, subtree: true });
  ended.addEventListener("abort", () => observer.disconnect());
  for (const input of ["wheel", "pointerdown", "keydown"])
    addEventListener(input, () => done.abort(), { signal: ended });
  restore();
}
