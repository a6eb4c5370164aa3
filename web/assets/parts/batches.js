// Acting on any number of cards, in as few transactions as the contract allows.

import { deployment } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { signedIn } from "../wallet.js";
import { batchSize } from "../wasm/play.js";
import { transact } from "./transact.js";

/**
 * @template Item
 * @param {Item[]} items
 * @returns `notice` is null if one signature will do. `send` may be called again after it has failed,
 *   and goes on with what it has not sent.
 */
export function inBatches(items) {
  const size = batchSize(deployment().version);
  const account = signedIn();
  const signatures = Math.ceil(items.length / size);
  const limit = size === 1 ? "This game's contract takes one card" : `The contract takes ${size} cards`;
  const notice =
    signatures > 1 ? h("p", "notice", `${limit} at a time, so you sign ${count(signatures)} times.`) : null;
  let sent = 0;

  /**
   * @param {(batch: Item[]) => import("../play.js").Action} actionFor
   * @param {AbortSignal} [cancelled] Stops the batches that are not signed yet.
   */
  async function send(actionFor, cancelled) {
    for (; sent < items.length; sent += size) {
      await transact(actionFor(items.slice(sent, sent + size)), cancelled, account);
    }
  }
  return { notice, send };
}
