// Deadlines are on the chain's clock, which may be ahead of this computer's.

import { h } from "./dom.js";
import { date, duration } from "./format.js";

/** How far past an estimate it is still fair to say "any moment now". */
const GRACE_SECONDS = 20;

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

/**
 * "in about 25 s", for an estimate that may be overrun. It is kept current too.
 * @param {number} time
 */
export function expected(time) {
  const datetime = new Date(time * 1000).toISOString();
  return h("time", { datetime, class: "estimate", "aria-live": "off" }, estimate(time));
}

export function tickClocks() {
  for (const element of document.querySelectorAll("time")) {
    const tell = element.classList.contains("estimate") ? estimate : relative;
    const text = tell(Date.parse(element.dateTime) / 1000);
    if (element.textContent !== text) element.textContent = text;
  }
}

/** @param {number} time */
function estimate(time) {
  const ahead = Math.round(time - now());
  if (ahead >= 1) return `in about ${duration(ahead)}`;
  return ahead > -GRACE_SECONDS ? "any moment now" : "soon, though it is taking longer than usual";
}

/** @param {number} time */
function relative(time) {
  const ahead = time - now();
  if (ahead >= 1) return `in ${duration(ahead)}`;
  if (ahead > -60) return "just now";
  return `${duration(-ahead).split(" ", 2).join(" ")} ago`;
}
