// What opening a duel and opening a match have in common.

/** @type {[string, string][]} */
export const LIFETIMES = [
  ["600", "10 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
  ["604800", "1 week"],
];

/** Any address costs the same, so a quote need not wait for the real one. */
export const SOME_ADDRESS = `0x${"11".repeat(20)}`;
