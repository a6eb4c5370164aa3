// Cancelling a duel that nobody has accepted.

import { protocol } from "../lib/api.js";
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
 * @import { Duel } from "../lib/types.js"
 * @typedef {"possible" | "sent" | "ending" | null} Cancelling `ending` if it would gain no time.
 */

const REFUND =
  "If nobody accepts, a keeper then closes the duel, or you can on this page. Your stake, bond and settlement fee come back as credit, which you withdraw under My cards.";

/**
 * @param {Duel} duel
 * @returns {Cancelling}
 */
export function cancelling({ id, opener, status, deadline }) {
  if (protocol() === 1 || status !== "open" || opener !== current()?.address) return null;
  if (deadline <= now() + cancelNotice()) return "ending";
  return isUnderWay({ type: "cancel_duel", duel: id }) ? "sent" : "possible";
}

/**
 * @param {number} duel
 * @param {Cancelling} state
 */
export function cancelControl(duel, state) {
  const until = "Until the deadline it can still be accepted, and you must then reveal.";
  switch (state) {
    case "possible":
      return h(
        "div",
        "row",
        button("Cancel duel", () => confirmCancelling(duel)),
      );
    case "sent":
      return onItsWay(`Your cancellation is on its way, and will bring the deadline forward. ${until}`);
    case "ending":
      return [h("p", "", `This duel is ending. ${until}`), h("p", "muted", REFUND)];
    default:
      return null;
  }
}

/** @param {number} duel */
function confirmCancelling(duel) {
  const notice = `It can still be accepted for ${cancelNotice()} s. If it is, you must reveal your deck or forfeit, so keep its secret and its cards.`;
  const content = [h("p", "notice", notice), h("p", "muted", REFUND)];
  ask(`Cancel duel #${duel}`, content, "Give notice", (cancelled) =>
    transact({ type: "cancel_duel", duel }, cancelled),
  );
}
