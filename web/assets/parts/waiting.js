// Saying what a request's result waits for.

import { expected } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { health } from "../lib/health.js";
import { REFUNDED } from "../lib/queue.js";

/** @import { Outlook } from "../lib/queue.js" */

/** @type {Record<import("../lib/health.js").Outage, string>} */
const HINDRANCES = {
  server: "The result will show once the site's server answers again.",
  node: "The result will show once the site reaches the chain again.",
  halted: "The result waits for the chain to make blocks again.",
  indexer: "The result is in, and will show once the indexer catches up.",
  keeper: "The result is late, because nobody is settling the queue.",
  beacon: "The result is late, because the randomness beacon's round can't be had.",
};

/**
 * @param {Outlook} outlook
 * @returns {import("../lib/dom.js").Child}
 */
export function waitSentence({ due, settled, hindrance }) {
  if (hindrance) return HINDRANCES[hindrance];
  if (settled) return "The result is in, and will show once its block is final.";
  if (due === null) return "Waiting for the randomness beacon.";
  return ["The randomness beacon gives the result ", expected(due + (health().pace?.inclusion ?? 0)), "."];
}

/** @param {Outlook} outlook */
export function resultWait(outlook) {
  return onItsWay([waitSentence(outlook), " You may leave and come back."]);
}

export function refundNotice() {
  return h("p", "notice", REFUNDED);
}

/**
 * What stands in for something that has been sent and has not arrived.
 * @param {import("../lib/dom.js").Child} text
 */
export function onItsWay(text) {
  return h("p", "notice beacon", h("span", "spinner"), h("span", "", text));
}
