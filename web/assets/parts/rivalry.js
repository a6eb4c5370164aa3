// The visitor's record against another account.

import { get, can } from "../lib/api.js";
import { live } from "../lib/live.js";
import { described, panel, record } from "./widgets.js";

/**
 * @param {AbortSignal} signal
 * @param {string} account
 * @param {string} versus
 */
export function rivalryPanel(signal, account, versus) {
  const pair = { account, versus, limit: 1 };
  async function load() {
    const lists = await Promise.all([get("duels", pair), can("matches") ? get("matches", pair) : null]);
    return lists.map((list) => list?.record && record(list.record));
  }
  return panel(
    "Your record against them",
    live(signal, load, ([Duels, Matches]) => described("facts", { Duels, Matches })),
  );
}
