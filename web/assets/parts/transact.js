// Sending an action from a page: the warnings before it, and its progress until it is signed.

import { can } from "../lib/api.js";
import { h, landmark } from "../lib/dom.js";
import { checkHealth, outageAmong } from "../lib/health.js";
import { awaitsBlock } from "../outbox/entries.js";
import { exclusively, send } from "../outbox/send.js";
import { repeatsOf } from "../outbox/under-way.js";
import { wording } from "../outbox/wording.js";
import { PlayError } from "../play.js";
import { signedIn } from "../wallet.js";
import { announce } from "./actions.js";
import { agree } from "./dialogs.js";
import { button } from "./forms.js";
import { priceTag } from "./price.js";

/** @import { Action } from "../play.js" */

const STEPS = {
  preparing: "Preparing…",
  signing: "Sign in your wallet. If it shows nothing, open it.",
  mapping: "Waiting for your account to be registered…",
  settling: "Settling the overdue queue first, since it takes nothing until then…",
};
/** The chain would take payment for these again and again. It refuses a repeat of any other action. */
const REPEATABLE = ["mint", "challenge", "open_duel", "open_match", "sponsor"];
/** These tie up money or cards until the queue moves. */
const NEED_THE_QUEUE = ["mint", "fuse", "evolve", "challenge", "accept_duel", "request_draw"];
const STALLS = {
  keeper:
    "The queue is long overdue, because no keeper is settling it. You would pay now, and have no result until you or someone else settles it.",
  beacon:
    "The queue is long overdue, because the randomness beacon can't be reached. You would pay now, and have no result until it is back.",
};
const CANCELLED = "Cancelled. It will not be sent, even if your wallet signs it.";

/**
 * Returns once the action is signed and saved. From then on it can't be stopped, and the tray shows it.
 * @param {Action} action
 * @param {AbortSignal} [cancelled]
 * @param {import("../wallet.js").Account} [account] For an action that was made for one account.
 */
export function transact(action, cancelled, account = signedIn()) {
  landmark("toasts").replaceChildren();
  return exclusively(account, async () => {
    const warnings = [repeatWarning(action, account.address), await stallWarning(action)].filter(Boolean);
    cancelled?.throwIfAborted();
    if (warnings.length > 0) {
      const notices = warnings.map((text) => h("p", "notice", text));
      await agree("Before you pay", notices, "Pay anyway");
    }
    await sendInSight(action, account, cancelled).catch((error) => {
      if (cancelled?.aborted) announce(CANCELLED, "");
      throw error;
    });
  });
}

/**
 * The same with no question asked, for what has a deadline.
 * @param {Action} action
 * @param {import("../wallet.js").Account} account
 * @param {AbortSignal} cancelled
 * @param {() => void} onPrompt Called when it is the wallet's turn.
 * @param {number} [replace] A tip, with which it takes the place of the account's oldest waiting transaction.
 */
export function transactAtOnce(action, account, cancelled, onPrompt, replace) {
  return exclusively(account, () => sendInSight(action, account, cancelled, onPrompt, replace));
}

/**
 * @param {Action} action
 * @param {import("../wallet.js").Account} account
 * @param {AbortSignal} [cancelled]
 * @param {() => void} [onPrompt]
 * @param {number} [replace]
 */
async function sendInSight(action, account, cancelled, onPrompt, replace) {
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(cancelled ? [cancelled] : [])]);
  const step = h("span");
  const progress = h(
    "div",
    "parcel",
    h("b", "", wording(action).title),
    h("p", "", step),
    h(
      "div",
      "row",
      button("Cancel", () => stop.abort(), { class: "small" }),
    ),
  );
  /** @param {keyof STEPS} now */
  function onStep(now) {
    step.textContent = STEPS[now];
    if (now === "signing") onPrompt?.();
  }
  landmark("signing").append(progress);
  try {
    await send(action, { account, signal, onStep, agreeToMap, replace });
  } catch (error) {
    if (stop.signal.aborted) announce(CANCELLED, "");
    throw error;
  } finally {
    progress.remove();
  }
}

/**
 * @param {Action} action
 * @param {string} account
 */
function repeatWarning(action, account) {
  const earlier = repeatsOf(action, account);
  if (REPEATABLE.includes(action.type)) {
    const last = earlier.findLast(({ stage }) => stage !== "settled");
    return last && `“${wording(last.action).title}” is already on its way. If you go on, you pay for both.`;
  }
  if (earlier.some(awaitsBlock)) throw new PlayError("repeated", "That is already on its way.");
  return null;
}

/** @param {Action} action */
async function stallWarning({ type }) {
  if (!NEED_THE_QUEUE.includes(type)) return null;
  await checkHealth();
  const stall = outageAmong("keeper", "beacon");
  if (stall !== "beacon") return stall && STALLS[stall];
  return `${STALLS.beacon} ${can("voiding") ? "A refund comes only after 30 days." : "There is no refund."}`;
}

function agreeToMap() {
  const price = priceTag();
  price.show({ type: "map_account" }, 0n);
  const text =
    "This chain must register (“map”) an account once before it can use a contract. That is a transaction of its own. What you asked for follows as soon as it is in a block.";
  return agree("Register your account", [h("p", "", text), price], "Register");
}
