// What opening a duel and opening a match have in common.

import { parseRecipient } from "../wasm/play.js";
import { addressInput } from "./forms.js";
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

/** @param {string | null} opponent The only account that may accept an offer, if it names one. */
export function awaited(opponent) {
  return `Waiting for ${opponent ? playerName(opponent) : "a rival"}`;
}
