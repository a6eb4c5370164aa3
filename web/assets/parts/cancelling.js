// Cancelling a duel or a match that nobody has accepted.

import { can } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { isUnderWay } from "../outbox/under-way.js";
import { current } from "../wallet.js";
import { cancelNotice } from "../wasm/play.js";
import { ask } from "./dialogs.js";
import { button } from "./forms.js";
import { transact } from "./transact.js";
import { onItsWay } from "./waiting.js";

/**
 * @import { ContestSummary } from "../lib/types.js"
 * @typedef {"duel" | "match"} Kind
 * @typedef {"possible" | "sent" | "ending" | null} Cancelling `ending` if it would gain no time.
 */

/**
 * @param {Pick<ContestSummary, "kind" | "id" | "opener" | "status" | "deadline">} offer
 * @returns {Cancelling}
 */
export function cancelling({ kind, id, opener, status, deadline }) {
  if (!can("cancelling_duels") || status !== "open" || opener !== current()?.address) return null;
  if ((deadline ?? 0) <= now() + cancelNotice()) return "ending";
  return isUnderWay(cancellation(id, kind)) ? "sent" : "possible";
}

/**
 * @param {number} id
 * @param {Cancelling} state
 * @param {Kind} kind
 */
export function cancelControl(id, state, kind = "duel") {
  const until = "Until the deadline it can still be accepted.";
  switch (state) {
    case "possible":
      return h(
        "div",
        "row",
        button(`Cancel ${kind}`, () => confirmCancelling(id, kind)),
      );
    case "sent":
      return onItsWay(`Your cancellation is on its way, and will bring the deadline forward. ${until}`);
    case "ending":
      return [h("p", "", `This ${kind} is ending. ${until}`), refund(kind)];
    default:
      return null;
  }
}

/**
 * @param {number} id
 * @param {Kind} kind
 * @returns {import("../play.js").Action}
 */
function cancellation(id, kind) {
  return kind === "duel" ? { type: "cancel_duel", duel: id } : { type: "cancel_match", id };
}

/** @param {Kind} kind */
function refund(kind) {
  const text = `If nobody accepts, a keeper then closes the ${kind}, or you can on this page. All that you paid the contract comes back as credit, which you withdraw under My cards.`;
  return h("p", "muted", text);
}

/**
 * @param {number} id
 * @param {Kind} kind
 */
function confirmCancelling(id, kind) {
  const care = kind === "match" || can("revealing_decks") ? ", so keep this site open" : "";
  const notice = `It can still be accepted for ${cancelNotice()} s${care}.`;
  ask(`Cancel ${kind} #${id}`, [h("p", "notice", notice), refund(kind)], "Give notice", (cancelled) =>
    transact(cancellation(id, kind), cancelled),
  );
}
