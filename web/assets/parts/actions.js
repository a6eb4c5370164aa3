// Sending transactions, with their progress, questions and failures in sight.

import { get } from "../lib/api.js";
import { h, landmark } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { refreshAll } from "../lib/live.js";
import { send } from "../wallet.js";
import { button, form } from "./forms.js";

/**
 * @import { Action, Receipt } from "../play.js"
 * @import { OnStep } from "../wallet.js"
 * @import { Child } from "../lib/dom.js"
 */

const STEPS = { preparing: "Preparing…", signing: "Sign in your wallet…", sending: "Waiting for the chain…" };
const TOAST_MS = 4000;
const INDEX_POLL_MS = 250;
const INDEX_POLLS = 80;

let sending = false;

/**
 * Sends a transaction, and returns once the API shows its effects.
 * @param {Action | ((onStep: OnStep) => Promise<Receipt>)} action
 * @param {string} success
 */
export async function transact(action, success) {
  // A redraw replaces a busy button with a fresh one, so the buttons alone can't prevent a double payment.
  if (sending) throw new Error("Another transaction is on its way. Wait for it first.");
  sending = true;
  const progress = h("p", "notice", STEPS.preparing);
  landmark("toasts").replaceChildren(progress);
  /** @type {OnStep} */
  const onStep = (step) => void (progress.textContent = STEPS[step]);
  try {
    const receipt = await (typeof action === "function" ? action(onStep) : send(action, onStep));
    await indexed(receipt.block);
    announce(success);
    refreshAll();
    return receipt;
  } finally {
    sending = false;
    progress.remove();
  }
}

/** @param {string} text */
export function announce(text) {
  const toast = h("p", "notice good", text);
  landmark("toasts").append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/**
 * Runs `work` with `control` marked busy.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 * @param {(problem: string) => void} [report] By default, a message that stays until it is dismissed.
 */
export async function attempt(control, work, report = complain) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    report(sentence(error));
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * @param {string} text
 * @param {() => unknown} work
 * @param {string} [style]
 */
export function actionButton(text, work, style = "primary") {
  const control = button(text, () => attempt(control, work), { class: style });
  return control;
}

/**
 * Asks in a dialog, which stays open, with what was typed, if `work` fails.
 * @param {string} title
 * @param {Child} content
 * @param {string} confirmation The name of the button that goes ahead.
 * @param {() => unknown} work
 */
export function ask(title, content, confirmation, work) {
  const problem = h("p", { class: "notice bad", role: "alert" });
  const confirm = h("button", "primary", confirmation);
  const cancel = button("Cancel", () => dialog.close());
  const run = async () => {
    problem.textContent = "";
    await work();
    dialog.close();
  };
  /** @param {string} text */
  const report = (text) => (dialog.open ? void (problem.textContent = text) : complain(text));
  const parts = [h("h2", "", title), content, problem, h("div", "spread", cancel, confirm)];
  const body = form("stack", () => attempt(confirm, run, report), parts);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "panel", "aria-label": title, onclose: () => dialog.remove() }, body);
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Runs `work` at once, unless there is something to warn of.
 * @param {Node[]} warnings
 * @param {string} confirmation
 * @param {() => unknown} work
 */
export function heed(warnings, confirmation, work) {
  return warnings.length > 0 ? ask("Before you go on", warnings, confirmation, work) : work();
}

/** @param {string} text */
function complain(text) {
  const dismiss = button("✕", () => toast.remove(), { class: "small", "aria-label": "Dismiss" });
  /** @type {HTMLElement} */
  const toast = h("p", { class: "notice bad", role: "alert" }, text, dismiss);
  landmark("toasts").replaceChildren(toast);
}

/**
 * Waits a while for the indexer. It never fails, since the transaction has already succeeded.
 * @param {number} block
 */
async function indexed(block) {
  for (let poll = 0; poll < INDEX_POLLS; poll++) {
    const latest = await get("activity", { limit: 1 }).catch(() => null);
    if (latest?.items[0]?.block >= block) return;
    await new Promise((resolve) => setTimeout(resolve, INDEX_POLL_MS));
  }
}
