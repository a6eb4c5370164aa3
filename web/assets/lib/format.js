// Numbers, money, names and times as people read them.

import { formatAmount, parseAmount } from "../wasm/play.js";

export const DECIMALS = 18;
const SPELLINGS = new Map(Object.entries({ hp: "HP", true: "Yes", false: "No" }));

/** @type {import("./types.js").Schemas["ChainToken"]} */
let chainToken;

/** @param {typeof chainToken} token What `parseTokens` reads amounts of. */
export function useToken(token) {
  chainToken = token;
}

export function tokenSymbol() {
  return chainToken.symbol;
}

/** @param {number | bigint} value */
export function count(value) {
  return value.toLocaleString("en");
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function plural(value, noun) {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  // Nearly none and nearly all get more digits, or they would read as none and all.
  const isWithin = (/** @type {number} */ low, /** @type {number} */ high) => share > low && share < high;
  const digits =
    isWithin(0, 0.01) || isWithin(0.999, 1) ? 2 : isWithin(0, 0.0995) || isWithin(0.99, 1) ? 1 : 0;
  return `${(share * 100).toFixed(digits)}%`;
}

/**
 * An exact amount in tokens: a price is never shown rounded.
 * @param {string | bigint} amount In the contract's 18-decimal unit.
 */
export function tokens(amount) {
  return formatAmount(String(amount)).replace(/^\d+/, (whole) => count(BigInt(whole)));
}

/**
 * Reads a typed amount into the contract's unit, and refuses one that the chain could not pay.
 * @param {string} text
 */
export function parseTokens(text) {
  return parseAmount(text, chainToken.symbol, chainToken.decimals);
}

/**
 * `crit_chance` becomes "Crit chance".
 * @param {string} name
 */
export function words(name) {
  return SPELLINGS.get(name) ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {string} hex */
export function abbreviate(hex) {
  return `${hex.slice(0, 6)}…${hex.slice(-4)}`;
}

/**
 * The two largest units of a span, such as "3 h 20 min".
 * @param {number} seconds
 */
export function duration(seconds) {
  const total = Math.max(0, Math.floor(seconds));
  /** @type {[number, string][]} */
  const parts = [
    [Math.floor(total / 86400), "d"],
    [Math.floor(total / 3600) % 24, "h"],
    [Math.floor(total / 60) % 60, "min"],
    [total % 60, "s"],
  ];
  const largest = parts.findIndex(([value]) => value > 0);
  if (largest < 0) return "0 s";
  return parts
    .slice(largest, largest + 2)
    .flatMap(([value, unit]) => (value ? `${value} ${unit}` : []))
    .join(" ");
}

/** @param {number} time Unix seconds. */
export function date(time) {
  return new Date(time * 1000).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {unknown} error */
export function sentence(error) {
  return error instanceof Error ? error.message : String(error);
}
