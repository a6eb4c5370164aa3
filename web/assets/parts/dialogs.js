// Questions that must be answered before something is done.

import { fill, h, landmark, refocus } from "../lib/dom.js";
import { attempt, complain, explanation } from "./actions.js";
import { button, form } from "./forms.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Asks in a dialog, which stays open, with what was typed, if `work` fails.
 * @param {string} title
 * @param {Child} content
 * @param {string} confirmation The name of the button that goes ahead.
 * @param {(cancelled: AbortSignal) => unknown} work It must stop when the signal aborts, and return
 *   as soon as it no longer can, so that Cancel always does what it says.
 */
export function ask(title, content, confirmation, work) {
  const cancellation = new AbortController();
  const opener = document.activeElement;
  const problem = h("p", { class: "notice bad", role: "alert" });
  const confirm = h("button", "primary", confirmation);
  const close = () => {
    cancellation.abort();
    dialog.close();
  };
  const run = async () => {
    fill(problem);
    await work(cancellation.signal);
    dialog.close();
  };
  const clearAway = () => {
    cancellation.abort();
    keepTrayInSight();
    dialog.remove();
    // The browser goes back to the opener, unless a redraw has replaced that.
    if (opener && document.activeElement === document.body) refocus(opener, landmark("main"));
  };
  /** @param {string} text */
  const report = (text) => (dialog.open ? fill(problem, explanation(text)) : complain(text));
  const parts = [h("h2", "", title), content, problem, h("div", "spread", button("Cancel", close), confirm)];
  const body = form("stack", () => attempt(confirm, run, report), parts);
  body.addEventListener("input", () => fill(problem));
  const attributes = { class: "panel", "aria-label": title, oncancel: close, onclose: clearAway };
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", attributes, body);
  document.body.append(dialog);
  dialog.showModal();
  keepTrayInSight();
  return dialog;
}

/**
 * Runs `work` at once, unless there is something to warn of.
 * @param {Node[]} warnings
 * @param {string} confirmation
 * @param {(cancelled?: AbortSignal) => unknown} work
 */
export function heed(warnings, confirmation, work) {
  return warnings.length > 0 ? ask("Before you go on", warnings, confirmation, work) : work();
}

/**
 * Returns if the player goes ahead, and otherwise fails as a cancellation does.
 * @param {string} title
 * @param {Child} content
 * @param {string} confirmation
 * @returns {Promise<void>}
 */
export function agree(title, content, confirmation) {
  return new Promise((resolve, reject) => {
    const dialog = ask(title, content, confirmation, () => resolve());
    dialog.addEventListener("close", () => reject(AbortSignal.abort().reason));
  });
}

/** A dialog's backdrop covers the rest of the page, so the tray moves into the topmost one. */
function keepTrayInSight() {
  const topmost = [...document.querySelectorAll("dialog[open]")].at(-1);
  (topmost ?? landmark("dock")).append(landmark("tray"));
}
