// What opening a duel and opening a match have in common.

import { parseMightCap, parseRecipient } from "../wasm/play.js";
import { addressInput, onTyping } from "./forms.js";
import { playerName } from "./players.js";

/** @type {[string, string][]} */
export const LIFETIMES = [
  ["600", "10 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
  ["604800", "1 week"],
];

/** Any address costs the same, so a quote need not wait for the real one. */
export const SOME_ADDRESS = `0x${"11".repeat(20)}`;

/**
 * The box that names the only account that may accept. Left empty, it invites anyone.
 * @param {(address: string | null) => void} onNamed
 */
export function opponentBox(onNamed) {
  const input = addressInput("Anyone");
  const isFilled = () => input.value.trim() !== "";
  const named = () => (isFilled() ? parseRecipient(input.value) : null);
  input.addEventListener("input", () => {
    try {
      onNamed(named());
    } catch {
      // It is still being typed. If it stays wrong, sending the form says so.
    }
  });
  return { input, named, forQuote: () => (isFilled() ? SOME_ADDRESS : null) };
}

/**
 * The box for a cap on might: a number, or `none`. Left empty, the cap is the might of the opener's deck.
 * @param {(cap: number | null) => void} onTyped Hears of the number that the opener's deck must keep to.
 */
export function mightCapBox(onTyped) {
  const input = addressInput("Your deck's");
  const isFilled = () => input.value.trim() !== "";
  const typed = () => (isFilled() ? (parseMightCap(input.value) ?? null) : null);
  // The first call comes at once, when there is nothing to tell.
  let told = /** @type {number | null} */ (null);
  onTyping(input, (paused) => {
    try {
      if (paused && typed() !== told) onTyped((told = typed()));
    } catch {
      // If the text stays wrong, sending the form says so.
    }
  });
  return {
    input,
    /** @param {number | null} might That of the opener's deck. */
    showDefault: (might) => (input.placeholder = might === null ? "Your deck's" : String(might)),
    /**
     * An action's `might_cap`, which a guest can't leave to the server. It throws if the text is no cap.
     * @param {number | null} might That of the opener's deck.
     */
    chosen: (might) => (isFilled() ? typed() : might) ?? /** @type {const} */ ("none"),
  };
}

/** @param {string | null} opponent The only account that may accept an offer, if it names one. */
export function awaited(opponent) {
  return `Waiting for ${opponent ? playerName(opponent) : "a rival"}`;
}
