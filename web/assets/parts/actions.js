// Buttons that do something slow, and the messages that they end in.

import { h, landmark } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { button } from "./forms.js";

const TOAST_MS = 4000;
/** The only address that becomes a link, since an error may quote anyone. */
const FAUCET = "https://faucet.polkadot.io";

/**
 * @param {string} text
 * @param {"good" | ""} [tone]
 */
export function announce(text, tone = "good") {
  const toast = h("p", `notice ${tone}`, text);
  landmark("toasts").append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/**
 * A message that stays until it is dismissed, or the player does something else or leaves the page.
 * @param {string} text
 */
export function complain(text) {
  const [main, shown] = [landmark("main"), new AbortController()];
  const remove = () => {
    shown.abort();
    toast.remove();
  };
  const dismiss = button("✕", remove, { class: "small", "aria-label": "Dismiss" });
  const toast = h("p", { class: "notice bad", role: "alert" }, explanation(text), dismiss);
  landmark("toasts").replaceChildren(toast);
  // The click that caused this is past its capture phase, so only a later one is heard.
  const options = { capture: true, signal: shown.signal };
  main.addEventListener("input", remove, options);
  main.addEventListener("click", ({ target }) => isInButton(target) && remove(), options);
}

/** @param {EventTarget | null} target */
function isInButton(target) {
  return target instanceof Element && target.closest("button") !== null;
}

/** @param {string} text An error's. */
export function explanation(text) {
  const faucet = () => h("a", { href: FAUCET, target: "_blank", rel: "noopener" }, FAUCET);
  const parts = text.split(FAUCET).map((part, index) => [index > 0 && faucet(), part]);
  return h("span", "explanation", parts);
}

/**
 * Runs `work` with `control` marked busy.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 * @param {(problem: string) => void} [report]
 */
export async function attempt(control, work, report = complain) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    const playerCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!playerCancelled) report(sentence(error));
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
