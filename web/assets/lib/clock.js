// Deadlines are on the chain's clock, which may be ahead of this computer's.

import { h } from "./dom.js";
import { date, duration } from "./format.js";

let lead = 0;

export function now() {
  return Date.now() / 1000 + lead;
}

/** @param {number} time A time that the chain has reached. */
export function observeTime(time) {
  lead = Math.max(lead, time - Date.now() / 1000);
}

/**
 * "in 3 h 20 min" or "5 min ago", kept current by `tickClocks`.
 * @param {number} time
 */
export function when(time) {
  return h("time", { datetime: new Date(time * 1000).toISOString(), title: date(time) }, relative(time));
}

export function tickClocks() {
  for (const element of document.querySelectorAll("time")) {
    const text = relative(Date.parse(element.dateTime) / 1000);
    if (element.textContent !== text) element.textContent = text;
  }
}

/** @param {number} time */
function relative(time) {
  const ahead = time - now();
  if (ahead >= 1) return `in ${duration(ahead)}`;
  if (ahead > -60) return "just now";
  return `${duration(-ahead).split(" ", 2).join(" ")} ago`;
}
